"""What a rule has a model do just before it strikes. One that then may not use its weapon takes up another."""

from wartable.rulesets.hh2.assault.terms import AssaultTiming
from wartable.rulesets.hh2.preparations import Preparations

TO_STRIKE = Preparations(AssaultTiming.BEFORE_STRIKING)
before_striking = TO_STRIKE.register
