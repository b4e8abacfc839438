"""The wargear of the Legions."""

from wartable.effects.conditions import all_of, unless
from wartable.effects.vocabulary import Allow, Effects, Grant, Ignore, Modify, Save, Scope, Trait, Trigger
from wartable.rulesets.hh3 import faction_terms as terms
from wartable.rulesets.hh3.assault.terms import AssaultQuantity
from wartable.rulesets.hh3.attacks.terms import INVULNERABLE, AttackFact
from wartable.rulesets.hh3.movement.terms import Going, Pace
from wartable.rulesets.hh3.profiles import trait_rule
from wartable.rulesets.hh3.special_rules.registry import special_rule
from wartable.rulesets.hh3.terms import Act, Fact, Quantity, Timing

_SHIELD = Grant(trait_rule("Shield"))


@special_rule(terms.NUNCIO_VOX)
def nuncio_vox() -> Effects:
    return [Trigger(Timing.START_EFFECTS, terms.NUNCIO_VOX)]


@special_rule(terms.NARTHECIUM)
def narthecium() -> Effects:
    return [Trigger(Timing.BEFORE_A_MORALE_CHECK, terms.NARTHECIUM)]


@special_rule(terms.TENDED.name)
def tended() -> Effects:
    return [Modify(Quantity.CHECK_RESULT, add=-2)]


@special_rule("Augury Scanner")
def augury_scanner() -> Effects:
    return [Trait(AttackFact.SCANNED, when=all_of(Fact.SHOOTING, unless(Fact.SNAP_SHOT)), scope=Scope.ANY)]


@special_rule("Dozer Blade")
def dozer_blade() -> Effects:
    return [Allow(Going.IGNORE_DIFFICULT_TERRAIN)]


@special_rule("Vexilla")
def vexilla() -> Effects:
    return [Modify(AssaultQuantity.UNIT_RESOLUTION_POINTS, add=1)]


@special_rule("Company Standard")
def company_standard() -> Effects:
    return [Modify(AssaultQuantity.UNIT_RESOLUTION_POINTS, add=1), Modify(AssaultQuantity.SUPPORTERS, add=5)]


@special_rule("Legion Standard")
def legion_standard() -> Effects:
    return [Modify(AssaultQuantity.UNIT_RESOLUTION_POINTS, add=2), Modify(AssaultQuantity.SUPPORTERS, add=6)]


@special_rule("Combat Shield")
def combat_shield() -> Effects:
    return [Save(INVULNERABLE, 5, when=Fact.MELEE), Modify(AssaultQuantity.FOCUS, add=1)]


@special_rule("Boarding Shield")
def boarding_shield() -> Effects:
    return [Save(INVULNERABLE, 5), _SHIELD, Grant("Heavy Sub-type")]


@special_rule("Proteus Pattern Storm Shield")
def proteus_pattern_storm_shield() -> Effects:
    return [Save(INVULNERABLE, 4), _SHIELD]


@special_rule("Vigil Pattern Storm Shield")
def vigil_pattern_storm_shield() -> Effects:
    return [Save(INVULNERABLE, 4), _SHIELD, Grant("Heavy Sub-type")]


@special_rule("Argyrum Pattern Boarding Shield")
def argyrum_pattern_boarding_shield() -> Effects:
    return [Grant("Boarding Shield"), Save(INVULNERABLE, 4, when=Fact.MELEE)]


@special_rule("Smoke Launchers")
def smoke_launchers() -> Effects:
    return [Grant(trait_rule("Smokescreen"))]


@special_rule("Servo-arm")
def servo_arm() -> Effects:
    return [Modify(Pace.FURTHER_REPAIR, add=1)]


@special_rule("Cortex Controller")
def cortex_controller() -> Effects:
    return [Ignore("Automata", only=Act.REACT, scope=Scope.ANY)]


@special_rule("Cyber-hawk")
def cyber_hawk() -> Effects:
    return [Grant("Move Through Cover", scope=Scope.ANY)]


@special_rule("Trophies of Judgement")
def trophies_of_judgement() -> Effects:
    return [Grant("Fear (1)")]
