"""The Battlefield Roles that units are bought in."""

from enum import StrEnum

from wartable.effects.rulebook import spelling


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
    return _BY_STEM.get(_stem(written))


def _stem(name: str) -> str:
    return spelling(name).replace("lords", "lord").removesuffix("s")


_BY_STEM = {_stem(role): role for role in Role}
