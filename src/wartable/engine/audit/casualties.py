"""Wounds and casualties add up."""

from collections.abc import Callable, Collection, Iterator, Mapping

from wartable.engine.answers import Fault
from wartable.engine.audit.witness import Check, Witness
from wartable.engine.events import Destroyed, Event, Healed, Parted, PhaseEnded, Rolled, ShieldsChanged, Slain, Wounded

RULE = "Casualties"


class Casualties(Check[Witness]):
    """A model is removed in the phase in which it loses its last Wound, and otherwise only with its whole unit.

    A model that has parts loses its Wounds from them, and stands with none left.
    `crowding` has the rules by which a model is also lost, if there is no room to set it down.
    `outright` says whether a rule removes a model whatever its Wounds.
    `beyond_full` has the rules that give a model more Wounds than it began with, and how many.
    """

    def __init__(
        self,
        witness: Witness,
        crowding: Collection[str] = (),
        *,
        outright: Callable[[Slain], bool] = lambda _: False,
        cures_are_rolled: bool = True,
        beyond_full: Mapping[str, int] | None = None,
    ) -> None:
        super().__init__(witness)
        self._crowding, self._outright, self._cures_are_rolled = crowding, outright, cures_are_rolled
        self._beyond_full = beyond_full or {}
        self._doomed: int | None = None
        """The unit that is being removed whole."""
        self._emptied: set[int] = set()
        """The units that have lost their last model, and have yet to be called destroyed."""
        self._roll: Rolled | None = None

    def faults(self, event: Event) -> Iterator[Fault]:
        """Judge a wound, a cure, a casualty, or the models left at the end of a phase."""
        seen = self.witness
        yield from self._destruction(event)
        yield from self._parts(event)
        match event:
            case Wounded(model=model) | Slain(model=model) | Healed(model=model) if model in seen.slain:
                yield Fault(RULE, f"{seen.label(model)} is not on the table")
            case Wounded(model=model, lost=lost, left=left) if min(lost, left) < 0 or lost + left != seen.wounds[model]:
                yield Fault(RULE, f"{seen.label(model)} loses {lost} of {seen.wounds[model]} Wounds and keeps {left}")
            case Healed():
                yield from self._cure(event)
            case Slain():
                self._remove(event)
            case Parted() if all(seen.own_unit(model) == event.unit for model in seen.living[event.target]):
                self._emptied.add(event.target)
            case Rolled():
                self._roll = event
            case PhaseEnded():
                for model in (model for models in seen.living for model in models if not seen.wounds[model]):
                    if not seen.parts[model]:
                        yield Fault(RULE, f"{seen.label(model)} has no Wounds left and is still on the table")

    def _parts(self, event: Event) -> Iterator[Fault]:
        seen = self.witness
        match event:
            case Wounded(model=model, part=part) | Healed(model=model, part=part) if part or seen.parts[model]:
                most = dict(seen.muster.models[model].parts).get(part)
                if most is None:
                    yield Fault(RULE, f"the Wounds of {seen.label(model)} change in none of its parts")
                elif not 0 <= (left := seen.parts[model][part] + event.left - seen.wounds[model]) <= most:
                    yield Fault(RULE, f"{seen.label(model)} is left with {left} of {most} Wounds in its {part}")
            case ShieldsChanged(model=model, change=change, left=left):
                had, most = seen.shields[model], seen.muster.models[model].shields
                if not 0 <= had + change == left <= most:
                    yield Fault(RULE, f"{seen.label(model)} has {had} of {most} shields, and {change:+} leaves {left}")

    def _cure(self, cure: Healed) -> Iterator[Fault]:
        seen, model, roll = self.witness, cure.model, self._roll
        had, most = seen.wounds[model], seen.muster.models[model].wounds + self._beyond_full.get(cure.rule, 0)
        if not had < had + cure.gained == cure.left <= most:
            yield Fault(
                RULE, f"{seen.label(model)} has {had} of {most} Wounds, gains {cure.gained} and has {cure.left}"
            )
        if self._cures_are_rolled and (roll is None or roll.rule != cure.rule or roll.passed == 0):
            yield Fault(RULE, f"{seen.label(model)} regains Wounds without a roll for {cure.rule}")

    def _remove(self, loss: Slain) -> None:
        seen = self.witness
        unit, own = seen.unit_of(loss.model), seen.own_unit(loss.model)
        others = [model for model in seen.living[unit] if model != loss.model]
        is_crowded_out = loss.rule in self._crowding and loss.model not in seen.positions
        if seen.wounds[loss.model] and not is_crowded_out and not self._outright(loss):
            self._doomed = unit
        if own != unit and own not in map(seen.own_unit, others):
            self._emptied.add(own)
        if not others:
            self._emptied.add(unit)

    def _destruction(self, event: Event) -> Iterator[Fault]:
        seen = self.witness
        if isinstance(event, Destroyed):
            if event.unit not in self._emptied:
                yield Fault(RULE, f"{seen.name(event.unit)} is destroyed without losing its last model")
            self._emptied.discard(event.unit)
            return
        for unit in sorted(self._emptied):
            yield Fault(RULE, f"{seen.name(unit)} has lost its last model and is not destroyed")
        self._emptied = set()
        if self._doomed is None or (isinstance(event, Slain) and seen.unit_of(event.model) == self._doomed):
            return
        if seen.living[self._doomed]:
            yield Fault(RULE, f"{seen.name(self._doomed)} loses a model that has Wounds left")
        self._doomed = None
