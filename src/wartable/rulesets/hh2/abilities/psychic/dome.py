"""Telekine Dome: an Invulnerable Save for all who are near a Psyker, against all who are not."""

from functools import partial

from wartable.engine.decisions import Forecast, Intent, Option, Procedure
from wartable.engine.marks import Note
from wartable.engine.state import Lasts, Unit
from wartable.rulesets.hh2.abilities.instead_of_shooting import bearers
from wartable.rulesets.hh2.abilities.psychic.casting import cost_of_checking, friends_within
from wartable.rulesets.hh2.abilities.psychic.checks import dares, perilous_check
from wartable.rulesets.hh2.assault.terms import MADE_A_CHARGE, WAS_CHARGED
from wartable.rulesets.hh2.battle import HeresyBattle
from wartable.rulesets.hh2.facts import numbered_fact
from wartable.rulesets.hh2.forecasts import worth
from wartable.rulesets.hh2.profiles import WeaponProfile
from wartable.rulesets.hh2.psychic_terms import HOLDING_A_DOME, Power, under_the_dome, under_the_strong_dome, ward_of
from wartable.rulesets.hh2.routines import Action, action, routine
from wartable.rulesets.hh2.shooting.hooks import before_firing
from wartable.rulesets.hh2.terms import Phase, Timing
from wartable.table.ranges import reaches

REACH = 8.0
RAISED_AT = Note("raised its dome at", Lasts.BATTLE)
"""About an axis: the Psyker's place along it, in thousandths of an inch."""
STRONG = Note("has strengthened its dome", Lasts.BATTLE)
_SHELTER = 0.05
"""A guess at the share of their worth that a dome saves those beneath it in a turn."""


@action(Power.DOME)
def _offer(battle: HeresyBattle, unit: Unit) -> list[Action]:
    def forecast(psyker: int) -> Forecast:
        sheltered = sum(worth(battle, friend) for friend in friends_within(battle, psyker, REACH))
        return Forecast(suffered=cost_of_checking(battle, psyker) - _SHELTER * sheltered)

    return [
        (
            Option(f"Raise a {Power.DOME}", Intent.SUPPORT, unit.id, model=psyker, forecast=partial(forecast, psyker)),
            partial(_raise, battle, psyker),
        )
        for psyker in bearers(battle, unit, Timing.INSTEAD_OF_MOVING, Power.DOME)
        if battle.on_table(unit) and not _stands(battle, psyker)
    ]


def _raise(battle: HeresyBattle, psyker: int) -> Procedure[None]:
    model = battle.models[psyker]
    for axis, place in enumerate(_place(battle, psyker)):
        battle.note(model, RAISED_AT.about(axis), place)
    battle.note(model, STRONG, 0)
    battle.give(model, HOLDING_A_DOME, rule=Power.DOME)
    battle.give(battle.state, ward_of(psyker))
    yield from _strengthen(battle, psyker)


def _strengthen(battle: HeresyBattle, psyker: int) -> Procedure[None]:
    if (yield from dares(battle, psyker, Power.DOME, "a 4+ Invulnerable Save")):
        if (yield from perilous_check(battle, psyker, Power.DOME)):
            battle.note(battle.models[psyker], STRONG)
        else:
            _drop(battle, psyker)


def _drop(battle: HeresyBattle, psyker: int) -> None:
    battle.lift(battle.models[psyker], HOLDING_A_DOME, rule=Power.DOME)
    battle.lift(battle.state, ward_of(psyker))


def _place(battle: HeresyBattle, psyker: int) -> list[int]:
    return [round(inches * 1000) for inches in battle.field.position(psyker)[:3]]


def _stands(battle: HeresyBattle, psyker: int) -> bool:
    """A dome falls the moment that its Psyker moves, charges, is charged or leaves the table."""
    model, unit = battle.models[psyker], battle.unit_of(psyker)
    if not HOLDING_A_DOME.on(model) or model.position is None or MADE_A_CHARGE.on(unit) or WAS_CHARGED.on(unit):
        return False
    return all(RAISED_AT.about(axis).of(model) == place for axis, place in enumerate(_place(battle, psyker)))


@routine(Power.STRENGTHEN_THE_DOME)
def _strengthen_later(battle: HeresyBattle, unit: Unit) -> Procedure[None]:
    if battle.state.active == unit.player and battle.state.phase == Phase.MOVEMENT:
        for psyker in list(unit.models):
            if _stands(battle, psyker) and not STRONG.of(battle.models[psyker]):
                yield from _strengthen(battle, psyker)


@before_firing(Power.DROP_THE_DOME)
def _drop_to_shoot(battle: HeresyBattle, psyker: int, _: WeaponProfile) -> Procedure[bool]:
    _drop(battle, psyker)
    yield from ()
    return True


@routine(Power.CLEAR_FALLEN_DOMES)
def _clear_fallen_domes(battle: HeresyBattle, _: Unit) -> None:
    for model in battle.models:
        if HOLDING_A_DOME.on(model) and not _stands(battle, model.id):
            _drop(battle, model.id)


@numbered_fact(under_the_dome)
def _is_under(battle: HeresyBattle, model: int, psyker: int) -> bool:
    present = battle.models[model].position is not None and _stands(battle, psyker)
    return present and reaches(battle.field, [psyker], [model], REACH)


@numbered_fact(under_the_strong_dome)
def _is_under_a_strong_one(battle: HeresyBattle, model: int, psyker: int) -> bool:
    return bool(STRONG.of(battle.models[psyker])) and _is_under(battle, model, psyker)
