import json
import os
import subprocess
import sys

import pytest


def test_a_battle_as_json_has_the_keys_of_the_interface(wartable, small):
    status, out, _ = wartable("battle", small, small, "--mission", "take-and-hold", "--seed", 5, "--json")

    result = json.loads(out)
    assert (status, result["ruleset"], result["mission"], result["seed"]) == (0, "hh2", "take-and-hold", 5)
    assert result["winner"] == (None if len(set(result["vp"])) == 1 else result["vp"].index(max(result["vp"])))
    assert 1 <= result["rounds"] <= 4
    assert result["decisions"] > 0
    assert "Made Up" in result["unapplied"]


def test_with_no_armies_the_starters_fight_and_the_replay_and_record_are_written(wartable, tmp_path):
    record, page = tmp_path / "battle.record", tmp_path / "replay.html"

    status, out, _ = wartable("battle", "--seed", 1, "--record", record, "--html", page)

    assert status == 0
    assert all(word in out for word in ("Imperial Fists", "Sons of Horus", "Roll To Hit", "Round 4"))
    assert "<svg" in page.read_text(encoding="utf-8")
    assert wartable("replay", record, "--audit")[0] == 0


def test_one_army_is_given_a_starter_of_the_nearest_size_to_fight(wartable, small):
    assert "Imperial Fists: 995 points" in wartable("battle", small, "--seed", 1, "--bots", "random")[1]


def test_a_battle_is_fought_on_the_players_own_table(wartable, small, tmp_path):
    table, record = tmp_path / "table.toml", tmp_path / "battle.record"
    table.write_text('[[piece]]\nkind = "woods"\nname = "The copse"\nat = [20, 20]\nsize = [6, 6]\n')

    wartable("battle", small, small, "--table", table, "--record", record, "--json")

    setup = json.loads(record.read_text().splitlines()[0])["setup"]
    assert [piece["name"] for piece in setup["table"]["terrain"]] == ["The copse"]


def test_a_seed_gives_the_same_record_in_any_process(small, tmp_path):
    def record(hash_seed):
        path = tmp_path / f"{hash_seed}.record"
        command = [sys.executable, "-m", "wartable", "battle", small, "sons-of-horus-2000", "--seed", "3", "--json"]
        subprocess.run([*command, "--record", path], check=True, env=os.environ | {"PYTHONHASHSEED": hash_seed})
        return path.read_bytes()

    assert record("1") == record("2")


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        (["--mission", "crucible-of-wor"], "Did you mean 'crucible-of-war'"),
        (["--bots", "greedy,clever"], "no bot 'clever'"),
        (["--bots", "greedy,greedy,random"], "3 bots are named for 2 armies"),
        (["nowhere.ros"], "nowhere.ros"),
        (["--table", "nowhere.toml"], "nowhere.toml"),
        (["sons-of-horus-2000"] * 3, "is for 2 armies, not 3"),
    ],
)
def test_bad_input_is_named_and_exits_2(wartable, arguments, cause):
    status, out, error = wartable("battle", *arguments)

    assert (status, out) == (2, "")
    assert cause in error


def test_a_record_that_cannot_be_written_is_named(wartable, small, tmp_path):
    status, _, error = wartable("battle", small, small, "--record", tmp_path / "no" / "such.record")

    assert status == 2
    assert "such.record" in error


def test_missions_lists_those_of_every_ruleset(wartable):
    listed = json.loads(wartable("missions", "--json")[1])

    assert {"id": "sudden-strike", "ruleset": "hh2", "name": "Sudden Strike", "players": 2} in listed
    assert [each["ruleset"] for each in listed] == ["hh2"] * 12 + ["hh3"] * 5 + ["wh40k8"] * 28
    assert "strike-and-fade" in wartable("missions")[1]
