"""The Legions' Reactions in which a unit shoots."""

from collections.abc import Callable
from functools import partial

from wartable.engine.decisions import Forecast, Intent, Option, Procedure, choose
from wartable.engine.events import Noted
from wartable.engine.marks import Status
from wartable.engine.state import Unit
from wartable.rulesets.hh2.abilities.legions.members import all_have
from wartable.rulesets.hh2.abilities.legions.once_a_battle import Plan, for_now, riposte
from wartable.rulesets.hh2.battle import HeresyBattle
from wartable.rulesets.hh2.casualties import LOST_TO_REACTIONS, remove_casualties
from wartable.rulesets.hh2.forecasts import worth
from wartable.rulesets.hh2.gunnery import aimed_fire
from wartable.rulesets.hh2.reactions.allotment import REACTIONS_MADE, make_reaction
from wartable.rulesets.hh2.reactions.shot_at import can_shoot_back, shoot_in_reaction, shooting_reaction
from wartable.rulesets.hh2.shooting.attack import ShootingAttack
from wartable.rulesets.hh2.shooting.terms import Occasion
from wartable.rulesets.hh2.special_rules.legions.terms import (
    DEALING_DEATH,
    DYING_ON_THEIR_FEET,
    FURIOUS_VOLLEY,
    SPITEFUL_VOLLEY,
    Legion,
    Riposte,
)
from wartable.rulesets.hh2.terms import Act
from wartable.rulesets.hh2.veils import range_to
from wartable.table.measure import within

DEATH_DEALERS_REACH = 12.0
_GAIN_FROM_SKILL = 1.25
_LOST_TO_OVERHEATING = 0.15
"""A guess at the share of its own worth that a unit loses when every weapon fires twice and Gets Hot."""


@riposte(Riposte.DEATH_DEALERS)
def _death_dealers(battle: HeresyBattle, unit: Unit, firer: Unit) -> Plan | None:
    if not (within(range_to(battle, unit, firer), DEATH_DEALERS_REACH) and can_shoot_back(battle, unit, firer)):
        return None
    attack = ShootingAttack(battle, unit, firer, Occasion.REACTION)

    def shoot_first() -> Procedure[None]:
        battle.give(firer, DYING_ON_THEIR_FEET)
        with for_now(battle, unit, DEALING_DEATH):
            attack.declare()
            yield from attack.fire()

    def clear_the_dead() -> Procedure[None]:
        battle.lift(firer, DYING_ON_THEIR_FEET)
        battle.tally(firer, LOST_TO_REACTIONS, len(firer.models) - len(battle.standing(firer)))
        yield from remove_casualties(battle, firer)
        yield from attack.conclude()

    def forecast() -> Forecast:
        return Forecast(_GAIN_FROM_SKILL * aimed_fire(battle, unit, firer, stationary=True))

    return Plan(Intent.SHOOT, forecast, shoot_first, clear_the_dead)


@riposte(Riposte.BITTER_FURY)
def _bitter_fury(battle: HeresyBattle, unit: Unit, firer: Unit) -> Plan | None:
    if not can_shoot_back(battle, unit, firer):
        return None

    def shoot_back() -> Procedure[None]:
        yield from _shoot_as(battle, unit, firer, FURIOUS_VOLLEY, Occasion.REACTION)
        yield from _fall(battle, unit)

    return Plan(Intent.SHOOT, _doubled(battle, unit, firer), lambda: battle.give(unit, DYING_ON_THEIR_FEET), shoot_back)


@riposte(Riposte.GORGONS_SPITE)
def _gorgons_spite(battle: HeresyBattle, unit: Unit, charger: Unit) -> Plan | None:
    if not can_shoot_back(battle, unit, charger, Occasion.OVERWATCH):
        return None
    forecast = _doubled(battle, unit, charger)
    return Plan(Intent.SHOOT, forecast, lambda: _shoot_as(battle, unit, charger, SPITEFUL_VOLLEY, Occasion.OVERWATCH))


@riposte(Riposte.UNITY_OF_PURPOSE)
def _unity_of_purpose(battle: HeresyBattle, unit: Unit, firer: Unit) -> Plan | None:
    if not _comrades(battle, unit, firer):
        return None

    def shoot_together() -> Procedure[None]:
        yield from shoot_in_reaction(battle, unit, firer)
        yield from _fall(battle, unit)
        yield from _call_on_a_comrade(battle, unit, firer)

    def forecast() -> Forecast:
        best = max(aimed_fire(battle, each, firer, stationary=True) for each in _comrades(battle, unit, firer))
        return Forecast(min(worth(battle, firer), best + aimed_fire(battle, unit, firer, stationary=True)))

    return Plan(Intent.SHOOT, forecast, lambda: battle.give(unit, DYING_ON_THEIR_FEET), shoot_together)


def _comrades(battle: HeresyBattle, unit: Unit, firer: Unit) -> list[Unit]:
    """The other Ultramarines that could react by shooting at an enemy."""
    return [
        other
        for other in battle.units_of(unit.player)
        if other is not unit
        and all_have(battle, other, Legion.ULTRAMARINES.trait)
        and not (REACTIONS_MADE.on(other) or battle.forbids(other, Act.REACT))
        and can_shoot_back(battle, other, firer)
    ]


def _call_on_a_comrade(battle: HeresyBattle, unit: Unit, firer: Unit) -> Procedure[None]:
    rule = Riposte.UNITY_OF_PURPOSE.value
    comrades = _comrades(battle, unit, firer) if battle.on_table(firer) else []
    choices: list[tuple[Option, Callable[[], Procedure[None]]]] = []
    for comrade in sorted(comrades, key=lambda each: -aimed_fire(battle, each, firer, stationary=True)):
        for reaction in shooting_reaction(battle, comrade, firer, rule):
            choices.append((reaction.option, partial(make_reaction, battle, comrade, firer, reaction)))
    if choices:
        react = yield from choose(choices, player=unit.player, rule=rule, prompt="Choose the other unit that shoots")
        battle.tell(Noted("has a second unit react at no cost", player=unit.player, rule=rule))
        yield from react()


def _shoot_as(battle: HeresyBattle, unit: Unit, enemy: Unit, status: Status, occasion: Occasion) -> Procedure[None]:
    with for_now(battle, unit, status):
        yield from shoot_in_reaction(battle, unit, enemy, occasion)


def _fall(battle: HeresyBattle, unit: Unit) -> Procedure[None]:
    battle.lift(unit, DYING_ON_THEIR_FEET)
    return remove_casualties(battle, unit)


def _doubled(battle: HeresyBattle, unit: Unit, enemy: Unit) -> Callable[[], Forecast]:
    return lambda: Forecast(
        min(worth(battle, enemy), 2 * aimed_fire(battle, unit, enemy, stationary=True)),
        _LOST_TO_OVERHEATING * worth(battle, unit),
    )
