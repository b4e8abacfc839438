"""The passengers of a Transport that has been destroyed."""

from wartable.rulesets.hh3.casualties import EVACUATE
from wartable.rulesets.hh3.routines import routine
from wartable.rulesets.hh3.transports.emergency import bail_out

routine(EVACUATE)(bail_out)
