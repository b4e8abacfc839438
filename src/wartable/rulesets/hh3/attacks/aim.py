"""What an attack is directed at, and a hit that comes from no weapon."""

from typing import NamedTuple

from wartable.rulesets.hh3.profiles import Stat
from wartable.rulesets.hh3.titan_profiles import Part


class Aim(NamedTuple):
    """A unit, with the facing that is struck if it is a Vehicle, or the Profile if it is a Titan."""

    target: int
    facing: Stat = Stat.FRONT
    part: Part | None = None
    """None for the one that a Titan stands on."""
    models: tuple[int, ...] = ()
    """The only models that can be hurt, if not all can: a duellist, or one that is trodden on."""


class Blow(NamedTuple):
    """The Strength, AP and Damage of an automatic hit."""

    strength: int
    ap: int | None
    damage: int
    special_rules: tuple[str, ...] = ()
