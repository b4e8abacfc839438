"""The abilities that whole armies share, which are known by name since their texts are long or left out."""

from wartable.effects.rulebook import spelling
from wartable.rulesets.wh40k8.phrases.composed import DAKKA, POISONED
from wartable.rulesets.wh40k8.phrases.list_building import SEPARATE_DRONES

KNOWN = {
    "Ancient Doom": "SLAANESH",
    "And They Shall Know No Fear": "Morale",
    "Angels of Death": "Shock Assault",
    "Assault Doctrine": "Pistol",
    "Battle Focus": "stationary",
    "Bolter Discipline": "Rapid Fire",
    "Bonding Knife Ritual": "Morale",
    "Brotherhood of Sorcerers": '6"',
    "Combat Doctrines": "doctrine",
    "Combat Squads": "split",
    "Death to the False Emperor": "IMPERIUM",
    "Devastator Doctrine": "Heavy",
    "Disgustingly Resilient": "5+",
    "For the Greater Good": "Overwatch",
    "Hateful Assault": "Attacks",
    "Instinctive Behaviour": "Synapse",
    "Living Metal": "1 wound",
    "Malicious Volleys": "Rapid Fire",
    "Markerlights": "counter",
    "Master of War": "Kauyon",
    "Mob Rule": "Leadership",
    "Nurgle's Gift": "mortal wound",
    "Open-topped": "embarked",
    "Power from Pain": "Inured",
    "Reanimation Protocols": "5+",
    "Saviour Protocols": "Drone",
    "Shadow in the Warp": '18"',
    "Shock Assault": "Attacks",
    "Summary Execution": "reroll",
    "Synapse": '12"',
    "Tactical Doctrine": "Rapid Fire",
    "Unquestioning Loyalty": "4+",
    "Voice of Command": "order",
}
"""Each with a word that its text has, to tell it from another ability of the same name."""
_BY_SPELLING = {
    **{spelling(name): (name, cue) for name, cue in KNOWN.items()},
    spelling("Brotherhood of Sorcerors"): ("Brotherhood of Sorcerers", '6"'),
    spelling(DAKKA): (DAKKA, "unmodified hit roll of 6"),
    spelling("Drone Support"): (SEPARATE_DRONES, "separate"),
}
_OF_WEAPONS = {
    **{spelling(name): name for name in ("Markerlight", "Plague Weapon", POISONED)},
    spelling("Markerlights"): "Markerlight",
}


def known_by_name(name: str, text: str) -> str | None:
    """The phrase for an army-wide ability."""
    known, cue = _BY_SPELLING.get(spelling(name), (None, ""))
    is_left_out = not text or text.lower().startswith("see ")
    if known is None or not (is_left_out or cue.lower() in text.lower()):
        return None
    return f"{known} (2+)" if known == "Saviour Protocols" and "2+" in text else known


def of_weapons(name: str) -> str | None:
    """The phrase for an ability that many weapons name."""
    return _OF_WEAPONS.get(spelling(name))
