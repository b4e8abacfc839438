"""The registry that this package's modules fill."""

from wartable.effects.rulebook import Rulebook

RULEBOOK = Rulebook()
special_rule = RULEBOOK.special_rule
