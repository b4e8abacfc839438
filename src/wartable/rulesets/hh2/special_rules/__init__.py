"""Every special rule, weapon type, unit type and item of wargear that takes effect, one declaration each."""

from wartable.rulesets.hh2.special_rules import (  # noqa: F401 - importing a module declares its rules
    courage,
    protection,
    statuses,
    unit_types,
    wargear,
    warlord,
    weapon_rules,
    weapon_types,
)
from wartable.rulesets.hh2.special_rules.registry import RULEBOOK

__all__ = ["RULEBOOK"]
