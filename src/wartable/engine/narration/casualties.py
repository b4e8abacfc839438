"""A run of saves, lost Wounds and casualties, which the rules resolve one by one, told in a line or two."""

from collections.abc import Iterator, Mapping, Sequence

from wartable.effects.vocabulary import Roll
from wartable.engine.events import Destroyed, Event, NotApplied, Rolled, Slain, Wounded
from wartable.engine.narration import dice
from wartable.engine.narration.lines import Phrase, Span, Tone, cited, counted, joined, listed, say
from wartable.engine.narration.names import Names
from wartable.engine.retelling import Retelling

Harm = Wounded | Slain | Destroyed


def is_part_of_run(event: Event) -> bool:
    """Whether an event is one of those that come between a roll to wound and the last casualty."""
    if isinstance(event, Rolled):
        return event.purpose in (Roll.SAVE, Roll.MITIGATION, Roll.DAMAGE)
    return isinstance(event, Harm | NotApplied)


def saves(rolls: Sequence[Rolled]) -> Phrase:
    """Every save of a run, and then each roll for damage."""
    checks = dice.checks(roll for roll in rolls if dice.is_check(roll))
    totals = [say(f"{roll.purpose} ", dice.total(roll), cited(roll.rule)) for roll in rolls if not dice.is_check(roll)]
    return joined([checks, *totals] if checks else totals, "; ")


def losses(
    run: Mapping[int, Event], names: Names, told: Retelling, known_rule: str
) -> Iterator[tuple[int, Phrase, tuple[int, ...]]]:
    """Each unit that a run harmed, what it lost, and the events that say so. `known_rule` goes without saying."""
    by_unit: dict[int, dict[int, Harm]] = {}
    for index, event in run.items():
        if isinstance(event, Harm):
            unit = event.unit if isinstance(event, Destroyed) else told.muster.models[event.model].unit
            by_unit.setdefault(unit, {})[index] = event
    for unit, harms in by_unit.items():
        rules = cited(*(harm.rule for harm in harms.values() if harm.rule != known_rule))
        yield unit, say(names.unit(unit), _toll(unit, list(harms.values()), names, told), rules), tuple(harms)


def _toll(unit: int, harms: Sequence[Harm], names: Names, told: Retelling) -> Phrase:
    slain = [harm.model for harm in harms if isinstance(harm, Slain)]
    hurt: dict[int, int] = {}
    for harm in harms:
        if isinstance(harm, Wounded) and harm.model not in slain:
            hurt[harm.model] = hurt.get(harm.model, 0) + harm.lost

    is_one_model = sum(card.unit == unit for card in told.muster.models) == 1
    if is_one_model and slain:
        return say(" is ", Span("slain", Tone.LOSS))
    lost = [say(Span(models, Tone.LOSS)) for models in names.models(slain)]
    for model, wounds in hurt.items():
        whose = "" if is_one_model else f" on {names.models([model])[0]}"
        lost.append(say(Span(counted(wounds, "Wound"), Tone.LOSS), f"{whose} ({told.wounds[model]} left)"))
    toll = say(" loses ", listed(lost)) if lost else ()
    if any(isinstance(harm, Destroyed) for harm in harms):
        return say(toll, ", and is " if toll else " is ", Span("destroyed", Tone.LOSS))
    return say(toll, f", leaving {len(told.living[unit])}" if slain else "")
