"""What is stored of a game besides its record. Add fields with defaults, and change none.

A saved game has the version of its record's format, so raise that for a change which an older wartable would misread.
"""

from datetime import datetime

from msgspec import Struct

from wartable.engine.interventions import Intervention
from wartable.engine.record import Checkpoint, Record
from wartable.engine.state import Outcome


class Participant(Struct, frozen=True):
    """Who plays an army: a person, or the bot of that name."""

    name: str
    bot: bool = False


class Seat(Struct, frozen=True):
    """What a secret link opens: one player's place in a game, several at one screen, or none for spectators.

    Here and in the arrangements, players are numbered as the set-up's seats are: a team game has several to a side.
    """

    secret: str
    game: str
    players: tuple[int, ...]

    def sole_side(self, progress: "Progress") -> int | None:
        """The side whose secrets its log and its export may hold. Enemies at one screen share only what is public."""
        sides = set(map(progress.side, self.players))
        return sides.pop() if len(sides) == 1 else None


class Proposal(Struct, frozen=True):
    """An umpire action that not every player has agreed to yet."""

    number: int
    by: int
    intervention: Intervention
    text: str
    why: str
    awaiting: tuple[int, ...]


class Wishes(Struct, frozen=True, omit_defaults=True):
    """How one player wants to be spared Decisions."""

    orders: tuple[tuple[str, bool], ...] = ()
    """The standing orders that are not, or not known to be, as the ruleset sets them."""
    own_dice: bool = False
    finishing: tuple[int, str] | None = None
    """The turn and the phase that the bot is to finish."""


class Arrangements(Struct, frozen=True, omit_defaults=True):
    """Who is at the table, and what they have arranged."""

    players: tuple[Participant, ...]
    wishes: tuple[Wishes, ...]
    revision: int = 0
    """It goes up with every change to the battle, an undo included."""
    proposal: Proposal | None = None
    proposals: int = 0
    """How many have been made."""


class UndoStep(Struct, frozen=True):
    """The way back to a Decision that a person answered."""

    player: int
    prompt: str
    events: int
    checkpoint: Checkpoint


class SavedGame(Struct, frozen=True):
    """All that is needed to go on with a game."""

    record: Record
    arrangements: Arrangements
    undo: tuple[UndoStep, ...] = ()


class Progress(Struct, frozen=True):
    """How far a game has come, which anyone may know."""

    mission: str
    armies: tuple[str, ...]
    players: tuple[Participant, ...]
    round: int
    phase: str
    vp: tuple[int, ...]
    answering: int | None
    outcome: Outcome | None
    sides: tuple[int, ...] = ()
    """In a team game, the side that each of the armies is on. An outcome's winners are sides."""

    def side(self, player: int) -> int:
        """The side that a player is on."""
        return self.sides[player] if self.sides else player


class Listing(Struct, frozen=True):
    """A game in a list of games."""

    id: str
    created: datetime
    updated: datetime
    progress: Progress


class Unreadable(Struct, frozen=True):
    """A game in a list of games that is damaged, or was saved by a newer wartable."""

    id: str
    fault: str
