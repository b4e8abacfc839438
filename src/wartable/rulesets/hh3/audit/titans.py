"""How a Titan moves, what its guns bear on, and how it comes to harm."""

import math
from collections.abc import Iterator
from itertools import pairwise

import shapely

from wartable.engine import events
from wartable.engine.answers import Fault
from wartable.engine.audit.shapes import SLACK, across, exceeds
from wartable.engine.audit.witness import Check
from wartable.rulesets.hh3.audit import names
from wartable.rulesets.hh3.audit.witness import Witness3e
from wartable.rulesets.hh3.profiles import Mount, Stat, Weapon
from wartable.rulesets.hh3.terms import Act, Phase
from wartable.rulesets.hh3.titan_profiles import Part, TitanClass
from wartable.rulesets.hh3.titans.terms import PIVOT_FREELY, STRATEGIC, Fate, crippled
from wartable.table.measure import Path, placed, rectangle

SHIELDS, CRIPPLING = "Void Shields", "Crippling and Destroying Titans"
FATES = {fate.rule: fate for fate in Fate}
_PIVOT_COST, _RUSH = 10, 5
_RUSHERS = TitanClass.SCOUT, TitanClass.LIGHT_BATTLE
_NO_TURN = 0.15
"""Degrees: a little more than the precision to which a facing is stored."""
_FAR = 1000
_ARMS = Mount.ARM_LEFT, Mount.ARM_RIGHT
_ARCS = {
    **dict.fromkeys((Mount.FRONT, Mount.HULL_FRONT, *_ARMS), rectangle(0, -_FAR, _FAR, _FAR)),
    **dict.fromkeys((Mount.REAR, Mount.HULL_REAR), rectangle(-_FAR, -_FAR, 0, _FAR)),
    **dict.fromkeys((Mount.BORESIGHT, Mount.CENTRELINE), rectangle(0, -3, _FAR, 3)),
}
_CARAPACE_BLIND, _ARM_BLIND = 12, 6


def bears(seen: Witness3e, titan: int, weapon: Weapon, targets: list[int]) -> bool:
    """Whether one of some models is in the arc of a Titan's weapon, and none is too near for it."""
    is_strategic = any(STRATEGIC in mode.traits for mode in weapon.modes)
    blind = _CARAPACE_BLIND if weapon.mount is Mount.CARAPACE else _ARM_BLIND * (weapon.mount in _ARMS and is_strategic)
    if seen.profiles[titan].titan_class is not TitanClass.SCOUT and exceeds(blind, seen.gap([titan], targets)):
        return False
    if weapon.mount not in _ARCS:
        return True
    at = seen.positions[titan]
    arc = shapely.Polygon(placed(_ARCS[weapon.mount], at.point, at.facing))
    return any(seen.base(model).gap(arc) <= SLACK for model in targets)


class Strides(Check[Witness3e]):
    """A Titan moves once in its Movement phase. It turns only by Pivots, and pays for each."""

    def __init__(self, witness: Witness3e) -> None:
        super().__init__(witness)
        self._moved: set[int] = set()

    def faults(self, event: events.Event) -> Iterator[Fault]:
        """Judge a Titan's move."""
        seen = self.witness
        if isinstance(event, events.PhaseBegan):
            self._moved = set()
        if isinstance(event, events.Moved) and seen.is_a_stride(event):
            for model, path in seen.paths(event):
                path = seen.positions[model], *path
                if bar := self._bar(event, model, path) or self._too_far(event, model, path):
                    yield Fault(event.rule, f"{seen.name(event.unit)} may not make this move: {bar}")
            self._moved.add(event.unit)

    def _bar(self, move: events.Moved, model: int, path: Path) -> str:
        seen = self.witness
        if move.rule not in (names.MOVEMENT, names.RUSH) or not seen.is_its_phase(move.unit, Phase.MOVEMENT):
            return "a Titan moves only in its own Move sub-phase"
        if move.unit in self._moved:
            return "it has had its move"
        if rule := seen.bar(model, Act.MOVE) or (seen.bar(model, Act.RUSH) if move.rule == names.RUSH else ""):
            return f"{rule} forbids it"
        if move.rule == names.RUSH and (seen.profiles[model].titan_class not in _RUSHERS or _pivots(path)):
            return "only the lighter Classes Rush, and without a Pivot"
        return ""

    def _too_far(self, move: events.Moved, model: int, path: Path) -> str:
        seen, left = self.witness, self.witness.parts[model]
        movement = 0 if left.get(Part.CARRIAGE) == 0 else max(1, seen.stat(model, Stat.M))
        cost = movement if left.get(Part.LEGS) == 0 else _PIVOT_COST
        paid_for = max(0, _pivots(path) - seen.may(model, PIVOT_FREELY))
        due = max(0, movement + _RUSH * (move.rule == names.RUSH) - cost * paid_for)
        return f'it goes {across(path):.2f}", and is due {due}" after its Pivots' * exceeds(across(path), due)


class Harm(Check[Witness3e]):
    """Shields take all the hits of a Shooting Attack while they stand, and a Titan dies only by a Fate."""

    def __init__(self, witness: Witness3e) -> None:
        super().__init__(witness)
        self._firing: int | None = None
        """The unit whose shots are landing."""

    def faults(self, event: events.Event) -> Iterator[Fault]:
        """Judge a wound, a change in a model's shields, or the state of the Titans at the end of a phase."""
        seen = self.witness
        match event:
            case events.WeaponUsed():
                self._firing = None if event.melee else event.unit
            case events.Wounded(model=model, by=int(by)) if by == self._firing and by != seen.unit_of(model):
                if seen.shields[model]:
                    yield Fault(SHIELDS, f"{seen.label(model)} is hurt by a shot while its shields stand")
            case events.ShieldsChanged() if bar := self._bar_to_shields(event):
                yield Fault(SHIELDS, f"the shields of {seen.label(event.model)} {bar}")
            case events.Slain(model=model) if seen.profiles[model].is_titan and model in seen.positions:
                if event.rule not in FATES:
                    yield Fault(CRIPPLING, f"{seen.label(model)} is removed, and has met none of a Titan's ends")
            case events.PhaseEnded():
                yield from self._crippled()
        is_blast = event.rule == names.EXPLODES or event.rule in FATES
        if is_blast or isinstance(event, events.PhaseEnded | events.Moved | events.CombatBegan):
            self._firing = None

    def _bar_to_shields(self, event: events.ShieldsChanged) -> str:
        seen, roll = self.witness, self.witness.rolled
        purpose = roll.purpose if isinstance(roll, events.Rolled) and roll.passed != 0 else ""
        if event.change < 0:
            return "" if purpose == "penetration" else "collapse, and no hit has beaten them"
        is_due = purpose == "shields" and seen.is_its_phase(seen.unit_of(event.model), Phase.END)
        is_earned = roll is not None and event.change <= (roll.passed or 0)
        return "" if is_due and is_earned else "are restored, and no roll in its End phase has earned it"

    def _crippled(self) -> Iterator[Fault]:
        seen = self.witness
        for model in seen.positions:
            for part, _ in seen.profiles[model].parts:
                if seen.has(seen.unit_of(model), crippled(part).name) != (seen.parts[model][part] == 0):
                    text = f"has {seen.parts[model][part]} Hull Points in its {part}, and its statuses say otherwise"
                    yield Fault(CRIPPLING, f"{seen.label(model)} {text}")


def _pivots(path: Path) -> int:
    return sum(abs(math.remainder(end.facing - start.facing, 360)) > _NO_TURN for start, end in pairwise(path))
