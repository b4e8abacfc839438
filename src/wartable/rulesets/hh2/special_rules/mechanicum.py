"""The rules and the wargear of the Mechanicum, and of its Knights."""

from wartable.effects.vocabulary import Effects, Forbid, Grant, Incoming, Modify, Reroll, Save, Scope, Trait
from wartable.rulesets.hh2.movement.terms import DANGEROUS_ROLL
from wartable.rulesets.hh2.special_rules.registry import special_rule
from wartable.rulesets.hh2.terms import INVULNERABLE, Act, Fact
from wartable.rulesets.hh2.vehicles.damage_terms import DamageQuantity
from wartable.rulesets.hh2.wargear_terms import GearAct

_SHOTS = "Shooting Attacks"


@special_rule("Mechanicum Protectiva")
def mechanicum_protectiva() -> Effects:
    return [Save(INVULNERABLE, 4)]


@special_rule("Lorica Thallax")
def lorica_thallax() -> Effects:
    return [Forbid(Act.SWEEP, scope=Scope.ANY)]


@special_rule("Incunabulan Jet Pack")
def incunabulan_jet_pack() -> Effects:
    return [Grant("Jet Pack")]


@special_rule("Pride of Place")
def pride_of_place() -> Effects:
    return [Forbid(GearAct.RIDE)]


@special_rule("Galvanic Traction Drive")
def galvanic_traction_drive() -> Effects:
    return [Reroll(DANGEROUS_ROLL)]


@special_rule("Overtaxed Reactor")
def overtaxed_reactor() -> Effects:
    return [Modify(DamageQuantity.CATASTROPHE_AP, to=3)]


@special_rule("Reinforced Structure")
def reinforced_structure() -> Effects:
    return [Incoming(Trait(_SHOTS), when=Fact.SHOOTING), Save(INVULNERABLE, 5, when=_SHOTS)]
