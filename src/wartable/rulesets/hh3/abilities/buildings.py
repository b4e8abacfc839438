"""What a Building that belongs to no army does as each turn begins."""

from wartable.rulesets.hh3.buildings import NEUTRAL
from wartable.rulesets.hh3.routines import routine
from wartable.rulesets.hh3.transports.buildings import take_sides

routine(NEUTRAL)(take_sides)
