"""What the effects in force make of a weapon's line, and the attack that comes of it."""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from functools import lru_cache
from typing import NamedTuple, TypeVar

from wartable.dice import Dice
from wartable.effects.attack import Attack, Backfiring, Check, Wound
from wartable.effects.damage import DamageRoll
from wartable.effects.in_force import modified
from wartable.effects.vocabulary import ATTACK, Backfire, Damage, ExtraHit, ImproveAP, Modify, Repeat, Trait
from wartable.engine.effects_battle import Facts
from wartable.rulesets.hh3.attacks.rolls import Accuracy, Hit, InForce, harm_test, hit_test
from wartable.rulesets.hh3.attacks.terms import PENETRATION, AttackFact, Crack, Jolt, Sap, Spread
from wartable.rulesets.hh3.movement.terms import LAST_STAND
from wartable.rulesets.hh3.profiles import WeaponStat
from wartable.rulesets.hh3.terms import Fact
from wartable.rulesets.hh3.titans.terms import SHIELDS_COLLAPSED

BEST_SAVE = 2
NO_SAVE = 7
CIRCUMSTANCES = frozenset(
    {Fact.SHOOTING, Fact.MELEE, Fact.VOLLEY, Fact.REACTING, Fact.OVERWATCH, AttackFact.HAZARD, LAST_STAND}
)
"""The facts about an attack that its wounds carry with them."""
TIMINGS = ATTACK, PENETRATION, WeaponStat.AP, WeaponStat.D, SHIELDS_COLLAPSED
"""The timing points of the effects that `shaped` reads."""

_Kind = TypeVar("_Kind")


@dataclass(frozen=True, eq=False)
class Attack3e(Attack):
    """An attack, with what sorts it into a Fire Group or a Strike Group."""

    skill: int = 0
    snap: bool = False
    strength: int = 0
    jolts: tuple[Jolt, ...] = ()


class Line(NamedTuple):
    """A weapon as it is used: all but its AP and Damage have been modified."""

    name: str
    shots: Dice
    strength: int
    ap: int | None
    damage: int
    traits: Facts
    accuracy: Accuracy | None = None
    """None if it makes no Hit Test."""
    skill: int = 0
    snap: bool = False


@lru_cache(maxsize=8192)
def shaped(line: Line, effects: InForce, toughness: int, armour: int | None) -> Attack3e:
    """The attack that a line makes under some effects, on a Toughness or an Armour Value."""
    is_damage_set = any(each.to is not None for each in _of_kind(_at(effects, WeaponStat.D), Modify))
    hit = Hit(_plain_wound(line, effects, is_damage_set=is_damage_set), effects, toughness, armour, is_damage_set)
    rule, brought = _brought(hit) if armour is None else ("", None)
    if brought:
        hit = hit._replace(wound=replace(hit.wound, traits=hit.wound.traits | {rule}, brings=brought))
    backfires = [
        Backfiring(each.rule, each.effect.on, hit.wound) for each in effects if isinstance(each.effect, Backfire)
    ]
    return Attack3e(
        line.name,
        line.shots,
        hit_test(line.accuracy, hit) if line.accuracy else None,
        harm_test(hit),
        extra_hit=brought,
        extra_hit_rule=rule,
        backfire=max(backfires, key=lambda each: each.on, default=None),
        ranged=Fact.SHOOTING in line.traits,
        skill=line.skill,
        snap=line.snap,
        strength=line.strength,
        jolts=tuple(_of_kind(effects, Jolt)),
    )


def stepped(value: int | None, effects: InForce) -> int | None:
    """A save or an AP after its modifiers. It is never better than 2, and worse than 6 is none."""
    if not effects:
        return value
    changed = modified(value or NO_SAVE, effects, floor=BEST_SAVE)
    return changed if changed < NO_SAVE else None


def traits_of(effects: InForce) -> Facts:
    """The qualities that some effects give to a wound."""
    return frozenset(each.name for each in _of_kind(effects, Trait))


def _plain_wound(line: Line, effects: InForce, *, is_damage_set: bool) -> Wound:
    """The wound of a hit that no natural roll has changed."""
    aps = stepped(line.ap, _at(effects, WeaponStat.AP)), *(each.to for each in _of_kind(effects, ImproveAP))
    damage = Dice(plus=modified(line.damage, _at(effects, WeaponStat.D)))
    cracks_on = min((each.on for each in _of_kind(effects, Crack)), default=0)
    if not is_damage_set:
        damage = next((each.dice for each in _of_kind(effects, Damage)), damage)
    return Wound(
        line.strength,
        min(filter(None, aps), default=None),
        line.traits | traits_of(effects),
        damage,
        repeats=max((each.times for each in _of_kind(effects, Repeat)), default=1),
        damage_roll=DamageRoll(damage, worse_on=cracks_on) if cracks_on and not is_damage_set else None,
        saps=tuple(each.stat for each in _of_kind(effects, Sap)),
        collapses=modified(1, _at(effects, SHIELDS_COLLAPSED)),
    )


def _brought(hit: Hit) -> tuple[str, Check[Wound] | None]:
    """The rule by which each unsaved wound brings another hit, and that hit's Wound Test."""
    for each in hit.effects:
        if isinstance(each.effect, Spread):
            bare = Wound(each.effect.strength, None, hit.wound.traits & (CIRCUMSTANCES | {AttackFact.SEARCHLIT}))
            return each.rule, replace(harm_test(Hit(bare, (), hit.toughness)), rules=(each.written,))
        if isinstance(each.effect, ExtraHit):
            return each.rule, harm_test(hit)
    return "", None


def _at(effects: InForce, timing: str) -> InForce:
    return tuple(each for each in effects if each.effect.timing == timing)


def _of_kind(effects: InForce, kind: type[_Kind]) -> Iterator[_Kind]:
    return (each.effect for each in effects if isinstance(each.effect, kind))
