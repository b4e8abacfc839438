"""All that is settled before a battle starts."""

from msgspec import Struct

from wartable.armies.army import Army
from wartable.table.terrain import Table

WITHHELD = -1
"""The seed in a copy of a set-up for someone who must not know what the dice will be."""
OWN_MISSION = "own-mission"
"""The id of every mission that comes from a player's file."""


class OwnMission(Struct, frozen=True):
    """A player's own mission, as the text of its file."""

    ruleset: str
    text: str


class Command(Struct, frozen=True):
    """One person's or bot's part in a battle: the army that they brought."""

    name: str
    player: int
    units: tuple[int, ...] = ()
    """In a team game, the ids of its units."""


class CampaignRule(Struct, frozen=True, omit_defaults=True):
    """Something that a campaign brings to one of its battles: a Stratagem, an injury or a condition."""

    id: str
    seat: int | None = None
    """Whose it is, by the order in which the armies were given. None if it is everyone's."""
    model: str = ""
    """The name of the character whom it is about, if any."""
    value: int = 1
    """How much of it there is, for a rule that stacks or grows."""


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
    """The seats that throw real dice and type them in."""
    played_by: tuple[str, ...] = ()
    """Who or which bot has each seat, for the report."""
    house_rules: tuple[tuple[str, str], ...] = ()
    """For each file of house rules that the mission uses, its name and its data as JSON."""
    commands: tuple[Command, ...] = ()
    """The seats of a team game. Each team is then one player, whose army is made of its commanders' armies."""
    battlezone: str | None = None
    """The id of the conditions that are laid over the mission."""
    own_mission: OwnMission | None = None
    campaign_rules: tuple[CampaignRule, ...] = ()

    def team(self, player: int) -> int:
        """A player's team."""
        return self.teams[player] if self.teams else player

    @property
    def seats(self) -> tuple[Command, ...]:
        """Everyone who plays. Outside a team game, each player has the seat of their own number."""
        return self.commands or tuple(Command(army.name, player) for player, army in enumerate(self.armies))

    def seats_of(self, player: int) -> list[int]:
        """The seats that answer for a player."""
        if not self.commands:
            return [player]
        return [seat for seat, command in enumerate(self.commands) if command.player == player]

    def seat_of(self, unit: int) -> int | None:
        """In a team game, the seat whose army a unit came in."""
        return next((seat for seat, command in enumerate(self.commands) if unit in command.units), None)

    def has_campaign_rule(self, rule: str, player: int) -> bool:
        """Whether a campaign rule of some id is everyone's, a player's, or that of any commander in that team."""
        seats = None, *self.seats_of(player)
        return any(each.id == rule and each.seat in seats for each in self.campaign_rules)

    def captain(self, player: int) -> int:
        """The seat that answers for a team as a whole: its first person, or else its first bot."""
        return min(self.seats_of(player), key=lambda seat: seat not in self.own_dice) if self.commands else player
