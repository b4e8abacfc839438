"""The limits that depend on an army's points."""

from collections import Counter
from collections.abc import Collection, Iterator

from wartable.effects.vocabulary import Modify
from wartable.rulesets.hh2.lists.legality.reading import Units, effects_on, in_words
from wartable.rulesets.hh2.lists.roles import Role, role_named
from wartable.rulesets.hh2.profiles import ModelProfile
from wartable.rulesets.hh2.special_rules.list_building import POINTS_FOR_EACH

MIGHTIEST_SHARE = 0.25
"""The most of the points limit that Lords of War and Primarchs may cost between them."""


def problems(units: Units, limit: float, uncapped: Collection[str] = ()) -> Iterator[str]:
    """What an army spends beyond its means. It may spend any share of them on the `uncapped` types and sub-types."""
    if (total := sum(unit.points for unit in units)) > limit:
        yield f"The army costs {total:,g} points, which is {total - limit:,g} over the limit of {limit:,g}."
    mightiest = [
        unit
        for unit in units
        if role_named(unit.role) in (Role.LORDS_OF_WAR, Role.PRIMARCH)
        and all({model.unit_type, *model.sub_types}.isdisjoint(uncapped) for model in unit.models)
    ]
    if (spent := sum(unit.points for unit in mightiest)) > MIGHTIEST_SHARE * limit:
        yield (
            f"Lords of War and Primarchs may cost at most {MIGHTIEST_SHARE:.0%} of the army's {limit:,g} points, "
            f"and it spends {spent:,g} on {in_words(unit.name for unit in mightiest)}."
        )
    rationed = Counter(ration for unit in units for model in unit.models for ration in _rations(model))
    for (rule, points_for_each), models in rationed.items():
        if models * points_for_each > limit:
            yield (
                f"An army may have one model with {rule} for every {points_for_each:,} points, "
                f"and this one has {models} in {limit:,g} points."
            )


def _rations(model: ModelProfile) -> list[tuple[str, int]]:
    """Each rule that rations a model, once, with the points that the army must have for each bearer."""
    rations = {
        each.rule: each.effect.to
        for each in effects_on(model)
        if isinstance(each.effect, Modify) and each.effect.quantity == POINTS_FOR_EACH and each.effect.to
    }
    return list(rations.items())
