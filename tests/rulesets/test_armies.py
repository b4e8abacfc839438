import json
from pathlib import Path

import pytest

from tests.rulesets.hh2.lists.manual import ARMY_FILE
from wartable.errors import BadInputError
from wartable.rulesets.armies import load_army, starter_armies


def roster(game_system):
    return json.dumps({"roster": {"gameSystemName": game_system}})


def test_a_starter_is_loaded_by_its_name():
    assert load_army("Sons-of-Horus-2000") == starter_armies("hh2")["sons-of-horus-2000"]


def test_a_misspelt_starter_gets_a_suggestion():
    with pytest.raises(BadInputError, match="Did you mean 'imperial-fists-2000'"):
        load_army("imperial-fist-2000")


def test_the_manuals_example_loads_from_a_file_with_no_extension(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    Path("company").write_text(ARMY_FILE, encoding="utf-8")

    assert load_army("company").points == 115


REFUSED = {
    "another game": (roster("Age of Sigmar 4.0"), "'Age of Sigmar 4.0', which wartable does not play"),
    "1st edition": (roster("Warhammer 30,000 - The Horus Heresy"), "Use a list for The Horus Heresy, 2nd edition"),
    "no units": (roster("(HH V2) Horus Heresy (2022)"), "no units"),
    "hh3 file": ('ruleset = "hh3"\nprofiles = []', "no key 'profiles'"),
    "9th edition": (roster("Warhammer 40,000 9th Edition"), "'Warhammer 40,000 9th Edition', .* 40,000, 8th edition"),
    "another ruleset's key": (ARMY_FILE.replace("points = ", "power = "), "hh2 has no use for 'power'"),
    "unknown ruleset": ('ruleset = "hh"', "no ruleset 'hh'"),
    "allegiance": (ARMY_FILE.replace("Loyalist", "Loyalsit"), "Did you mean 'Loyalist'"),
    "value": (ARMY_FILE.replace("Ld = 8", 'Ld = "high"'), "Sergeant': Ld: 'high'"),
}


@pytest.mark.parametrize(("content", "cause"), REFUSED.values(), ids=REFUSED)
def test_a_list_that_cannot_be_played_is_named_with_the_cause(tmp_path, content, cause):
    path = tmp_path / "mine.ros"
    path.write_text(content, encoding="utf-8")

    with pytest.raises(BadInputError, match=rf"mine\.ros: .*{cause}"):
        load_army(path)
