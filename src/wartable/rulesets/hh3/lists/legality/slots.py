"""The slots of each Detachment, and the Prime Advantages of those that fill them."""

from collections import Counter
from collections.abc import Iterator

from wartable.armies.cards import counted
from wartable.errors import did_you_mean
from wartable.rulesets.hh3.lists.legality.choices import Choice
from wartable.rulesets.hh3.lists.legality.detachments import Chart, Detachment
from wartable.rulesets.hh3.lists.legality.kinds import kinds
from wartable.rulesets.hh3.lists.primes import BEARERS, Prime
from wartable.rulesets.hh3.lists.roles import Role

_ONCE_A_DETACHMENT = (Prime.MASTER_SERGEANT, Prime.LOGISTICAL_BENEFIT)
_OPEN_TO_THE_UNIQUE = (Prime.SPECIAL_ASSIGNMENT, Prime.LOGISTICAL_BENEFIT)


def problems(chart: Chart) -> Iterator[str]:
    """Each unit that has no slot, or an advantage that it may not have."""
    for choice in chart.choices:
        if choice.role is None:
            hint = did_you_mean(choice.entry.role, Role) or f" Give it one of: {', '.join(Role)}."
            yield f"{choice.name} has no Battlefield Role that fills a slot.{hint}"
        yield from _advantage(choice)
    for choice in chart.strays:
        written = choice.entry.detachment
        yield (
            f"There is no Detachment '{written}'.{did_you_mean(written, (kind.name for kind in kinds()))} "
            f"Write a Faction's own as 'Auxiliary - {written}' or 'Apex - {written}'."
        )
    for detachment in chart.detachments:
        if detachment.kind.slots:
            yield from _overfull(detachment)
            yield from _prime_slots(detachment)


def _overfull(detachment: Detachment) -> Iterator[str]:
    for role in detachment.overfull():
        names = [each.name for each in detachment.choices if each.slot is role]
        slots = counted(room, f"{role} slot") if (room := detachment.kind.slots.get(role)) else f"no {role} slot"
        yield f"The {detachment} has {slots}, for {counted(len(names), 'unit')}: {', '.join(names)}."


def _prime_slots(detachment: Detachment) -> Iterator[str]:
    primed = [each for each in detachment.choices if each.entry.prime and each.slot]
    for role in dict.fromkeys(each.slot for each in primed):
        names = [each.name for each in primed if each.slot is role]
        if len(names) > (room := role in detachment.kind.prime):
            yield (
                f"The {detachment} has {'one' if room else 'no'} Prime {role} slot, "
                f"for {counted(len(names), 'Prime Advantage')}: {', '.join(names)}."
            )
    taken = Counter(each.prime for each in primed)
    yield from (f"The {detachment} may take {prime} only once." for prime in _ONCE_A_DETACHMENT if taken[prime] > 1)


def _advantage(choice: Choice) -> Iterator[str]:
    prime = choice.prime
    if prime and prime not in _OPEN_TO_THE_UNIQUE and choice.unique_models:
        yield f"{choice.name} has a Unique model, and so cannot take {prime}."
    if prime in BEARERS and not any(BEARERS[prime] in model.sub_types for model in choice.models):
        yield f"{prime} is for a model with the {BEARERS[prime]} Sub-type, and {choice.name} has none."
    if prime is Prime.SPECIAL_ASSIGNMENT and choice.slot is not Role.COMMAND:
        yield f"{prime} puts a High Command unit in a Command slot, and {choice.name} is not one."
