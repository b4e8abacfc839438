"""What this edition's checks all need to remember of a battle, and how it measures."""

from collections.abc import Iterable, Sequence
from functools import cached_property

from wartable.engine import events
from wartable.engine.audit.shapes import across, area, exceeds, legs
from wartable.engine.setup import Setup
from wartable.rulesets.heresy.terms import LOCKED
from wartable.rulesets.hh3.audit import names
from wartable.rulesets.hh3.audit.declarations import Declarations
from wartable.rulesets.hh3.audit.missions import terms_of
from wartable.rulesets.hh3.faction_terms import WARP_RIFT
from wartable.rulesets.hh3.missions.terms import CAME_FROM_AFAR, DROPPED, INFILTRATED
from wartable.rulesets.hh3.movement.terms import Going, Pace
from wartable.rulesets.hh3.profiles import Stat
from wartable.rulesets.hh3.terms import DISORDERED, RUSHED
from wartable.rulesets.hh3.titans.terms import DRILL_AWAY, DRILL_SURFACED
from wartable.rulesets.hh3.transports.terms import Carriage
from wartable.table.measure import Path
from wartable.table.terrain import Kind

_LEVEL = 3


class Witness3e(Declarations):
    """It follows charges, combats, and what each model has done this turn."""

    def __init__(self, setup: Setup, muster: events.Mustered) -> None:
        super().__init__(setup, muster)
        self.declared: events.Declared | None = None
        """The charge or the Shooting Attack that the active player last declared in this phase."""
        self.rolled: events.Rolled | events.Tested | None = None
        """The dice that were last thrown in this phase."""
        self.fought: set[int] = set()
        """The units that have been in a combat in this phase."""
        self.surfaced: set[int] = set()
        """The units that have left a macro-drill in this phase."""

    def follow(self, event: events.Event) -> None:
        """Take in the next event."""
        match event:
            case events.PhaseBegan():
                self._begin(event)
            case events.Moved():
                self.stirred.update(model for model, path in self.paths(event) if exceeds(across(path), 0))
                if event.rule == names.RUSH:
                    self._imply(event.unit, RUSHED.name)
            case events.Deployed():
                self._follow_arrival(event)
            case events.Declared(rule=names.CHARGE | names.SHOOTING):
                self.declared = event
            case events.Rolled() | events.Tested():
                self.rolled = event
            case events.CombatBegan():
                self.fought.update(event.units)
            case events.StatusChanged(status=LOCKED.name, unit=int(unit)):
                self.fought.add(unit)
        super().follow(event)

    @cached_property
    def defender(self) -> int | None:
        """In a mission that has one, the player with more points of Titans, or else the last."""
        titans = [(player, sheet.points or 1) for player, sheet in self.sheets if sheet.models[0].is_titan]
        ranked = sorted(self.players, key=lambda player: sum(points for owner, points in titans if owner == player))
        return ranked[-1] if terms_of(self.setup).has_a_defender else None

    def owner(self, unit: int) -> int:
        """A unit's player. A neutral Building is its occupants', and otherwise the reactive player's."""
        if not self.is_neutral(unit):
            return super().owner(unit)
        occupants = (self.muster.units[each].player for each in self.passengers(*self.living[unit]))
        return next(occupants, next((it for it in self.players if self.are_enemies(it, self.player)), self.player))

    def units_present(self) -> list[int]:
        """The armies' units on the table, or inside a model that is."""
        return [
            unit for unit in (*self.units_on_table(), *self.passengers(*self.positions)) if not self.is_neutral(unit)
        ]

    def has_declared(self, rule: str, unit: int, target: int | None = None) -> bool:
        """Whether the action in progress is of a kind and a unit's; and against a target, if one is given."""
        action = self.declared
        return action is not None and (action.rule, action.unit) == (rule, unit) and target in (None, *action.targets)

    def is_a_stride(self, move: events.Moved) -> bool:
        """Whether a move is a Titan's, and is not forced on it by a macro-drill."""
        return self.is_titan(move.unit) and move.rule != names.DRILL

    def was_halted(self, unit: int) -> bool:
        """Whether a model has stood in a Vehicle's way in this phase, so that its move is told in parts."""
        return any((each.rule, each.against) == (names.DEATH_OR_GLORY, unit) for each in self.reacting.values())

    def is_aloft(self, unit: int) -> bool:
        """Whether a unit is in nobody's way."""
        return bool(self.forbids(unit, Going.BAR_THE_WAY))

    def is_drilling(self, model: int) -> bool:
        """Whether a model has launched its macro-drill, with any passengers."""
        return any(self.has(self.unit_of(model), status.name) for status in (DRILL_AWAY, DRILL_SURFACED))

    def gap(self, some: Iterable[int], others: Sequence[int]) -> float:
        """The distance between the closest bases of two groups on the table. Height is never measured."""
        models = [*some]
        return self.distance(models, others, {it: self.positions[it]._replace(z=0.0) for it in (*models, *others)})

    def apart(self, unit: int, other: int) -> float:
        """The same, between two units."""
        return self.gap(self.standing(unit), self.standing(other))

    def inches(self, model: int, path: Path) -> float:
        """How much of a model's move a path takes. A level costs 3", but nothing to a Titan or to a unit that soars."""
        climbs = [(start.z, end.z) for start, end in legs(path) if start.z != end.z]
        if not climbs or self.profiles[model].is_titan or self.allows(self.unit_of(model), Going.SOAR):
            return across(path)
        levels = (min(abs(a - b) for a in self._levels(start) for b in self._levels(end)) for start, end in climbs)
        return across(path) + _LEVEL * sum(levels)

    def rush(self, model: int) -> int:
        """The most that a Rush can add to a model's move."""
        haste = min(self.value(each, Pace.HASTE, 0) for each in self.kinds(self.unit_of(model)))
        return self.value(model, Pace.RUSH, self.stat(model, Stat.I)) + haste

    def out_of_its_zone(self, event: events.Deployed) -> list[int]:
        """The models that are not set down wholly in their Deployment Zone."""
        zone = self.zone_of(self.owner(event.unit))
        own = area(zone.outline) if zone else None
        return [model for model, path in self.paths(event) if not (own and self.base(model, path[-1]).is_inside(own))]

    def _levels(self, height: float) -> list[float]:
        """Which levels there are at a height. A hill is part of the ground."""
        storeys = ((piece, sorted({floor.height for floor in piece.floors})) for piece, _ in self.scenery.outlines)
        found = [(it.kind is not Kind.HILL) * (each.index(height) + 1.0) for it, each in storeys if height in each]
        return found or [height / _LEVEL]

    def _begin(self, phase: events.PhaseBegan) -> None:
        self.declared, self.rolled = None, None
        self.fought, self.surfaced = set(), set()
        if (phase.round, phase.player) != (self.round, self.player):
            self._forget_the_turn()

    def _follow_arrival(self, event: events.Deployed) -> None:
        unit, passengers = event.unit, self.passengers(*self.living[event.unit])
        if event.rule == names.OUTFLANK or (event.rule == names.DEEP_STRIKE and not self.has(unit, WARP_RIFT.name)):
            for each in (unit, *passengers):
                self._imply(each, CAME_FROM_AFAR.name)
        for each in passengers if event.rule == names.DEEP_STRIKE else ():
            self._imply(each, DROPPED.name)
        if unit in self.inside and not self.may(self.inside[unit], Carriage.LAUNCH_A_CHARGE):
            self._imply(unit, DISORDERED.name)
        if unit in self.inside and self.is_drilling(self.inside[unit]):
            self.surfaced.add(unit)
        if event.rule == names.INFILTRATE and self.out_of_its_zone(event):
            self._imply(unit, INFILTRATED.name)

    def _forget_the_turn(self) -> None:
        """Infiltrators keep their status until they have had a turn."""
        self.stirred = set()
        self.unshown = {
            model: (INFILTRATED.name,)
            for model, had in self.unshown.items()
            if INFILTRATED.name in had and not (self.round and self.owner(self.unit_of(model)) == self.player)
        }
