"""What a psychic power or a timed ability does, as data: whom it is aimed at, and what comes of it."""

from enum import StrEnum
from typing import TypeAlias

from msgspec import Struct

from wartable.dice import Dice
from wartable.effects.conditions import Condition
from wartable.engine.state import Lasts
from wartable.rulesets.wh40k8.profiles import Stat
from wartable.rulesets.wh40k8.terms import Phase


class Choice(StrEnum):
    """How targets are found."""

    ITSELF = "itself"
    ITS_UNIT = "its unit"
    ONE = "a"
    CLOSEST = "the closest"
    EACH = "each"
    ANY = "any"
    LINE = "each enemy unit on a line to"


class Aim(Struct, frozen=True):
    """Who may be a target."""

    choice: Choice
    enemy: bool | None = False
    """None for either side."""
    keywords: Condition | None = None
    inches: Dice | None = None
    """None for the whole table."""
    models: bool = False
    visible: bool = False
    other: bool = False
    is_an_order: bool = False

    @property
    def is_own(self) -> bool:
        """Whether the target is the doer, or its unit."""
        return self.choice in (Choice.ITSELF, Choice.ITS_UNIT)


class MortalWounds(Struct, frozen=True):
    """The target suffers them."""

    dice: Dice


class Regain(Struct, frozen=True):
    """The target, or a wounded model in it, regains Wounds."""

    dice: Dice


class Boon(Struct, frozen=True):
    """The target has an ability for a time, whether for good or for ill."""

    written: str
    lasts: Lasts
    until: Phase | None = None
    """A phase of the giver's."""


class Redeploy(Struct, frozen=True):
    """The target is set up again, more than so many inches from the enemy."""

    inches: int


class Move(Struct, frozen=True):
    """The target moves at once, unless it is engaged: so many inches, or else as if it Advanced."""

    inches: Dice | None


class Fight(Struct, frozen=True):
    """The target, which must be engaged, fights at once."""


class Face(Struct, frozen=True):
    """A D6, of which there is one for each target, shows one of some faces."""

    least: int
    most: int


class Handful(Struct, frozen=True):
    """Once for each die that shows enough. With no `count`, there is one for each model of one of the units."""

    least: int
    count: int | None = None
    ours: bool = False


class Beats(Struct, frozen=True):
    """A roll is more than the best of a characteristic in the target: once, or once for each point more."""

    dice: Dice
    stat: Stat
    each_point: bool


class Duel(Struct, frozen=True):
    """Each side adds a D6 to its Leadership, and the target loses, or else draws."""

    draw: bool


class Strongly(Struct, frozen=True):
    """The Psychic test was more than a number, or else was not."""

    over: int
    was: bool


Outcome: TypeAlias = MortalWounds | Regain | Boon | Redeploy | Move | Fight
Proviso: TypeAlias = Face | Handful | Beats | Duel | Strongly


class Result(Struct, frozen=True):
    """An outcome, and what it depends on."""

    outcome: Outcome
    proviso: Proviso | None = None


class Deed(Struct, frozen=True):
    """Some results that befall each target."""

    aim: Aim
    results: tuple[Result, ...]
    text: str
    """The results as written, or the name that they have been given."""

    def has(self, kind: type[Outcome]) -> bool:
        """Whether any of its results has a kind of outcome."""
        return any(isinstance(each.outcome, kind) for each in self.results)
