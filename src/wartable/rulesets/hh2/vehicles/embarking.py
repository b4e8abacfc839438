"""Embarking: a unit moves up to a Transport's Access Points, and gets in."""

from dataclasses import dataclass
from functools import cached_property, partial

from wartable.engine.answers import Fault
from wartable.engine.decisions import Intent, Option, Procedure
from wartable.engine.moving import label
from wartable.engine.state import Unit
from wartable.rulesets.heresy.access import EMBARKING, REACH, Door, could_reach, crowd_round, left_outside
from wartable.rulesets.hh2.battle import HeresyBattle
from wartable.rulesets.hh2.movement.free_move import FreeMove
from wartable.rulesets.hh2.movement.moved import count_as_moved
from wartable.rulesets.hh2.movement.normal_move import FORGONE_BY_RUNNING, movement
from wartable.rulesets.hh2.routines import Action
from wartable.rulesets.hh2.vehicles.access import doors
from wartable.rulesets.hh2.vehicles.terms import DOORS_USED, ZOOMING
from wartable.rulesets.hh2.vehicles.transports import board, may_carry
from wartable.table.marching import Steps
from wartable.table.measure import Point

RULE = EMBARKING
_NEAR_ENOUGH = 0.1
"""More than any gap between a hull and the outline that its doors are on."""


def boardings(battle: HeresyBattle, unit: Unit) -> list[Action]:
    """A way aboard each of its player's Transports that has room for a unit, and that all of it can get to."""
    actions: list[Action] = []
    allowances = movement(battle, unit)
    near = battle.field.units_near(unit.models, max(allowances.values()) + REACH + _NEAR_ENOUGH)
    for carrier in (each for each in battle.units_of(unit.player) if each.id in near):
        for transport in carrier.models:
            if not battle.profiles[transport].capacity or ZOOMING.on(battle.models[transport]) or carrier is unit:
                continue
            move = Boarding(battle, unit, RULE, allowances, slowed_by_terrain=True, transport=transport)
            if move.is_near and may_carry(battle, transport, unit) and move.way_in is not None:
                name = battle.name(carrier) if len(carrier.models) == 1 else label(battle, transport)
                option = Option(
                    f"Embark on {name}", Intent.EMBARK, unit.id, carrier.id, transport, forgoes=FORGONE_BY_RUNNING
                )
                actions.append((option, partial(_embark, move)))
    return actions


@dataclass(frozen=True, kw_only=True)
class Boarding(FreeMove):
    """A normal move that must end with every model near an Access Point."""

    transport: int
    routine = True

    @property
    def is_near(self) -> bool:
        """Whether every model is near enough, as the crow flies."""
        return could_reach(self.in_the_open, self._doors)

    @cached_property
    def way_in(self) -> Steps | None:
        """A legal move; None if none is found."""
        if not self.faults(()):
            return ()
        plans = (crowd_round(way, self._doors, hindmost_first=order) for way in self.ways for order in (False, True))
        return next((steps for steps in plans if not self.faults(steps)), None)

    def faults(self, steps: Steps) -> list[Fault]:
        """Why a move is illegal, or leaves a model outside. Those who are getting in need keep no coherency."""
        return self.path_faults(steps) or left_outside(
            self.battle, self.ways[0].after(steps), self._doors, self.unit.models
        )

    def default(self) -> Steps:
        """The way in that was found."""
        return self.way_in or ()

    def toward(self, goal: Point, level: float) -> Steps:  # noqa: ARG002
        """There is only one place to go."""
        return self.default()

    @cached_property
    def _doors(self) -> list[Door]:
        return doors(self.battle, self.transport, self.battle.field.position(self.transport))


def _embark(move: Boarding) -> Procedure[None]:
    battle, unit = move.battle, move.unit
    yield from move.make()
    if unit.models:
        count_as_moved(battle, unit)
        battle.note(battle.models[move.transport], DOORS_USED)
        board(battle, unit, move.transport, rule=RULE)
