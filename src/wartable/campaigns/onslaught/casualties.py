"""Character Casualties: what becomes of fallen Warlords and Unique models."""

from collections.abc import Iterator
from dataclasses import dataclass, field
from enum import StrEnum

from wartable.campaigns.course import Course
from wartable.campaigns.displays import Sheet
from wartable.campaigns.onslaught.terms import RULESET
from wartable.campaigns.questions import Choice, Option
from wartable.engine.campaigning import Character, Debrief
from wartable.engine.setup import CampaignRule
from wartable.typography import folded


class Fate(StrEnum):
    """A result on the Character Fatality table, by the id of its campaign rule."""

    MORTALLY_WOUNDED = "mortally-wounded"
    BADLY_HURT = "badly-hurt"
    SHAKEN = "shaken"
    UNSCATHED = "unscathed"
    HUNGRY_FOR_REVENGE = "hungry-for-revenge"
    STOOD_DOWN = "stood-down"
    """Not on the table: a Warlord who is not Unique has been replaced, and his unit entry misses a battle."""

    @property
    def printed(self) -> str:
        """Its name."""
        return self.value.replace("-", " ").title().replace(" For ", " for ")


_BARRING = Fate.MORTALLY_WOUNDED, Fate.STOOD_DOWN
_KEEP = Option("keep", "Keep them", "They carry the injury into the next battle that they fight.")
_REPLACE = Option("replace", "Replace them", "No model of their unit entry can be in the next battle's army.")


def fate_on(result: int) -> Fate:
    """The Character Fatality table."""
    table = {1: Fate.MORTALLY_WOUNDED, 3: Fate.BADLY_HURT, 5: Fate.SHAKEN, 6: Fate.UNSCATHED}
    return next((fate for highest, fate in table.items() if result <= highest), Fate.HUNGRY_FOR_REVENGE)


@dataclass
class _Veteran:
    character: Character
    fates: dict[Fate, int] = field(default_factory=dict)
    """Those still in force, and how many times over."""


class Casualties:
    """Every commander's characters who have fallen."""

    def __init__(self, course: Course) -> None:
        self._course, self._charter = course, course.charter
        self._veterans: list[dict[str, _Veteran]] = [{} for _ in self._charter.commanders]

    def rules(self, commander: int, seat: int) -> Iterator[CampaignRule]:
        """What a commander's characters bring to a battle."""
        for veteran in self._veterans[commander].values():
            for fate, times in veteran.fates.items():
                yield CampaignRule(fate.value, seat, veteran.character.name, times)

    def characters(self, commander: int, *, barred: bool) -> tuple[Character, ...]:
        """Those who cannot be in a commander's next army, or else those who can and bring something with them."""
        return tuple(
            veteran.character
            for veteran in self._veterans[commander].values()
            if veteran.fates and any(fate in veteran.fates for fate in _BARRING) == barred
        )

    def after_battle(self, key: str, commander: int, debrief: Debrief, *, has_won: bool) -> int:
        """Heal a commander's characters, and roll for the fallen. Returns how many are Mortally Wounded."""
        absent = set(map(folded, debrief.absent))
        for name, veteran in self._veterans[commander].items():
            ended = [Fate.STOOD_DOWN]
            if name not in absent:
                ended += [Fate.BADLY_HURT, Fate.HUNGRY_FOR_REVENGE, *[Fate.SHAKEN] * has_won]
            veteran.fates = {fate: times for fate, times in veteran.fates.items() if fate not in ended}
        fates = self._course.together(lambda each: self._roll(key, commander, each, has_won), debrief.fallen)
        return fates.count(Fate.MORTALLY_WOUNDED)

    def sheet(self) -> Sheet:
        """All that is in force."""
        rows = tuple(
            (self._charter.name_of(commander), rule.model, *RULESET.campaigning.wording(rule))
            for commander in range(len(self._veterans))
            for rule in self.rules(commander, 0)
        )
        return Sheet("Injuries", ("Commander", "Character", "State", "Effect"), rows)

    def _roll(self, battle: str, commander: int, fallen: Character, has_won: bool) -> Fate:
        name = folded(fallen.name)
        key, who = f"{battle}/fate/{commander}/{name}", f"{self._charter.name_of(commander)}'s {fallen.name}"
        (face,) = self._course.roll(key, f"{who}: roll on the Character Fatality table", (commander,))
        fate = fate_on(face + has_won)
        self._course.tell(f"{who} fell, and rolls {face}{' + 1 for victory' * has_won}: {fate.printed}.")
        veteran = self._veterans[commander][name] = self._veterans[commander].get(name, _Veteran(fallen))
        veteran.character = fallen
        if fate is Fate.MORTALLY_WOUNDED:
            veteran.fates = {fate if fallen.is_unique else Fate.STOOD_DOWN: 1}
        elif fate is not Fate.UNSCATHED:
            veteran.fates[fate] = veteran.fates.get(fate, 0) + 1
        if fate in (Fate.BADLY_HURT, Fate.SHAKEN) and not fallen.is_unique:
            prompt = f"{who} is {fate.printed}: keep or replace this Warlord"
            choice = Choice(key=f"{key}/keep", prompt=prompt, by=(commander,), options=(_KEEP, _REPLACE))
            if self._course.choose(choice, _KEEP.id) == _REPLACE.id:
                veteran.fates = {Fate.STOOD_DOWN: 1}
                self._course.tell(f"{who} is replaced.")
        return fate
