"""Whether a unit was due each move that it made, and how far the profiles, the terrain and the dice let it go."""

from bisect import bisect_left
from collections.abc import Callable, Iterator
from typing import TypeAlias

import shapely

from wartable.engine import events
from wartable.engine.answers import Fault
from wartable.engine.audit.shapes import Base, across, exceeds, legs
from wartable.engine.audit.witness import Check
from wartable.rulesets.heresy.terms import LOCKED
from wartable.rulesets.hh3.assault.terms import AssaultAct, AssaultQuantity
from wartable.rulesets.hh3.audit import names
from wartable.rulesets.hh3.audit.witness import Witness3e
from wartable.rulesets.hh3.movement.terms import Going, Pace
from wartable.rulesets.hh3.profiles import Stat
from wartable.rulesets.hh3.terms import PINNED, Act, Phase
from wartable.table.measure import Path
from wartable.table.terrain import Kind

_Due: TypeAlias = Callable[[int], float] | str
"""How far each of a unit's models may go in the open, or why none may."""

_DIFFICULT_TERRAIN = 2
_SLOWED = names.MOVEMENT, names.RUSH, names.EMBARKING, names.FALL_BACK, names.DISENGAGE
_SIDESTEPS = names.REPOSITION, names.EVADE
_ROLLED_FOR = {names.CHARGE_MOVE: "charge", names.FALL_BACK: "fall back", names.PURSUE: "pursue"}
_SET_UP_BANDS = 6, 9, 11, 13, 19
_TO_GET_CLEAR = 3
"""How much longer than its Movement a Disengage Move may be."""
_BACK_TO_THE_FRAY = 12
_FURTHEST_SHOVE = 12
"""How far a model may go to get out from under something, beyond its own width."""
_OUTLINE_SLACK = 0.1
"""The referee measures from a round Transport as from a polygon."""


