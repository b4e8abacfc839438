"""Whether a unit was due each move that it made, and how far the profiles, the terrain and the dice let it go."""

import math
from collections import Counter
from collections.abc import Iterator
from itertools import product
from typing import NamedTuple

import shapely

from wartable.engine import events
from wartable.engine.answers import Fault
from wartable.engine.audit.shapes import Base, exceeds, legs, length
from wartable.engine.audit.witness import Check
from wartable.rulesets.hh2.audit.witness import FALL_BACK, REGROUPING, SHORTEST_CHARGE, HeresyWitness
from wartable.rulesets.hh2.profiles import Stat
from wartable.rulesets.hh2.terms import FALLING_BACK, Act, Phase, Quantity
from wartable.table.terrain import Kind

WALK, RUN = "Movement", "Running"
ADVANCE, WITHDRAW = "Advance", "Withdraw"
CHARGE, SURGE = "Charge Move", "Surge Move"
PILE_IN, CONSOLIDATION = "Pile-in", "Consolidation"
DIFFICULT_TERRAIN = 2
_PILE_IN = 3
_PILE_INS = 2
"""In one combat: at a model's Initiative step, and at the end."""
_FALL_BACK_DICE = 2
_KEEP_AWAY = 1


class _Due(NamedTuple):
    """A move that a unit may make once, as one of some kinds, each with its distance."""

    unit: int
    inches: dict[str, int]


