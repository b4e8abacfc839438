"""What the players did outside the rules, which the audit does not hold against them."""

from collections.abc import Sequence

from wartable.engine.events import Conceded, Event, Intervened, NotApplied
from wartable.engine.interventions import CONCESSION, UMPIRE
from wartable.engine.ruleset import Finding


def excused(history: Sequence[Event]) -> set[int]:
    """The indices of umpire actions with their effects, and of a concession with the ending that it brings."""
    found: set[int] = set()
    for index, event in enumerate(history):
        follows = index - 1 in found and event.rule == history[index - 1].rule and event.rule in (UMPIRE, CONCESSION)
        if follows or isinstance(event, Intervened | Conceded):
            found.add(index)
    return found


def unagreed(history: Sequence[Event], agreed: set[int]) -> list[Finding]:
    """The events that claim the umpire's authority, and follow no agreement."""
    return [
        Finding(index, UMPIRE, "the players have not agreed to this")
        for index, event in enumerate(history)
        if event.rule == UMPIRE and index not in agreed and not isinstance(event, NotApplied)
    ]
