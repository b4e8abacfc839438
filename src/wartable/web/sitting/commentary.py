"""The scenes of a game in play, for one viewer. Each event is told once, unless an undo takes some back."""

from collections.abc import Sequence

from msgspec.structs import replace

from wartable.engine.events import Event
from wartable.engine.narration.narrator import Narrator
from wartable.engine.record import shared_start
from wartable.engine.retelling import muster_of
from wartable.engine.setup import WITHHELD, Setup
from wartable.web.scenes import Cutter, Scene


class Commentary:
    """It is given only events that its viewer may see, and never tells the seed."""

    def __init__(self, setup: Setup, history: Sequence[Event]) -> None:
        self._setup = replace(setup, seed=WITHHELD)
        self._start(history)
        self.follow(history)

    def follow(self, history: Sequence[Event]) -> None:
        """Bring `scenes` up to date with all the events so far. Those that still stand stay as they are."""
        standing = shared_start(self._told, history)
        if standing < len(self._told):
            pauses = [pause for pause in self._pauses if pause <= standing]
            self._start(history)
            for pause in pauses:
                self._tell(history[:pause])
        if len(history) > len(self._told):
            self._tell(history)

    def _start(self, history: Sequence[Event]) -> None:
        muster = muster_of(history)
        self.scenes: list[Scene] = []
        self._narrator, self._cutter = Narrator(self._setup, muster), Cutter(self._setup, muster)
        self._told: Sequence[Event] = ()
        self._pauses: list[int] = []
        """How many events there were at each telling, since a scene ends there."""

    def _tell(self, history: Sequence[Event]) -> None:
        self.scenes += self._cutter.cut(history, self._narrator.go_on(history[len(self._told) :]))
        self._told = tuple(history)
        self._pauses.append(len(history))
