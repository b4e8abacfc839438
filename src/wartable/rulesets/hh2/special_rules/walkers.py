"""The Knight and Titan sub-types."""

from wartable.dice import D3
from wartable.effects.conditions import unless
from wartable.effects.vocabulary import Allow, Damage, Effects, Forbid, Grant, Ignore
from wartable.rulesets.hh2.assault.terms import AssaultAct, AssaultFact
from wartable.rulesets.hh2.movement.terms import Going
from wartable.rulesets.hh2.shooting.terms import FiringAct
from wartable.rulesets.hh2.special_rules.registry import special_rule
from wartable.rulesets.hh2.terms import Act
from wartable.rulesets.hh2.vehicles.terms import TITANIC_IMPACT


@special_rule("Knight Sub-type")
def knight() -> Effects:
    return [
        Ignore("Vehicle", only=Act.RISK_DIFFICULT_TERRAIN),
        Allow(Going.PASS_DANGEROUS_TESTS),
        Allow(Going.STEP_OVER_TROOPS),
        Forbid(Going.RAM),
        Allow(Going.WITHSTAND_A_RAM),
        Allow(FiringAct.FIRE_AS_IF_STATIONARY),
        Allow(FiringAct.TARGET_EACH_WEAPON),
        Ignore("Vehicle", only=Act.CHARGE),
        Allow(AssaultAct.FACE_EVERY_BLOW),
        Allow(AssaultAct.FIGHT_WITH_EVERY_WEAPON),
        Allow(AssaultAct.STOMP),
        Grant("Catastrophic Damage"),
        Forbid(Act.REACT, when=unless(AssaultFact.FACING_A_GIANT)),
    ]


@special_rule("Titan Sub-type")
def titan() -> Effects:
    return knight()


@special_rule(TITANIC_IMPACT)
def titanic_impact() -> Effects:
    return [Damage(D3)]
