"""A run of saves, lost Wounds and casualties, which the rules resolve one by one, told in a line or two."""

from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from typing import TypeGuard

from wartable.effects.vocabulary import Roll
from wartable.engine.events import Destroyed, Event, Mustered, NotApplied, Rolled, ShieldsChanged, Slain, Wounded
from wartable.engine.narration import dice
from wartable.engine.narration.lines import Phrase, Span, Tone, cited, counted, joined, listed, say
from wartable.engine.narration.names import Names
from wartable.engine.retelling import Retelling

Harm = Wounded | ShieldsChanged | Slain | Destroyed


def is_part_of_run(event: Event) -> bool:
    """Whether an event is one of those that come between a roll to wound and the last casualty."""
    if isinstance(event, Rolled):
        return event.purpose in (Roll.SAVE, Roll.MITIGATION, Roll.DAMAGE)
    if isinstance(event, ShieldsChanged):
        return event.change < 0
    return isinstance(event, Harm | NotApplied)


def saves(rolls: Sequence[Rolled]) -> Phrase:
    """Every save of a run, then the rolls for damage, and then those to ignore what they did."""
    checks = [roll for roll in rolls if dice.is_check(roll)]
    totals: dict[str, list[Phrase]] = {}
    for roll in (roll for roll in rolls if not dice.is_check(roll)):
        totals.setdefault(roll.rule, []).append(dice.total(roll))
    saved = dice.checks(roll for roll in checks if roll.purpose != Roll.MITIGATION)
    damage = (say("damage " if saved else "Damage ", listed(each), cited(rule)) for rule, each in totals.items())
    ignored = dice.checks(roll for roll in checks if roll.purpose == Roll.MITIGATION)
    return joined(filter(None, (saved, *damage, ignored)), "; ")


def by_unit(run: Mapping[int, Event], muster: Mustered) -> dict[int, dict[int, Harm]]:
    """Each unit that a run harmed, with the events that say so, by their indices."""
    harms: dict[int, dict[int, Harm]] = {}
    for index, event in run.items():
        if isinstance(event, Harm):
            unit = event.unit if isinstance(event, Destroyed) else muster.models[event.model].unit
            harms.setdefault(unit, {})[index] = event
    return harms


class Losses:
    """Words what the units of one battle lose. `told` has followed each run before it is worded."""

    def __init__(self, names: Names, told: Retelling) -> None:
        self._names = names
        self._told = told
        self._fielded = Counter(card.unit for card in told.muster.models)
        self._lost: set[int] = set()
        """A model is told of as lost with its last Wound, though it may stay on the table for a while."""
        self._rules: Counter[str] = Counter()
        self._usual_rule = ""

    def look_ahead(self, history: Sequence[Event]) -> None:
        """Learn, from events that are about to be told, which rule goes without saying."""
        self._rules.update(event.rule for event in history if isinstance(event, Wounded))
        self._usual_rule = max(self._rules, key=self._rules.__getitem__, default="")

    def restore(self, model: int) -> None:
        """A casualty is back, and can be lost again."""
        self._lost.discard(model)

    def of(self, unit: int, harms: Sequence[Harm], *, is_target: bool) -> Phrase:
        """What a unit lost, and by which rules. The usual one goes without saying for the target of an attack."""
        falls = {harm.model: harm for harm in reversed(harms) if _is_a_fall(harm) and harm.model not in self._lost}
        self._lost |= falls.keys()
        causes = [harm.rule for harm in harms if isinstance(harm, Wounded) or harm in falls.values()]
        rules = cited(*(rule for rule in causes if not (is_target and rule == self._usual_rule)))
        return say(self._names.unit(unit), self._toll(unit, harms, list(reversed(falls))), rules)

    def _toll(self, unit: int, harms: Sequence[Harm], fallen: list[int]) -> Phrase:
        if fallen and self._fielded[unit] == 1:
            return say(
                " is ", Span("knocked out" if self._told.muster.models[fallen[0]].hull_points else "slain", Tone.LOSS)
            )
        dead = (say(Span(models, Tone.LOSS)) for models in self._names.models(fallen))
        lost = [*self._shields(harms), *dead, *self._wounds(unit, harms)]
        removed = sum(isinstance(harm, Slain) for harm in harms)
        if not lost and removed == self._fielded[unit] == 1:
            return say(" is removed")
        if not (lost or removed):
            return say(" is ", Span("destroyed", Tone.LOSS))
        toll = say(" loses ", listed(lost)) if lost else say(f" removes {counted(removed, 'fallen model')}")
        if any(isinstance(harm, Destroyed) for harm in harms):
            return say(toll, ", and is ", Span("destroyed", Tone.LOSS))
        left = sum(card.unit == unit and model not in self._lost for model, card in enumerate(self._told.muster.models))
        return say(toll, f", leaving {left or 'none'}" if fallen else "")

    def _shields(self, harms: Sequence[Harm]) -> Iterator[Phrase]:
        if collapses := [harm for harm in harms if isinstance(harm, ShieldsChanged)]:
            lost = counted(-sum(each.change for each in collapses), "shield")
            yield say(Span(lost, Tone.LOSS), f" ({collapses[-1].left} left)")

    def _wounds(self, unit: int, harms: Sequence[Harm]) -> Iterator[Phrase]:
        """The Wounds lost by each model that lives on, or by each of its parts."""
        hurt: Counter[tuple[int, str]] = Counter()
        for harm in harms:
            if isinstance(harm, Wounded) and harm.model not in self._lost:
                hurt[harm.model, harm.part] += harm.lost
        for (model, part), wounds in hurt.items():
            whose = f" on {self._names.model(model)}" if self._fielded[unit] > 1 else ""
            left = self._told.parts[model][part] if part else self._told.wounds[model]
            yield say(
                Span(counted(wounds, self._told.muster.models[model].measure), Tone.LOSS),
                f" from its {part}" if part else "",
                f"{whose} ({left} left)",
            )


def _is_a_fall(harm: Harm) -> TypeGuard[Wounded | Slain]:
    return isinstance(harm, Slain) or (isinstance(harm, Wounded) and not harm.left and not harm.part)
