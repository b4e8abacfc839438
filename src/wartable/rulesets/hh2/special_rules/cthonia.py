"""What the rules and Stratagems of the Siege of Cthonia do to those whom a campaign puts under them."""

from wartable.effects.conditions import all_of, any_of, unless
from wartable.effects.vocabulary import Allow, Effects, Forbid, Grant, Mitigate, Modify, Scope, Trigger
from wartable.rulesets.hh2 import cthonia_terms as terms
from wartable.rulesets.hh2.attack_terms import weapon_has, weapon_named
from wartable.rulesets.hh2.cthonia_terms import CthoniaFact
from wartable.rulesets.hh2.missions.terms import RESERVE_TARGET, Arrival, FirstTurn
from wartable.rulesets.hh2.profiles import Stat
from wartable.rulesets.hh2.psychic_terms import PSYCHIC_CHECK, Power, PsychicAct
from wartable.rulesets.hh2.special_rules.legions.terms import FEEL_NO_PAIN, IMPROVABLE, already_has
from wartable.rulesets.hh2.special_rules.registry import special_rule
from wartable.rulesets.hh2.terms import Fact, Quantity, Timing
from wartable.rulesets.hh2.wound_terms import NO_STRENGTH

BEST_ROLL = 2
_UNFOCUSED = (
    *("Aetheric Lightning", "Aetherblast", "Lidless Stare", "Unseen Bolt", "Warp Torrent", "Wrath of the Death Wolf"),
    "Psychic Weapon",
)
"""Words in the names of the Psychic Weapons that lack Psychic Focus."""
_PSYCHIC_WEAPON = any_of(weapon_has(Power.FOCUS), *map(weapon_named, _UNFOCUSED))


@special_rule(terms.ANCIENT_DOMAIN)
def ancient_domain() -> Effects:
    return [Allow(FirstTurn.REROLL_TO_SEIZE), Modify(RESERVE_TARGET, to=2)]


@special_rule(terms.A_SEAL_OF_BLOOD)
def a_seal_of_blood(modifier: int) -> Effects:
    return [
        Modify(Stat.LD, add=-modifier, when=PSYCHIC_CHECK),
        Modify(Quantity.STRENGTH, add=modifier, when=all_of(_PSYCHIC_WEAPON, unless(NO_STRENGTH))),
    ]


@special_rule(terms.BLOOD_SEAL_STRENGTH)
def blood_seal_strength(modifier: int) -> Effects:
    return [Modify(Stat.S, add=modifier)]


@special_rule(terms.THE_SIXTH_SEAL)
def the_sixth_seal() -> Effects:
    return [Grant("Murderous Strike (6+)", when=_PSYCHIC_WEAPON), Allow(PsychicAct.SUFFER_THE_WORST)]


@special_rule(terms.UNDERWORLD_NEXUS)
def underworld_nexus() -> Effects:
    return [Allow(Arrival.LIE_IN_WAIT, when=CthoniaFact.FITS_THE_SINKHOLE)]


@special_rule(terms.INDUCTII_RESERVES)
def inductii_reserves() -> Effects:
    return [Forbid(act, when=CthoniaFact.HAS_RESERVED_INDUCTII) for act in (Arrival.DEPLOY, Arrival.GARRISON)]


@special_rule(terms.FRESH_INDUCTII)
def fresh_inductii() -> Effects:
    return [Grant("Fearless"), Grant("Furious Charge (1)")]


@special_rule(terms.MEMORIES_OF_THE_CRUSADE)
def memories_of_the_crusade() -> Effects:
    return [Trigger(Timing.START_OF_PHASE, terms.MEMORIES_OF_THE_CRUSADE)]


@special_rule(terms.IN_CLOSE_RANKS)
def in_close_ranks() -> Effects:
    return [Grant("Inexorable", scope=Scope.ANY)]


@special_rule(terms.IN_DEEP_RANKS)
def in_deep_ranks() -> Effects:
    """Feel No Pain is one better than it was, or two with Heart of the Legion. A model without it counts as at 7+."""
    had = {7: None} | {on: already_has(FEEL_NO_PAIN, on) for on in IMPROVABLE}
    rolls = (
        Mitigate(max(BEST_ROLL, on - better), when=all_of(unless(Fact.INSTANT_DEATH), has_it, heart))
        for better, heart in ((1, None), (2, CthoniaFact.TAKES_HEART))
        for on, has_it in had.items()
    )
    return [Grant("Inexorable", scope=Scope.ANY), *rolls]
