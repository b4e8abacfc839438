"""The Knight and Titan sub-types."""

from wartable.effects.conditions import unless
from wartable.effects.vocabulary import Allow, Effects, Forbid, Grant, Ignore
from wartable.rulesets.hh2.assault.terms import AssaultAct, AssaultFact
from wartable.rulesets.hh2.movement.terms import Going
from wartable.rulesets.hh2.shooting.terms import FiringAct
from wartable.rulesets.hh2.special_rules.registry import special_rule
from wartable.rulesets.hh2.terms import Act

_LACKS = "stepping over Infantry and Cavalry, and being rammed"


@special_rule("Knight Sub-type", lacks=_LACKS)
def knight() -> Effects:
    return [
        Ignore("Vehicle", only=Act.RISK_DIFFICULT_TERRAIN),
        Allow(Going.PASS_DANGEROUS_TESTS),
        Forbid(Going.RAM),
        Allow(FiringAct.FIRE_AS_IF_STATIONARY),
        Allow(FiringAct.TARGET_EACH_WEAPON),
        Ignore("Vehicle", only=Act.CHARGE),
        Allow(AssaultAct.FACE_EVERY_BLOW),
        Allow(AssaultAct.FIGHT_WITH_EVERY_WEAPON),
        Allow(AssaultAct.STOMP),
        Grant("Catastrophic Damage"),
        Forbid(Act.REACT, when=unless(AssaultFact.FACING_A_GIANT)),
    ]


@special_rule("Titan Sub-type", lacks=_LACKS)
def titan() -> Effects:
    return knight()
