"""Abilities that are known by name, whose texts differ from one book or one list to the next."""

from dataclasses import replace

import pytest

from tests.rulesets.wh40k8.reading.bearers import WARDEN, on_a_weapon, reading
from wartable.rulesets.wh40k8.phrases import ABILITIES
from wartable.rulesets.wh40k8.reading import Context, read
from wartable.rulesets.wh40k8.reading.familiar import _FAMILIAR
from wartable.rulesets.wh40k8.reading.reader import LONGEST_TEXT


@pytest.mark.parametrize(
    ("name", "text", "factions", "expected"),
    [
        ("Synapse", "", {"TYRANIDS", "EELS"}, "Synapse ([EELS])"),
        ("Saviour Protocols", "2+: a mortal wound", {"T'AU EMPIRE", "<SEPT>"}, "Saviour Protocols (2+: [<SEPT>])"),
        ("Master of War", "Kauyon: all stand.", {"T'AU EMPIRE", "FEN"}, "Master of War ([FEN]: each)"),
        ("Master of War", "Kauyon: you can select some.", {"T'AU EMPIRE", "FEN"}, "Master of War ([FEN])"),
        ("Voice of Command", "", {"ASTRA MILITARUM", "FEN"}, "Voice of Command (1: [FEN])"),
        ("Voice of Command", "", {"ASTRA MILITARUM", "OFFICIO PREFECTUS"}, "Voice of Command"),
        ("Nurgle's Gift", 'A mortal wound near units within 7".', set(), "Nurgle's Gift (units)"),
        ("Combat Doctrines", "Change the doctrine when you like.", set(), None),
        ("Angels of Death", "Shock Assault. " + "More. " * LONGEST_TEXT, set(), "Angels of Death"),
    ],
    ids=lambda value: str(value)[:20] if isinstance(value, str) else "",
)
def test_the_text_and_the_bearers_faction_choose_the_version(name, text, factions, expected):
    assert reading(text, name, faction_keywords=frozenset(factions)) == expected


def test_angels_of_death_with_other_doctrines_keeps_its_other_parts_and_says_what_it_lacks():
    written = read("Angels of Death", "", Context(rules={"Combat Doctrines": "Change the doctrine when you like."}))

    assert ABILITIES.why_not(written) == "it lacks this list's Combat Doctrines"
    assert len(ABILITIES.effects(written)) == 3


@pytest.mark.parametrize(("table", "expected"), [("3 - No cover. 4 - Steady.", ""), ("4 - No cover.", " (4)")])
def test_a_markerlight_follows_the_table_that_its_list_prints(table, expected):
    assert on_a_weapon("See Markerlights.", rules={"Markerlights": table}) == f"Markerlight{expected}"


def test_surgery_heals_or_harms():
    text = (
        'At the end of your Movement phase, this model can attempt surgery on one friendly INFANTRY model within 2". '
        "Roll a D6; on a 1 that friendly model loses 1 wound, otherwise it regains 2 lost wounds."
    )

    assert reading(text).endswith('model within 2": regains 2 wounds on 2+ and 1 mortal wound on 1)')


def test_shooting_twice_works_but_is_not_applied_in_full():
    written = read("Knack", "This model can shoot twice.", WARDEN)

    assert (len(ABILITIES.effects(written)), ABILITIES.is_applied(written)) == (1, False)


@pytest.mark.parametrize("name", _FAMILIAR)
def test_a_familiar_ability_is_understood_only_with_all_its_landmarks(name):
    landmarks, phrases = _FAMILIAR[name]
    power = {"kind": "Psychic Power", "columns": {"Warp Charge": "6"}} if phrases.startswith("Power") else {}

    whole, part = (read(name, " ~ ".join(each), replace(WARDEN, **power)) for each in (landmarks, landmarks[1:]))

    assert (ABILITIES.is_understood(whole), ABILITIES.is_understood(part)) == (True, False)
