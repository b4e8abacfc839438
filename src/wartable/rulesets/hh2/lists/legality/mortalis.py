"""Choosing an army for a Zone Mortalis."""

from collections.abc import Iterator

from wartable.armies.army import Army
from wartable.armies.printed import mentions
from wartable.rulesets.hh2.lists.legality.chart import Chart, Slots
from wartable.rulesets.hh2.lists.legality.engagement import Engagement
from wartable.rulesets.hh2.lists.legality.reading import Units, choices, has_rule, in_words
from wartable.rulesets.hh2.lists.roles import Role, role_named
from wartable.rulesets.hh2.profiles import PRIMARY, ModelProfile, Stat

MORTALIS_STARTERS = "imperial-fists-zm-1000", "sons-of-horus-zm-1000"
CHART: Chart = {
    PRIMARY: {
        Role.HQ: Slots(1, 2),
        Role.TROOPS: Slots(1, 6),
        Role.ELITES: Slots(0, 4),
        Role.FAST_ATTACK: Slots(0, 2),
        Role.HEAVY_SUPPORT: Slots(0, 2),
        Role.PRIMARCH: Slots(0, 1),
    }
}
"""The slots are those of the BSData catalogue."""
LARGEST_UNIT = 15
TOO_MANY_WOUNDS = 8
POINTS_FOR_A_PRIMARCH = 2000
POINTS_FOR_A_DREADNOUGHT = 1000
TRAITS_ABOVE = 500
_BARRED = "Fortification", "Building", "Armiger", "Vehicle", "Cavalry", "Antigrav"
_BARRED_IF_HUGE = "Dreadnought", "Automata", "Monstrous"


def is_for_a_zone_mortalis(army: Army) -> bool:
    """Whether an army was chosen from this chart, which list builders know by several names."""
    return mentions(army.chart, ["Mortalis"])


def _confines(units: Units, _limit: float) -> Iterator[str]:
    """What is too many or too large for the corridors."""
    for unit in units:
        role = role_named(unit.role)
        if len(unit.models) > LARGEST_UNIT:
            yield f"{unit.name} has {len(unit.models)} models, and a Zone Mortalis allows {LARGEST_UNIT} to a unit."
        if kind := "a Dedicated Transport" if role is Role.DEDICATED_TRANSPORT else max(map(_bar, unit.models)):
            yield f"{unit.name} may not be taken in a Zone Mortalis: it is {kind}."


def _primarchs(units: Units, limit: float) -> Iterator[str]:
    for unit in units:
        if role_named(unit.role) is Role.PRIMARCH and limit < POINTS_FOR_A_PRIMARCH:
            yield f"{unit.name} may enter a Zone Mortalis only in an army of {POINTS_FOR_A_PRIMARCH:,} points or more."


def _bar(model: ModelProfile) -> str:
    """What a model is that keeps it out; empty if it may come."""
    wounds = model.characteristics[Stat.W]
    for kind in (model.unit_type, *sorted(model.sub_types)):
        if kind in _BARRED:
            return f"of the {kind} type"
        if kind in _BARRED_IF_HUGE and wounds >= TOO_MANY_WOUNDS:
            return f"of the {kind} type, with {wounds} Wounds"
    return ""


def _behemoths(units: Units, limit: float) -> Iterator[str]:
    names = [unit.name for unit in units for model in unit.models if model.unit_type == "Dreadnought"]
    if len(names) * POINTS_FOR_A_DREADNOUGHT > limit:
        yield (
            f"Behemoths of Destruction allows one Dreadnought for every {POINTS_FOR_A_DREADNOUGHT:,} points, "
            f"and the army has {len(names)} in {limit:,g} points: {in_words(dict.fromkeys(names))}."
        )
    for choice in choices(units):
        talon = [model for unit in choice for model in unit.models if has_rule(model, "Dreadnought Talon")]
        if len(talon) > 1:
            name = choice[0].slot or choice[0].name
            yield f"Behemoths of Destruction allows one model to a Talon, and {name} has {len(talon)}."


MORTALIS_ENGAGEMENT = Engagement(CHART, (_confines, _behemoths), TRAITS_ABOVE, primarch_limits=(_primarchs,))
