"""The offices that a Centurion can hold."""

from collections.abc import Iterator

from wartable.armies.printed import mentions
from wartable.effects.vocabulary import Forbid
from wartable.rulesets.hh2.lists.legality.reading import Units, has_rule, in_words, with_effect
from wartable.rulesets.hh2.profiles import Datasheet, ModelProfile
from wartable.rulesets.hh2.special_rules.list_building import Listing

_ON_OFFER = "Legion Consularis"
"""How the army's rules begin that only say which offices its Legion has."""
PALADIN = "Paladin"
ORDERS = (
    *("Augurs of Weakness", "Icons of Resolve", "Slayers of Kings"),
    *("Hunter of Beasts", "Reaper of Hosts", "Breaker of Witches"),
)
"""The Orders of the Hekatonystika."""
CONSULS: dict[str, tuple[str, ...]] = {
    "Armistos": (),
    "Caster of Runes": (),
    "Castellan": ("Fire Support",),
    "Champion": ("Never Back Down",),
    "Chaplain": (),
    "Dark Emissary": ("Warmaster's Eye",),
    "Delegatus": ("Rally the Legion",),
    "Diabolist": (),
    "Esoterist": (),
    "Forge Lord": ("Legiones Thallaxes",),
    "Herald": (),
    "Librarian": (),
    "Master of Signal": ("Strategic Comms",),
    "Moritat": ("Chain Fire",),
    "Mortificator": ("Keeper of the Dead",),
    "Pack Thegn": (),
    PALADIN: ORDERS,
    "Pathfinder": (),
    "Phoenix Warden": (),
    "Praevian": ("Legiones Cybernetica",),
    "Primus Medicae": ("Sacred Trust",),
    "Primus Nullificator": (),
    "Saboteur": ("False Colours",),
    "Siege Breaker": ("Art of Destruction",),
    "Speaker of the Dead": (),
    "Stormseer": (),
    "Vigilator": ("Master Sniper",),
    "Warmonger": ("Tip of the Spear",),
}
"""Each with any rule that gives it away, in a list that does not name it."""


def office_of(model: ModelProfile, unit_name: str) -> str:
    """The kind of Consul that an HQ model is; empty if it is none."""
    return next(iter(offices_of(model, unit_name)), "")


def offices_of(model: ModelProfile, unit_name: str) -> list[str]:
    """Every office that an HQ model shows a sign of, those that it is named for first."""
    if "Unique" in model.sub_types:
        return []
    names = f"{unit_name} {model.name}"
    rules = " ".join(rule for rule in model.rules if not rule.startswith(_ON_OFFER))
    named = (office for office in CONSULS if mentions(names, [office]))
    marked = (office for office, marks in CONSULS.items() if mentions(rules, [office, *marks]))
    return list(dict.fromkeys((*named, *marked)))


def problems(units: Units) -> Iterator[str]:
    """The Centurions that are two kinds of Consul at once."""
    for unit in with_effect(units, Forbid(Listing.HOLD_TWO_OFFICES)):
        model = unit.models[0]
        offices = [office for office in offices_of(model, unit.name) if _is_sure_of(office, unit)]
        if len(offices) > 1:
            yield f"{unit.name} may have only one Consul upgrade, and has {in_words(offices)}."


def _is_sure_of(office: str, unit: Datasheet) -> bool:
    """An office's name inside a rule's is no proof: Pathfinder is a special rule too, and Warmonger a Warlord Trait."""
    model = unit.models[0]
    return mentions(f"{unit.name} {model.name}", [office]) or any(has_rule(model, mark) for mark in CONSULS[office])
