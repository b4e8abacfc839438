"""The Cybernetica sub-type, and what frees it from its programming."""

from wartable.effects.vocabulary import Allow, Aura, Effects
from wartable.rulesets.hh2.mortalis.terms import AID_AN_OVERRIDE
from wartable.rulesets.hh2.special_rules.registry import special_rule
from wartable.rulesets.hh2.special_rules.unit_types import gun_platform
from wartable.rulesets.hh2.terms import Act

FOLLOW_ITS_PROGRAMME = "attack the closest enemy of its own accord"
TAKE_ORDERS = "set its programming aside"
CONTROL_RANGE = 12


@special_rule("Cybernetica Sub-type")
def cybernetica() -> Effects:
    return [Allow(FOLLOW_ITS_PROGRAMME), *gun_platform(), Allow(Act.KEEP_INITIATIVE)]


@special_rule("Cortex Controller")
def cortex_controller() -> Effects:
    return [Aura(CONTROL_RANGE, Allow(TAKE_ORDERS)), Allow(AID_AN_OVERRIDE)]
