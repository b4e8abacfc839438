"""Standing orders, by which a player leaves the Decisions of one rule to be answered for them."""

from msgspec import Struct


class StandingOrder(Struct, frozen=True):
    """An order as a player is offered it."""

    rule: str
    """The name of the rule whose Decisions it answers."""
    does: str
    on: bool = True
    weighed: bool = False
    """Whether a bot weighs the answer. If not, it is the Decision's own suggestion."""
    only_routine: bool = False
    """Whether a Decision of its rule that is not routine is still put to the player."""
    heading: str = ""
    """What it is listed under."""
