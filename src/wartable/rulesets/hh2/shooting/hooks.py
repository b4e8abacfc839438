"""What a rule has a model do just before it fires a weapon."""

from wartable.rulesets.hh2.preparations import Preparations
from wartable.rulesets.hh2.shooting.terms import FiringTiming

TO_FIRE = Preparations(FiringTiming.BEFORE_FIRING)
before_firing = TO_FIRE.register
