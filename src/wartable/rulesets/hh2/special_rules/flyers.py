"""Flyers, and their two ways of flying."""

from wartable.effects.conditions import unless
from wartable.effects.vocabulary import Allow, Effects, Forbid, Grant, Ignore, Modify, Trigger
from wartable.rulesets.hh2.assault.terms import AssaultFact
from wartable.rulesets.hh2.missions.terms import Arrival
from wartable.rulesets.hh2.movement.terms import Going, Manoeuvre
from wartable.rulesets.hh2.shooting.terms import FiringAct
from wartable.rulesets.hh2.special_rules.registry import special_rule
from wartable.rulesets.hh2.terms import Act, Timing
from wartable.rulesets.hh2.vehicles.terms import AIMED_IN_FLIGHT, BOMBING_RUN, CREW_STUNNED, HOVERING, ZOOMING


@special_rule("Flyer Sub-type")
def flyer() -> Effects:
    return [Forbid(Arrival.DEPLOY), Forbid(Going.RAM), Trigger(Timing.START_OF_PHASE, Manoeuvre.TAKE_OFF)]


@special_rule("Hover Sub-type")
def hover() -> Effects:
    return [Allow(Going.HOVER)]


@special_rule("Lumbering Sub-type")
def lumbering() -> Effects:
    return [Grant("Catastrophic Damage"), Forbid(Act.REACT, when=unless(AssaultFact.FACING_A_GIANT))]


@special_rule(ZOOMING.name)
def zooming() -> Effects:
    acts = Going.ZOOM, Act.PASS_OVER_TERRAIN, Going.PASS_OVER_MODELS, Going.PASS_DANGEROUS_TESTS
    return [*map(Allow, acts), Forbid(Act.SCORE), Ignore(CREW_STUNNED.name, only=Act.MOVE)]


@special_rule(HOVERING.name)
def hovering() -> Effects:
    return [Grant("Skimmer Sub-type")]


@special_rule("Bomb")
def bomb() -> Effects:
    return [Forbid(FiringAct.FIRE_AGAIN)]


@special_rule(BOMBING_RUN.name)
def bombing_run() -> Effects:
    return [Modify(AIMED_IN_FLIGHT, add=-1)]
