"""The Swarm Assault, by which infantry who cannot hurt a Titan climb it and do what mischief they can."""

from collections.abc import Sequence
from enum import StrEnum
from functools import partial
from typing import NamedTuple

from wartable.dice import Dice
from wartable.engine.decisions import Forecast, Option, Procedure, choose
from wartable.engine.effects_battle import NO_FACTS, Facts
from wartable.engine.events import Noted
from wartable.engine.rolling import roll
from wartable.engine.state import Unit
from wartable.rulesets.hh3 import forecasts
from wartable.rulesets.hh3.attacks.aim import Aim, Blow
from wartable.rulesets.hh3.attacks.hazards import inflict
from wartable.rulesets.hh3.attacks.means import IN_GENERAL
from wartable.rulesets.hh3.battle import Battle3e
from wartable.rulesets.hh3.casualties import remove_casualties
from wartable.rulesets.hh3.checks import chance_to_pass, check, nerve
from wartable.rulesets.hh3.profiles import Stat
from wartable.rulesets.hh3.terms import Fact
from wartable.rulesets.hh3.titan_profiles import Crew, Part
from wartable.rulesets.hh3.titans import condition
from wartable.rulesets.hh3.titans.swarm_effects import sabotages

RULE = "Swarm Assault"
EFFECT_RULE = "Swarm Assault: effect"
SWARMERS = "Infantry", "Paragon"
TOO_MANY_WOUNDS = 10

# What is added to the roll of the Intelligence Check
BY_CREW = {Crew.MINORIS: -1, Crew.SENIORIS: 0, Crew.MAJORIS: 1, Crew.ULTIMA: 2}
BY_PROFILE = {Part.HEAD: 4, Part.CARAPACE: 3, Part.ARMS: 3, Part.LEGS: 0, Part.GUN: 2, Part.CARRIAGE: 0}
BY_SUB_TYPE = {"Light": -1, "Heavy": 2}
BY_SUB_TYPE_ABOVE_THE_LEGS = {"Antigrav": -2}
SLOWER_THAN, FOR_BEING_SLOW = 5, 2

HITS = Dice.parse("D6+1")
IF_COOL = Blow(8, 4, 1)
IF_NOT = Blow(8, 2, 2)


class Focus(StrEnum):
    """Which of its two Checks a swarm rolls a third die for."""

    INFLICT_DAMAGE = "Inflict Damage"
    ESCAPE_HARM = "Escape Harm"


class Plan(NamedTuple):
    """What is declared of a Swarm Assault."""

    part: Part
    focus: Focus


def may_swarm(battle: Battle3e, unit: Unit, engaged: Sequence[Unit]) -> bool:
    """Whether a unit that is Engaged with some enemies, and no others, could make a Swarm Assault."""

    def can_climb(model: int) -> bool:
        profile = battle.profiles[model]
        is_small = profile.wounds < TOO_MANY_WOUNDS and "Knight" not in profile.sub_types
        return profile.unit_type in SWARMERS and is_small and battle.stat(model, Stat.M) > 0

    are_titans = bool(engaged) and all(battle.is_titan(enemy) and enemy.models for enemy in engaged)
    return are_titans and bool(unit.models) and all(map(can_climb, battle.kinds(unit)))


def difficulty(battle: Battle3e, unit: Unit, titan: Unit, part: Part) -> int:
    """What is added to the roll for effect."""
    kinds = battle.kinds(unit)
    table = BY_SUB_TYPE if part is Part.LEGS else BY_SUB_TYPE | BY_SUB_TYPE_ABOVE_THE_LEGS
    own = sum(add for name, add in table.items() if any(name in battle.profiles[each].sub_types for each in kinds))
    is_slow = any(battle.stat(model, Stat.M) < SLOWER_THAN for model in kinds)
    return BY_CREW[battle.profiles[titan.models[0]].crew] + BY_PROFILE[part] + own + FOR_BEING_SLOW * is_slow


def swarm_forecast(battle: Battle3e, unit: Unit, titan: Unit) -> Forecast:
    """What the best Swarm Assault of a unit on a Titan is expected to do, and to cost, wherever they stand."""
    return next(iter(_plans(battle, unit, titan, IN_GENERAL).values()))


def swarm_assault(battle: Battle3e, unit: Unit, titan: Unit) -> Procedure[bool]:
    """A unit swarms a Titan in place of all its attacks. Says whether it counts as having won the combat."""
    ask = partial(choose, player=unit.player, unit=unit.id)
    plans = [
        (_option(f"The {plan.part}: {plan.focus}{_odds(battle, unit, titan, plan)}", unit, titan, forecast), plan)
        for plan, forecast in _plans(battle, unit, titan).items()
    ]
    part, focus = yield from ask(plans, rule=RULE, prompt=f"Choose where to swarm {battle.name(titan)}, and the Focus")
    battle.tell(Noted(f"swarms up the {part} of {battle.name(titan)}, to {focus}", unit.id, rule=RULE))

    modifier, keen = -difficulty(battle, unit, titan, part), int(focus is Focus.INFLICT_DAMAGE)
    if (yield from check(battle, unit, Stat.IN, why=RULE, modifier=modifier, extra_dice=keen)).passed:
        open_to_it = sabotages(battle, unit, titan, part)
        choices = [(_option(each.label, unit, titan, Forecast(each.worth)), each) for each in open_to_it]
        (yield from ask(choices, rule=EFFECT_RULE, prompt=f"Choose what is done to {battle.name(titan)}")).do()
        yield from remove_casualties(battle, titan)
    if not unit.models:
        return False

    is_cool = (yield from check(battle, unit, Stat.CL, why=RULE, extra_dice=1 - keen)).passed
    hits, blow = (yield from roll(battle, unit, HITS, "hits", rule=RULE)), IF_COOL if is_cool else IF_NOT
    yield from inflict(battle, Aim(unit.id), blow, hits, rule=RULE, by=titan, facts=frozenset({Fact.MELEE}))
    yield from remove_casualties(battle, unit)
    return is_cool


def _plans(battle: Battle3e, unit: Unit, titan: Unit, facts: Facts = NO_FACTS) -> dict[Plan, Forecast]:
    """Every target and Focus, best first."""
    cool = nerve(battle, unit, Stat.CL, facts).value
    if_cool, if_not = (forecasts.blow_harm(battle, Aim(unit.id), blow, HITS.mean) for blow in (IF_COOL, IF_NOT))
    found = {}
    for plan in (Plan(part, focus) for part in condition.profiles(battle, titan) for focus in Focus):
        holds = chance_to_pass(cool, plan.focus is Focus.ESCAPE_HARM)
        done = _chance(battle, unit, titan, plan, facts) * sabotages(battle, unit, titan, plan.part)[0].worth
        found[plan] = Forecast(done, holds * if_cool + (1 - holds) * if_not)
    return dict(sorted(found.items(), key=lambda each: -each[1].gain))


def _chance(battle: Battle3e, unit: Unit, titan: Unit, plan: Plan, facts: Facts = NO_FACTS) -> float:
    against = nerve(battle, unit, Stat.IN, facts).value - difficulty(battle, unit, titan, plan.part)
    return chance_to_pass(against, plan.focus is Focus.INFLICT_DAMAGE)


def _odds(battle: Battle3e, unit: Unit, titan: Unit, plan: Plan) -> str:
    return f" ({_chance(battle, unit, titan, plan):.0%} to succeed)"


def _option(label: str, unit: Unit, titan: Unit, forecast: Forecast) -> Option:
    return Option(label, unit=unit.id, target=titan.id, forecast=lambda: forecast)
