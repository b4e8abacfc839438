"""Standing orders, by which a player leaves the Decisions of one rule to be answered for them."""

from collections.abc import Mapping, Sequence

from msgspec import Struct
from msgspec.structs import replace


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


def under_headings(orders: Mapping[str, Sequence[StandingOrder]]) -> tuple[StandingOrder, ...]:
    """One list of some orders, each of which knows its heading."""
    return tuple(replace(order, heading=heading) for heading, listed in orders.items() for order in listed)
