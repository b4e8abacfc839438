"""The keys of an army file that only some rulesets have a use for."""

from collections.abc import Iterator, Mapping

from msgspec import Struct

from wartable.armies.army import Army
from wartable.errors import BadInputError

THIRD_EDITION_KEYS = dict.fromkeys(("profiles", "part", "traits", "faction", "prime"), "It is for hh3. Remove it.")


def refuse_keys(army: Army, advice: Mapping[str, str]) -> None:
    """Raise BadInputError if an army gives a value to one of some keys, with the advice for that key."""
    for place, entry in _entries(army):
        for key, instead in advice.items():
            if getattr(entry, key, None):
                raise BadInputError(f"{place}{army.ruleset} has no use for '{key}'. {instead}")


def _entries(army: Army) -> Iterator[tuple[str, Struct]]:
    yield "", army
    for name, modes in army.weapons.items():
        yield from ((f"weapon '{name}': ", mode) for mode in modes)
    for number, unit in enumerate(army.units, start=1):
        yield f"unit {number} ({unit.name}): ", unit
        for model in unit.models:
            place = f"unit {number} ({unit.name}): model '{model.name}': "
            yield from ((place, each) for each in (model, *model.weapons))
