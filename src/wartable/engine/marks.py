"""The names of what rules keep track of. Saved games hold these names."""

from dataclasses import dataclass

from wartable.engine.state import Lasts, Marked


@dataclass(frozen=True)
class Status:
    """A rule that is in force for a time, such as being Pinned."""

    name: str
    lasts: Lasts
    shown: bool = False
    """Whether players are told when it begins and ends, and see it on the table."""
    label: str = ""
    """What they see, if not its name."""
    until: tuple[int, str] | None = None
    """A player and a phase, at whose start it ends if it has lasted so long."""
    quiet: bool = False
    """Whether a report leaves it out, although it is shown on the table."""

    def on(self, marked: Marked) -> bool:
        """Whether a unit, a model or the battle has this status. One on a unit is not on its models."""
        return self.name in marked.statuses


def shown_statuses(marked: Marked) -> dict[str, str]:
    """The names of the statuses that players see on something, each with what they see."""
    return {name: mark.label or name for name, mark in marked.statuses.items() if mark.shown}


@dataclass(frozen=True)
class Note:
    """A number that the rules must remember for a time, such as which unit was shot at."""

    name: str
    lasts: Lasts

    def of(self, marked: Marked) -> int | None:
        """What is noted of something; None if nothing is."""
        mark = marked.notes.get(self.name)
        return mark.value if mark else None

    def on(self, marked: Marked) -> bool:
        """Whether anything is noted of something."""
        return self.name in marked.notes

    def about(self, subject: object) -> "Note":
        """A note of this kind that is kept apart for one subject, such as a weapon."""
        return Note(f"{self.name}: {subject}", self.lasts)
