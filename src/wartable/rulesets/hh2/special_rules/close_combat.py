"""The special rules and the wargear that bear on charges, close combat and challenges."""

from wartable.effects.conditions import AllOf, Not, all_of, any_of, unless
from wartable.effects.vocabulary import Allow, Effects, Forbid, Modify, Reroll, Roll, Scope, Trigger, Which
from wartable.rulesets.hh2.assault.terms import DISGRACED, AssaultAct, AssaultFact, AssaultQuantity, foe_is
from wartable.rulesets.hh2.attack_terms import any_target_has, target_has, weapon_named
from wartable.rulesets.hh2.profiles import Stat
from wartable.rulesets.hh2.special_rules.registry import special_rule
from wartable.rulesets.hh2.terms import Fact, Quantity, Timing

_RAMPAGING = all_of(AssaultFact.OUTNUMBERED, unless(AssaultFact.DISORDERED))
_EVERYTHING = "Everything"
_KINGS = ("Independent Character", "Primarch")


@special_rule("Krak Grenades")
def krak_grenades() -> Effects:
    return [Allow(AssaultAct.USE_KRAK_GRENADES)]


@special_rule("Breacher Charge", "Breacher Charges")
def breacher_charge() -> Effects:
    return [Allow(AssaultAct.USE_A_BREACHER_CHARGE)]


@special_rule("Detonation")
def detonation() -> Effects:
    return [Forbid(AssaultAct.STRIKE_FLESH), Modify(AssaultQuantity.ATTACKS, to=1)]


@special_rule("Chosen Warriors")
def chosen_warriors() -> Effects:
    return [Allow(AssaultAct.DUEL)]


@special_rule("Duellist's Edge")
def duellists_edge(bonus: int = 1) -> Effects:
    return [Modify(Stat.I, add=bonus, when=all_of(Fact.MELEE, AssaultFact.IN_A_CHALLENGE))]


@special_rule(DISGRACED.name)
def refused_a_challenge() -> Effects:
    return [Forbid(AssaultAct.STRIKE), Forbid(AssaultAct.LEND_LEADERSHIP)]


@special_rule("Hammer of Wrath")
def hammer_of_wrath(hits: int = 1) -> Effects:
    return [Modify(AssaultQuantity.IMPACT_HITS, add=hits, when=Fact.CHARGED)]


@special_rule("Hammer of Wrath (D3)")
def hammer_of_wrath_d3() -> Effects:
    return [Modify(AssaultQuantity.IMPACT_D3S, to=1, when=Fact.CHARGED)]


@special_rule("Furious Charge")
def furious_charge(bonus: int = 1) -> Effects:
    return [Modify(Stat.S, add=bonus, when=Fact.CHARGED)]


@special_rule("Rage")
def rage(attacks: int) -> Effects:
    """The usual Charge Bonus is the first of them."""
    return [Modify(Stat.A, add=attacks - 1, when=Fact.CHARGED)]


@special_rule("Sudden Strike")
def sudden_strike(bonus: int = 1) -> Effects:
    return [Modify(Stat.I, add=bonus, when=Fact.CHARGED)]


@special_rule("Rampage")
def rampage(attacks: int) -> Effects:
    return [Modify(Stat.A, add=attacks, when=_RAMPAGING)]


@special_rule("Rampage (D3)")
def rampage_d3() -> Effects:
    return [Modify(AssaultQuantity.RAMPAGE_D3S, to=1, when=_RAMPAGING)]


@special_rule("Rampage (D3+1)")
def rampage_d3_and_one() -> Effects:
    return [*rampage_d3(), *rampage(1)]


@special_rule("Counter-attack")
def counter_attack(attacks: int = 1) -> Effects:
    return [Modify(Stat.A, add=attacks, when=AssaultFact.MET_A_CHARGE)]


@special_rule("Hatred")
def hatred(foes: str = _EVERYTHING) -> Effects:
    names = [foe_is(name) for name in foes.split(",") if name.strip()]
    hated = None if foe_is(_EVERYTHING) in names else any_of(*names)
    return [Reroll(Roll.HIT, when=all_of(Fact.MELEE, AssaultFact.FIRST_ROUND, hated))]


@special_rule("Hatred (X)", lacks="a foe to hate, which the list does not name")
def hatred_of_no_one() -> Effects:
    return []


@special_rule("Reach")
def reach(bonus: int = 1) -> Effects:
    return [Modify(Stat.I, add=bonus, when=Fact.MELEE)]


@special_rule("Reaping Blow")
def reaping_blow(attacks: int = 1) -> Effects:
    return [Modify(Stat.A, add=attacks, when=AssaultFact.SURROUNDED)]


@special_rule("Cumbersome")
def cumbersome() -> Effects:
    return [Modify(AssaultQuantity.ATTACKS, to=1), Modify(Stat.WS, to=1)]


@special_rule("Measured Strike")
def measured_strike() -> Effects:
    return [Modify(AssaultQuantity.ATTACKS, to=1)]


@special_rule("Pair of Lightning Claws")
def pair_of_lightning_claws() -> Effects:
    """The usual bonus for two weapons is the first of its two further attacks."""
    return [Modify(Stat.A, add=1, when=weapon_named("lightning claw"))]


@special_rule("Pair of Raven's Talons")
def pair_of_ravens_talons() -> Effects:
    return [Modify(Stat.A, add=1, when=weapon_named("Raven's talon"))]


@special_rule("Bloody Murder")
def bloody_murder() -> Effects:
    return [
        Modify(Quantity.CHARGE, add=1, when=AssaultFact.CHARGING_THE_SHAKEN, scope=Scope.ALL),
        Modify(Stat.A, add=1, when=AssaultFact.CHARGED_THE_SHAKEN, scope=Scope.ALL),
    ]


@special_rule("Kingslayers")
def kingslayers() -> Effects:
    duelling = AllOf((Fact.MELEE, AssaultFact.IN_A_CHALLENGE, any_of(*map(target_has, _KINGS))))
    escorted = all_of(Fact.MELEE, any_of(*map(any_target_has, _KINGS)), Not(duelling))
    return [Reroll(Roll.HIT, when=duelling), Reroll(Roll.HIT, Which.ONES, when=escorted)]


@special_rule("Grav Wave")
def grav_wave() -> Effects:
    return [Allow(AssaultAct.DISORDER_A_CHARGE)]


@special_rule("Crusader")
def crusader() -> Effects:
    return [Modify(AssaultQuantity.SWEEP_DICE, add=1, scope=Scope.ANY)]


@special_rule("Hit & Run", "Hit and Run")
def hit_and_run() -> Effects:
    return [Allow(AssaultAct.HIT_AND_RUN), Trigger(Timing.END_OF_PHASE, AssaultAct.HIT_AND_RUN)]
