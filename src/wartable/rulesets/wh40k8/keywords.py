"""Keywords: those that the core rules name, and the facts that any keyword makes for an ability's conditions."""

from enum import StrEnum
from functools import lru_cache

from wartable.typography import plain


class Keyword(StrEnum):
    """The keywords that the rulebook gives a meaning."""

    AIRCRAFT = "AIRCRAFT"
    BASTION = "BASTION"
    BEAST = "BEAST"
    BIKER = "BIKER"
    BUILDING = "BUILDING"
    BUNKER = "BUNKER"
    CHARACTER = "CHARACTER"
    DEFENCE_EMPLACEMENT = "DEFENCE EMPLACEMENT"
    FLY = "FLY"
    FORTRESS = "FORTRESS"
    IMPERIUM = "IMPERIUM"
    INFANTRY = "INFANTRY"
    MONSTER = "MONSTER"
    PSYKER = "PSYKER"
    SWARM = "SWARM"
    TITANIC = "TITANIC"
    TRANSPORT = "TRANSPORT"
    UNALIGNED = "UNALIGNED"
    VEHICLE = "VEHICLE"


@lru_cache(maxsize=4096)
def keyword(written: str) -> str:
    """A keyword as the rules compare it."""
    return plain(written).upper()


def bearer_is(word: str) -> str:
    """The fact that the model with an effect has a keyword."""
    return f"is {word}"


def target_is(word: str) -> str:
    """The fact that the unit under attack has a keyword."""
    return f"target is {word}"


def attacker_is(word: str) -> str:
    """The fact that the attacking model has a keyword."""
    return f"attacker is {word}"
