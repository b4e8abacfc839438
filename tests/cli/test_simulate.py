import json
import shlex
import sys

import pytest

from tests.lab.troublemakers import BLUE, RED, Impatient, Raiser, bot
from tests.rulesets.hh2.troops import army, tactical_squad
from wartable import read_record
from wartable.armies.army_writer import army_as_toml
from wartable.lab.batch import Batch
from wartable.lab.bookkeeping import ledger_of
from wartable.lab.saved import SavedRun

MATCH = "red.toml", "blue.toml", "--seed", 2, "--jobs", 1, "--table", "field.toml"


@pytest.fixture(autouse=True)
def club(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    for name, each in {"red": RED, "blue": BLUE, "[b]more": army([tactical_squad(4)] * 2, "Red")}.items():
        (tmp_path / f"{name}.toml").write_text(army_as_toml(each), encoding="utf-8")
    (tmp_path / "field.toml").write_text('[[piece]]\nkind = "woods"\nat = [20, 20]\nsize = [6, 6]\n')


def findings(outcome):
    return {key: value for key, value in json.loads(outcome[1]).items() if key not in ("seconds", "run")}


def command_after(words, error):
    return shlex.split(error.partition(f"{words} wartable ")[2].splitlines()[0])


def test_simulate_gives_the_same_result_with_any_number_of_jobs(wartable):
    alone = findings(wartable("simulate", *MATCH, "--precision", 30, "--json"))

    assert alone == findings(wartable("simulate", *MATCH, "--precision", 30, "--json", "--jobs", 2))
    assert (alone["games"], alone["failed"]) == (sum(alone["wins"]) + alone["draws"], 0)
    low, high = alone["interval"]
    assert low <= alone["win_rate"] == (alone["wins"][0] + alone["draws"] / 2) / alone["games"] <= high <= low + 0.6


def test_simulate_tells_the_win_rate_and_the_rules_not_applied(wartable, small):
    _, out, _ = wartable("simulate", small, small, "--games", 2, "--jobs", 1, "--bots", "greedy,random")

    assert all(words in out for words in ("2 battles", "Army 2 (random)", "95% interval", "half a win", "Made Up"))


def test_ctrl_c_keeps_what_was_played_and_the_command_that_it_prints_finishes_the_run(wartable, monkeypatch):
    command = "simulate", *MATCH, "--games", 6, "--bots", f"{bot(Impatient)},greedy", "--json"
    monkeypatch.setenv("IMPATIENT", "yes")
    stopped = wartable(*command)
    monkeypatch.delenv("IMPATIENT")

    assert (stopped[0], findings(stopped)["finished"]) == (130, False)
    assert 0 < findings(stopped)["games"] < 6
    assert findings(wartable(*command_after("To go on:", stopped[2]))) == findings(wartable(*command))


def test_a_saved_run_goes_further_but_is_not_mixed_with_another(wartable, tmp_path):
    wartable("simulate", *MATCH, "--games", 2, "--save", "a.run")

    further = wartable("simulate", *MATCH[:2], *MATCH[4:], "--games", 3, "--save", "a.run", "--json")
    kept = (tmp_path / "a.run").read_bytes()
    status, _, error = wartable("simulate", *MATCH, "--save", "a.run", "--fixed-sides", "--bots", "random")

    assert findings(further) == findings(wartable("simulate", *MATCH, "--games", 3, "--json"))
    assert (status, (tmp_path / "a.run").read_bytes()) == (2, kept)
    assert "differs in its bots and fixed sides" in error


def test_a_battle_that_is_watched_is_the_one_that_was_counted(wartable, tmp_path):
    wartable("simulate", *MATCH, "--games", 2, "--save", "a.run")

    status, _, error = wartable("watch", "a.run", 1, "--record", "b.record", "--html", "b.html")

    _, (counted,) = SavedRun.open(tmp_path / "a.run").rows()
    record = read_record(tmp_path / "b.record")
    assert (status, "Warning" in error, record.setup.seed) == (0, False, counted.seed)
    assert ledger_of(record.setup, record.events, counted.seats) == counted.ledger


def test_a_battle_that_fails_is_counted_with_its_seed_and_can_be_watched(wartable, tmp_path):
    outcome = wartable("simulate", *MATCH, "--games", 6, "--bots", f"{bot(Raiser)},greedy", "--json")
    watch = command_after("To see it:", outcome[2])

    status, out, error = wartable(*watch)

    (failure,) = findings(outcome)["failures"]
    assert (findings(outcome)["games"], findings(outcome)["failed"]) == (6, 1)
    assert f"seed {failure['seed']}" in outcome[2]
    assert (status, "out of ideas" in error, "Red" in out, (tmp_path / "replay.html").exists()) == (1, True, True, True)
    assert "only when you name it with --bots" in wartable(*watch[:3])[2]


def test_a_report_and_its_rows_are_made_from_a_saved_run_without_playing(wartable, tmp_path, monkeypatch):
    wartable("simulate", *MATCH, "--games", 2, "--save", "a.run", "--csv", "first.csv")
    monkeypatch.delattr(Batch, "play")

    status, *_ = wartable("resume", "a.run", "--report", "a.html", "--csv", "again.csv", "--units-csv", "units.csv")

    first, again, units = ((tmp_path / f"{name}.csv").read_bytes().splitlines() for name in ("first", "again", "units"))
    assert (status, again, len(first), len(units)) == (0, first, 3, 5)
    assert "wartable watch" in (tmp_path / "a.html").read_text(encoding="utf-8")


def test_compare_plays_each_version_on_the_same_seeds(wartable):
    same = findings(wartable("compare", "red.toml", *MATCH, "red.toml", "--games", 2, "--json"))

    assert (same["games"], same["pairs"], same["difference"], same["better"]) == (8, 4, 0, None)
    assert [each["name"] for each in same["opponents"]] == ["blue.toml", "red.toml"]
    alone = findings(wartable("simulate", *MATCH, "--games", 2, "--json"))
    assert same["opponents"][0]["lists"][1].items() <= alone.items()


def test_compare_says_which_is_better_only_when_luck_cannot_explain_it(wartable):
    lists = "blue.toml", "[b]more.toml", "red.toml", *MATCH[2:], "--save", "a.run"

    assert "could be luck" in wartable("compare", *lists, "--games", 1)[1]
    assert "[b]more.toml is better" in wartable("resume", "a.run", "--games", 12, "--jobs", 1)[1]
    assert "Warning" not in wartable("watch", "a.run", 3, "--list", 2)[2]
    assert "--opponent from 1 to 1" in wartable("watch", "a.run", 3, "--opponent", 2)[2]


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        (["--report", "no/such.html"], "such.html: cannot be written"),
        (["--csv", "."], "cannot be written"),
        (["--report", "red.toml"], "already uses that file"),
        (["--report", "a", "--csv", "a"], "already uses that file"),
        (["--save", "[b]more.toml"], "not a saved run"),
        (["--precision", 0.05], "percentage points"),
        (["--precision", "nan"], "percentage points"),
        (["--mission", "sudden-strik"], "Did you mean"),
        (["--scheduler", "inproc://nowhere"], "Leave one out"),
    ],
)
def test_bad_input_is_refused_before_any_battle(wartable, tmp_path, arguments, cause):
    status, out, error = wartable("simulate", *MATCH, *arguments)

    assert (status, out, list(tmp_path.rglob("*.run"))) == (2, "", [])
    assert cause in error


def test_a_run_that_could_not_begin_leaves_no_file(wartable, tmp_path):
    status, _, error = wartable("simulate", *MATCH[:2], "--scheduler", "no-such-scheme://nowhere")

    assert (status, "No Dask scheduler answers" in error, list(tmp_path.rglob("*.run"))) == (2, True, [])


def test_a_run_that_does_not_exist_is_named(wartable):
    status, _, error = wartable("resume", "abc123")

    assert (status, "abc123: there is no such file" in error) == (2, True)


def test_a_scheduler_without_dask_says_what_to_install(wartable, monkeypatch):
    monkeypatch.setitem(sys.modules, "distributed", None)

    status, _, error = wartable("simulate", *MATCH[:2], "--scheduler", "inproc://nowhere")

    assert (status, "[dask]" in error) == (2, True)
