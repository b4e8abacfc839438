"""The Seize the Moment roll, and the Battlefield Achievements that change it."""

from typing import Annotated, NamedTuple

from msgspec import Meta

from wartable.campaigns.course import Course
from wartable.campaigns.questions import Choice, Option
from wartable.engine.missions.house_rules import HouseData, HouseRules
from wartable.typography import listed

LAST_ROUND = 5
"""After it, the moment is seized without a roll."""
NAME = "Seize the Moment"

OVERWHELMING = Option("overwhelming-victory", "Overwhelming Victory")
PYRRHIC = Option("pyrrhic-victory", "Pyrrhic Victory")
UNDAUNTED = Option(
    "undaunted",
    "Undaunted",
    "The enemy had Primarchs, Unique models, Super-heavies, Knights or Titans, and lost them all.",
)
SUPERIORITY = Option(
    "battlefield-superiority",
    "Battlefield Superiority",
    "At least half of the army's units ended on the battlefield, and not Falling Back.",
)
FEATS = UNDAUNTED, SUPERIORITY
"""Those that a result has to report. The other two follow from the Victory Points."""

_REROLL, _STAND = Option("re-roll", "Re-roll the lowest die"), Option("stand", "Let it stand")
_Row = Annotated[tuple[Annotated[int, Meta(ge=1, le=7)], ...], Meta(min_length=1, max_length=4)]


class Targets(HouseData, frozen=True, kw_only=True):
    """What the roll needs, by the roller's wins from 1 and the opponent's from 0."""

    needs: Annotated[tuple[_Row, ...], Meta(min_length=LAST_ROUND - 1, max_length=LAST_ROUND - 1)]

    def needed(self, wins: int, losses: int) -> int:
        """The least result that succeeds."""
        row = self.needs[wins - 1]
        return row[min(losses, len(row) - 1)]


TARGETS = HouseRules(__package__, "seize-the-moment.toml", Targets)


class Attempt(NamedTuple):
    """Who rolls, and with what."""

    commander: int
    achievements: tuple[Option, ...]
    slain: int
    """How many of their opponent's characters were Mortally Wounded in the battle."""

    @property
    def promise(self) -> int:
        """The more, the likelier it is to succeed."""
        return self.slain + sum(-1 if each is PYRRHIC else 1 for each in self.achievements)


def seize_the_moment(course: Course, number: int, attempt: Attempt, wins: int, losses: int) -> bool:
    """Whether the roll after some round succeeds."""
    name = course.charter.name_of(attempt.commander)
    if number >= LAST_ROUND:
        course.tell(f"After the fifth round, {name} Seizes the Moment without a roll.")
        return True
    targets = TARGETS.of(course.charter)
    needed = targets.needed(wins, losses)
    need = f"needing {needed}+{' (house rule)' * (not targets.from_the_book)}"
    key, by, achieved = f"{number}/seize/{attempt.commander}", (attempt.commander,), attempt.achievements
    count = 1 + (OVERWHELMING in achieved or PYRRHIC in achieved)
    faces = course.roll(key, f"{name}: roll to {NAME}, {need}", by, count)
    bonuses = [each.name for each in achieved] + [f"+{attempt.slain} for the Mortally Wounded"] * bool(attempt.slain)
    aided = f", with {listed(bonuses)}" if bonuses else ""
    course.tell(f"{name} rolls {_shown(faces)} to {NAME}{aided}, {need}.")
    if SUPERIORITY in achieved and _result(faces, attempt) < needed:
        prompt = f"{name} rolled {_shown(faces)}, {need}: use {SUPERIORITY.name}"
        choice = Choice(key=f"{key}/superiority", prompt=prompt, by=by, options=(_REROLL, _STAND))
        if course.choose(choice, _REROLL.id) == _REROLL.id:
            (face,) = course.roll(f"{key}/re-roll", f"{name}: re-roll the {min(faces)}", by)
            course.tell(f"{name} re-rolls the {min(faces)}, and gets {face}.")
            faces = (face, *sorted(faces)[1:])
    result = _result(faces, attempt)
    course.tell(f"With a result of {result}, {name} {'Seizes' if result >= needed else 'fails to Seize'} the Moment.")
    return result >= needed


def _result(faces: tuple[int, ...], attempt: Attempt) -> int:
    face = min(faces) if PYRRHIC in attempt.achievements else max(faces)
    return min(6, face + (UNDAUNTED in attempt.achievements)) + attempt.slain


def _shown(faces: tuple[int, ...]) -> str:
    return " and ".join(map(str, faces))
