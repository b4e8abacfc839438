"""Whether a unit was due each move that it made, and how far the profiles, the terrain and the dice let it go."""

from collections import Counter
from collections.abc import Iterator

from wartable.engine import events
from wartable.engine.answers import Fault
from wartable.engine.audit.shapes import Base, exceeds, legs, length
from wartable.engine.audit.witness import Check
from wartable.rulesets.hh2.assault.terms import DUELLING
from wartable.rulesets.hh2.audit import names
from wartable.rulesets.hh2.audit.corridors import climbing, is_in_corridors, wading
from wartable.rulesets.hh2.audit.earned_moves import DIFFICULT_TERRAIN, EarnedMoves
from wartable.rulesets.hh2.audit.witness import HeresyWitness
from wartable.rulesets.hh2.movement.terms import JET_BOOST, Going
from wartable.rulesets.hh2.profiles import Stat
from wartable.rulesets.hh2.terms import Act, Phase
from wartable.table.measure import Path

_OF_THE_MOVEMENT_PHASE = names.WALK, names.RUN, names.EMBARKING, names.REGROUPING, names.FLAT_OUT, names.ZOOM, names.RAM
_FOR_SOME_VEHICLES = {names.FLAT_OUT: Going.GO_FLAT_OUT, names.ZOOM: Going.ZOOM, names.RAM: Going.DRIVE}
_BARRED_BY = {names.RUN: Act.RUN, names.RAM: Going.RAM}
_WADES = {names.WALK: 1, names.RUN: 1, names.EMBARKING: 1, names.RAM: 1, names.FLAT_OUT: 2}
"""The moves that Debris shortens, with how many times each counts the Movement that it takes."""
_PILE_IN = 3
_PILE_INS = 2
"""In one combat: at a model's Initiative step, and at the end."""
_OUTLINE_SLACK = 0.05
"""The referee measures from a round Transport as from a polygon."""


