"""Hits on a Titan. They are taken a few at a time, since one may fell a shield or lay a Profile open for the next."""

import math
from collections import Counter
from collections.abc import Iterable
from dataclasses import replace
from functools import cache
from itertools import product

from wartable.effects.attack import FACES, Check, Wound
from wartable.effects.damage import DamageRoll
from wartable.engine.decisions import Procedure
from wartable.engine.events import NotApplied
from wartable.engine.rolling import roll_check
from wartable.rulesets.hh3.attacks.damage import get_past, roll_damage
from wartable.rulesets.hh3.attacks.rolls import Penetration
from wartable.rulesets.hh3.attacks.target_model import Exposure
from wartable.rulesets.hh3.attacks.terms import AttackFact
from wartable.rulesets.hh3.attacks.toll import Toll
from wartable.rulesets.hh3.battle import Battle3e
from wartable.rulesets.hh3.terms import Fact
from wartable.rulesets.hh3.titan_profiles import Part
from wartable.rulesets.hh3.titans import condition, harm, shields
from wartable.rulesets.hh3.titans.tables import CriticalRoll, Result, Strike, critical_result

ON_A_SHIELD = "Armour Penetration against a void shield"


def batter(
    battle: Battle3e, part: Part, hits: Iterable[tuple[Check[Wound], int]], exposure: Exposure
) -> Procedure[Toll]:
    """Resolve some hits on one Profile, the plain ones first. Those from shooting strike any shield that stands."""
    titan, toll = exposure.unit, Toll()
    for test, count in sorted(hits, key=lambda each: is_critical(each[0])):
        assert isinstance(test, Penetration)
        waiting, wounds = count, [wound for wound in test.against(1).outcomes if wound]
        while waiting and titan.models and not condition.fate(titan):
            if meets_shields(test) and (standing := shields.shields_up(battle, titan)):
                dice = _at_once(waiting, standing, [wound.collapses for wound in wounds])
                on_a_shield = replace(test.against(shields.shield_armour(battle, titan)), name=ON_A_SHIELD, rules=())
                for wound in (yield from _test(battle, on_a_shield, dice, exposure)):
                    shields.collapse(battle, titan, wound.collapses)
            else:
                dice = _at_once(waiting, condition.hull_points(battle, titan, part), map(_most_damage, wounds))
                on_armour = test.against(condition.armour(battle, titan, part))
                for wound in (yield from _test(battle, on_armour, dice, exposure)):
                    toll += yield from _strike_home(battle, part, wound, exposure)
            waiting -= dice
    return toll


def meets_shields(test: Penetration) -> bool:
    """Whether a hit is from a Shooting Attack."""
    return Fact.SHOOTING in test.hit.wound.traits and AttackFact.HAZARD not in test.hit.wound.traits


def is_critical(test: Check[Wound]) -> bool:
    """Whether a hit on armour is a Critical Hit."""
    return isinstance(test, Penetration) and AttackFact.CRITICAL in test.hit.wound.traits


def strike_of(wound: Wound, damage: int) -> Strike:
    """A Glancing or a Penetrating Hit, as a Titan's damage tables read it."""
    breaks_armour = not wound.traits.isdisjoint({AttackFact.ARMOURBANE, AttackFact.ARMOUR_BREAKER})
    return Strike(wound.strength, damage, AttackFact.GLANCING in wound.traits, breaks_armour)


@cache
def critical_throws(roll: CriticalRoll) -> Counter[Result]:
    """How many throws of a roll's dice give each row of the Critical Damage Table. It must not be changed."""
    return Counter(critical_result(max(faces) + roll.modifier) for faces in product(FACES, repeat=roll.dice))


def _at_once(waiting: int, left: int, tolls: Iterable[int]) -> int:
    """How many hits can be rolled together, since only the last could take all that is left of shields or a Profile."""
    return min(waiting, max(1, math.ceil(left / max([1, *tolls]))))


def _most_damage(wound: Wound) -> int:
    terms = wound.damage_roll or DamageRoll(wound.damage)
    return terms.settled(max(total for total, _ in terms.dice.chances()) + bool(terms.worse_on))


def _test(battle: Battle3e, test: Check[Wound], dice: int, exposure: Exposure) -> Procedure[list[Wound]]:
    by = exposure.by or exposure.unit
    if test.chance:
        return [die.outcome for die in (yield from roll_check(battle, by, test, range(dice))) if die.outcome]
    if (why := (test.name, f"Strength {test.modifier} cannot harm Armour {test.need}")) not in exposure.explained:
        exposure.explained.add(why)
        battle.tell(NotApplied(why[1], by.id, rule=test.name))
    return []


def _strike_home(battle: Battle3e, part: Part, wound: Wound, exposure: Exposure) -> Procedure[Toll]:
    titan, penetrates = exposure.unit, int(AttackFact.PENETRATING in wound.traits)
    defence = yield from get_past(battle, titan.models[0], wound, exposure)
    if defence is None:
        return Toll(wounds=penetrates)
    damage = yield from roll_damage(battle, exposure.by or titan, wound, defence)
    lost = yield from harm.suffer(battle, titan, part, strike_of(wound, damage), rule=exposure.rule, by=exposure.by)
    return Toll(wounds=penetrates, unsaved=penetrates, lost=lost)
