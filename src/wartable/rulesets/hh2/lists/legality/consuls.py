"""The offices that a Centurion can hold."""

from wartable.rulesets.hh2.lists.rule_names import mentions
from wartable.rulesets.hh2.profiles import ModelProfile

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
    "Paladin of Hekatonystika": (),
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
    if "Unique" in model.sub_types:
        return ""
    names, rules = f"{unit_name} {model.name}", " ".join(model.rules)
    named = (office for office in CONSULS if mentions(names, [office]))
    marked = (office for office, marks in CONSULS.items() if mentions(rules, [office, *marks]))
    return next(named, "") or next(marked, "")
