"""Giving and ending statuses and notes."""

from collections.abc import Iterator

from wartable.engine import events
from wartable.engine.events import Event
from wartable.engine.marks import Note, Status
from wartable.engine.state import Lasts, Mark, Marked, Model, State, Unit


class MarkKeeper:
    """The part of a Battle that keeps the marks in its state, and tells of those that players can see."""

    state: State
    units: list[Unit]
    models: list[Model]
    events: list[Event]

    def tell(self, event: Event) -> None:
        """Record that something has happened."""
        self.events.append(event)

    def changed(self, marked: Marked) -> None:
        """Called when something's statuses or a unit's models change, for a ruleset that caches what they imply."""

    def models_of(self, unit: Unit) -> list[Model]:
        """The models that a unit has left."""
        return [self.models[model] for model in unit.models]

    def give(self, marked: Marked, status: Status, *, rule: str = "") -> None:
        """Put a status on a unit, a model or the whole battle."""
        is_new = not status.on(marked)
        mark = Mark(status.lasts, self.state.turn, 1, status.shown, status.label, status.until, status.quiet)
        marked.statuses[status.name] = mark
        if is_new:
            self._status_changed(marked, status.name, mark, rule=rule)

    def lift(self, marked: Marked, status: Status, *, rule: str = "") -> None:
        """End a status, if it is there."""
        if mark := marked.statuses.pop(status.name, None):
            self._status_changed(marked, status.name, mark, rule=rule)

    def note(self, marked: Marked, note: Note, value: int = 1) -> None:
        """Remember a number about something."""
        marked.notes[note.name] = Mark(note.lasts, self.state.turn, int(value))  # a bool would not read back

    def tally(self, marked: Marked, note: Note, more: int = 1) -> None:
        """Add to a number that is remembered about something."""
        self.note(marked, note, (note.of(marked) or 0) + more)

    def lapse(self, *ending: Lasts) -> None:
        """End the statuses and notes that last until now."""
        for marked, owner in self._everything_marked():
            for marks in (marked.notes, marked.statuses):
                for name, mark in list(marks.items()):
                    waits = mark.lasts is Lasts.OWNERS_NEXT_TURN and (
                        owner != self.state.active or mark.since == self.state.turn
                    )
                    if mark.lasts in ending and not waits:
                        del marks[name]
                        if marks is marked.statuses:
                            self._status_changed(marked, name, mark, rule=mark.label or name)

    def lapse_at_start_of_phase(self) -> None:
        """End the statuses that last until the phase that has just begun."""
        now = self.state.active, self.state.phase
        for marked, _ in self._everything_marked():
            for name in [name for name, mark in marked.statuses.items() if mark.until == now]:
                mark = marked.statuses.pop(name)
                self._status_changed(marked, name, mark, rule=mark.label or name)

    def _everything_marked(self) -> Iterator[tuple[Marked, int | None]]:
        yield self.state, None
        yield from ((player, number) for number, player in enumerate(self.state.players))
        for unit in self.units:
            yield unit, unit.player
            yield from ((model, unit.player) for model in self.models_of(unit) if model.notes or model.statuses)

    def _status_changed(self, marked: Marked, name: str, mark: Mark, *, rule: str) -> None:
        self.changed(marked)
        if mark.shown:
            unit = marked.id if isinstance(marked, Unit) else marked.unit if isinstance(marked, Model) else None
            model = marked.id if isinstance(marked, Model) else None
            is_on = name in marked.statuses
            self.tell(events.StatusChanged(mark.label or name, is_on, unit, model, mark.quiet, rule=rule))
