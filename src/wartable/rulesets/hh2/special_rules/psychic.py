"""Psykers, their weapons' rules, and the six core disciplines. Their weapons are in `lists/disciplines.toml`."""

from wartable.effects.conditions import Not, all_of
from wartable.effects.vocabulary import Allow, Effects, Forbid, Grant, Modify, Save, Trait, Trigger
from wartable.rulesets.hh2.assault.terms import AssaultTiming
from wartable.rulesets.hh2.attack_terms import weapon_has
from wartable.rulesets.hh2.profiles import Stat
from wartable.rulesets.hh2.psychic_terms import (
    ACHEAN_FORCE_UNLEASHED,
    FORCE_UNLEASHED,
    FOREWARNED,
    HOLDING_A_DOME,
    IN_A_FUGUE,
    PRESCIENT,
    STRENGTHENED,
    TENDING_FLAMES,
    TRANSFIGURED,
    WARD,
    Power,
    PsychicAct,
    before_attacking,
    under_the_dome,
    under_the_strong_dome,
)
from wartable.rulesets.hh2.shooting.terms import FiringTiming
from wartable.rulesets.hh2.special_rules.registry import special_rule
from wartable.rulesets.hh2.terms import INVULNERABLE, Act, Fact, Quantity, Timing
from wartable.rulesets.hh2.wound_terms import WoundTrait


@special_rule("Psyker Sub-type")
def psyker() -> Effects:
    return [Allow(PsychicAct.MANIFEST), Trigger(FiringTiming.AFTER_TARGETING, Power.HALLUCINATIONS)]


@special_rule("Librarian")
def librarian() -> Effects:
    return [Grant("Psyker Sub-type")]


@special_rule("Psychic Hood")
def psychic_hood() -> Effects:
    return [Allow(PsychicAct.SMOTHER)]


@special_rule(Power.FOCUS.value)
def psychic_focus() -> Effects:
    return [Trait(WoundTrait.PSYCHIC), *before_attacking(Power.FOCUS)]


@special_rule(FORCE_UNLEASHED.name)
def force_unleashed() -> Effects:
    return [Modify(Quantity.STRENGTH, times=2, when=weapon_has(Power.FORCE))]


@special_rule(Power.ACHEAN_FORCE.value)
def achean_force() -> Effects:
    return [Trait(Fact.FORCE), *before_attacking(Power.ACHEAN_FORCE)]


@special_rule(ACHEAN_FORCE_UNLEASHED.name)
def achean_force_unleashed() -> Effects:
    return [Modify(Quantity.STRENGTH, add=2, when=weapon_has(Power.ACHEAN_FORCE))]


@special_rule("Psychic Discipline: Biomancy", "Biomancy")
def biomancy() -> Effects:
    return [Grant(Power.AUGMENTATION.value)]


@special_rule(Power.AUGMENTATION.value)
def biomantic_augmentation() -> Effects:
    return [Trigger(Timing.INSTEAD_OF_SHOOTING, Power.AUGMENTATION)]


@special_rule(STRENGTHENED.name)
def biomantic_strength() -> Effects:
    return [Modify(Stat.S, add=1)]


@special_rule(TRANSFIGURED.name)
def biomantic_strength_and_toughness() -> Effects:
    return [Grant(STRENGTHENED.name), Modify(Stat.T, add=1)]


@special_rule("Psychic Discipline: Divination", "Divination")
def divination() -> Effects:
    return [Grant(Power.AEGIS.value)]


@special_rule(Power.AEGIS.value)
def divinatory_aegis() -> Effects:
    return [Trigger(Timing.INSTEAD_OF_SHOOTING, Power.AEGIS)]


@special_rule(FOREWARNED.name)
def divinatory_glimpse() -> Effects:
    return [Grant("Precision Shots (6+)"), Grant("Precision Strikes (6+)")]


@special_rule(PRESCIENT.name)
def divinatory_vision() -> Effects:
    return [Grant("Precision Shots (5+)"), Grant("Precision Strikes (5+)")]


@special_rule("Psychic Discipline: Pyromancy", "Pyromancy")
def pyromancy() -> Effects:
    return [Grant(Power.COMBUSTION.value)]


@special_rule(Power.COMBUSTION.value)
def pyromantic_combustion() -> Effects:
    return [Trigger(Timing.INSTEAD_OF_SHOOTING, Power.COMBUSTION)]


@special_rule(TENDING_FLAMES.name)
def tending_flames() -> Effects:
    return [Trigger(Timing.END_OF_PHASE, Power.SCORCH), Trigger(Timing.START_OF_PHASE, Power.QUENCH)]


@special_rule(Power.DESOLATION.value, "Pyromanric Desolation")
def pyromantic_desolation() -> Effects:
    """The second name is how the catalogues spell it."""
    return [Trigger(AssaultTiming.BEFORE_STRIKING, Power.DESOLATION)]


@special_rule("Psychic Discipline: Telekinesis", "Telekinesis")
def telekinesis() -> Effects:
    return [Grant(Power.DOME.value)]


@special_rule(Power.DOME.value)
def telekine_dome() -> Effects:
    return [Trigger(Timing.INSTEAD_OF_MOVING, Power.DOME)]


@special_rule(HOLDING_A_DOME.name)
def holding_a_telekine_dome() -> Effects:
    return [
        Trigger(Timing.START_OF_PHASE, Power.STRENGTHEN_THE_DOME),
        Trigger(FiringTiming.BEFORE_FIRING, Power.DROP_THE_DOME),
    ]


@special_rule(WARD)
def telekine_ward(psyker: int) -> Effects:
    from_outside = f"from outside Telekine Dome {psyker}"
    return [
        Trait(from_outside, when=Not(under_the_dome(psyker))),
        Save(INVULNERABLE, 6, when=all_of(from_outside, under_the_dome(psyker))),
        Save(INVULNERABLE, 4, when=all_of(from_outside, under_the_strong_dome(psyker))),
        Trigger(Timing.END_OF_PHASE, Power.CLEAR_FALLEN_DOMES),
    ]


@special_rule("Psychic Discipline: Telepathy", "Telepathy")
def telepathy() -> Effects:
    return [Grant(Power.FUGUE.value)]


@special_rule(Power.FUGUE.value)
def telepathic_fugue() -> Effects:
    return [Trigger(Timing.START_OF_PHASE, Power.FUGUE)]


@special_rule(Power.HALLUCINATIONS.value)
def hallucinations() -> Effects:
    """A Psyker's every Shooting Attack ends by counting the hits of weapons with this rule."""
    return []


@special_rule(IN_A_FUGUE.name)
def in_a_fugue() -> Effects:
    return [Forbid(Act.REACT)]


@special_rule("Psychic Discipline: Thaumaturgy", "Thaumaturgy")
def thaumaturgy() -> Effects:
    return [Grant(Power.SUCCOUR.value)]


@special_rule(Power.SUCCOUR.value, "Thamaturgic Succour")
def thaumaturgic_succour() -> Effects:
    """The second name is how the catalogues spell it."""
    return [Trigger(Timing.INSTEAD_OF_SHOOTING, Power.SUCCOUR)]
