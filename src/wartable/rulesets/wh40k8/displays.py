"""What this edition shows beside the table and draws on it."""

from wartable.engine.analyst import Analyst
from wartable.engine.state import Marker
from wartable.rulesets.wh40k8.battle import Battle40k


class DisplayedBattle(Battle40k):
    """A battle that has panels, overlays and estimates."""

    def analyst(self) -> Analyst:
        """This edition's estimates."""
        raise NotImplementedError

    def holder(self, marker: Marker) -> int | None:
        """The player who would control a marker if it were judged now."""
        raise NotImplementedError
