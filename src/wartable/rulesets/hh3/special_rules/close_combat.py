"""The rules, wargear and statuses of the Assault phase."""

from msgspec.structs import replace

from wartable.effects.conditions import all_of, unless
from wartable.effects.vocabulary import Allow, Effects, Forbid, Grant, Modify, Scope
from wartable.rulesets.hh3.assault.terms import (
    DISGRACED,
    DUELLING,
    DUELLING_ATTACKS,
    DUELLING_SKILL,
    FINISHING_BLOW,
    FLURRY_OF_BLOWS,
    AssaultAct,
    AssaultFact,
    AssaultQuantity,
    playing,
)
from wartable.rulesets.hh3.profiles import Stat, WeaponStat, trait_rule
from wartable.rulesets.hh3.special_rules.registry import special_rule
from wartable.rulesets.hh3.special_rules.statuses import tactical_status
from wartable.rulesets.hh3.terms import Fact


@special_rule("Detonation")
def detonation() -> Effects:
    return [Forbid(AssaultAct.STRIKE, when=unless(AssaultFact.ONLY_SITTING_TARGETS))]


@special_rule("Duellist's Edge")
def duellists_edge(by: int) -> Effects:
    return [Modify(AssaultQuantity.FOCUS, add=by)]


@special_rule("Reaping Blow")
def reaping_blow(attacks: int) -> Effects:
    return [Modify(Stat.A, add=attacks, when=all_of(AssaultFact.OUTNUMBERED, unless(Fact.CHALLENGE)))]


@special_rule("Mag-inverter Shield")
def mag_inverter_shield() -> Effects:
    return [Modify(AssaultQuantity.HINDRANCE, add=1), Grant(trait_rule("Shield"))]


@special_rule("Knight Sub-type", lacks="a Knight moves, charges and fights only as other Vehicles do")
def knight() -> Effects:
    return [Forbid(AssaultAct.BE_STOMPED), Allow(AssaultAct.STRIKE_HIGH)]


@special_rule(DISGRACED.name)
def disgraced() -> Effects:
    penalties = (replace(effect, scope=Scope.ANY) for effect in tactical_status())
    return [Modify(Stat.WS, over=2), Modify(Stat.LD, over=2), *penalties]


@special_rule(DUELLING.name)
def duelling() -> Effects:
    return [
        Modify(WeaponStat.D, to=1, when=playing(FLURRY_OF_BLOWS)),
        Modify(WeaponStat.SM, add=1, when=playing(FINISHING_BLOW)),
        Modify(WeaponStat.D, add=1, when=playing(FINISHING_BLOW)),
    ]


@special_rule(DUELLING_SKILL)
def duelling_skill(value: int) -> Effects:
    return [Modify(Stat.WS, to=value)]


@special_rule(DUELLING_ATTACKS)
def duelling_attacks(value: int) -> Effects:
    return [Modify(Stat.A, to=value)]
