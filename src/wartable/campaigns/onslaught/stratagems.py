"""Campaign Stratagems: selecting them, and declaring them in secret."""

import random

from wartable.campaigns.answers import Chosen
from wartable.campaigns.course import Course
from wartable.campaigns.displays import Sheet
from wartable.campaigns.onslaught.terms import CTHONIAN_STRATAGEMS, wording
from wartable.campaigns.questions import Choice, Option

HAND = 4
CORE = (
    "big-guns-never-tire",
    "forced-march",
    "lightning-strike",
    "no-surrender",
    "masters-of-the-crusade",
    "renewed-zeal",
    "perfect-ground",
    "remembrancer-corps",
    "into-hels-heart",
    "first-cut",
)
CTHONIAN = ("underworld-nexus", "inductii-reserves", "titan-support", "memories-of-the-crusade")
FOR_THE_LIST = {"big-guns-never-tire", "masters-of-the-crusade", "titan-support", "inductii-reserves"}
"""These are worth nothing unless a list is written for them, and a bot writes none."""


class Stratagems:
    """Those that each commander has left, which are secret, and those that they have spent, which are not."""

    def __init__(self, course: Course) -> None:
        self._course, self._charter = course, course.charter
        everyone = range(len(self._charter.commanders))
        self.left: dict[int, tuple[str, ...]] = dict.fromkeys(everyone, ())
        self.spent: dict[int, tuple[str, ...]] = dict.fromkeys(everyone, ())
        self._discarded: set[int] = set()

    def select(self) -> None:
        """Everyone selects up to four."""
        self._course.together(self._select, self.left)

    def declare(self, key: str, commanders: tuple[int, ...], *, is_decisive: bool) -> dict[int, tuple[str, ...]]:
        """Those that some commanders use in a battle. None is revealed, or spent, until all have declared."""
        # Going by what is left, and not by what is spent, would betray a commander who selected fewer than four.
        declaring = [each for each in commanders if len(self.spent[each]) < HAND]
        answers = self._course.together(lambda each: self._declare(key, each, is_decisive), declaring)
        declared = dict(zip(declaring, answers, strict=True))
        for commander, ids in declared.items():
            self.left[commander] = tuple(each for each in self.left[commander] if each not in ids)
            self.spent[commander] += ids
            self._course.tell(f"{self._charter.name_of(commander)} declares {named(ids) or 'no Stratagem'}.")
        return declared

    def discard(self, commanders: tuple[int, ...]) -> None:
        """Some commanders lose all that they have left."""
        self._discarded.update(commanders)

    def sheet(self, commander: int) -> Sheet:
        """One commander's, for their eyes alone."""
        state = "Discarded" if commander in self._discarded else "Left"
        held = [(each, state) for each in self.left[commander]] + [(each, "Spent") for each in self.spent[commander]]
        rows = tuple((wording(each).name, state, wording(each).effect) for each, state in held)
        return Sheet("Your Stratagems", ("Stratagem", "State", "Effect"), rows, is_secret=True)

    def _select(self, commander: int) -> None:
        offered = CORE + CTHONIAN * (CTHONIAN_STRATAGEMS.id in self._charter.options)
        key, prompt = f"stratagems/{commander}", f"{self._charter.name_of(commander)}: select Campaign Stratagems"
        useful = [each for each in offered if each not in FOR_THE_LIST]
        suggested = random.Random(self._course.seed(key)).sample(useful, HAND)
        self.left[commander] = self._ask(key, prompt, commander, offered, tuple(suggested))

    def _declare(self, battle: str, commander: int, is_decisive: bool) -> tuple[str, ...]:
        key, prompt = f"{battle}/declare/{commander}", f"{self._charter.name_of(commander)}: declare Stratagems"
        left = self.left[commander]
        faces = self._course.dice(key, len(left))
        suggested = tuple(each for each, face in zip(left, faces, strict=True) if is_decisive or face >= 5)
        return self._ask(key, prompt, commander, left, suggested)

    def _ask(
        self, key: str, prompt: str, commander: int, offered: tuple[str, ...], suggested: tuple[str, ...]
    ) -> tuple[str, ...]:
        options = tuple(Option(each, *wording(each)) for each in offered)
        choice = Choice(key=key, prompt=prompt, by=(commander,), is_secret=True, options=options, least=0, most=HAND)
        chosen = self._course.ask(choice, Chosen(suggested)).ids
        return tuple(each for each in offered if each in chosen)


def named(stratagems: tuple[str, ...]) -> str:
    """Some Stratagems' names."""
    return ", ".join(wording(each).name for each in stratagems)
