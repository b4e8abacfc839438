"""The abilities that whole armies share, which are known by name since their texts are long or left out."""

import re

from wartable.effects.rulebook import spelling
from wartable.rulesets.wh40k8.abilities.terms import COMBAT_DOCTRINES
from wartable.rulesets.wh40k8.phrasebook import LACKS
from wartable.rulesets.wh40k8.phrases.composed import DAKKA, POISONED
from wartable.rulesets.wh40k8.phrases.list_building import SEPARATE_DRONES
from wartable.rulesets.wh40k8.reading.context import Context
from wartable.rulesets.wh40k8.reading.keyword_lists import Keywords

KNOWN = {
    "Ancient Doom": "SLAANESH",
    "And They Shall Know No Fear": "Morale",
    "Angels of Death": "Shock Assault",
    "Assault Doctrine": "Pistol",
    "Battle Focus": "stationary|hasn't moved",
    "Bolter Discipline": "DREADNOUGHT",
    "Bonding Knife Ritual": "Morale",
    "Brotherhood of Sorcerers": '6"',
    "Combat Doctrines": "third battle round",
    "Combat Drugs": "Splintermind",
    "Combat Squads": "split",
    "Death to the False Emperor": "IMPERIUM",
    "Devastator Doctrine": "Heavy",
    "Disgustingly Resilient": "5+|5-6",
    "For the Greater Good": "Overwatch again",
    "Hateful Assault": "Attacks",
    "Instinctive Behaviour": '24"',
    "Knight Lance": "+6 Command Points",
    "Living Metal": "1 wound|1 lost wound",
    "Malicious Volleys": "Rapid Fire",
    "Markerlights": "counter",
    "Master of War": "Kauyon",
    "Mob Rule": "that has this ability",
    "Nurgle's Gift": "mortal wound",
    "Open-topped": "embarked",
    "Power from Pain": "Inured",
    "Reanimation Protocols": "5+",
    "Saviour Protocols": "mortal wound",
    "Shadow in the Warp": '18"',
    "Shock Assault": "Attacks",
    "Summary Execution": "reroll",
    "Synapse": '12"',
    "Tactical Doctrine": "Rapid Fire",
    "Unquestioning Loyalty": "4+",
    "Voice of Command": "one order per turn to",
    "Vox-caster": '18"',
}
"""Each with words that its text has, or a choice of them, to tell it from another ability of the same name."""
_BY_SPELLING = {
    **{spelling(name): (name, cue) for name, cue in KNOWN.items()},
    spelling("Brotherhood of Sorcerors"): ("Brotherhood of Sorcerers", '6"'),
    spelling(DAKKA): (DAKKA, "unmodified hit roll of 6"),
    spelling("Drone Support"): (SEPARATE_DRONES, "separate"),
    spelling("Senior Officer"): ("Voice of Command", "Voice of Command ability twice"),
}
_OF_WEAPONS = {
    **{spelling(name): name for name in ("Markerlight", "Plague Weapon", POISONED)},
    spelling("Markerlights"): "Markerlight",
}
_AMONG_ITS_OWN = {
    "Instinctive Behaviour": "HIVE FLEET",
    "Master of War": "SEPT",
    "Saviour Protocols": "SEPT",
    "Synapse": "HIVE FLEET",
    "Unquestioning Loyalty": "CULT",
    "Voice of Command": "REGIMENT",
}
"""Those that work only within the bearer's own faction of some kind."""
_SERVE_ANY = ("BROOD BROTHERS", "OFFICIO PREFECTUS")
_INDEX_MARKERLIGHTS = re.compile(r"\b4 - [^.]{0,200}\bcover\b")


def known_by_name(name: str, text: str, context: Context) -> str | None:
    """The phrase for an army-wide ability, in the version that its text gives."""
    known, cue = _BY_SPELLING.get(spelling(name), (None, ""))
    is_left_out = not text or text.lower().startswith("see ")
    if known is None or not (is_left_out or any(each in text.lower() for each in cue.lower().split("|"))):
        return None
    doctrines = context.rules.get(COMBAT_DOCTRINES, "")
    if known == "Angels of Death" and not known_by_name(COMBAT_DOCTRINES, doctrines, context):
        return f"And They Shall Know No Fear; Bolter Discipline; Shock Assault; {LACKS} (this list's Combat Doctrines)"
    argument = ": ".join(filter(None, _arguments(known, text, context)))
    return f"{known} ({argument})" if argument else known


def _arguments(known: str, text: str, context: Context) -> tuple[str, ...]:
    faction = Keywords(context).filled_in(_AMONG_ITS_OWN[known]) if known in _AMONG_ITS_OWN else None
    own = f"[{faction}]" if faction and faction not in _SERVE_ANY else ""
    match known:
        case "Master of War" if text and "you can select" not in text:
            return own or "[T'AU EMPIRE]", "each"
        case "Nurgle's Gift" if 'units within 7"' in text:
            return ("units",)
        case "Saviour Protocols" if "2+" in text:
            return "2+", own
        case "Voice of Command" if own:
            return "1", own
    return (own,)


def of_weapons(name: str, context: Context) -> str | None:
    """The phrase for an ability that many weapons name."""
    known = _OF_WEAPONS.get(spelling(name))
    is_older = known == "Markerlight" and _INDEX_MARKERLIGHTS.search(context.rules.get("Markerlights", ""))
    return f"{known} (4)" if is_older else known
