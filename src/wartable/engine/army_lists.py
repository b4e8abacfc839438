"""What a ruleset offers for army lists. It is apart from battles so that reading a list loads none of their code."""

from typing import NamedTuple, Protocol

from wartable.armies.army import Army, RuleUse, Verdict
from wartable.armies.catalogue import Catalogue
from wartable.armies.roster import Roster


class ProfileKind(NamedTuple):
    """The columns that one kind of model's profile may have, and the mounts for its weapons."""

    columns: tuple[str, ...]
    mounts: tuple[str, ...] = ()


class Glossary(NamedTuple):
    """The words of a ruleset's army lists, for a form to offer."""

    allegiances: tuple[str, ...]
    roles: tuple[str, ...]
    detachments: tuple[str, ...]
    unit_types: tuple[str, ...]
    profiles: tuple[ProfileKind, ...]
    weapon_columns: tuple[str, ...]
    rules: tuple[str, ...]
    unused_keys: tuple[str, ...] = ()
    """The keys of an army file that it has no use for."""
    primes: tuple[str, ...] = ()


class ArmyLists(Protocol):
    """One ruleset's understanding of rosters and army files."""

    @property
    def ruleset(self) -> str:
        """The ruleset's id, as army files give it."""

    @property
    def title(self) -> str:
        """The game and edition, as players know them."""

    def recognises(self, roster: Roster) -> bool:
        """Whether a roster is for this game and edition."""

    def army_from_roster(self, roster: Roster) -> Army:
        """The army that a roster lists."""

    def validate(self, army: Army) -> None:
        """Raise BadInputError, naming the place, if a value in the army cannot be understood."""

    def in_full(self, army: Army) -> Army:
        """An army with the values that it leaves to the rulebook written out."""

    def rule_uses(self, army: Army) -> list[RuleUse]:
        """Each rule on the army once, army-wide rules first, and whether it takes effect."""

    def check(self, army: Army, points: int | None, mission: str | None) -> Verdict:
        """Whether an army is legal, within a points limit and for one of the ruleset's missions if they are given."""

    def command_points(self, army: Army) -> int | None:
        """The Command Points with which an army begins a battle. None if it cannot have any."""

    def starters(self) -> dict[str, Army]:
        """The armies that come with the ruleset, by the names that commands take."""

    def catalogue(self) -> Catalogue:
        """The built-in units that an army file may pick."""

    def glossary(self) -> Glossary:
        """The words that its lists are written in."""
