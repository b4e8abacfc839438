"""The Knight and Titan sub-types."""

from wartable.effects.conditions import unless
from wartable.effects.vocabulary import Allow, Effects, Forbid, Ignore
from wartable.rulesets.hh2.assault.terms import AssaultAct, AssaultFact
from wartable.rulesets.hh2.movement.terms import Going
from wartable.rulesets.hh2.shooting.terms import FiringAct
from wartable.rulesets.hh2.special_rules.registry import special_rule
from wartable.rulesets.hh2.terms import Act
from wartable.rulesets.hh2.vehicles.damage_terms import DamageAct, Result

_LACKS = "stepping over Infantry and Cavalry, and Reactions to the moves and the shooting of other giants"


@special_rule("Knight Sub-type", lacks=_LACKS)
def knight() -> Effects:
    return [
        Ignore("Vehicle", only=Act.RISK_DIFFICULT_TERRAIN),
        Allow(Going.PASS_DANGEROUS_TESTS),
        Allow(FiringAct.FIRE_AS_IF_STATIONARY),
        Allow(FiringAct.TARGET_EACH_WEAPON),
        Ignore("Vehicle", only=Act.CHARGE),
        Allow(AssaultAct.FACE_EVERY_BLOW),
        Allow(AssaultAct.FIGHT_WITH_EVERY_WEAPON),
        Allow(AssaultAct.STOMP),
        *map(Forbid, Result),
        Allow(DamageAct.DIE_CATASTROPHICALLY),
        Forbid(Act.REACT, when=unless(AssaultFact.FACING_A_GIANT)),
    ]


@special_rule("Titan Sub-type", lacks=_LACKS)
def titan() -> Effects:
    return knight()
