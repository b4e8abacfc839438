"""All that is settled before a battle starts."""

from msgspec import Struct

from wartable.armies.army import Army
from wartable.table.terrain import Table

WITHHELD = -1
"""The seed in a copy of a set-up for someone who must not know what the dice will be."""


class Setup(Struct, frozen=True, omit_defaults=True):
    """A battle's ingredients. Players are numbered by the order of their armies."""

    ruleset: str
    mission: str
    seed: int
    armies: tuple[Army, ...]
    table: Table
    teams: tuple[int, ...] = ()
    """Each player's team. If it is left out, every player is on a team alone."""
    own_dice: tuple[int, ...] = ()
    """The players who throw real dice and type them in."""
    played_by: tuple[str, ...] = ()
    """Who or which bot has each seat, for the report."""
    house_rules: tuple[tuple[str, str], ...] = ()
    """For each file of house rules that the mission uses, its name and its data as JSON."""

    def team(self, player: int) -> int:
        """A player's team."""
        return self.teams[player] if self.teams else player