class Allowances(Check[HeresyWitness]):
    """It trusts no event's own `allowance`."""

    def __init__(self, witness: HeresyWitness) -> None:
        super().__init__(witness)
        self._earned = EarnedMoves(witness)
        self._moved: set[int] = set()
        """The models that have had their move of this phase, or their Consolidation."""
        self._spent: dict[int, float] = {}
        """How far each model that has disembarked in this phase was set down from its Transport."""
        self._pile_ins: Counter[int] = Counter()
        self._is_in_corridors = is_in_corridors(witness)
        self._walked: dict[int, Path] = {}
        """In a Zone Mortalis, the path so far of each model's normal move of this phase."""
        self._at_a_door: int | None = None
        """The unit that has just worked a door, and may go on with its move."""

    def faults(self, event: events.Event) -> Iterator[Fault]:
        """Judge a move, and remember what earns one or uses it up."""
        seen = self.witness
        yield from self._earned.faults(event)
        match event:
            case events.PhaseBegan() | events.CombatBegan() | events.Rolled(rule=names.HIT_AND_RUN):
                self._moved, self._spent, self._pile_ins = set(), {}, Counter()
                self._walked, self._at_a_door = {}, None
            case events.TerrainAltered(rule="Doors"):
                self._at_a_door = event.unit
            case events.Deployed() if event.rule in names.ARRIVALS and event.rule != names.SUBTERRANEAN:
                self._moved.update(seen.living[event.unit])
            case events.Deployed() if (transport := seen.inside.get(event.unit, -1)) in seen.positions:
                for model, path in seen.paths(event):
                    self._spent[model] = max(0.0, seen.base(model, path[-1]).gap(seen.base(transport)) - _OUTLINE_SLACK)
            case events.Moved() if seen.standing(event.unit) and not seen.is_dragged(event):
                yield from self._move(event)
                self._at_a_door = None

    def _move(self, move: events.Moved) -> Iterator[Fault]:
        seen, allowances = self.witness, self._allowances(move)
        if isinstance(allowances, str):
            yield Fault(move.rule, f"{seen.name(move.unit)} may not make this move: {allowances}")
            return
        if exceeds(move.allowance, furthest := max(allowances.values())):
            yield Fault(move.rule, f'{seen.name(move.unit)} is allowed {move.allowance:g}", and is due {furthest:g}"')
        for model, path in seen.paths(move):
            if exceeds(inches := self._inches_spent(move, model, path), allowances[model]):
                yield Fault(move.rule, f'{seen.label(model)} moves {inches:.2f}", and is due {allowances[model]:g}"')
            elif move.rule == names.ZOOM and exceeds(seen.least(model, Stat.M, seen.printed(model, Stat.M)), inches):
                yield Fault(move.rule, f'{seen.label(model)} flies {inches:.2f}", which is less than its Movement')

    def _inches_spent(self, move: events.Moved, model: int, path: Path) -> float:
        """In a Zone Mortalis terrain takes some, and a move that a door has split is measured whole."""
        if not self._is_in_corridors or move.rule == names.CHALLENGE:
            return length(path)
        if move.rule == names.WALK:
            path = self._walked[model] = (*self._walked.get(model, ()), *path)
        debris = _WADES[move.rule] * wading(self.witness, model, path) if move.rule in _WADES else 0
        return length(path) + debris + climbing(self.witness, model, path) if length(path) else 0.0

    def _allowances(self, move: events.Moved) -> dict[int, float] | str:
        """How far each of the unit's models may go, or why none may."""
        seen, models = self.witness, self.witness.living[move.unit]
        if move.rule in _OF_THE_MOVEMENT_PHASE:
            return self._bar_to_moving(move) or self._by_profile(move)
        if move.rule in (names.PILE_IN, names.CONSOLIDATION):
            return self._bar_in_combat(move) or self._by_profile(move)
        if move.rule == names.JET:
            is_due = seen.is_its_phase(move.unit, Phase.SHOOTING) and seen.has_jet_packs(move.unit)
            return (self._spend_move(move.unit) if is_due else "it cannot jet now") or dict.fromkeys(models, JET_BOOST)
        if move.rule == names.CHALLENGE:
            duels = any(DUELLING.name in seen.statuses_on(model) for model, _ in move.steps)
            is_due = duels and move.unit in seen.combat and seen.is_swap(move)
            return dict.fromkeys(models, length(move.steps[0].path)) if is_due else "no champion swaps with a friend"
        due = self._earned.take(move)
        if due is None:
            return "no roll or Reaction calls for it"
        return dict.fromkeys(models, due.slowed if due.slowed < due.inches and self._is_slowed(move) else due.inches)

    def _bar_to_moving(self, move: events.Moved) -> str:
        seen, unit = self.witness, move.unit
        if not seen.is_its_phase(unit, Phase.MOVEMENT):
            return "it is not its Movement phase"
        if move.rule in _FOR_SOME_VEHICLES and not seen.allows(unit, _FOR_SOME_VEHICLES[move.rule]):
            return "it is not a Vehicle of that sort"
        rule = min(seen.bar(model, Act.MOVE) for model in seen.kinds(unit))
        rule = rule or (seen.forbids(unit, _BARRED_BY[move.rule]) if move.rule in _BARRED_BY else "")
        if unit == self._at_a_door and move.rule == names.WALK:
            self._moved.difference_update(seen.living[unit])
        return self._spend_move(unit) or (f"{rule} forbids it" if rule else "")

    def _bar_in_combat(self, move: events.Moved) -> str:
        if move.unit not in self.witness.combat:
            return "it is not in the combat"
        if move.rule == names.CONSOLIDATION:
            return self._spend_move(move.unit)
        self._pile_ins.update(model for model, _ in move.steps)
        return "it has had its Pile-ins" if any(self._pile_ins[model] > _PILE_INS for model, _ in move.steps) else ""

    def _spend_move(self, unit: int) -> str:
        had = not self._moved.isdisjoint(self.witness.living[unit])
        self._moved.update(self.witness.living[unit])
        return "it has had its move" if had else ""

    def _by_profile(self, move: events.Moved) -> dict[int, float]:
        seen = self.witness
        models, kinds = seen.living[move.unit], seen.kinds(move.unit)
        if move.rule == names.PILE_IN:
            return dict.fromkeys(models, _PILE_IN)
        if move.rule in (names.REGROUPING, names.CONSOLIDATION):
            return dict.fromkeys(models, max(seen.stat(model, Stat.I) for model in kinds))
        extra = seen.run_distance(move.unit) if move.rule == names.RUN else 0
        extra -= DIFFICULT_TERRAIN * self._is_slowed(move)
        times = 2 if move.rule in (names.FLAT_OUT, names.ZOOM) else 1
        speeds = {seen.kind(model): 0 if seen.bar(model, Act.MOVE) else seen.stat(model, Stat.M) for model in kinds}
        return {
            model: speed and max(0, times * speed + extra - self._spent.get(model, 0))
            for model in models
            for speed in [speeds[seen.kind(model)]]
        }

    def _is_slowed(self, move: events.Moved) -> bool:
        """A unit that passes over terrain is slowed only by that in which it starts or stops."""
        seen, difficult = self.witness, self.witness.scenery.passable
        if self._is_in_corridors:
            return move.rule == names.CHARGE and any(wading(seen, model, path) for model, path in seen.paths(move))
        if seen.allows(move.unit, Act.IGNORE_DIFFICULT_TERRAIN):
            return False
        soars = seen.allows(move.unit, Act.PASS_OVER_TERRAIN)
        return any(seen.base(model).overlaps(difficult) for model in seen.standing(move.unit)) or any(
            Base.swept(seen.muster.models[model].footprint, *leg).overlaps(difficult)
            for model, path in seen.paths(move)
            if length(path)
            for leg in legs(path[-1:] if soars else path)
        )
