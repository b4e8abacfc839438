"""Familiar abilities and powers whose texts the grammar does not follow. Each is known by its name and its figures."""

import re
from typing import NamedTuple

from wartable.effects.rulebook import spelling
from wartable.rulesets.wh40k8.phrasebook import LACKS
from wartable.rulesets.wh40k8.phrases.list_building import EXTRA_COMMAND_POINTS
from wartable.rulesets.wh40k8.reading.context import Context
from wartable.rulesets.wh40k8.reading.keyword_lists import Keywords


class _Familiar(NamedTuple):
    landmarks: tuple[str, ...]
    """Words that its text has, in this order."""
    phrases: str
    """With the bearer's own Chapter for {chapter}, and a power's warp charge for {charge}."""


_A_WHILE = "until its next Psychic phase"
_A_MARINE = 'a friendly [ADEPTUS ASTARTES] unit within 18"'
_ON_THE_CHARGE = "if it charged or was charged"
_TACTICIAN = _Familiar(("additional 2 Command Points", "your Warlord"), f"{EXTRA_COMMAND_POINTS} (2)")
_FAMILIAR = {
    "Drop Pod Assault": _Familiar(
        ('9"', "disembark", '9"', "exempt from the Tactical Reserves", "third battle round"),
        'Drop pod (9"); Exempt from Tactical Reserves (until round 3)',
    ),
    "Fury of the Ancients": _Familiar(
        ("3D6", "visible enemy", "straight line", "a mortal wound"),
        'Power ({charge}: each enemy unit on a line to a visible enemy unit within 3D6": 1 mortal wound)',
    ),
    "Master Tactician": _TACTICIAN,
    "Master Tactitian": _TACTICIAN,
    "Narthecium": _Familiar(
        ("Movement phase", 'INFANTRY or BIKER unit within 3"', "regains D3"),
        'May (end of its Movement phase: a friendly [{chapter} + INFANTRY or {chapter} + BIKER] unit within 3": '
        f"regains D3 wounds); {LACKS} (reviving a slain model)",
    ),
    "Null Zone": _Familiar(
        ('6" of the psyker', "enemy models cannot take invuln", "halve", "Psychic tests"),
        'Power ({charge}: itself: gains (No invulnerable saves, for enemy models within 6"; '
        f'Halve Psychic tests, for enemy models within 6") {_A_WHILE})',
    ),
    "Onslaught": _Familiar(
        ('TYRANIDS unit within 18"', "shoot this turn", "Heavy", "Assault", "charge this turn"),
        'Power ({charge}: a friendly [TYRANIDS] unit within 18": '
        "gains (Shoots after Advancing; No Heavy penalty; No Assault penalty; Charges after Advancing) this turn)",
    ),
    "Pestilential Fallout": _Familiar(
        ("7 or more", 'nearest enemy unit within 7"', "a mortal wound"),
        'After manifesting (7+: the closest enemy unit within 7": 1 mortal wound)',
    ),
    "Psychic Fortress": _Familiar(
        ('ASTARTES unit within 18"', "passes Morale", "from a psychic power", "4+"),
        f"Power ({{charge}}: {_A_MARINE}: "
        f"gains (Pass Morale tests; Ignore wounds (4+), against mortal wounds, against psychic powers) {_A_WHILE})",
    ),
    "Psychic Scourge": _Familiar(
        ('visible enemy unit within 18"', "Leadership", "greater", "D3 mortal", "equal"),
        'Power ({charge}: a visible enemy unit within 18": '
        "D3 mortal wounds if it loses a duel of Ld and 1 mortal wound if it draws a duel of Ld)",
    ),
    "Raw Recruits": _Familiar(("Voice of Command", "4+", "no effect"), "Obeys orders on (4+)"),
    "Unstoppable Ferocity": _Familiar(
        ("is charged", "Heroic Intervention", "1 to the Attacks", "1 to the Strength", "melee weapons"),
        f"Characteristic (+1 A), {_ON_THE_CHARGE}; Strength modifier (+1), in melee, {_ON_THE_CHARGE}",
    ),
    "Veil of Time": _Familiar(
        ('ASTARTES unit within 18"', "reroll charge", "advance", "fight first"),
        f"Power ({{charge}}: {_A_MARINE}: gains (Re-roll Charge; Re-roll Advance; Fights first) {_A_WHILE})",
    ),
}
_BY_SPELLING = {spelling(name): each for name, each in _FAMILIAR.items()}


def read_familiar(name: str, text: str, context: Context, warp_charge: str = "") -> str | None:
    """The phrases for one of these, if its text has all of its landmarks."""
    familiar = _BY_SPELLING.get(spelling(re.sub(r"^\d[.):]", "", name)))
    if familiar is None:
        return None
    rest = text.lower()
    for landmark in familiar.landmarks:
        _, found, rest = rest.partition(landmark.lower())
        if not found:
            return None
    chapter = Keywords(context).filled_in("CHAPTER")
    is_whole = chapter or "{chapter}" not in familiar.phrases
    return familiar.phrases.format(chapter=chapter, charge=warp_charge) if is_whole else None
