"""The Alpha Legion's Reaction, in which a unit turns out to be somewhere else."""

import math

from wartable.dice import D6
from wartable.engine.answers import Fault
from wartable.engine.decisions import Forecast, Intent, PlacePoint, Procedure, ask
from wartable.engine.events import NotApplied
from wartable.engine.setting_down import whole_table
from wartable.engine.state import Unit
from wartable.rulesets.hh2.abilities.legions.once_a_battle import Plan, riposte
from wartable.rulesets.hh2.abilities.legions.slipping_away import is_mobile
from wartable.rulesets.hh2.battle import HeresyBattle
from wartable.rulesets.hh2.gunnery import aimed_fire
from wartable.rulesets.hh2.missions.setting_down import Placement
from wartable.rulesets.hh2.scattering import scatter_model
from wartable.rulesets.hh2.special_rules.legions.terms import Riposte
from wartable.table.battlefield import Battlefield
from wartable.table.measure import Point, bearing, offset, towards, within

RULE = Riposte.SMOKE_AND_MIRRORS.value
REACH = 12.0
SPREAD = 6.0
_LEEWAY = 1.0
"""How far from where it landed the first model may be set down."""
_ESCAPES = 0.5
"""A guess at how often the unit ends out of sight or out of range."""


@riposte(Riposte.SMOKE_AND_MIRRORS)
def _smoke_and_mirrors(battle: HeresyBattle, unit: Unit, firer: Unit) -> Plan | None:
    def forecast() -> Forecast:
        return Forecast(suffered=-_ESCAPES * aimed_fire(battle, firer, unit))

    return Plan(Intent.PROTECT, forecast, lambda: _redeploy(battle, unit, firer)) if is_mobile(battle, unit) else None


def _redeploy(battle: HeresyBattle, unit: Unit, firer: Unit) -> Procedure[None]:
    """A first model that lands where the unit has no room is drawn back towards where it came from."""
    start = battle.field.position(unit.models[0]).point
    landed = yield from scatter_model(battle, unit.models[0], (yield from _aim(battle, unit, firer, start)), D6)
    for inches in range(math.ceil(math.dist(landed, start))):
        spot = towards(landed, start, inches)
        placement = _around(battle, unit, spot)
        if steps := placement.near(spot):
            battle.deploy(unit, (yield from placement.choose(unit.player, steps, routine=True)), rule=RULE)
            return
    battle.tell(NotApplied("it finds no room, and stays where it is", unit.id, rule=RULE))


def _aim(battle: HeresyBattle, unit: Unit, firer: Unit, start: Point) -> Procedure[Point]:
    def check(point: Point) -> list[Fault]:
        on_table = 0 <= point[0] <= battle.table.width and 0 <= point[1] <= battle.table.depth
        is_legal = on_table and within(math.dist(point, start), REACH)
        return [] if is_legal else [Fault(RULE, f'the point must be on the table, within {REACH:g}" of the model')]

    away = bearing(battle.field.position(firer.models[0]).point, start)
    ring = (offset(start, away + swerve, REACH) for swerve in sorted(range(-150, 181, 30), key=abs))
    candidates = [point for point in (*ring, start) if not check(point)]
    prompt = f"Aim the first model of {battle.name(unit)}"
    decision = PlacePoint(
        player=unit.player, rule=RULE, prompt=prompt, unit=unit.id, check=check, candidates=candidates
    )
    return (yield from ask(decision)).point


def _around(battle: HeresyBattle, unit: Unit, spot: Point) -> Placement:
    def objection(field: Battlefield) -> str:
        if math.dist(field.position(unit.models[0]).point, spot) > _LEEWAY:
            return f"the first model must stay where it landed, at ({spot[0]:.2f}, {spot[1]:.2f})"
        is_close = within(field.distances(unit.models[:1], unit.models).max(), SPREAD)
        return "" if is_close else f'every model must be within {SPREAD:g}" of the first'

    return Placement(battle, unit, RULE, whole_table(battle), objection=objection)
