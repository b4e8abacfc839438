"""Known slips in the community's catalogues. They are mended in rosters only: in an army file a slip is an error."""

import re

_WORDS = {
    "Assualt": "Assault",
    "Assult": "Assault",
    "Brutual": "Brutal",
    "Deflagerate": "Deflagrate",
    "Duelist's": "Duellist's",
    "Expeditionary Navigator: Infantry": "Infantry",
    "Fortication": "Fortification",
    "Fortificaion": "Fortification",
    "Helstorm": "Hellstorm",
    "Infanty": "Infantry",
    "Intantry": "Infantry",
    "Legionary (Infantry)": "Infantry",
    "Master-0crafted": "Master-crafted",
    "Monsterous": "Monstrous",
    "Ordinance": "Ordnance",
    "Poison (": "Poisoned (",
    "Reaping Blows": "Reaping Blow",
    "Santic": "Sanctic",
    "Skrimish": "Skirmish",
    "Snctic": "Sanctic",
    "Thiird-line": "Third-line",
}
_MISPRINT = re.compile("|".join(re.escape(word) for word in _WORDS))

BLANKS = {("Legionary", "T"): "4"}
"""Values that the catalogues leave blank, under the profile's name and the column."""


def mended(text: str) -> str:
    """A value with its known misprints put right."""
    return _MISPRINT.sub(lambda match: _WORDS[match[0]], text)
