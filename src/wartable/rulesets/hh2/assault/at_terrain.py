"""Charging terrain that can be attacked. It stands until the end of the phase, and is fought as a Building is."""

from collections.abc import Callable, Sequence
from functools import partial

from wartable.engine.decisions import Intent, Option, Procedure
from wartable.engine.state import Unit
from wartable.rulesets.hh2.assault.charge import HAS_CHARGED, charge
from wartable.rulesets.hh2.assault.prospects import LONGEST_CHARGE, charge_chance, charge_modifier, combat_forecast
from wartable.rulesets.hh2.assault.quarry import is_in_reach
from wartable.rulesets.hh2.assault.terms import AssaultAct
from wartable.rulesets.hh2.battle import HeresyBattle
from wartable.rulesets.hh2.fixtures.offers import Offers
from wartable.rulesets.hh2.fixtures.standing import stand_down, stand_up
from wartable.rulesets.hh2.odds.in_reach import charge_odds, charge_of
from wartable.rulesets.hh2.routines import Action

_NONE: Action = (Option("Charge none of these", Intent.PASS), lambda: None)


def charges_at_terrain(
    battle: HeresyBattle, units: Sequence[Unit], rule: str, is_free_to: Callable[[Unit, Unit], bool]
) -> list[Action]:
    """The charges that some units could make at fixtures. One that already touches a fixture needs no charge."""

    def is_possible(unit: Unit, fixture: Unit) -> bool:
        may = is_free_to(unit, fixture) and not battle.forbids(fixture, AssaultAct.BE_CHARGED)
        return may and (battle.in_contact(unit, fixture) or is_in_reach(battle, unit, fixture))

    def needed(unit: Unit, fixture: Unit) -> tuple[float, int]:
        return battle.distance(unit, fixture), charge_modifier(battle, unit) or 0

    offers = Offers(
        battle,
        Intent.CHARGE,
        rule,
        reach=lambda _: LONGEST_CHARGE,
        is_possible=is_possible,
        label=partial(_label, battle),
        harm=lambda unit, it: charge_chance(*needed(unit, it)) * combat_forecast(battle, unit, it)[0],
        odds=lambda unit, it: charge_odds(battle, unit, it, charge_of(*needed(unit, it))),
        attack=partial(_assail, battle),
    )
    return offers.to(units, "Charge other terrain", _NONE)


def _label(battle: HeresyBattle, unit: Unit, fixture: Unit) -> str:
    names = f"{battle.name(fixture)} with {battle.name(unit)}"
    return (
        f"Strike {names}"
        if battle.in_contact(unit, fixture)
        else f'Charge {names} ({battle.distance(unit, fixture):.1f}")'
    )


def _assail(battle: HeresyBattle, unit: Unit, fixture: Unit) -> Procedure[None]:
    is_beset = bool(fixture.models)
    stand_up(battle, fixture, unit.player)
    if battle.in_contact(unit, fixture):
        battle.note(unit, HAS_CHARGED)
        return
    yield from charge(battle, unit, [fixture])
    if not (is_beset or (unit.models and battle.in_contact(unit, fixture))):
        yield from stand_down(battle, fixture)
