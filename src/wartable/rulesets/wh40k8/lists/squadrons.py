"""Whether the units that are bought as one choice are listed as they must take the field."""

from collections.abc import Iterator

from wartable.armies.army import Army, UnitEntry
from wartable.armies.cards import model_count
from wartable.rulesets.wh40k8.lists.abilities import abilities_of, says
from wartable.rulesets.wh40k8.lists.datasheets import keywords_of
from wartable.rulesets.wh40k8.phrases.list_building import COMBAT_SQUADS, SEPARATE_DRONES, SEPARATE_MODELS


def problems(army: Army) -> Iterator[str]:
    """Each unit that is split and may not be, or is whole and may not be."""
    for unit in army.units:
        if _has(unit, SEPARATE_MODELS) and (models := model_count(unit)) > 1:
            yield f"Each model of {unit.name} is a separate unit. Give it: split = {models}"
        if _has(unit, SEPARATE_DRONES) and len({"DRONE" in keywords_of(model) for model in unit.models}) > 1:
            yield f"The Drones of {unit.name} are a separate unit. List them as one, with {unit.name} as its parent."
    for first, *others in _choices(army):
        if _has(first, COMBAT_SQUADS) and [model_count(unit) for unit in others] != [model_count(first)]:
            yield f"{first.name} may be split only into two Combat Squads of equal size."


def unchecked(army: Army) -> Iterator[str]:
    """Each choice of several units that no ability is known to allow."""
    for first, *_ in _choices(army):
        if not _has(first, COMBAT_SQUADS) and not _has(first, SEPARATE_MODELS):
            yield f"Whether the units of '{first.slot}' may share one slot."


def _choices(army: Army) -> list[list[UnitEntry]]:
    slots: dict[tuple[str, str], list[UnitEntry]] = {}
    for unit in army.units:
        if unit.slot:
            slots.setdefault((unit.detachment, unit.slot), []).append(unit)
    return [units for units in slots.values() if len(units) > 1]


def _has(unit: UnitEntry, phrase: str) -> bool:
    return says(abilities_of(unit), phrase)
