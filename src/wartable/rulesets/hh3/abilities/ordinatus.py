"""The Dispersal Field and the seismic macro-drill, under the names by which their rules call them."""

from wartable.rulesets.hh3.reactions.allotment import advanced_reaction
from wartable.rulesets.hh3.routines import action, routine
from wartable.rulesets.hh3.titans import dispersal, drill, emerging, terms

advanced_reaction(terms.DISPERSAL)(dispersal.dispersal)
routine(terms.DRILL)(drill.guide_the_drill)
routine(terms.ABANDON_THE_DRILL)(emerging.abandon_the_drill)
action(terms.LEAVE_THE_DRILL)(emerging.ways_out)
