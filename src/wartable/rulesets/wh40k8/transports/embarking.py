"""Getting into a transport at the end of a move."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from functools import cached_property, partial

from wartable.engine.answers import Fault
from wartable.engine.decisions import Intent, Option, Procedure, choose
from wartable.engine.moving import label
from wartable.engine.state import Unit
from wartable.rulesets.wh40k8.battle import Battle40k
from wartable.rulesets.wh40k8.movement.free_move import MOVEMENT, FreeMove
from wartable.rulesets.wh40k8.movement.terms import Going
from wartable.rulesets.wh40k8.routines import Action
from wartable.rulesets.wh40k8.transports.capacity import capacity, has_room, is_abandoned
from wartable.rulesets.wh40k8.transports.terms import (
    CAPTURED,
    CAPTURED_FORTRESS,
    DISEMBARKED,
    EMBARKED,
    REACH,
    Carriage,
)
from wartable.table.marching import Steps
from wartable.table.measure import Point, within

RULE = "Embark"


def boardings(battle: Battle40k, unit: Unit, moves: Mapping[int, float]) -> list[Action]:
    """A normal move and then a way aboard, for each transport that all of a unit can get to."""
    near = _transports_within(battle, unit, max(moves.values()) + REACH)
    found = (Boarding(battle, unit, MOVEMENT, moves, transport=transport) for transport in near)
    return [
        (_option(battle, unit, it.transport), partial(_move_and_embark, it)) for it in found if it.way_in is not None
    ]


def offer_a_lift(battle: Battle40k, unit: Unit, *, routine: bool = False) -> Procedure[None]:
    """A unit that has ended its move beside a transport may get in."""
    if not battle.on_table(unit):
        return
    choices: list[tuple[Option, int | None]] = [(Option("Stay outside", Intent.PASS, unit.id), None)]
    choices += [(_option(battle, unit, each), each) for each in _transports_within(battle, unit, REACH)]
    prompt = f"Does {battle.name(unit)} embark?"
    transport = yield from choose(choices, player=unit.player, rule=RULE, prompt=prompt, unit=unit.id, routine=routine)
    if transport is not None:
        _embark(battle, unit, transport)


@dataclass(frozen=True, kw_only=True)
class Boarding(FreeMove):
    """A normal move that must end with every model near a transport."""

    transport: int
    standing_order = "Moving to Embark"
    exit = None

    @cached_property
    def way_in(self) -> Steps | None:
        """A legal move; None if none is found."""
        return next((steps for steps in self._attempts() if not self.faults(steps)), None)

    def default(self) -> Steps:
        """The way in that was found."""
        return self.way_in or ()

    def toward(self, goal: Point, level: float) -> Steps:  # noqa: ARG002
        """There is only one place to go."""
        return self.default()

    def objections(self, steps: Steps) -> Iterator[Fault]:
        """A model that is left outside, too."""
        yield from super().objections(steps)
        distances = self.ways[0].after(steps).distances(self.unit.models, [self.transport])[:, 0]
        for model, inches in zip(self.unit.models, distances, strict=True):
            if not within(inches, REACH):
                yield Fault(RULE, f'{label(self.battle, model)} would be {inches:.2f}" away, not within {REACH:g}"')

    def _attempts(self) -> Iterator[Steps]:
        yield ()
        move, at = self.ways[-1], self.battle.field.position(self.transport)
        for together in (True, False):
            yield move.in_turn(dict.fromkeys(move.models, at.point), at.z, together=together)


def _transports_within(battle: Battle40k, unit: Unit, inches: float) -> list[int]:
    """The transports that a unit may board, and that are within a distance of every model of it."""
    if not battle.on_table(unit) or DISEMBARKED.on(unit):
        return []
    if battle.forbids(unit, Going.EMBARK) or battle.forbids(unit, Going.LEAVE_THE_TABLE):
        return []
    friends = (each for each in battle.units_of(unit.player) if capacity(battle, each.models[0]))
    prizes = (each for each in battle.enemies_of(unit.player) if is_abandoned(battle, each))
    return [
        model
        for carrier in (*friends, *prizes)
        for model in carrier.models
        if within(battle.field.distances(unit.models, [model]).max(), inches)
        and not battle.forbids(model, Carriage.TAKE_ON)
        and has_room(battle, model, unit)
    ]


def _option(battle: Battle40k, unit: Unit, transport: int) -> Option:
    carrier = battle.unit_of(transport)
    name = battle.name(carrier) if len(carrier.models) == 1 else label(battle, transport)
    forgoes = Intent.SHOOT, Intent.CHARGE
    verb = "Garrison" if battle.allows(transport, Carriage.GARRISON) else "Embark on"
    verb = "Capture" if battle.are_enemies(unit.player, carrier.player) else verb
    return Option(f"{verb} {name}", Intent.EMBARK, unit.id, carrier.id, transport, forgoes=forgoes)


def _move_and_embark(move: Boarding) -> Procedure[None]:
    yield from move.make()
    _embark(move.battle, move.unit, move.transport)


def _embark(battle: Battle40k, unit: Unit, transport: int) -> None:
    battle.note(unit, EMBARKED)
    battle.count_as_moved(unit.models)
    battle.withdraw(unit, rule=RULE, inside=transport)
    if battle.are_enemies(unit.player, (carrier := battle.unit_of(transport)).player):
        is_retaken = CAPTURED.on(carrier)
        battle.hand_over(carrier, unit.player, "is retaken" if is_retaken else "is captured", rule=CAPTURED_FORTRESS)
        (battle.lift if is_retaken else battle.give)(carrier, CAPTURED, rule=CAPTURED_FORTRESS)
