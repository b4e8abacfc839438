"""What this edition shows beside the table and draws on it."""

from wartable.engine.analyst import Analyst
from wartable.engine.state import Marker
from wartable.rulesets.hh3.battle import Battle3e


class DisplayedBattle(Battle3e):
    """A battle that has panels, arcs and estimates."""

    def analyst(self) -> Analyst:
        """This edition's estimates."""
        raise NotImplementedError

    def holder(self, marker: Marker) -> int | None:
        """The player who would control a marker if it were judged now."""
        raise NotImplementedError
