"""Known slips in the community's catalogues. They are mended in rosters only: in an army file a slip is an error."""

import re

_WORDS = {
    "Assualt": "Assault",
    "Assult": "Assault",
    "Buky": "Bulky",
    "Brutual": "Brutal",
    "Deflagerate": "Deflagrate",
    "Duelist's": "Duellist's",
    "Expeditionary Navigator: Infantry": "Infantry",
    "Fortication": "Fortification",
    "Fortificaion": "Fortification",
    "Granades": "Grenades",
    "Hammer of Wraith": "Hammer of Wrath",
    "Helstorm": "Hellstorm",
    "Infanty": "Infantry",
    "Intantry": "Infantry",
    "Legionary (Infantry)": "Infantry",
    "Master-0crafted": "Master-crafted",
    "Monsterous": "Monstrous",
    "Obivion": "Oblivion",
    "Ordinance": "Ordnance",
    "Poison (": "Poisoned (",
    "Reaping Blows": "Reaping Blow",
    "Santic": "Sanctic",
    "Skrimish": "Skirmish",
    "Slow Vehicles": "Slow Sub-type",
    "Snctic": "Sanctic",
    "Thiird-line": "Third-line",
    "Turrent": "Turret",
}
_MISPRINT = re.compile("|".join(re.escape(word) for word in _WORDS))

_PHRASES = (
    (re.compile(r"\(X\+?\) ?\(?(\d\+?)\)?"), r"(\1)"),  # 'Bulky (X) (2)'
    (re.compile(r" When a model has two .*"), ""),  # a footnote run into the Type column
    (re.compile(r"^Shrouded 5\{\+\)$"), ""),  # a bike's own rule says when it is Shrouded
    (re.compile(r"^(?:Two Shock Chargers|Power Blade Arrays With .*)\*$"), ""),  # footnotes on the two-weapon bonus
)

_WEAPON_COLUMNS = ("Range", "Strength", "AP", "Type")
_BLANK_WEAPONS = {
    "Heavy Krak Rocket": ("36", "8", "3", "Heavy 1, Skyfire, Sunder, One Use"),
    "Phase Sword": ("-", "3", "1", "Melee, Rending (5+), Phase Shift"),
    "Sonic Destructor": ("72", "6", "2"),
}
CORRECTIONS = {
    ("Legionary", "T"): ("", "4"),
    ("Praetorian", "Unit Type"): ("", "Infantry (Heavy, Line)"),
    ("Ephemera Excrusis", "Strength"): ("*", "-"),
    ("Infernus Firebomb Clusters", "Type"): ("Heavy 1", "Bomb 1"),
    ("Lidless Stare", "Type"): ("Pinning", "Assault 1, Pinning"),
    ("The Devil's Due", "Type"): ("Unwieldy", "Melee, Unwieldy"),
    ("Warp Torrent - Malignant", "Strength"): ("5*", "5"),
    ("Warp Torrent - Malignant", "Type"): ("Assault 2*", "Assault 2"),
    **{
        (name, column): ("", value)
        for name, values in _BLANK_WEAPONS.items()
        for column, value in zip(_WEAPON_COLUMNS, values, strict=False)
    },
}
"""Under a profile's name and a column: the faulty value, or the first item of it, and the one that is meant."""


def mended(text: str) -> str:
    """A value with its known misprints put right."""
    for phrase, meant in _PHRASES:
        text = phrase.sub(meant, text)
    return _MISPRINT.sub(lambda match: _WORDS[match[0]], text)


def corrected(profile: str, column: str, value: str) -> str:
    """A value of a profile, or what is meant by it if it is known to be blank or unreadable."""
    faulty, meant = CORRECTIONS.get((profile.partition(" (")[0], column), (None, ""))
    first, comma, rest = value.partition(",")
    return meant + comma + rest if first == faulty else value
