"""Standing orders, by which a player leaves the routine Decisions of one rule to be answered as they suggest."""

from msgspec import Struct


class StandingOrder(Struct, frozen=True):
    """An order as a player is offered it."""

    rule: str
    """The name of the rule whose Decisions it answers."""
    does: str
    on: bool = True