class Allowances(Check[Witness3e]):
    """It trusts no event's own `allowance`. A Titan's own moves are judged elsewhere."""

    def __init__(self, witness: Witness3e) -> None:
        super().__init__(witness)
        self._made: set[tuple[int, str]] = set()
        """The moves that each model has had in this phase, of those that it has only once."""
        self._spent: dict[int, float] = {}
        """How much of its move each model has used, in getting out or before it was halted."""
        self._rolls: dict[tuple[int, str], int] = {}
        """The rolls that have earned a unit a move."""

    def faults(self, event: events.Event) -> Iterator[Fault]:
        """Judge a move, and remember what earns one or uses it up."""
        seen = self.witness
        match event:
            case events.PhaseBegan():
                self._made, self._spent, self._rolls = set(), {}, {}
            case events.Rolled(unit=int(unit), total=int(total)):
                self._rolls[unit, event.purpose] = total
            case events.Deployed() if event.rule in names.ARRIVALS:
                self._once(event.unit, names.MOVEMENT)
            case events.Deployed() if (transport := seen.inside.get(event.unit, -1)) in seen.positions:
                for model, path in seen.paths(event) if not seen.is_drilling(transport) else ():
                    self._spent[model] = max(0.0, seen.base(model, path[-1]).gap(seen.base(transport)) - _OUTLINE_SLACK)
            case events.Moved() if seen.standing(event.unit) and not seen.is_a_stride(event):
                yield from self._move(event)

    def _move(self, move: events.Moved) -> Iterator[Fault]:
        seen, due = self.witness, self._due(move)
        if isinstance(due, str):
            yield Fault(move.rule, f"{seen.name(move.unit)} may not make this move: {due}")
            return
        is_slowed = move.rule in _SLOWED and move.unit not in seen.reacting
        by_kind = {seen.kind(model): due(model) for model in seen.kinds(move.unit)}
        for model, path in seen.paths(move):
            inches, most = seen.inches(model, path), by_kind[seen.kind(model)]
            if move.rule in (names.MOVEMENT, names.RUSH):
                most -= self._spent.get(model, 0.0)
                self._spent[model] = self._spent.get(model, 0.0) + inches
            if is_slowed and exceeds(inches, most - _DIFFICULT_TERRAIN) and self._wades(model, path):
                most -= _DIFFICULT_TERRAIN
            if exceeds(inches, most := max(0.0, most)):
                yield Fault(move.rule, f'{seen.label(model)} moves {inches:.2f}", and is due {most:.4g}"')

    def _due(self, move: events.Moved) -> _Due:
        seen, unit = self.witness, move.unit
        if move.rule in _SIDESTEPS or (move.rule == names.EMBARKING and unit in seen.reacting):
            return self._in_a_reaction(move)
        if move.rule in (names.MOVEMENT, names.RUSH, names.EMBARKING):
            return self._in_the_move_sub_phase(move)
        if move.rule in _ROLLED_FOR:
            return self._by_the_dice(move)
        if move.rule in (*names.SHOVES, names.BUILDINGS):
            return self._out_of_the_way(move)
        if move.rule == names.SET_UP_MOVE:
            bar = "" if seen.has_declared(names.CHARGE, unit) else "it is not charging"
            return bar or self._barred(unit, Act.CHARGE_IN_ORDER) or self._once(unit, move.rule) or self._set_up_move
        return self._in_combat(move) if seen.phase == Phase.ASSAULT else "no rule calls for it now"

    def _in_a_reaction(self, move: events.Moved) -> _Due:
        seen, reaction = self.witness, self.witness.reaction_of(move.unit)
        if reaction not in _SIDESTEPS or move.rule not in (reaction, names.EMBARKING):
            return "it has not made that Reaction"
        bar = self._barred(move.unit, Act.MOVE) or self._once(move.unit, reaction)
        return bar or (lambda model: seen.value(model, Pace.REACTION_MOVE, seen.printed(model, Stat.I)))

    def _in_the_move_sub_phase(self, move: events.Moved) -> _Due:
        seen, unit = self.witness, move.unit
        is_from_a_drill = seen.phase == Phase.SHOOTING and unit in seen.surfaced
        if not (seen.is_its_phase(unit, Phase.MOVEMENT) or is_from_a_drill):
            return "it is not its Movement phase"
        was_halted = seen.was_halted(unit)
        if bar := self._barred(unit, Act.MOVE) or ("" if was_halted else self._once(unit, names.MOVEMENT)):
            return bar
        if (bar := self._barred(unit, Act.RUSH)) and move.rule == names.RUSH and not was_halted:
            return bar
        rushes = move.rule == names.RUSH or (move.rule == names.EMBARKING and not bar)
        return lambda model: seen.stat(model, Stat.M) + seen.rush(model) * rushes

    def _by_the_dice(self, move: events.Moved) -> _Due:
        seen, rolled = self.witness, self._rolls.pop((move.unit, _ROLLED_FOR[move.rule]), None)
        if rolled is None:
            return "no roll calls for it"
        if move.rule == names.CHARGE_MOVE:
            return lambda _: rolled
        if move.rule == names.PURSUE:
            bar = self._barred(move.unit, Act.PURSUE)
            return bar or (lambda model: seen.value(model, AssaultQuantity.PURSUIT, seen.stat(model, Stat.I)) + rolled)
        return "it is Pinned" if seen.has(move.unit, PINNED.name) else lambda model: seen.stat(model, Stat.I) + rolled

    def _in_combat(self, move: events.Moved) -> _Due:
        seen, unit = self.witness, move.unit
        if unit not in seen.fought and not seen.has(unit, LOCKED.name):
            return "it is in no combat"
        if move.rule == names.DISENGAGE:
            return self._barred(unit, Act.DISENGAGE) or (lambda model: seen.stat(model, Stat.M) + _TO_GET_CLEAR)
        if move.rule == names.RETURN:
            return lambda _: _BACK_TO_THE_FRAY
        if move.rule not in (names.PILE_IN, names.CONSOLIDATE):
            return "there is no such move"
        bar = self._once(unit, move.rule) if move.rule == names.CONSOLIDATE else ""
        return bar or (lambda model: seen.stat(model, Stat.I))

    def _out_of_the_way(self, move: events.Moved) -> _Due:
        """From under a Titan or a drill, or straight down from a roof."""
        seen, paths = self.witness, dict(self.witness.paths(move))
        titans = [model for model in seen.positions if seen.profiles[model].is_titan]
        if move.rule == names.TRAMPLING:
            is_forced = all(any(not exceeds(seen.gap([model], [it]), 0) for it in titans) for model in paths)
        else:
            is_forced = (
                any(map(seen.is_drilling, titans)) if move.rule == names.DRILL else not any(map(across, paths.values()))
            )
        return (lambda model: _FURTHEST_SHOVE + 2 * seen.radii[model]) if is_forced else "nothing forces it"

    def _set_up_move(self, model: int) -> int:
        seen = self.witness
        initiative = 0 if seen.bar(model, AssaultAct.SET_UP_BRISKLY) else seen.stat(model, Stat.I)
        inches = 1 + bisect_left(_SET_UP_BANDS, initiative + seen.stat(model, Stat.M))
        return seen.value(model, AssaultQuantity.SET_UP_MOVE, inches)

    def _barred(self, unit: int, act: str) -> str:
        return f"{rule} forbids it" if (rule := self.witness.forbids(unit, act)) else ""

    def _once(self, unit: int, rule: str) -> str:
        moves = {(model, rule) for model in self.witness.living[unit]}
        had = not self._made.isdisjoint(moves)
        self._made |= moves
        return "it has had its move" if had else ""

    def _wades(self, model: int, path: Path) -> bool:
        """Whether Difficult Terrain slows a model. All that can be entered is Difficult, other than a hill."""
        seen, open_or_closed = self.witness, (Kind.HILL, Kind.IMPASSABLE)
        if seen.allows(seen.unit_of(model), Going.IGNORE_DIFFICULT_TERRAIN):
            return False
        pieces = [shape for it, shape in seen.scenery.outlines if it.dangerous or it.kind not in open_or_closed]
        difficult, footprint = shapely.GeometryCollection(pieces), seen.muster.models[model].footprint
        return any(Base.swept(footprint, *leg).overlaps(difficult) for leg in legs(path))
