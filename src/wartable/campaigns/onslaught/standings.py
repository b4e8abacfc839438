"""Who has won what."""

from collections import Counter
from collections.abc import Mapping

from wartable.campaigns.answers import Result
from wartable.campaigns.charter import Charter
from wartable.campaigns.displays import Sheet
from wartable.campaigns.onslaught.seize import LAST_ROUND, NAME, TARGETS
from wartable.campaigns.onslaught.stratagems import named
from wartable.campaigns.pairings import Draw, Meeting

_TALLIES = "Won", "Drawn", "Lost", "Byes", "VP"


class Standings:
    """Each commander's battles, and each side's rounds."""

    def __init__(self, charter: Charter) -> None:
        self._charter = charter
        self._tallies = [Counter[str]() for _ in charter.commanders]
        self.rounds = [0, 0]
        """How often each side has been the one to roll to Seize the Moment, which is what counts as its wins."""

    def add_absences(self, draw: Draw) -> None:
        """Count the battles of a round that are not fought."""
        for tally, commanders in (("Won", draw.walkovers), ("Lost", draw.forfeits), ("Byes", draw.byes)):
            for each in commanders:
                self._tallies[each][tally] += 1

    def add_battle(self, meeting: Meeting, result: Result) -> None:
        """Count one that is."""
        for side, team in enumerate(meeting.teams):
            outcome = "Drawn" if result.winner is None else "Won" if result.winner == side else "Lost"
            for each in team:
                self._tallies[each].update({outcome: 1, "VP": result.vp[side] if result.vp else 0})

    def sides_sheet(self, *, rolls_on: bool) -> Sheet:
        """The sides' rounds and, if there is to be another roll, what it would need."""
        targets, won = TARGETS.of(self._charter), self.rounds
        rows: list[tuple[str | int, ...]] = list(zip(self._charter.sides, won, strict=True))
        if not rolls_on:
            return Sheet("Sides", ("Side", "Rounds won"), tuple(rows))
        for side in range(2):
            is_last = sum(won) + 1 >= LAST_ROUND
            rows[side] += ("No roll" if is_last else f"{targets.needed(won[side] + 1, won[1 - side])}+",)
        note = f"The last column is what the side's next win would need ({targets.marked(NAME)})."
        return Sheet("Sides", ("Side", "Rounds won", "To Seize the Moment"), tuple(rows), note)

    def commanders_sheet(self, spent: Mapping[int, tuple[str, ...]]) -> Sheet:
        """The commanders, the most victorious first."""
        ranked = sorted(enumerate(self._tallies), key=lambda each: (-each[1]["Won"], -each[1]["Drawn"], -each[1]["VP"]))
        commanders = self._charter.commanders
        rows: tuple[tuple[str | int, ...], ...] = tuple(
            (
                commanders[number].name,
                self._charter.sides[commanders[number].side],
                *(tally[each] for each in _TALLIES),
                named(spent[number]),
            )
            for number, tally in ranked
        )
        return Sheet("Standings", ("Commander", "Side", *_TALLIES, "Stratagems spent"), rows)
