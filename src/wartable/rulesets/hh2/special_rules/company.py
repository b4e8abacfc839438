"""The rules that make one unit of several: characters, their guards, specialists and formations."""

from wartable.effects.vocabulary import Allow, Effects, Forbid, Trigger
from wartable.rulesets.hh2.missions.terms import KEEP_COMPANY, Company
from wartable.rulesets.hh2.special_rules.registry import special_rule
from wartable.rulesets.hh2.terms import Timing


@special_rule("Independent Character")
def independent_character() -> Effects:
    return [
        Allow(Company.COME_AND_GO),
        Trigger(Timing.INSTEAD_OF_MOVING, KEEP_COMPANY),
        Trigger(Timing.END_OF_PHASE, KEEP_COMPANY),
    ]


@special_rule("Retinue")
def retinue(_kind: str = "") -> Effects:
    return [Allow(Company.GUARD_A_LEADER)]


@special_rule("Apothecarion Detachment")
def apothecarion_detachment() -> Effects:
    return [Allow(Company.BE_ASSIGNED)]


@special_rule("Techmarine Covenant")
def techmarine_covenant(_army_list: str = "") -> Effects:
    return [Allow(Company.BE_ASSIGNED)]


@special_rule("Medicae Support")
def medicae_support() -> Effects:
    return [Allow(Company.BE_ASSIGNED), Allow(Company.SERVE_ANY_INFANTRY)]


@special_rule("Bitter Duty")
def bitter_duty() -> Effects:
    return [Forbid(Company.MIX)]


@special_rule("Dreadnought Talon")
def dreadnought_talon() -> Effects:
    return [Allow(Company.DEPLOY_AS_ONE)]


@special_rule("Tercio")
def tercio() -> Effects:
    return [Allow(Company.REACT_AS_ONE)]