class Allowances(Check[HeresyWitness]):
    """It trusts no event's own `allowance`."""

    def __init__(self, witness: HeresyWitness) -> None:
        super().__init__(witness)
        self._difficult = shapely.union_all(witness.terrain(*(kind for kind in Kind if kind is not Kind.IMPASSABLE)))
        self._moved: set[int] = set()
        """The units that have had their move of this Movement phase, or their Consolidation."""
        self._due: list[_Due] = []
        self._pile_ins: Counter[int] = Counter()
        self._slowed_charge = 0
        """How far the last Charge roll goes through Difficult Terrain."""

    def faults(self, event: events.Event) -> Iterator[Fault]:
        """Judge a move, and remember what earns one."""
        match event:
            case events.PhaseBegan() | events.CombatBegan():
                self._moved, self._due, self._pile_ins = set(), [], Counter()
            case events.Reacted():
                self._due.append(_Due(event.unit, {event.rule: self._reaction_move(event.unit)}))
            case events.Rolled(purpose="charge", unit=int(unit), total=int(total)):
                self._due.append(_Due(unit, {CHARGE: total, SURGE: (total + 1) // 2}))
                slowed = sum(event.faces) + self.witness.charge_modifier(unit) - DIFFICULT_TERRAIN
                self._slowed_charge = max(SHORTEST_CHARGE, slowed)
            case events.Rolled(purpose="fall back", unit=int(unit)):
                yield from self._fall_back(unit, event.faces)
            case events.Moved() if self.witness.standing(event.unit):
                yield from self._move(event)

    def _move(self, move: events.Moved) -> Iterator[Fault]:
        seen, allowances = self.witness, self._allowances(move)
        if isinstance(allowances, str):
            yield Fault(move.rule, f"{seen.name(move.unit)} may not make this move: {allowances}")
            return
        if move.rule == CHARGE and self._is_slowed(move):
            allowances = {model: min(inches, self._slowed_charge) for model, inches in allowances.items()}
        if exceeds(move.allowance, furthest := max(allowances.values())):
            yield Fault(move.rule, f'{seen.name(move.unit)} is allowed {move.allowance:g}", and is due {furthest}"')
        for model, path in seen.paths(move):
            if exceeds(length(path), allowances[model]):
                yield Fault(
                    move.rule, f'{seen.label(model)} moves {length(path):.2f}", and is due {allowances[model]}"'
                )

    def _allowances(self, move: events.Moved) -> dict[int, int] | str:
        """How far each of the unit's models may go, or why none may."""
        if move.rule in (WALK, RUN, REGROUPING):
            return self._bar_to_moving(move) or self._by_profile(move)
        if move.rule in (PILE_IN, CONSOLIDATION):
            return self._bar_in_combat(move) or self._by_profile(move)
        for due in self._due:
            if due.unit == move.unit and move.rule in due.inches:
                self._due.remove(due)
                return dict.fromkeys(self.witness.living[move.unit], due.inches[move.rule])
        return "no roll or Reaction calls for it"

    def _bar_to_moving(self, move: events.Moved) -> str:
        seen = self.witness
        if (seen.phase, seen.player) != (Phase.MOVEMENT, seen.owner(move.unit)):
            return "it is not its Movement phase"
        rule = seen.forbids(move.unit, Act.MOVE) or (move.rule == RUN and seen.forbids(move.unit, Act.RUN))
        return self._spend_move(move.unit) or (f"{rule} forbids it" if rule else "")

    def _bar_in_combat(self, move: events.Moved) -> str:
        if move.unit not in self.witness.combat:
            return "it is not in the combat"
        if move.rule == CONSOLIDATION:
            return self._spend_move(move.unit)
        self._pile_ins.update(model for model, _ in move.steps)
        return "it has had its Pile-ins" if any(self._pile_ins[model] > _PILE_INS for model, _ in move.steps) else ""

    def _spend_move(self, unit: int) -> str:
        had = unit in self._moved
        self._moved.add(unit)
        return "it has had its move" if had else ""

    def _by_profile(self, move: events.Moved) -> dict[int, int]:
        seen = self.witness
        models, kinds = seen.living[move.unit], seen.kinds(move.unit)
        if move.rule == PILE_IN:
            return dict.fromkeys(models, _PILE_IN)
        if move.rule in (REGROUPING, CONSOLIDATION):
            return dict.fromkeys(models, max(seen.stat(model, Stat.I) for model in kinds))
        extra = (self._run(move.unit) if move.rule == RUN else 0) - DIFFICULT_TERRAIN * self._is_slowed(move)
        speeds = {seen.profiles[model]: seen.stat(model, Stat.M) for model in kinds}
        return {model: speed and max(0, speed + extra) for model in models for speed in [speeds[seen.profiles[model]]]}

    def _run(self, unit: int) -> int:
        seen, kinds = self.witness, self.witness.kinds(unit)
        pacemakers = [model for model in kinds if seen.effects(model, Act.LEAD_THE_RUN)] or kinds
        return min(seen.value(model, Quantity.RUN, seen.stat(model, Stat.I)) for model in pacemakers)

    def _is_slowed(self, move: events.Moved) -> bool:
        seen = self.witness
        if seen.allows(move.unit, Act.IGNORE_DIFFICULT_TERRAIN):
            return False
        return any(seen.base(model).overlaps(self._difficult) for model in seen.standing(move.unit)) or any(
            Base.swept(seen.muster.models[model].footprint, *leg).overlaps(self._difficult)
            for model, path in seen.paths(move)
            if length(path)
            for leg in legs(path)
        )

    def _reaction_move(self, unit: int) -> int:
        seen, kinds = self.witness, self.witness.kinds(unit)
        initiative = max((seen.printed(model, Stat.I) for model in kinds), default=0)
        return min((seen.value(model, Quantity.REACTION_MOVE, initiative) for model in kinds), default=0)

    def _fall_back(self, unit: int, faces: tuple[int, ...]) -> Iterator[Fault]:
        seen = self.witness
        dice = min(
            (seen.value(model, Quantity.FALL_BACK_DICE, _FALL_BACK_DICE) for model in seen.kinds(unit)), default=0
        )
        if not seen.has(unit, FALLING_BACK.name) or len(faces) != dice:
            yield Fault(FALL_BACK, f"{seen.name(unit)} is not due to Fall Back on {len(faces)} dice")
        self._due.append(_Due(unit, {FALL_BACK: max(sum(faces), self._to_get_clear(unit))}))

    def _to_get_clear(self, unit: int) -> int:
        """A distance that is sure to take a unit past the enemies that it has been fighting; 0 if it has none."""
        seen = self.witness
        pairs = product(seen.standing(unit), [model for enemy in seen.fighting(unit) for model in seen.standing(enemy)])
        spans = (length((seen.positions[a], seen.positions[b])) + seen.radii[a] + seen.radii[b] for a, b in pairs)
        return max((math.ceil(span) + 2 * _KEEP_AWAY for span in spans), default=0)
