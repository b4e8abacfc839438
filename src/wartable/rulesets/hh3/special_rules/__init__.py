"""Every special rule, weapon type, unit type and item of wargear that takes effect, one declaration each.

Declarations are data, and import no procedure, so that reading an army list loads none of a battle's code.
"""

from wartable.rulesets.discovery import import_all
from wartable.rulesets.hh3.special_rules.registry import RULEBOOK

import_all(__name__)

__all__ = ["RULEBOOK"]
