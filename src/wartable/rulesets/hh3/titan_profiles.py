"""What is printed about a Titan or an Ordinatus, and about no other model."""

from enum import StrEnum
from typing import NamedTuple


class Part(StrEnum):
    """The names of the Profiles of a Titan, and of an Ordinatus."""

    HEAD = "Head"
    CARAPACE = "Carapace"
    ARMS = "Arms"
    LEGS = "Legs"
    GUN = "Gun"
    CARRIAGE = "Carriage"


class TitanClass(StrEnum):
    """The variants of the Class Trait."""

    SCOUT = "Scout"
    LIGHT_BATTLE = "Light Battle"
    BATTLE = "Battle"
    HEAVY_BATTLE = "Heavy Battle"


class Crew(StrEnum):
    """The variants of the Crew Trait."""

    MINORIS = "Minoris"
    SENIORIS = "Senioris"
    MAJORIS = "Majoris"
    ULTIMA = "Ultima"


class TitanProfile(NamedTuple):
    """One Profile of a Titan or an Ordinatus. A dash is 0."""

    primary: int
    exposed: int
    hull_points: int
    movement: int = 0
    ballistic_skill: int = 0
