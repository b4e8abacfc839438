"""The Daemons of the Ruinstorm."""

from wartable.effects.conditions import unless
from wartable.effects.vocabulary import Allow, Effects, Forbid, Grant, Ignore, Modify, Scope, Trigger
from wartable.rulesets.hh3 import faction_terms as terms
from wartable.rulesets.hh3.assault.terms import AssaultFact
from wartable.rulesets.hh3.missions.terms import BEFORE_RESERVES, INSTEAD_OF_A_TEST
from wartable.rulesets.hh3.movement.terms import KEEP_TO_ITS_OWN
from wartable.rulesets.hh3.profiles import trait_rule
from wartable.rulesets.hh3.psychic.terms import TRANQUIL
from wartable.rulesets.hh3.special_rules.registry import special_rule
from wartable.rulesets.hh3.terms import Act, Quantity, Timing


@special_rule("Malefic Sub-type")
def malefic() -> Effects:
    return [
        Trigger(Timing.INSTEAD_OF_A_STATUS, terms.INSTABILITY, scope=Scope.ALL),
        Ignore("Fear"),
        Ignore(TRANQUIL.name, only="WP"),
        Forbid(Act.SUFFER_PENALTIES, when=unless(AssaultFact.LOST_THE_COMBAT)),
        Allow(KEEP_TO_ITS_OWN),
    ]


@special_rule("Totem of Dominion")
def totem_of_dominion() -> Effects:
    return [Allow(terms.WEATHER_INSTABILITY)]


@special_rule(trait_rule("Champion of the Ruinstorm"))
def champion_of_the_ruinstorm() -> Effects:
    return [Modify(Quantity.REACTION_POINTS, add=1)]


@special_rule(terms.DESECRATORS)
def desecrators() -> Effects:
    return [Trigger(Timing.BEFORE_SCORING, terms.DESECRATORS, scope=Scope.ALL)]


@special_rule(terms.PRIMAL_TERROR)
def primal_terror() -> Effects:
    return [Trigger(Timing.CONFRONTED, terms.PRIMAL_TERROR)]


@special_rule(terms.HERALD)
def herald_of_unreality() -> Effects:
    return [Allow(terms.OPEN_A_RIFT), Trigger(BEFORE_RESERVES, terms.HERALD)]


@special_rule(terms.WARP_RIFT.name)
def warp_rift() -> Effects:
    return [Grant("Deep Strike"), Trigger(INSTEAD_OF_A_TEST, terms.WARP_RIFT.name)]


@special_rule("Encroaching Ruin")
def encroaching_ruin() -> Effects:
    return [Grant(terms.DESECRATORS), Grant("Deep Strike")]


@special_rule("Ravenous Dissolution")
def ravenous_dissolution() -> Effects:
    return [Grant(terms.DESECRATORS), Grant("Hatred (Malefic, Psyker)")]
