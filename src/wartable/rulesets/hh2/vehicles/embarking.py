"""Embarking: a unit moves up to a Transport's Access Points, and gets in."""

from dataclasses import dataclass
from functools import cached_property, partial

from wartable.engine.decisions import Intent, Option, Procedure
from wartable.engine.moving import label
from wartable.engine.state import Unit
from wartable.rulesets.heresy.access import EMBARKING, OUTER_REACH, Door
from wartable.rulesets.heresy.boarding import MoveToTheDoors
from wartable.rulesets.hh2.battle import HeresyBattle
from wartable.rulesets.hh2.movement.free_move import FreeMove
from wartable.rulesets.hh2.movement.moved import count_as_moved
from wartable.rulesets.hh2.movement.normal_move import FORGONE_BY_RUNNING, movement
from wartable.rulesets.hh2.routines import Action
from wartable.rulesets.hh2.vehicles.access import doors
from wartable.rulesets.hh2.vehicles.terms import DOORS_USED, ZOOMING
from wartable.rulesets.hh2.vehicles.transports import board, may_carry

RULE = EMBARKING


def boardings(battle: HeresyBattle, unit: Unit) -> list[Action]:
    """A way aboard each of its player's Transports that has room for a unit, and that all of it can get to."""
    actions: list[Action] = []
    allowances = movement(battle, unit)
    near = battle.field.units_near(unit.models, max(allowances.values()) + OUTER_REACH)
    for carrier in (each for each in battle.units_of(unit.player) if each.id in near):
        for transport in carrier.models:
            if not battle.profiles[transport].capacity or ZOOMING.on(battle.models[transport]) or carrier is unit:
                continue
            move = Boarding(battle, unit, RULE, allowances, slowed_by_terrain=True, transport=transport)
            if may_carry(battle, transport, unit) and move.way_in is not None:
                name = battle.name(carrier) if len(carrier.models) == 1 else label(battle, transport)
                option = Option(
                    f"Embark on {name}", Intent.EMBARK, unit.id, carrier.id, transport, forgoes=FORGONE_BY_RUNNING
                )
                actions.append((option, partial(_embark, move)))
    return actions


@dataclass(frozen=True, kw_only=True)
class Boarding(MoveToTheDoors[HeresyBattle], FreeMove):
    """A normal move that must end with every model near an Access Point."""

    transport: int

    @cached_property
    def access_points(self) -> list[Door]:
        """Those of the Transport, where it stands."""
        return doors(self.battle, self.transport, self.battle.field.position(self.transport))


def _embark(move: Boarding) -> Procedure[None]:
    battle, unit = move.battle, move.unit
    yield from move.make()
    if unit.models:
        count_as_moved(battle, unit)
        battle.note(battle.models[move.transport], DOORS_USED)
        board(battle, unit, move.transport, rule=RULE)
