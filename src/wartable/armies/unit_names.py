"""Telling an army's units apart, and finding one by a name as a player would type it."""

import re
import unicodedata
from collections import Counter
from collections.abc import Callable, Sequence

from wartable.armies.army import Army, UnitEntry
from wartable.errors import BadInputError, did_you_mean

_JOINED = re.compile(r"\s+\+\s+")


def labels(army: Army) -> list[str]:
    """Each unit's name, with '#1', '#2' and so on after those that share one."""
    names = [tuple(_words(unit.name)) or unit.name for unit in army.units]
    total, seen = Counter(names), Counter[object]()
    found = []
    for unit, name in zip(army.units, names, strict=True):
        seen[name] += 1
        found.append(f"{unit.name} #{seen[name]}" if total[name] > 1 else unit.name)
    return found


def find_units(army: Army, typed: str) -> tuple[int, ...]:
    """The indices of the unit that a name picks out, or of the units in 'Praetor + Tactical Squad'."""
    is_one = any(_words(typed) == _words(label) and "+" in label for label in labels(army))
    found = tuple(find_unit(army, name) for name in ([typed] if is_one else _JOINED.split(typed)))
    if len(set(found)) < len(found):
        raise BadInputError(f"'{typed}' names one unit twice. A unit cannot join itself.")
    return found


def find_unit(army: Army, typed: str) -> int:
    """The index of the one unit that a name fits best. '#3' alone is the third unit of the army."""
    named = labels(army)
    if (place := re.fullmatch(r"#(\d{1,9})", typed.strip())) and 0 < int(place[1]) <= len(named):
        return int(place[1]) - 1
    found = best_fits(typed, named)
    if len(found) == 1:
        return found[0]
    listed = "".join(f"\n  {named[each]}{_about(army.units[each])}" for each in found or range(len(named)))
    if found:
        raise BadInputError(f"'{typed}' could be any of these units of '{army.name}'. Name one of them:{listed}")
    raise BadInputError(f"'{army.name}' has no unit '{typed}'.{did_you_mean(typed, named)} Its units are:{listed}")


def best_fits(typed: str, names: Sequence[str]) -> list[int]:
    """The indices of the names that fit as closely as any does, whatever their case, accents and punctuation."""
    words = _words(typed)
    tests: list[Callable[[str], bool]] = [
        lambda name: name == typed,
        lambda name: "".join(_words(name)) == "".join(words),
        lambda name: _words(re.sub(r" #\d+$", "", name)) == words,
        lambda name: set(words) <= set(_words(name)),
        lambda name: all(any(each.startswith(word.removesuffix("s")) for each in _words(name)) for word in words),
        lambda name: "".join(words) in "".join(_words(name)),
    ]
    fits = ([number for number, name in enumerate(names) if test(name)] for test in tests[: None if words else 1])
    return next(filter(None, fits), [])


def _words(name: str) -> list[str]:
    plain = "".join(each for each in unicodedata.normalize("NFKD", name.casefold()) if not unicodedata.combining(each))
    return re.findall(r"\d+|[^\W\d_]+", re.sub("['\N{RIGHT SINGLE QUOTATION MARK}]", "", plain))


def _about(unit: UnitEntry) -> str:
    models = sum(model.count for model in unit.models)
    return f" ({models} {'model' if models == 1 else 'models'}{f', {unit.points:g} points' if unit.points else ''})"
