"""Phrases that rosters name, and that are made of other phrases."""

from wartable.effects.vocabulary import Effects
from wartable.rulesets.wh40k8.phrasebook import LACKS
from wartable.rulesets.wh40k8.phrases.registry import ABILITIES, phrase

DAKKA = "Dakka! Dakka! Dakka!"
POISONED = "Poisoned Weapon"
NOBODY = "Not for this model"


@phrase(NOBODY)
def not_for_this_model() -> Effects:
    """The ability is about another model, or its condition on the model's wargear is not met."""
    return []


@phrase(POISONED)
def poisoned_weapon() -> Effects | None:
    """It wounds on a 4+, but a VEHICLE or a TITANIC unit on a 6+."""
    return ABILITIES.reads_as(
        "Wounds on (4+), not against [VEHICLE or TITANIC]; Wounds on (6+), against [VEHICLE or TITANIC]"
    )


@phrase(DAKKA)
def dakka() -> Effects | None:
    """When it shoots, an unmodified 6 always hits and gives one more hit roll."""
    return ABILITIES.reads_as(
        "Always hits on (6+), when shooting; On hit (unmodified 6: 1 extra attack), when shooting"
    )


@phrase(LACKS, lacks="a part")
def lacks(_part: str) -> Effects:
    """Names a part of an ability that has no effect. The rest works, and the ability is reported as not applied."""
    return []
