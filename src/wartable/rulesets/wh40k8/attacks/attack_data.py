"""One attack as data, worked out from the effects in force. The dice and the odds both read it."""

from dataclasses import replace
from functools import lru_cache
from typing import NamedTuple

from wartable.dice import Dice
from wartable.effects.attack import EVERYTHING, ONE, Attack, Backfiring, Bonus, Check, Wound, build_check
from wartable.effects.rulebook import RuleEffect
from wartable.effects.vocabulary import ATTACK, DEFENCE, Incoming, ModifyRoll, Roll
from wartable.engine.effects_battle import Facts
from wartable.rulesets.wh40k8.attacks.edge import Edge, modifying, turned_on_the_attacker
from wartable.rulesets.wh40k8.attacks.terms import BEST_ROLL, CONVENTIONS, Exposed, Figure, Knacks, Overheats
from wartable.rulesets.wh40k8.attacks.uses import Quarry, Use, facts_of
from wartable.rulesets.wh40k8.attacks.wound_rolls import Wounding, mortal_wounds
from wartable.rulesets.wh40k8.battle import Battle40k
from wartable.rulesets.wh40k8.profiles import Stat, WeaponProfile, WeaponType
from wartable.rulesets.wh40k8.terms import Fact

HIT_ROLL = "Hit roll"
OVERWATCH_HITS_ON = 6
SLAIN_OUTRIGHT = Wound(0, None, damage=Dice(plus=EVERYTHING))
_THE_ATTACKERS_OWN: Facts = frozenset(
    {
        *(Fact.MOVED, Fact.UNIT_MOVED, Fact.ADVANCED, Fact.FELL_BACK),
        *(Fact.CHARGED, Fact.WAS_CHARGED, Fact.INTERVENED, Fact.ENGAGED, Fact.OWN_TURN),
    }
)
_UNSTEADY = {
    WeaponType.HEAVY: (Fact.MOVED, Knacks.NO_HEAVY_PENALTY, "Heavy"),
    WeaponType.ASSAULT: (Fact.ADVANCED, Knacks.NO_ASSAULT_PENALTY, "Assault"),
}


class Aim(NamedTuple):
    """All that one attack depends on, so that equal aims are rolled together."""

    weapon: WeaponProfile
    skill: int
    """Weapon Skill or Ballistic Skill; 0 for a dash."""
    strength: Dice
    toughness: int
    is_unsteady: bool
    """Whether the model has moved with a Heavy weapon, or Advanced with an Assault weapon."""
    effects: tuple[RuleEffect, ...]
    incoming: tuple[RuleEffect, ...]
    """The target's abilities that bear on it."""
    facts: Facts


def take_aim(battle: Battle40k, use: Use, quarry: Quarry) -> Aim:
    """How things stand for a model's attacks."""
    return brought_to_bear(battle, levelled(battle, use, quarry), quarry)


def levelled(battle: Battle40k, use: Use, quarry: Quarry) -> Aim:
    """The attacker's part of an aim, without the target's Toughness and abilities."""
    model, weapon = use.model, use.weapon
    facts = facts_of(battle.profiles[model], weapon, use.facts, quarry.facts)
    skill = battle.stat(model, Stat.WS if weapon.type is WeaponType.MELEE else Stat.BS, facts, weapon)
    unsteady = None if Fact.OVERWATCH in facts else _UNSTEADY.get(weapon.type)
    is_unsteady = unsteady is not None and battle.situation(model, facts)(unsteady[0])
    strength = weapon.strength.fixed or _wielded(battle, use, facts)
    return Aim(weapon, skill, strength, 0, is_unsteady, _in_force(battle, use, facts), (), facts)


def brought_to_bear(battle: Battle40k, aim: Aim, quarry: Quarry) -> Aim:
    """An aim, with the target's part added."""
    theirs = _as_the_target_sees(aim.facts)
    defences = (each for kind in quarry.kinds for each in battle.in_force(kind, DEFENCE, theirs))
    incoming = tuple(dict.fromkeys(each for each in defences if isinstance(each.effect, Incoming | Exposed)))
    return aim._replace(toughness=quarry.toughness(battle, theirs), incoming=incoming)


