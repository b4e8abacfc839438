"""Flyers, and their two ways of flying."""

from wartable.effects.vocabulary import Allow, Effects, Forbid, Grant, Ignore, Trigger
from wartable.rulesets.hh2.missions.terms import Arrival
from wartable.rulesets.hh2.movement.terms import Going, Manoeuvre
from wartable.rulesets.hh2.special_rules.registry import special_rule
from wartable.rulesets.hh2.terms import Act, Timing
from wartable.rulesets.hh2.vehicles.terms import CREW_STUNNED, HOVERING, ZOOMING


@special_rule("Flyer Sub-type", lacks="a Zooming Flyer's own limits on the move by which it arrives")
def flyer() -> Effects:
    return [Forbid(Arrival.DEPLOY), Forbid(Going.RAM), Trigger(Timing.START_OF_PHASE, Manoeuvre.TAKE_OFF)]


@special_rule("Hover Sub-type")
def hover() -> Effects:
    return [Allow(Going.HOVER)]


@special_rule("Lumbering Sub-type", lacks="its reacting only to other giants")
def lumbering() -> Effects:
    return [Grant("Catastrophic Damage")]


@special_rule(ZOOMING.name)
def zooming() -> Effects:
    acts = Going.ZOOM, Act.PASS_OVER_TERRAIN, Going.PASS_OVER_MODELS, Going.PASS_DANGEROUS_TESTS
    return [*map(Allow, acts), Forbid(Act.SCORE), Ignore(CREW_STUNNED.name, only=Act.MOVE)]


@special_rule(HOVERING.name)
def hovering() -> Effects:
    return [Grant("Skimmer Sub-type")]
