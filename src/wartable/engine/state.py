"""All that changes in a battle, as plain data. Saved games hold it: add fields with defaults, and change none."""

from enum import StrEnum

from msgspec import Struct

from wartable.dice import SeededDice
from wartable.engine.interventions import Agreement
from wartable.table.measure import Point, Position
from wartable.table.terrain import Terrain
from wartable.table.zones import Zone


class _Data(Struct, omit_defaults=True):
    pass


class Lasts(StrEnum):
    """Until the end of what a status or a note stays."""

    PHASE = "phase"
    TURN = "turn"
    OWNERS_NEXT_TURN = "owner's next turn"
    BATTLE = "battle"


class Mark(Struct, frozen=True, omit_defaults=True):
    """A status or a note: its value, and when it lapses."""

    lasts: Lasts
    since: int
    """The player turn in which it was made."""
    value: int = 1
    shown: bool = False
    label: str = ""
    """What players see of a status, if not its name."""
    until: tuple[int, str] | None = None
    """A player and a phase, at whose start a status ends if it has lasted so long."""
    quiet: bool = False


class Marked(_Data, kw_only=True):
    """Something that the rules keep track of."""

    statuses: dict[str, Mark] = {}
    """Rules in force for a time, by name."""
    notes: dict[str, Mark] = {}
    """Numbers that the rules must remember, by name."""


class Model(Marked):
    """One model. It has no position until it is deployed, and none once it is removed."""

    id: int
    unit: int
    """The unit that it is part of now, which is not its own while it has joined another."""
    wounds: int
    position: Position | None = None
    slain: bool = False
    fell_at: Position | None = None
    lost: dict[str, int] = {}
    """The Wounds that each of its parts has lost, if it has parts."""
    shields_down: int = 0


class Unit(Marked):
    """One unit, and the ids of those of its models that have not been removed."""

    id: int
    player: int
    models: list[int]
    inside: int | None = None
    """The model that carries it."""


class Player(Marked):
    """One player's score and side of the table."""

    vp: int = 0
    zone: int | None = None
    """An index into the battle's zones."""
    more_zones: tuple[int, ...] = ()
    """Any others that are theirs as well."""


class Marker(Struct, frozen=True):
    """An Objective marker."""

    id: int
    point: Point


class Token(Struct, frozen=True, omit_defaults=True):
    """A round spot that a mission marks, and that is neither an Objective marker nor terrain."""

    point: Point
    diameter: float
    label: str = ""
    """What is written by it, if its name is too long for that."""


class Secret(Struct, frozen=True):
    """A value that only some players know: a card, or which of several markers hides a unit.

    The others know only that it is among some values. A procedure reads it from the state when it is revealed, and
    keeps no copy across a Decision, so that an imagined battle can put a guess in its place.
    """

    value: int
    among: tuple[int, ...]
    seen_by: tuple[int, ...]
    deck: str = ""
    """The secrets that are cards of one deck are never guessed to be the same."""
    listed: bool = True
    """False if the ruleset's own panels show it."""


class Task(Struct, frozen=True, array_like=True):
    """An activation that is still to come: a procedure's name, and its arguments."""

    name: str
    arguments: tuple[int, ...] = ()


class Outcome(Struct, frozen=True):
    """How a battle ended. A draw has no winners, and a team wins together."""

    winners: tuple[int, ...]
    vp: tuple[int, ...]
    verdict: str


class State(Marked):
    """A whole battle, with its place in the turn."""

    dice: SeededDice
    players: list[Player]
    units: list[Unit]
    models: list[Model]
    agenda: list[Task] = []
    """What is still to happen, next first."""
    order: list[int] = []
    """The order in which the players take their turns."""
    round: int = 0
    turn: int = 0
    """How many player turns have begun."""
    active: int = 0
    phase: str = ""
    zones: tuple[Zone, ...] = ()
    markers: list[Marker] = []
    added_terrain: dict[int, Terrain] = {}
    """Wrecks and the like, under numbers that are never used twice at once."""
    altered_terrain: dict[int, Terrain] = {}
    """The pieces that stand in the place of some of the table's own, such as doors that have been opened."""
    tokens: dict[str, Token] = {}
    """By name."""
    secrets: dict[str, Secret] = {}
    decisions: int = 0
    """How many Decisions have been answered."""
    outcome: Outcome | None = None
    agreed: list[Agreement] = []
    """Umpire actions that wait for the activation in progress to end."""