@lru_cache(maxsize=16_384)
def attack_of(aim: Aim) -> Attack:
    """A single attack. If its Strength is random, it has a variant for each result."""
    if aim.strength.count:
        rolled = [(chance, attack_of(at_strength(aim, strength))) for strength, chance in aim.strength.chances()]
        return replace(rolled[len(rolled) // 2][1], variants=tuple(rolled))
    edge = Edge([*aim.effects, *turned_on_the_attacker(aim.incoming), *_penalty(aim)])
    wounding = Wounding(aim.weapon, aim.strength.plus, aim.toughness, edge, _as_the_target_sees(aim.facts))
    name, to_wound, ranged = aim.weapon.name, wounding.roll(), aim.weapon.type is not WeaponType.MELEE
    if Knacks.AUTO_HIT in edge.knacks:
        return Attack(name, ONE, None, to_wound, ranged=ranged)
    to_hit = _hit_roll(aim, edge, wounding, to_wound, None)
    if edge.triggers(Roll.HIT):
        to_hit = _hit_roll(aim, edge, wounding, to_wound, to_hit)
    return Attack(name, ONE, to_hit, to_wound, backfire=_overheating(edge), ranged=ranged)


def at_strength(aim: Aim, strength: int) -> Aim:
    """The same, once its Strength has been rolled."""
    return aim._replace(strength=Dice(plus=strength))


@lru_cache(maxsize=16_384)
def _as_the_target_sees(facts: Facts) -> Facts:
    return facts - _THE_ATTACKERS_OWN - ({Fact.IN_COVER} if Fact.MELEE in facts else set())


def _in_force(battle: Battle40k, use: Use, facts: Facts) -> tuple[RuleEffect, ...]:
    """A phrase with no name counts twice if both the model and its weapon have it."""
    effects, own = battle.in_force(use.model, ATTACK, facts, use.weapon), battle.profiles[use.model].rules
    return (*effects, *(each for each in effects if each.written in use.weapon.rules and each.written in own))


def _wielded(battle: Battle40k, use: Use, facts: Facts) -> Dice:
    """The weapon multiplies and adds to the model's Strength, as that stands after its own modifiers."""
    own, weapon = battle.characteristic(use.model, Stat.S, facts, use.weapon) or ONE, use.weapon.strength
    return Dice(
        own.count, own.sides, own.times * weapon.times if own.count else 1, own.plus * weapon.times + weapon.add
    )


def _penalty(aim: Aim) -> list[RuleEffect]:
    if not aim.is_unsteady:
        return []
    _, excused, rule = _UNSTEADY[aim.weapon.type]
    return [] if excused in Edge(aim.effects).knacks else [modifying(Roll.HIT, -1, rule)]


def _hit_roll(
    aim: Aim, edge: Edge, wounding: Wounding, plain: Check[Wound], further: Check[Check[Wound]] | None
) -> Check[Check[Wound]]:
    """`further` is the hit roll of an extra attack, which brings no more attacks."""

    def hit(face: int) -> Check[Wound]:
        if not (results := edge.results(Roll.HIT, face)):
            return plain
        hits = (plain,) * sum(each.hits for each in results) + wounding.besides(results)
        attacks = (further,) * sum(each.attacks for each in results) if further else ()
        return replace(wounding.roll(results), bonus=Bonus(hits, attacks) if hits or attacks else None)

    need, rules = _fixed_need(aim, edge)
    effects = [each for each in edge.effects if not (need and isinstance(each.effect, ModifyRoll))]
    need = need or (max(BEST_ROLL, aim.skill) if aim.skill else None)
    check = build_check(Roll.HIT, HIT_ROLL, need, effects, hit, CONVENTIONS)
    return replace(check, rules=tuple(dict.fromkeys((*rules, *check.rules, *edge.triggers(Roll.HIT)))))


def _fixed_need(aim: Aim, edge: Edge) -> tuple[int | None, tuple[str, ...]]:
    """The roll that hits whatever the model's skill and modifiers, if there is one, and the rules that say so."""
    if Fact.OVERWATCH not in aim.facts:
        return min(edge.values(Figure.HITS_ON), default=None), edge.rules(Figure.HITS_ON)
    need = min(edge.values(Figure.OVERWATCH_HITS_ON), default=OVERWATCH_HITS_ON)
    return need, edge.rules(Figure.OVERWATCH_HITS_ON) or ("Overwatch",)


def _overheating(edge: Edge) -> Backfiring | None:
    """A roll that is modified to less than 1 counts as 1."""
    for each in edge.effects:
        if isinstance(heat := each.effect, Overheats):
            on = 1 if heat.unmodified else min(6, 1 - edge.modifier(Roll.HIT))
            wound = mortal_wounds(heat.mortal_wounds) if heat.mortal_wounds else SLAIN_OUTRIGHT
            return Backfiring(each.written, on, wound, heat.once or not heat.mortal_wounds) if on > 0 else None
    return None
