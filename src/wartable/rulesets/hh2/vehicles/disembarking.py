"""Disembarking, by an Access Point or in an emergency."""

from functools import partial

from wartable.engine.decisions import Intent, Option, Procedure, choose
from wartable.engine.events import NotApplied
from wartable.engine.marks import Note
from wartable.engine.state import Lasts, Unit
from wartable.rulesets.heresy.access import Door, gaps_to, nearest_the_enemy, set_out, spots_outside
from wartable.rulesets.hh2.battle import HeresyBattle
from wartable.rulesets.hh2.buildings.terms import WHILE_ABOARD
from wartable.rulesets.hh2.missions.terms import FROM_RESERVE
from wartable.rulesets.hh2.movement.moved import count_as_moved
from wartable.rulesets.hh2.movement.normal_move import movement, normal_move
from wartable.rulesets.hh2.movement.terms import HAS_MOVED
from wartable.rulesets.hh2.routines import Action, own_actions
from wartable.rulesets.hh2.vehicles.access import doors, file_out
from wartable.rulesets.hh2.vehicles.terms import (
    BAILED_OUT,
    DISEMBARKED,
    DOORS_USED,
    EMBARKED,
    RAMMING,
    SPED,
    ZOOMING,
    Carriage,
)
from wartable.table.marching import Steps
from wartable.table.measure import bearing, within

RULE = "Disembarking"
STAYED = Note("has chosen to stay aboard", Lasts.PHASE)
"""1 if its Transport had had its move by then. A unit that stayed before that is asked again afterwards."""
_TOUCHING = 0.3
"""The gap within which the first model out counts as touching an Access Point."""
_ROOM_TO_FILE_OUT = 6.0


def may_disembark(battle: HeresyBattle, unit: Unit) -> bool:
    """Whether a unit that has not had its move is inside a Transport that it could leave now."""
    if unit.inside is None or not unit.models:
        return False
    transport, carrier = battle.models[unit.inside], battle.unit_of(unit.inside)
    too_fast = SPED.on(transport) or ZOOMING.on(transport) or RAMMING.on(transport)
    return transport.position is not None and not too_fast and STAYED.of(unit) != HAS_MOVED.on(carrier)


def disembark_or_stay(battle: HeresyBattle, unit: Unit, transport: int) -> Procedure[None]:
    """A unit may leave its Transport, and then makes what is left of a normal move."""
    carrier, at = battle.unit_of(transport), battle.field.position(transport)
    exits = _exits(battle, unit, transport, doors(battle, transport, at))
    emergency = not exits
    if emergency:
        exits = _exits(
            battle, unit, transport, [Door("any way it can", battle.profiles[transport].footprint.outline(at))]
        )
    if not exits:
        battle.tell(NotApplied("there is no room for it to get out", unit.id, rule=RULE))
    option = partial(
        Option,
        intent=Intent.DISEMBARK,
        unit=unit.id,
        target=carrier.id,
        inches=max(movement(battle, unit).values()),
        forgoes=(Intent.SHOOT,) * emergency + (Intent.CHARGE,) * (not _may_charge_out(battle, unit, transport)),
    )
    leave = partial(_disembark, battle, unit, transport, emergency=emergency)
    actions: list[Action] = [
        (option(BAILED_OUT.name if emergency else f"Disembark by {door.name}"), partial(leave, door, steps))
        for door, steps in exits
    ]
    stay = partial(battle.note, unit, STAYED, HAS_MOVED.on(carrier))
    actions += [(Option("Stay aboard", Intent.PASS, unit.id), stay), *own_actions(battle, unit, WHILE_ABOARD)]
    act = yield from choose(actions, player=unit.player, rule=RULE, prompt="Disembark?", unit=unit.id)
    yield from act() or ()


def _disembark(
    battle: HeresyBattle, unit: Unit, transport: int, door: Door, steps: Steps, *, emergency: bool
) -> Procedure[None]:
    battle.note(battle.models[transport], DOORS_USED)
    alight(battle, unit, transport, steps, rule=BAILED_OUT.name if emergency else RULE)
    if emergency:
        battle.give(unit, BAILED_OUT, rule=BAILED_OUT.name)
    full, spent = movement(battle, unit), gaps_to(battle.field, [door], unit.models).tolist()
    left = {model: max(0.0, round(full[model] - gap, 2)) for model, gap in zip(unit.models, spent, strict=True)}
    yield from normal_move(battle, unit, left).make()


def alight(battle: HeresyBattle, unit: Unit, transport: int, steps: Steps, *, rule: str) -> None:
    """Set passengers down. They count as having moved, and may charge only out of a Transport that is built for it."""
    battle.deploy(unit, steps, rule=rule)
    battle.lift(unit, EMBARKED, rule=rule)
    battle.note(unit, HAS_MOVED)
    count_as_moved(battle, unit)
    if not _may_charge_out(battle, unit, transport):
        battle.give(unit, DISEMBARKED, rule=rule)
        if assault := battle.allows(transport, Carriage.LAUNCH_A_CHARGE):
            battle.tell(NotApplied("its Transport has only just arrived from Reserve", unit.id, rule=assault))


def _may_charge_out(battle: HeresyBattle, unit: Unit, transport: int) -> bool:
    return bool(battle.allows(transport, Carriage.LAUNCH_A_CHARGE)) and not FROM_RESERVE.on(unit)


def _exits(battle: HeresyBattle, unit: Unit, transport: int, ways_out: list[Door]) -> list[tuple[Door, Steps]]:
    """The doors by which all of a unit can get out, the one nearest an enemy first, with where the models stand."""
    centre, full = battle.field.position(transport).point, movement(battle, unit)
    exits = []
    for door in nearest_the_enemy(battle, unit.player, ways_out):
        spots = spots_outside(door, centre, _ROOM_TO_FILE_OUT)
        steps = file_out(battle, unit, unit.models, spots, bearing(centre, door.middle))
        if len(steps) == len(unit.models):
            gaps = gaps_to(set_out(battle, unit, steps), [door], unit.models)
            if gaps.min() <= _TOUCHING and all(map(within, gaps, (max(_TOUCHING, each) for each in full.values()))):
                exits.append((door, steps))
    return exits
