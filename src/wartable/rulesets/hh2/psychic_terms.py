"""The words in which psychic rules speak to their procedures."""

from enum import StrEnum

from wartable.effects.vocabulary import Effects, Trigger
from wartable.engine.marks import Status
from wartable.engine.state import Lasts
from wartable.rulesets.hh2.assault.terms import AssaultTiming
from wartable.rulesets.hh2.shooting.terms import FiringTiming

PSYCHIC_CHECK = "Psychic check"
"""The fact that Leadership is wanted for one."""
PERILS = "Perils of the Warp"


class PsychicAct(StrEnum):
    """What a rule may allow."""

    MANIFEST = "take Psychic checks"
    SMOTHER = "hinder the Psychic checks of enemies"
    SUFFER_THE_WORST = "suffer the most wounds from Perils of the Warp"


class Power(StrEnum):
    """The procedures and the actions that psychic rules trigger. The powers have their printed names."""

    FORCE = "Force"
    ACHEAN_FORCE = "Achean Force"
    FOCUS = "Psychic Focus"
    AUGMENTATION = "Biomantic Augmentation"
    AEGIS = "Divinatory Aegis"
    COMBUSTION = "Pyromantic Combustion"
    DESOLATION = "Pyromantic Desolation"
    DOME = "Telekine Dome"
    FUGUE = "Telepathic Fugue"
    HALLUCINATIONS = "Hallucinations"
    SUCCOUR = "Thaumaturgic Succour"

    SCORCH = "scorch those who crossed the flames"
    QUENCH = "quench the flames"
    STRENGTHEN_THE_DOME = "strengthen the dome"
    DROP_THE_DOME = "drop the dome"
    CLEAR_FALLEN_DOMES = "clear fallen domes"


def before_attacking(power: Power) -> Effects:
    """The effects by which a weapon runs a procedure before it is fired or swung."""
    return [Trigger(FiringTiming.BEFORE_FIRING, power), Trigger(AssaultTiming.BEFORE_STRIKING, power)]


def under_the_dome(psyker: int) -> str:
    """The fact that a model is within the Telekine Dome that a Psyker is holding up."""
    return f"under the dome of #{psyker}"


def under_the_strong_dome(psyker: int) -> str:
    """The same, where the Psyker has passed a check for it."""
    return f"under the strengthened dome of #{psyker}"


WARD = "Telekine Ward"


def ward_of(psyker: int) -> Status:
    """The status, on the whole battle, by which a Psyker's Telekine Dome protects friend and foe."""
    return Status(f"{WARD} ({psyker})", Lasts.BATTLE)


FORCE_UNLEASHED = Status("Force Unleashed", Lasts.PHASE)
"""This and the next are on a model."""
HOLDING_A_DOME = Status("Holding a Telekine Dome", Lasts.BATTLE, shown=True)
ACHEAN_FORCE_UNLEASHED = Status("Achean Force Unleashed", Lasts.PHASE)
STRENGTHENED = Status("Biomantic Strength", Lasts.TURN, shown=True)
TRANSFIGURED = Status("Biomantic Strength and Toughness", Lasts.TURN, shown=True)
FOREWARNED = Status("Divinatory Glimpse", Lasts.TURN, shown=True)
PRESCIENT = Status("Divinatory Vision", Lasts.TURN, shown=True)
IN_A_FUGUE = Status("In a Fugue", Lasts.PHASE, shown=True)
TENDING_FLAMES = Status("Tending Flames", Lasts.BATTLE)
"""On a player who has markers of Pyromantic Combustion on the table."""
