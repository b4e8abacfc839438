"""Who may serve beside whom: Allegiances, Legions and Unique models."""

from collections import Counter
from collections.abc import Iterator

from wartable.effects.rulebook import spelling
from wartable.effects.vocabulary import Forbid
from wartable.rulesets.hh2.lists.detachments import legion_named_by
from wartable.rulesets.hh2.lists.legality.reading import Units, detachments, has_effect, in_words, rules_on, with_effect
from wartable.rulesets.hh2.special_rules.list_building import Listing

_SERVICE = {"Loyalist": Listing.SERVE_LOYALISTS, "Traitor": Listing.SERVE_TRAITORS}


def problems(units: Units, allegiance: str) -> Iterator[str]:
    """The units that cannot be in an army, or not together."""
    yield from _divided_loyalties(units, allegiance)
    for title, members in detachments(units).items():
        rules = (rule for unit in members for model in dict.fromkeys(unit.models) for rule in rules_on(model))
        legions = {spelling(legion): legion for legion in map(legion_named_by, rules) if legion}
        if len(legions) > 1:
            yield f"The {title} mixes {in_words(legions.values())}. Each Legion needs a detachment of its own."
    yield from _taken_twice(units)


def _divided_loyalties(units: Units, allegiance: str) -> Iterator[str]:
    barred = {cause: with_effect(units, Forbid(service)) for cause, service in _SERVICE.items()}
    if allegiance:
        for unit in barred[allegiance]:
            yield f"{unit.name} cannot be in a {allegiance} army."
    elif all(barred.values()):
        yield f"{barred['Traitor'][0].name} is Loyalist and {barred['Loyalist'][0].name} is Traitor. Choose one side."


def _taken_twice(units: Units) -> Iterator[str]:
    """A Unique squad may have several models of one name, so those that are not Characters count once a unit."""
    once_only = Forbid(Listing.BE_TAKEN_TWICE)
    taken: Counter[str] = Counter()
    for unit in units:
        unique = [model for model in unit.models if has_effect(model, once_only)]
        taken.update(model.name for model in unique if "Character" in model.sub_types)
        taken.update(dict.fromkeys((model.name for model in unique if "Character" not in model.sub_types), 1))
    for name, times in taken.items():
        if times > 1:
            yield f"{name} is Unique, and the army has {times}."
