"""The Battlefield Roles that units are bought in."""

from enum import StrEnum

from wartable.rulesets.heresy.lists.roles import stem


class Role(StrEnum):
    """A Battlefield Role, as printed."""

    WARLORD = "Warlord"
    HIGH_COMMAND = "High Command"
    COMMAND = "Command"
    RETINUE = "Retinue"
    ELITES = "Elites"
    HEAVY_ASSAULT = "Heavy Assault"
    TROOPS = "Troops"
    SUPPORT = "Support"
    WAR_ENGINE = "War-engine"
    TRANSPORT = "Transport"
    HEAVY_TRANSPORT = "Heavy Transport"
    ARMOUR = "Armour"
    RECON = "Recon"
    FAST_ATTACK = "Fast Attack"
    LORD_OF_WAR = "Lord of War"


def role_named(written: str) -> Role | None:
    """The role that a list means, in the singular or the plural."""
    return _BY_STEM.get(stem(written))


_BY_STEM = {stem(role): role for role in Role}
