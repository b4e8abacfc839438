"""Deploying the armies, one whole army after the other."""

from functools import cache

import shapely

from wartable.engine.agenda import activation
from wartable.engine.answers import Fault
from wartable.engine.decisions import Intent, MoveModels, Option, Procedure, ask, choose
from wartable.engine.events import Noted
from wartable.engine.marks import Note
from wartable.engine.state import Lasts, Unit
from wartable.rulesets.hh2.battle import HeresyBattle
from wartable.rulesets.hh2.movement.limits import label, march, obstruction_fault
from wartable.table.footprints import Shape
from wartable.table.marching import Steps
from wartable.table.measure import TOLERANCE, Point, Position, bearing, centre_of, within
from wartable.table.placement import set_down
from wartable.table.zones import Zone

RULE = "Deployment"
STAYS_OFF = Note("stays off the table", Lasts.BATTLE)


def deploy_armies(battle: HeresyBattle) -> None:
    """Each player deploys all their units, beginning with the one who has Strategic Advantage."""
    battle.schedule(*(deploy_a_unit(player) for player in battle.state.order))


@activation("hh2: deploy a unit")
def deploy_a_unit(battle: HeresyBattle, player: int) -> Procedure[None]:
    """A player deploys one more unit, if they have one left."""
    waiting = [
        unit for unit in battle.units if unit.player == player and not (battle.on_table(unit) or STAYS_OFF.on(unit))
    ]
    if not waiting:
        return
    choices = [(Option(f"Deploy {battle.name(unit)}", Intent.ACTIVATE, unit.id), unit) for unit in waiting]
    unit = yield from choose(choices, player=player, rule=RULE, prompt="Choose a unit to deploy")
    battle.schedule(deploy_a_unit(player))
    zone = battle.zone_of(player)
    assert zone is not None, "the zones are chosen first"
    yield from _deploy(battle, unit, zone)


def _deploy(battle: HeresyBattle, unit: Unit, zone: Zone) -> Procedure[None]:
    table, limits, middle = battle.setup.table, march(battle, unit, 0), centre_of(zone.outline)
    facing = bearing(middle, (table.width / 2, table.depth / 2))

    @cache
    def near(point: Point) -> Steps | None:
        return set_down(
            battle.field,
            unit.id,
            unit.models,
            near=point,
            facing=facing,
            zone=zone.outline,
            freedom=limits.freedom,
            coherency=limits.coherency,
        )

    anywhere = near(middle)
    if anywhere is None:
        battle.note(unit, STAYS_OFF)
        battle.tell(
            Noted("has no room in its zone and goes into Reserve, from which it cannot arrive", unit.id, rule=RULE)
        )
        return
    decision = MoveModels(
        player=unit.player,
        rule=RULE,
        prompt=f"Deploy {battle.name(unit)}",
        unit=unit.id,
        models=tuple(unit.models),
        allowance=None,
        check=lambda steps: _faults(battle, unit, zone, steps),
        default=lambda: anywhere,
        plan=lambda point, _: near(point) or anywhere,
    )
    battle.deploy(unit, (yield from ask(decision)).steps)


def _faults(battle: HeresyBattle, unit: Unit, zone: Zone, steps: Steps) -> list[Fault]:
    if len(steps) < len(unit.models) or any(len(path) > 1 for _, path in steps):
        return [Fault(RULE, "every model of the unit needs one position")]
    limits, area, faults = march(battle, unit, 0), shapely.Polygon(zone.outline), []
    rehearsal = limits.rehearse()
    for model, (position,) in steps:
        rehearsal.set_down(model, position, unit.id)
        if obstruction := rehearsal.obstruction(model):
            faults.append(obstruction_fault(battle, model, obstruction))
        elif not _is_inside(battle, model, position, area):
            faults.append(Fault(RULE, f"{label(battle, model)} would not be wholly in the Deployment Zone"))
    if not faults and len(limits.coherency.groups(rehearsal.field, unit.models)) > 1:
        faults.append(Fault("Unit Coherency", "the unit would not be in coherency"))
    return faults


def _is_inside(battle: HeresyBattle, model: int, position: Position, area: shapely.Polygon) -> bool:
    footprint, centre = battle.model_cards[model].footprint, shapely.Point(position.point)
    if footprint.shape is Shape.ROUND:
        return area.contains(centre) and within(footprint.radius, area.boundary.distance(centre))
    return area.buffer(4 * TOLERANCE).covers(shapely.Polygon(footprint.outline(position)))
