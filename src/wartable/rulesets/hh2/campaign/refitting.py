"""Making a bot's army fit for a battle that some of its units are barred from."""

from msgspec.structs import replace

from wartable.armies.army import Army
from wartable.errors import BadInputError
from wartable.rulesets.hh2.lists.datasheets import datasheets
from wartable.rulesets.hh2.lists.legality.names import warlord_traits
from wartable.rulesets.hh2.missions.warlord import warlords

WARLORD, USUAL_TRAIT = "Warlord", "Stoic Defender"


def without(army: Army, barred: set[int]) -> Army:
    """An army less some units and all that was bought with them, under a new Warlord if it has lost its own."""
    if not barred:
        return army
    while more := {index for index, unit in enumerate(army.units) if unit.parent in barred} - barred:
        barred = barred | more
    kept = [index for index in range(len(army.units)) if index not in barred]
    units = (army.units[index] for index in kept)
    left = tuple(replace(unit, parent=None if unit.parent is None else kept.index(unit.parent)) for unit in units)
    had_a_trait = any(warlord_traits(model) for index in barred for model in datasheets(army)[index].models)
    return _with_a_warlord(replace(army, units=left), with_a_trait=had_a_trait)


def _with_a_warlord(army: Army, *, with_a_trait: bool) -> Army:
    sheets = datasheets(army)
    warlord = warlords([(0, sheet) for sheet in sheets]).get(0)
    if warlord is None:
        raise BadInputError(f"'{army.name}' has no unit left without the characters who are barred. Add one.")
    if warlord.is_named:
        return army
    profile = [model for sheet in sheets for model in sheet.models][warlord.model]
    places = [(u, e) for u, unit in enumerate(army.units) for e, it in enumerate(unit.models) for _ in range(it.count)]
    index, place = places[warlord.model]
    unit, entry = army.units[index], army.units[index].models[place]
    trait = (USUAL_TRAIT,) if with_a_trait and not warlord_traits(profile) else ()
    promoted = replace(entry, count=1, rules=(*entry.rules, WARLORD, *trait))
    others = [replace(entry, count=entry.count - 1)] if entry.count > 1 else []
    unit = replace(unit, models=(*unit.models[:place], promoted, *others, *unit.models[place + 1 :]))
    return replace(army, units=(*army.units[:index], unit, *army.units[index + 1 :]))
