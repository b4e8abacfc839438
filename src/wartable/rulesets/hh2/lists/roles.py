"""The battlefield roles that units are bought in."""

from enum import StrEnum

from wartable.rulesets.heresy.lists.roles import stem


class Role(StrEnum):
    """A battlefield role, as printed."""

    HQ = "HQ"
    TROOPS = "Troops"
    ELITES = "Elites"
    FAST_ATTACK = "Fast Attack"
    HEAVY_SUPPORT = "Heavy Support"
    FORTIFICATION = "Fortification"
    PRIMARCH = "Primarch"
    LORDS_OF_WAR = "Lords of War"
    RETINUE = "Retinue"
    DEDICATED_TRANSPORT = "Dedicated Transport"


def role_named(written: str) -> Role | None:
    """The role that a list means, in the singular or the plural."""
    return next((role for role in Role if stem(role) == stem(written)), None)
