"""The words that a mission's parts share."""

from enum import StrEnum
from typing import NamedTuple

from wartable.engine.marks import Note
from wartable.engine.state import Lasts, Task
from wartable.table.zones import Edge


class Command(StrEnum):
    """What an ability may say about a Warlord."""

    LEAD = "be the Warlord"
    HAVE_A_TRAIT = "have a Warlord Trait"
    INSPIRE = "inspire his army"
    NEAR_THE_WARLORD = "near its Warlord"
    """A fact."""
    PASSED_OVER = "passed over as Warlord"
    """A fact, about a model whose list names him when an ally's leads the team."""
    TRAIT_GIVEN_UP = "its Warlord has taken a mission's trait"
    """A fact."""
    ENEMY_TRAIT_GIVEN_UP = "the enemy's Warlord has taken a mission's trait"
    """A fact."""


class Exit(NamedTuple):
    """An edge of the table by which a unit may leave the battle."""

    rule: str
    edge: Edge
    worth: float
    """What its leaving gains its player, in points' worth of models."""
    sequel: tuple[Task, ...] = ()
    """What happens as soon as it has gone."""


DELAYED = Note("was delayed as it arrived", Lasts.BATTLE)
"""On a unit. It makes no further Reserve roll."""
DEPARTED = Note("has left the battle", Lasts.BATTLE)
"""On a unit that has moved off the table."""
LEFT_OUT = Note("had no room to deploy", Lasts.BATTLE)
"""On a unit. It takes no part in the battle."""
OUTRANKS = Note("takes markers from units of other roles", Lasts.BATTLE)
"""On a unit."""
HOUSED_IN = Note("building that holds marker", Lasts.BATTLE)
"""On the battle, about a marker: a model."""
RELIC_BEARER = Note("the Relic's bearer", Lasts.BATTLE)
"""On the battle: a model."""
