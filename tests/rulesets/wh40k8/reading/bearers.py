"""A made-up model to read abilities for."""

from dataclasses import replace
from typing import Any

from wartable.rulesets.wh40k8.phrasebook import split_ability
from wartable.rulesets.wh40k8.phrases import ABILITIES
from wartable.rulesets.wh40k8.reading import Context, read

WARDEN = Context(
    keywords=frozenset({"INFANTRY", "TROOPS", "MARSH WARDEN"}),
    faction_keywords=frozenset({"ADEPTUS ASTARTES", "BOG KNIGHTS"}),
    unit="Marsh Patrol",
    model="Marsh Warden",
    models=("Marsh Warden", "Eel Handler"),
    known_keywords=frozenset({"Mudskippers", "Bog Knights"}),
)


def reading(text: str, name: str = "Knack", **changes: Any) -> str | None:
    """The phrases that a text is read as for the Warden, or None if it is not applied."""
    written = read(name, text, replace(WARDEN, **changes))
    return split_ability(written).reading if ABILITIES.is_applied(written) else None


def on_a_weapon(text: str, **changes: Any) -> str | None:
    """The same for the Abilities of his eel gun."""
    return reading(text, "Eel gun", kind="Weapon", weapon="Eel gun", **changes)
