"""What a player may pick, with what it means and is expected to bring, so that a bot can weigh it."""

from collections.abc import Callable
from enum import StrEnum
from typing import NamedTuple

from msgspec import Struct

from wartable.odds.answer import Odds
from wartable.table.measure import Point


class Intent(StrEnum):
    """What an option means, in words that hold for every ruleset."""

    CHOOSE = "choose"
    PASS = "pass"
    """Do nothing, or nothing more."""
    ACTIVATE = "activate"
    """Act with `unit` next."""
    MOVE = "move"
    """Move `unit` up to `inches`."""
    RUN = "run"
    """Move `unit` up to `inches`, giving up its attacks."""
    APPROACH = "approach"
    """Move `unit` so many `inches` straight towards `target`."""
    RETREAT = "retreat"
    """Move `unit` so many `inches` straight away from `target`."""
    EMBARK = "embark"
    """`unit` boards `target`."""
    DISEMBARK = "disembark"
    """`unit` leaves `target`, and then moves up to `inches`."""
    JOIN = "join"
    """`unit` becomes part of `target`."""
    LEAVE = "leave"
    """`unit` stops being part of `target`."""
    HOLD_BACK = "hold back"
    """`unit` starts in reserve."""
    SUPPORT = "support"
    """`unit` uses a power or a tool, whose forecast says what it is worth."""
    SHOOT = "shoot"
    CHARGE = "charge"
    PROTECT = "protect"
    """Lessen the harm that `target` is about to do to `unit`."""
    OPEN = "open"
    """Open the door that is `piece`."""
    SHUT = "shut"
    """Shut the door that is `piece`."""
    OVERRIDE = "override"
    """Pay `cost` for a `chance` to take control of every door."""
    DEPLOY = "deploy"
    """Pay `cost` to bring `unit` onto the table, by one of `places` if there are any."""
    SEIZE = "seize"
    """Pay `cost` for a `chance` to take the first turn."""


class Forecast(NamedTuple):
    """What an option is expected to cost each side, in points' worth of models. Harm avoided is a negative loss."""

    inflicted: float = 0.0
    suffered: float = 0.0

    @property
    def gain(self) -> float:
        """The balance in the player's favour."""
        return self.inflicted - self.suffered


class Shares(NamedTuple):
    """Where all that an option inflicts falls, when that is not on one target."""

    harms: tuple[tuple[int, float], ...] = ()
    """Some units, each with the points' worth that it is expected to lose."""
    points: float = 0.0
    """The Victory points that are scored outright."""


class Option(Struct, frozen=True):
    """One thing that a player may pick."""

    label: str
    intent: Intent = Intent.CHOOSE
    unit: int | None = None
    target: int | None = None
    model: int | None = None
    marker: int | None = None
    inches: float = 0.0
    forgoes: tuple[Intent, ...] = ()
    """What the unit can then no longer do this turn."""
    unnerves: bool = False
    """Whether it may put `target` to flight, however little harm it does."""
    forecast: Callable[[], Forecast] | None = None
    """Worked out only when asked for, and only while the Decision is open."""
    odds: Callable[[], Odds] | None = None
    """The exact outcome of the attack that it leads to, on the same terms. A player can wait for it; a bot cannot."""
    binds_charge: bool = True
    """For a shot, whether `unit` may afterwards charge only `target`."""
    part: str = ""
    """The part of `target` that it is aimed at, if that has parts."""
    shares: Callable[[], Shares] | None = None
    """The parts of its forecast, for an attack with several targets or with one that is no unit."""
    piece: int | None = None
    """The piece of terrain that it is done to."""
    cost: int = 0
    """What it takes from the player's purse."""
    chance: float = 1.0
    """The probability that it works, where no forecast says so."""
    places: tuple[Point, ...] = ()
