"""A battle between two commanders, either of whom may be away, and a series of such battles."""

from collections.abc import Callable
from typing import NamedTuple

from wartable.campaigns.course import Course
from wartable.campaigns.displays import Sheet
from wartable.campaigns.fixtures import Fixture, ahead
from wartable.campaigns.pairings import draw_round
from wartable.campaigns.system import Verdict
from wartable.engine.setup import CampaignRule


class Bout(NamedTuple):
    """What two commanders are to fight."""

    key: str
    """What tells it from any other battle that could have been fought in its place."""
    mission: str
    rules: tuple[CampaignRule, ...] = ()
    notes: tuple[str, ...] = ()
    battlezone: str | None = None
    attacker: int = 0


def house(text: str, *, from_the_book: bool = False) -> str:
    """Some words, marked as a house rule unless they are the book's."""
    return text if from_the_book else f"{text} (house rule)"


def ruling(text: str, *, from_the_book: bool = False) -> str:
    """The same with a full stop, unless it ends in a name that has a mark of its own."""
    text = house(text, from_the_book=from_the_book)
    return text if text.endswith("!") else f"{text}."


def duel(course: Course, key: str, pair: tuple[int, int], arrange: Callable[[], Bout], about: str = "") -> int | None:
    """Which of a pair wins the battle that `arrange` settles, or wins by a forfeit. The pair are its seats."""
    teams, name = ((pair[0],), (pair[1],)), course.charter.name_of
    title = f"{course.stage}: {name(pair[0])} v {name(pair[1])}{about}"
    draw = draw_round(course, key, 1, teams, f"{title}: absences")
    if draw.walkovers:
        return pair.index(draw.walkovers[0])
    bout = arrange()
    stand_ins = (f"{who} commands {name(each)}'s army." for each, who in draw.meetings[0].substitutes.items())
    fixture = Fixture(
        key=f"{key}/{bout.key}",
        prompt=title,
        by=pair,
        mission=bout.mission,
        teams=teams,
        about=about,
        rules=bout.rules,
        notes=(*bout.notes, *stand_ins),
        battlezone=bout.battlezone,
        attacker=bout.attacker,
    )
    return course.fight(fixture).winner


def rivals(course: Course) -> tuple[int, int]:
    """The commanders of a campaign for two, by side."""
    return course.charter.team(0)[0], course.charter.team(1)[0]


class Series:
    """So many battles between two sides. The one that wins more of them wins."""

    def __init__(self, course: Course, length: int, *, from_the_book: bool = False) -> None:
        self._course, self._length, self._from_the_book = course, length, from_the_book
        self._winners: list[int | None] = []

    @property
    def terms(self) -> str:
        """How long it is, and how it is won."""
        text = f"The campaign is {self._length} battle{'s' * (self._length > 1)} long, and goes to whoever wins more"
        return ruling(text, from_the_book=self._from_the_book)

    @property
    def wins(self) -> tuple[int, int]:
        """Each side's so far."""
        return self._winners.count(0), self._winners.count(1)

    def fight(self, number: int, arrange: Callable[[], Bout]) -> int | None:
        """The side that wins one of its battles."""
        self._course.stage = f"Battle {number}"
        self._winners.append(duel(self._course, str(number), rivals(self._course), arrange))
        return self._winners[-1]

    def verdict(self) -> Verdict:
        """Once every battle has been fought."""
        side, most, least = ahead(self.wins), max(self.wins), min(self.wins)
        result = "is a draw" if side is None else f"goes to {self._course.charter.title_of(side)}"
        text = f"With battles won at {most} to {least}, the campaign {result}"
        return Verdict(side, ruling(text, from_the_book=self._from_the_book))

    def sheet(self) -> Sheet:
        """Each side's record."""
        charter, wins = self._course.charter, self.wins
        drawn = len(self._winners) - sum(wins)
        rows = ((charter.title_of(side), charter.sides[side], wins[side], drawn, wins[1 - side]) for side in range(2))
        return Sheet("Standings", ("Commander", "Side", "Won", "Drawn", "Lost"), tuple(rows), self.terms)
