"""The rulebook's Fortifications, which an army need only name. Their values are in `fortifications.toml`."""

import re
from collections.abc import Mapping

from msgspec.structs import replace

from wartable.armies.army import Army, Carried, ModelEntry
from wartable.armies.printed import mentions
from wartable.armies.starters import army_in, with_units
from wartable.effects.rulebook import spelling
from wartable.rulesets.hh2.lists.mounts import EMPLACEMENT, is_mount

_EMPLACED = ("Icarus lascannon", "Skyreaper battery")
_COUNTS = {"one": 1, "two": 2, "three": 3, "four": 4}
_MOUNTED_GUN = re.compile(
    rf"\b(?:(?P<count>{'|'.join(_COUNTS)}) )?(?P<mount>[a-z-]+) Mounted (?:(?P<arc>\([a-z ]+\)) )?(?P<gun>[a-z -]+?)"
    rf"(?= *(?:[,;.\n]|$|(?:(?:{'|'.join(_COUNTS)}) )?\b(?<= )[a-z-]+ Mounted|Fire Point))",
    re.IGNORECASE,
)


def with_printed_fortifications(army: Army) -> Army:
    """An army with all that it leaves unsaid about its Fortifications filled in from the rulebook."""
    known = {spelling(name): name for name in (*_printed().weapons, *army.weapons)}
    units = tuple(
        replace(unit, models=tuple(_with_listed_guns(_completed(model), known) for model in unit.models))
        for unit in army.units
    )
    return with_units(army, units, _printed())


def _completed(model: ModelEntry) -> ModelEntry:
    """A model's own values stand, other than blanks and dashes."""
    name = spelling(model.name.partition(" (")[0])
    printed = next((each for each in _printed().units[0].models if spelling(each.name) == name), None)
    if printed is None:
        return model
    given = {spelling(column): (column, value) for column, value in model.profile.items() if value not in ("", "-")}
    profile = {spelling(column): (column, value) for column, value in printed.profile.items()} | given
    options = {rule: name for rule in model.rules for name in _EMPLACED if mentions(rule, [name])}
    own = [replace(each, mount=EMPLACEMENT) if mentions(each.name, _EMPLACED) else each for each in model.weapons]
    usual = [each for each in printed.weapons if not any(mentions(other.name, [each.name]) for other in own)]
    chosen = [Carried(name, EMPLACEMENT) for name in options.values() if not any(mentions(o.name, [name]) for o in own)]
    return replace(
        model,
        type=model.type or printed.type,
        profile=dict(profile.values()),
        weapons=(*usual, *own, *chosen),
        rules=(*printed.rules, *(rule for rule in model.rules if rule not in options)),
        base=model.base or printed.base,
    )


def _with_listed_guns(model: ModelEntry, known: Mapping[str, str]) -> ModelEntry:
    """A Building with the guns that only its Fire Points column names. One with no profile becomes an unknown rule."""
    text = next(
        (str(value) for column, value in model.profile.items() if spelling(column) == spelling("Fire Points")), ""
    )
    carried = {spelling(weapon.name) for weapon in model.weapons}
    for match in _MOUNTED_GUN.finditer(text) if mentions(model.type, ["Building"]) else ():
        count, mount = _COUNTS[(match["count"] or "one").lower()], f"{match['mount']} {match['arc'] or ''}".strip()
        gun = spelling(match["gun"].removesuffix("s") if count > 1 else match["gun"])
        if gun in carried:
            continue
        if gun in known and is_mount(mount):
            model = replace(model, weapons=(*model.weapons, *[Carried(known[gun], mount)] * count))
        else:
            model = replace(model, rules=(*model.rules, match[0]))
    return model


def _printed() -> Army:
    return army_in(__package__, "fortifications.toml")
