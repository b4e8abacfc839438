"""Every special rule, weapon type, unit type and item of wargear that takes effect, one declaration each."""

from wartable.rulesets.hh2.special_rules.registry import RULEBOOK

__all__ = ["RULEBOOK"]
