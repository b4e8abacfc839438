"""The Legions' Warlord Traits."""

from wartable.effects.conditions import all_of, unless
from wartable.effects.vocabulary import (
    Allow,
    Aura,
    Effects,
    Forbid,
    Grant,
    Modify,
    Reroll,
    Roll,
    Save,
    Scope,
    Trigger,
    Which,
)
from wartable.rulesets.hh2.attack_terms import bearer_has
from wartable.rulesets.hh2.missions.terms import Company
from wartable.rulesets.hh2.profiles import Stat
from wartable.rulesets.hh2.special_rules.legions.command_terms import (
    ARMOUR_OF_PRIDE,
    DARK_GODS,
    FAVOURED,
    FLAYMASTER,
    LITTLE_HORUS,
    MARSHAL_OF_THE_CROWN,
    MASTER_OF_ARMOUR,
    SOLAR_MARSHAL,
    CommandRoutine,
    TraitFact,
)
from wartable.rulesets.hh2.special_rules.legions.terms import DREAD, WHOLE_TABLE, Legion, Wing
from wartable.rulesets.hh2.special_rules.list_building import Listing
from wartable.rulesets.hh2.special_rules.registry import special_rule
from wartable.rulesets.hh2.terms import INVULNERABLE, Act, Quantity, Timing

_MOVEMENT, _SHOOTING, _ASSAULT = Quantity.MOVEMENT_REACTIONS, Quantity.SHOOTING_REACTIONS, Quantity.ASSAULT_REACTIONS
_PHASE_OF_WING = {
    Wing.DEATHWING: _ASSAULT,
    Wing.DREADWING: _ASSAULT,
    Wing.STORMWING: _SHOOTING,
    Wing.IRONWING: _SHOOTING,
    Wing.RAVENWING: _MOVEMENT,
    Wing.FIREWING: _MOVEMENT,
}


@special_rule(SOLAR_MARSHAL, f"{SOLAR_MARSHAL} (Loyalist only)")
def solar_marshal() -> Effects:
    return [
        Modify(Stat.WS, add=1, when=TraitFact.FIGHTING_TRAITORS, scope=Scope.ANY),
        *(Modify(phase, add=1, when=TraitFact.MARSHALS_REACTION_UNSPENT) for phase in (_MOVEMENT, _SHOOTING, _ASSAULT)),
        Aura(WHOLE_TABLE, Forbid(Act.REACT, when=TraitFact.ONLY_THE_MARSHAL_MAY_REACT)),
        Trigger(Timing.END_OF_PHASE, CommandRoutine.COUNT_THE_MARSHALS_REACTION),
        Forbid(Listing.SERVE_TRAITORS),
    ]


@special_rule("Warden of Inwit")
def warden_of_inwit() -> Effects:
    tests = Act.PASS_MORALE_CHECKS, Act.PASS_PINNING_TESTS
    return [*(Allow(test, when=TraitFact.HOLDING_GROUND, scope=Scope.ANY) for test in tests), Modify(_ASSAULT, add=1)]


@special_rule("Architect of Devastation")
def architect_of_devastation() -> Effects:
    dug_in = all_of(bearer_has(Legion.IMPERIAL_FISTS.trait), TraitFact.DUG_IN)
    return [Reroll(Roll.HIT, Which.ONES, when=dug_in, scope=Scope.ANY), Modify(_SHOOTING, add=1)]


@special_rule(DARK_GODS, f"{DARK_GODS} (Traitor only)")
def chosen_by_dark_gods() -> Effects:
    return [
        Trigger(Timing.START_OF_TURN, CommandRoutine.TEMPT_THE_GODS),
        Modify(_MOVEMENT, add=1),
        Forbid(Listing.SERVE_LOYALISTS),
    ]


@special_rule(FAVOURED.name)
def favoured_by_dark_gods() -> Effects:
    return [Modify(Stat.S, add=1), Modify(Stat.T, add=1)]


@special_rule("Wolf of Luna", "Wolf of Luna (Loyalist only)")
def wolf_of_luna() -> Effects:
    return [
        Modify(Stat.A, add=1, when=TraitFact.CLASHED_WITH_TRAITOR_ASTARTES, scope=Scope.ANY),
        Forbid(Company.JOIN_ANOTHER_LEGION),
        Forbid(Listing.SERVE_TRAITORS),
        Modify(_ASSAULT, add=1),
    ]


@special_rule(ARMOUR_OF_PRIDE)
def the_armour_of_pride() -> Effects:
    return [Trigger(Timing.AT_NO_WOUNDS, ARMOUR_OF_PRIDE), Modify(_SHOOTING, add=1)]


@special_rule(LITTLE_HORUS)
def little_horus() -> Effects:
    return [Trigger(Timing.AT_NO_WOUNDS, LITTLE_HORUS), Modify(_SHOOTING, add=1)]


@special_rule(FLAYMASTER)
def flaymaster() -> Effects:
    return [
        Grant("Fear (1)"),
        Grant(DREAD),
        Trigger(Timing.END_OF_PHASE, CommandRoutine.TAKE_TROPHIES),
        Modify(_ASSAULT, add=1),
    ]


@special_rule(MARSHAL_OF_THE_CROWN)
def marshal_of_the_crown() -> Effects:
    return [
        Aura(WHOLE_TABLE, Modify(Stat.LD, add=1, when=TraitFact.SEES_THE_MARSHAL)),
        *(Modify(phase, add=1, when=wing.member) for wing, phase in _PHASE_OF_WING.items()),
    ]


@special_rule(MASTER_OF_ARMOUR, f"{MASTER_OF_ARMOUR} (Armoured Spearhead)")
def master_of_armour() -> Effects:
    return [
        Grant("Warlord"),
        Grant("Master of the Legion"),
        Forbid(Listing.TAKE_A_COMMAND_SQUAD),
        Save(INVULNERABLE, 5),
        Modify(Stat.BS, add=1, when=unless(TraitFact.SKILL_IS_PRINTED)),
    ]
