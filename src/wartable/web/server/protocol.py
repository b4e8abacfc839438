"""What passes over a seat's WebSocket, as JSON. `static/common/protocol.d.ts` is its twin, and says more."""

from enum import StrEnum
from typing import Annotated, TypeAlias

from msgspec import Meta, Struct

from wartable.engine.answers import Answer, Fault
from wartable.engine.interventions import Intervention
from wartable.engine.picture import Picture
from wartable.engine.standing_orders import StandingOrder
from wartable.engine.state import Outcome
from wartable.store.saved import Participant, Proposal
from wartable.table.terrain import Table
from wartable.web.asking.foresight import LeadUp
from wartable.web.asking.queries import Query, Reply
from wartable.web.asking.questions import Question
from wartable.web.scenes import Cards, Scene

GONE = 4404
"""The code with which a socket closes if its link is wrong, or its game has been deleted."""

_Number: TypeAlias = Annotated[int, Meta(ge=0, le=2**53)]
_Words: TypeAlias = Annotated[str, Meta(max_length=200)]


class Ticketed(Struct, frozen=True, kw_only=True):
    """The part of a command by which the page matches it with its acknowledgement."""

    ticket: _Number


class _Command(Ticketed, frozen=True, kw_only=True, tag_field="command", tag=True):
    revision: _Number
    """That of the Situation which the page shows."""


class Give(_Command, frozen=True):
    """Answer the open Decision, or the one to which some Picks lead."""

    answer: Answer | None
    """None to have the Decision's own suggestion."""
    after: LeadUp = ()


class FinishPhase(_Command, frozen=True):
    """Let the bot answer for this player until the phase ends."""


class Undo(_Command, frozen=True):
    """Take back the seat's last answer."""


class Concede(_Command, frozen=True):
    """End the battle in the enemy's favour."""

    player: int


class SetOrder(_Command, frozen=True):
    """Turn a standing order on or off."""

    player: int
    rule: _Words
    on: bool


class SetOwnDice(_Command, frozen=True):
    """Start or stop typing in real dice."""

    player: int
    on: bool


class Propose(_Command, frozen=True):
    """Ask the other players to agree to an umpire action."""

    player: int
    intervention: Intervention
    why: _Words = ""


class Consent(_Command, frozen=True):
    """Agree to a proposal, or refuse or withdraw it."""

    proposal: int
    agreed: bool


class Ask(_Command, frozen=True):
    """Find something out, and change nothing."""

    query: Query


Change: TypeAlias = Give | FinishPhase | Undo | Concede | SetOrder | SetOwnDice | Propose | Consent
Command: TypeAlias = Change | Ask


class _Update(Struct, frozen=True, tag_field="update", tag=True):
    pass


class Welcome(_Update, frozen=True):
    """What never changes. It is the first update on every connection."""

    mission: str
    rounds: int
    table: Table
    cards: Cards
    players: tuple[Participant, ...]
    held: tuple[int, ...]
    modifiers: tuple[str, ...]
    armies: tuple[str, ...]
    sides: tuple[int, ...]


class Situation(_Update, frozen=True):
    """The game as one seat may know it, with the scenes that this connection has yet to be sent."""

    revision: int
    keep: int
    scenes: tuple[Scene, ...]
    picture: Picture
    player: int | None
    speaker: int | None
    answering: int | None
    question: Question | None
    undo: str | None
    orders: tuple[StandingOrder, ...]
    own_dice: tuple[int, ...]
    finishing: tuple[int, ...]
    connected: tuple[int, ...]
    spectators: int
    proposal: Proposal | None
    agreed: tuple[str, ...]
    outcome: Outcome | None


class Accepted(_Update, frozen=True):
    """A command is carried out, and on disk."""

    ticket: int
    revision: int


class Replied(_Update, frozen=True):
    """What a query found."""

    ticket: int
    reply: Reply


class Cause(StrEnum):
    """Why a command is refused."""

    STALE = "stale"
    ILLEGAL = "illegal"
    NOT_ALLOWED = "not allowed"
    MALFORMED = "malformed"
    TOO_FAST = "too fast"
    FAILED = "failed"


class Refused(_Update, frozen=True):
    """A command changed nothing."""

    ticket: int | None
    cause: Cause
    reason: str
    faults: tuple[Fault, ...] = ()


class Notice(_Update, frozen=True):
    """Something that the players should be told."""

    text: str


Update: TypeAlias = Welcome | Situation | Accepted | Replied | Refused | Notice
