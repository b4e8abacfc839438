import json
import os
import subprocess
import sys

import pytest

from wartable.rulesets.armies import load_army

STARTER = "imperial-fists-2000"


def test_list_gives_the_starters(wartable):
    assert {"name": STARTER, "ruleset": "hh2", "points": 2000} in json.loads(wartable("army", "list", "--json")[1])
    assert STARTER in wartable("army", "list")[1]


def test_show_as_json_has_the_keys_of_the_interface(wartable):
    status, out, _ = wartable("army", "show", STARTER, "--json")

    army = json.loads(out)
    praetor = army["units"][0]
    assert (status, army["ruleset"], army["name"], army["points"]) == (0, "hh2", "Imperial Fists", 2000)
    assert (praetor["name"], praetor["role"], praetor["points"]) == ("Praetor", "HQ", 160)
    assert {"name", "count", "profile", "weapons"} <= praetor["models"][0].keys()
    assert all({"name", "units", "applied"} <= rule.keys() for rule in army["rules"])


def test_show_prints_a_players_text_as_it_is_and_names_what_is_not_applied(wartable, tmp_path):
    path = tmp_path / "army.toml"
    wartable("army", "convert", STARTER, path)
    text = path.read_text(encoding="utf-8").replace('"Praetor"', r'"[/b]:x:\u001b[2J"').replace("Iron Halo", "[red]Hat")
    path.write_text(text, encoding="utf-8")

    status, out, _ = wartable("army", "show", path)

    assert status == 0
    assert "[/b]:x:\N{REPLACEMENT CHARACTER}[2J" in out
    assert "[red]Hat (1 unit)" in out.partition("Not applied")[2]


def test_check_exits_1_with_the_problems_of_an_illegal_list(wartable):
    assert wartable("army", "check", STARTER, "--mission", "crucible-of-war")[0] == 0

    status, out, _ = wartable("army", "check", STARTER, "--points", 1500, "--json")

    assert (status, json.loads(out)["legal"]) == (1, False)
    assert "over the limit of 1,500" in json.loads(out)["problems"][0]
    assert "is not legal" in wartable("army", "check", STARTER, "--points", 1500)[1]


def test_check_refuses_a_mission_that_does_not_exist(wartable):
    status, _, err = wartable("army", "check", STARTER, "--mission", "crucible-of-wa")

    assert status == 2
    assert "Did you mean 'crucible-of-war'" in err


def test_convert_writes_the_same_army_and_replaces_a_file_only_by_force(wartable, tmp_path):
    path = tmp_path / "army.toml"
    path.write_text("mine")

    status, _, err = wartable("army", "convert", STARTER, path)
    assert (status, path.read_text()) == (2, "mine")
    assert "--force" in err

    assert wartable("army", "convert", STARTER, path, "--force")[0] == 0
    assert load_army(path) == load_army(STARTER)


def test_convert_writes_a_roster_with_a_blank_value_and_says_what_to_mend(wartable, tmp_path):
    hero = {"name": "Hero", "profiles": [{"name": "Hero", "characteristics": [{"name": "Unit Type"}]}]}
    roster = tmp_path / "roster.json"
    forces = [{"selections": [hero]}]
    roster.write_text(json.dumps({"roster": {"gameSystemName": "Horus Heresy (2022)", "forces": forces}}))

    status, _, err = wartable("army", "convert", roster, tmp_path / "army.toml")

    assert status == 0
    assert "'type' is missing" in err
    assert 'name = "Hero"' in (tmp_path / "army.toml").read_text()


def test_a_rosters_points_limit_and_its_filled_in_toughness_are_told(wartable, tmp_path):
    values = {"Unit Type": "Infantry", "T": "", "Save": "3+"} | dict.fromkeys(
        ["Move", "WS", "BS", "S", "W", "I", "A", "Ld"], 4
    )
    profile = {"name": "Legionary", "characteristics": [{"name": key, "$text": each} for key, each in values.items()]}
    squad = {"name": "Squad", "profiles": [profile], "costs": [{"name": "Pts", "value": 60}]}
    listed = {"forces": [{"selections": [squad]}], "costLimits": [{"name": "Pts", "value": 50}]}
    roster = tmp_path / "roster.json"
    roster.write_text(json.dumps({"roster": {"gameSystemName": "Horus Heresy (2022)"} | listed}))

    assert "Legionary's T blank. It is taken to be 4." in wartable("army", "show", roster)[1]
    assert "over the limit of 50" in wartable("army", "check", roster)[1]


def test_bad_input_exits_2_with_a_message_on_standard_error(wartable, tmp_path):
    status, out, err = wartable("army", "show", tmp_path / "absent.rosz", "--json")

    assert (status, out) == (2, "")
    assert "absent.rosz: cannot be read" in err


@pytest.mark.parametrize("arguments", [["--help"], ["army", "show", STARTER]])
def test_commands_that_need_no_table_do_not_load_its_libraries(arguments):
    command = [sys.executable, "-X", "importtime", "-m", "wartable", *arguments]

    imports = subprocess.run(command, capture_output=True, check=True).stderr

    assert b"wartable.cli.main" in imports
    assert b"numba" not in imports
    assert b"shapely" not in imports


@pytest.mark.parametrize("options", [[], ["--json"]])
def test_a_closed_pipe_is_not_complained_of(options):
    reading, writing = os.pipe()
    os.close(reading)
    with os.fdopen(writing, "wb") as pipe:
        command = [sys.executable, "-m", "wartable", "army", "list", *options]
        done = subprocess.run(command, stdout=pipe, stderr=subprocess.PIPE, check=False)

    assert done.stderr == b""
