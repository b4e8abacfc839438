"""Embarking: a unit moves up to a Transport's Access Points, and gets in."""

from collections.abc import Container, Iterator, Mapping
from dataclasses import dataclass
from functools import cached_property

from wartable.engine.decisions import Procedure
from wartable.engine.state import Unit
from wartable.rulesets.heresy.access import EMBARKING, OUTER_REACH, Door
from wartable.rulesets.heresy.boarding import MoveToTheDoors
from wartable.rulesets.hh3.battle import Battle3e
from wartable.rulesets.hh3.movement.free_move import FreeMove
from wartable.rulesets.hh3.transports.holds import doors, embark, why_not_carried
from wartable.rulesets.hh3.transports.terms import ALIGHTED, Carriage


@dataclass(frozen=True, kw_only=True)
class Boarding(MoveToTheDoors[Battle3e], FreeMove):
    """A move that must end with every model near an Access Point."""

    transport: int

    @property
    def carrier(self) -> Unit:
        """The Transport's unit."""
        return self.battle.unit_of(self.transport)

    def go_aboard(self) -> Procedure[None]:
        """Make the move, and get in."""
        yield from self.make()
        if self.unit.models:
            embark(self.battle, self.unit, self.transport)

    @cached_property
    def access_points(self) -> list[Door]:
        """Those of the Transport, where it stands."""
        return doors(self.battle, self.transport)


def why_not_boarded(battle: Battle3e, transport: int, unit: Unit) -> str:
    """Why a unit could not get into a model now, however near it stood; empty if it could."""
    if reason := why_not_carried(battle, transport, unit):
        return reason
    carrier = battle.unit_of(transport)
    if battle.are_enemies(unit.player, carrier.player) and not battle.is_neutral(carrier):
        return "it is the enemy's"
    if rule := battle.forbids(transport, Carriage.TAKE_ON):
        return f"it takes on no passengers ({rule})"
    return "the unit has only just got out" if ALIGHTED.on(unit) else ""


def boardings(
    battle: Battle3e, unit: Unit, allowances: Mapping[int, float], *, slowed_by_terrain: bool, but: Container[int] = ()
) -> Iterator[Boarding]:
    """A move aboard each Transport that has room for a unit, and that all of it can get to, `but` some."""
    near = battle.field.units_near(unit.models, max(allowances.values()) + OUTER_REACH) - {unit.id}
    for transport in (battle.units[each].models[0] for each in sorted(near)):
        if (
            battle.profiles[transport].capacity
            and transport not in but
            and not why_not_boarded(battle, transport, unit)
        ):
            move = Boarding(battle, unit, EMBARKING, allowances, slowed_by_terrain, transport=transport)
            if move.way_in is not None:
                yield move
