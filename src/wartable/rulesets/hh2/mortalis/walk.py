"""A normal move among doors. A path through a Closed door opens it, and the last model through a door may shut it."""

from dataclasses import dataclass, replace
from functools import cached_property
from typing import NamedTuple, Self

from wartable.engine.answers import Fault
from wartable.engine.decisions import Intent, Option, Procedure, choose
from wartable.rulesets.hh2.mortalis import doors
from wartable.rulesets.hh2.mortalis.debris import hazards_met, risk_hazards
from wartable.rulesets.hh2.movement.free_move import FreeMove
from wartable.rulesets.hh2.terms import PINNED
from wartable.table.bulkheads import HEIGHT
from wartable.table.crossing import terrain_entered
from wartable.table.marching import Step, Steps
from wartable.table.measure import TOLERANCE, Path, Point, path_length, split_path
from wartable.table.placement import widened

SHUTTING = "Shutting Doors"
_ARRIVED = 1.5
"""A unit that can get within so many inches of its goal without opening a door opens none."""
_PRECISION = 0.001


class _Halt(NamedTuple):
    """The moment in a move at which a model works a door: so many inches along one of its steps."""

    step: int
    inches: float
    door: int


@dataclass(frozen=True)
class Walk(FreeMove):
    """`opening` has every Closed door that the unit may open."""

    def faults(self, steps: Steps) -> list[Fault]:
        """Why a move is illegal. The doors that no model goes through stay Closed."""
        used = self._opened_by(steps)
        return super().faults(steps) if used == self.opening else self._opening_only(used).faults(steps)

    def toward(self, goal: Point, level: float) -> Steps:
        """The legal move that ends nearest a point, by any doors on the way."""
        steps = super().toward(goal, level)
        if self._opened_by(steps) and self.shortfall(steps, goal) < _ARRIVED:
            quiet = self._opening_only(()).toward(goal, level)
            if self.shortfall(quiet, goal) < _ARRIVED:
                return quiet
        return steps

    @cached_property
    def closing_ranks(self) -> Steps:
        """No unit has to open a door to restore its coherency."""
        return self._opening_only(()).closing_ranks if self.opening else super().closing_ranks

    def take(self, steps: Steps) -> Procedure[None]:
        """Make a legal move, which pauses at each door that is opened or shut."""
        halts = [self._entering(steps, door) for door in self._opened_by(steps)]
        halts += yield from self._shut_behind(steps, halts)
        if not halts:
            yield from super().take(steps)
            return
        battle, unit, hazards = self.battle, self.unit, hazards_met(self.battle, self.unit, steps)
        battle.lift(unit, PINNED, rule=self.rule)
        *legs, last = _legs(steps, sorted(halts))
        for leg, halt in zip(legs, sorted(halts), strict=True):
            battle.move(unit, leg, rule=self.rule, allowance=self.furthest, pauses=True)
            yield from doors.activate(battle, unit, halt.door)
        battle.move(unit, last, rule=self.rule, allowance=self.furthest)
        yield from risk_hazards(battle, unit, hazards)

    def _opening_only(self, used: tuple[int, ...]) -> Self:
        if used not in self._variants:
            self._variants[used] = replace(self, opening=used)
        return self._variants[used]

    @cached_property
    def _variants(self) -> dict[tuple[int, ...], Self]:
        return {}

    def _opened_by(self, steps: Steps) -> tuple[int, ...]:
        through = tuple(step for step in steps if self._crosses(step, self.opening))
        return tuple(door for door in self.opening if any(self._crosses(step, (door,)) for step in through))

    def _crosses(self, step: Step, pieces: tuple[int, ...]) -> bool:
        return any(at.z < HEIGHT for at in step.path) and terrain_entered(self.battle.field, *step, pieces)

    def _entering(self, steps: Steps, door: int) -> _Halt:
        """When the first model to go through a door touches it."""
        first = next(number for number, step in enumerate(steps) if self._crosses(step, (door,)))
        return _Halt(first, self._inches_to(door, *steps[first]), door)

    def _leaving(self, steps: Steps, door: int) -> _Halt | None:
        """When the last model to go through a door is just clear of it; None if none goes through."""
        for number, (model, path) in reversed(list(enumerate(steps))):
            if self._crosses(steps[number], (door,)):
                return _Halt(number, path_length(path) - self._inches_to(door, model, path[::-1]), door)
        return None

    def _inches_to(self, door: int, model: int, path: Path) -> float:
        field, clear, blocked = widened(self.battle.field, {model: TOLERANCE}), 0.0, path_length(path)
        while blocked - clear > _PRECISION:
            middle = (clear + blocked) / 2
            is_blocked = terrain_entered(field, model, split_path(path, middle)[0], (door,))
            clear, blocked = (clear, middle) if is_blocked else (middle, blocked)
        return clear

    def _shut_behind(self, steps: Steps, openings: list[_Halt]) -> Procedure[list[_Halt]]:
        """Offer to shut each Open door that the unit leaves behind it, where that would crush no one."""
        battle, unit, halts = self.battle, self.unit, []
        usable = (door for door in battle.ground.doors if doors.may_operate(battle, unit.player, door))
        for door in [door for door in usable if doors.is_open(battle, door)]:
            if (halt := self._leaving(steps, door)) and self._is_harmless(steps, halt, openings):
                shut = doors.door_option(battle, unit.player, door, self.in_the_open.after(steps), unit)
                choices = [(Option("Leave it open", Intent.PASS, unit.id), []), (shut, [halt])]
                prompt = f"Does {battle.name(unit)} shut the door behind it?"
                halts += yield from choose(choices, player=unit.player, rule=SHUTTING, prompt=prompt, unit=unit.id)
        return halts

    def _is_harmless(self, steps: Steps, shutting: _Halt, openings: list[_Halt]) -> bool:
        then = _legs(steps, [shutting])[0], tuple(halt.door for halt in openings if halt < shutting)
        in_the_end = steps, tuple(halt.door for halt in openings)
        return not any(
            doors.caught_by(self.battle, shutting.door, self.in_the_open.after(made), opening=opened)
            for made, opened in (then, in_the_end)
        )


def _legs(steps: Steps, halts: list[_Halt]) -> list[Steps]:
    """The parts into which some halts, in their order, cut a move."""
    legs: list[list[Step]] = [[]]
    for number, (model, path) in enumerate(steps):
        rest, gone = path, 0.0
        for halt in (halt for halt in halts if halt.step == number):
            head, rest = split_path(rest, halt.inches - gone)
            legs[-1] += [Step(model, head)] if path_length(head) else []
            legs.append([])
            gone = halt.inches
        legs[-1].append(Step(model, rest))
    return [tuple(leg) for leg in legs]
