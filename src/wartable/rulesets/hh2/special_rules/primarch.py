"""The Primarch unit type."""

from wartable.effects.vocabulary import Allow, Effects, Grant, Ignore, Trait
from wartable.rulesets.hh2.attack_terms import PRECISION
from wartable.rulesets.hh2.mortalis.fire_terms import TREACHEROUS_FOOTING
from wartable.rulesets.hh2.profiles import Stat
from wartable.rulesets.hh2.special_rules.registry import special_rule
from wartable.rulesets.hh2.terms import NIGHT, Act
from wartable.rulesets.hh2.wound_terms import BLINDED, CONCUSSED, IRRADIATED, SHELL_SHOCKED

_BIRTHRIGHT = (
    *("Character Sub-type", "Independent Character", "Eternal Warrior", "Fearless (Primarch)"),
    *("It Will Not Die (5+)", "Bulky (4)", "Relentless"),
)
_WEAKENING = (
    *(status.name for status in (BLINDED, CONCUSSED, IRRADIATED, SHELL_SHOCKED)),
    *("Dread", "Rad Grenades", "Unnerved by the Athanaeans"),
)
"""The rules that lower an enemy's characteristics, besides Fear and the night."""


@special_rule("Primarch")
def primarch() -> Effects:
    return [
        *map(Grant, _BIRTHRIGHT),
        *(Ignore(rule, only=stat) for rule in _WEAKENING for stat in Stat),
        Ignore(NIGHT.name),
        Ignore(TREACHEROUS_FOOTING),
        Trait(PRECISION),
        Allow(Act.SNAP_SHOOT_AT_FULL_SKILL),
    ]
