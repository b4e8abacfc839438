"""Hits and wounds that come of something other than an attack's own Hit Tests."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import replace

from wartable.dice import Dice
from wartable.effects.attack import ONE, Wound
from wartable.effects.gathering import effect_index
from wartable.engine.decisions import Procedure
from wartable.engine.effects_battle import NO_FACTS, Facts
from wartable.engine.events import Noted
from wartable.engine.narration.lines import counted
from wartable.engine.state import Unit
from wartable.rulesets.hh3.attacks.aim import Aim, Blow
from wartable.rulesets.hh3.attacks.attack_data import attack_of, incoming_on
from wartable.rulesets.hh3.attacks.foe import Foe, about_rules
from wartable.rulesets.hh3.attacks.hits import plain_hits
from wartable.rulesets.hh3.attacks.shaping import CIRCUMSTANCES, TIMINGS, Attack3e, Line, shaped, traits_of
from wartable.rulesets.hh3.attacks.terms import AttackFact
from wartable.rulesets.hh3.attacks.toll import Toll
from wartable.rulesets.hh3.attacks.wounds import Wounds, allocate, resolve_hits
from wartable.rulesets.hh3.battle import Battle3e
from wartable.rulesets.hh3.profiles import Stat, WeaponProfile
from wartable.rulesets.hh3.special_rules import RULEBOOK

MISFIRE = "Overload"


def hazard_of(battle: Battle3e, aim: Aim, blow: Blow, facts: Facts = NO_FACTS) -> Attack3e:
    """One automatic hit, which no model's own rules add to."""
    foe, traits = Foe.of(battle, aim, facts), about_rules(blow.special_rules) | {AttackFact.HAZARD}
    facts = facts.union(foe.facts, traits)
    incoming, index = incoming_on(battle, foe, facts), effect_index(RULEBOOK, (), ((),), (), blow.special_rules)
    own = tuple(each for timing in TIMINGS for each in index.given_only(timing, facts | traits_of(incoming)))
    line = Line("", ONE, blow.strength, blow.ap, blow.damage, traits | (facts & CIRCUMSTANCES))
    return shaped(line, own + incoming, foe.toughness, foe.armour)


def inflict(
    battle: Battle3e, aim: Aim, blow: Blow, hits: int, *, rule: str, by: Unit | None = None, facts: Facts = NO_FACTS
) -> Procedure[Toll]:
    """A unit takes so many automatic hits, whether it has Wounds or Hull Points. The dead stay where they are."""
    if not (hits and battle.standing(battle.units[aim.target])):
        return Toll()
    text = f"takes {counted(hits, 'hit')} at Strength {blow.strength}, AP {blow.ap or '-'}, Damage {blow.damage}"
    battle.tell(Noted(text, aim.target, rule=rule))
    return (yield from resolve_hits(battle, by, aim, plain_hits(hazard_of(battle, aim, blow, facts), hits), rule=rule))


def inflict_wounds(
    battle: Battle3e,
    aim: Aim,
    count: int,
    *,
    ap: int | None,
    damage: int,
    rule: str,
    by: Unit | None = None,
    saves: bool = True,
) -> Procedure[Toll]:
    """A unit takes so many wounds, which only Invulnerable Saves can stop, if any can. A Vehicle takes none."""
    count *= not battle.is_vehicle(battle.units[aim.target])
    traits = AttackFact.HAZARD, AttackFact.ONLY_INVULNERABLE if saves else AttackFact.UNSAVABLE
    wound = Wound(0, ap, frozenset(traits), Dice(plus=damage))
    return allocate(battle, by, aim, Wounds(Counter({wound: count})), rule=rule)


def misfire_aim(battle: Battle3e, unit: Unit, models: Sequence[int]) -> Aim:
    """Where misfires fall: on the models that fired, and on a Vehicle's weakest facing."""
    facing = min((Stat.FRONT, Stat.SIDE, Stat.REAR), key=lambda each: battle.stat(models[0], each))
    return Aim(unit.id, facing, models=tuple(dict.fromkeys(models)))


def misfire_of(battle: Battle3e, weapon: WeaponProfile, aim: Aim, facts: Facts = NO_FACTS) -> Attack3e:
    """One hit of a weapon on its own firers."""
    attack = attack_of(battle, aim.models[0], weapon, aim, facts | {AttackFact.HAZARD})
    return replace(attack, shots=ONE, to_hit=None, backfire=None)


def suffer_misfires(
    battle: Battle3e,
    unit: Unit,
    weapon: WeaponProfile,
    misfires: Sequence[int],
    facts: Facts = NO_FACTS,
    firers: Sequence[int] = (),
) -> Procedure[Toll]:
    """Each misfire is a hit of the weapon on the models of its group: `firers`, or else those that misfired."""
    standing = [model for model in firers or misfires if model in battle.standing(unit)]
    if not (misfires and standing):
        return Toll()
    aim = misfire_aim(battle, unit, standing)
    battle.tell(Noted(f"takes {counted(len(misfires), 'hit')} from its own {weapon.name}", unit.id, rule=MISFIRE))
    hits = plain_hits(misfire_of(battle, weapon, aim, facts), len(misfires))
    return (yield from resolve_hits(battle, None, aim, hits, rule=MISFIRE))
