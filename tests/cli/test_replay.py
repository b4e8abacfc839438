import json
import subprocess
import sys
from types import SimpleNamespace

import pytest
import typer
from typer.testing import CliRunner

from tests.engine import skirmish
from wartable.cli.replay import replay
from wartable.engine import events
from wartable.engine.record import write_record
from wartable.engine.ruleset import Finding
from wartable.errors import BadInputError

HISTORY = skirmish.history()
FIRST_MOVE = next(index for index, event in enumerate(HISTORY) if isinstance(event, events.Moved))


def run(*arguments):
    app = typer.Typer()
    app.command()(replay)
    return CliRunner().invoke(app, list(map(str, arguments)), catch_exceptions=False)


@pytest.fixture
def stored(tmp_path):
    def store(history=HISTORY):
        write_record(skirmish.record(history), tmp_path / "battle.record")
        return tmp_path / "battle.record"

    return store


@pytest.fixture
def findings(monkeypatch):
    """What the audit will find. The skirmish keeps to no ruleset, and the audit's checks have tests of their own."""
    found = []
    monkeypatch.setitem(sys.modules, "wartable.rulesets.audit", SimpleNamespace(audit_record=lambda _: found))
    return found


def test_with_no_flag_it_retells_the_battle_and_sums_it_up(stored):
    result = run(stored())
    rows = [row.split() for row in result.stdout.splitlines()]

    assert result.exit_code == 0
    assert "\n      Armour Save 3+: 4 | 2 1 (1 of 3)\n" in result.stdout
    assert ["Hold", "Ground", "2", "0"] in rows
    assert ["Raiders", "3", "3", "0", "destroyed"] in rows


def test_an_unfinished_battle_is_told_as_far_as_it_goes(stored):
    told = run(stored(HISTORY[: FIRST_MOVE + 1])).stdout

    assert told.index("Line Squad 1 moves") < told.index("not over yet")


def test_a_name_is_neither_markup_nor_a_terminal_escape(stored):
    told = run(stored(skirmish.history(raiders="[/b]:x:\x1b[2J"))).stdout

    assert "[/b]:x:" in told
    assert "\x1b" not in told


def test_json_gives_the_summary_and_the_report(stored):
    document = json.loads(run(stored(), "--json").stdout)

    assert (document["seed"], document["rounds"], document["vp"]) == (7, 2, [3, 0])
    assert document["unapplied"] == ["Deep Strike", "Fear"]
    assert {"kind": "round", "text": "Round 1", "player": None, "events": [FIRST_MOVE - 2]} in document["report"]


@pytest.mark.usefixtures("findings")
def test_positions_are_json_lines_that_other_flags_do_not_disturb(stored, tmp_path):
    result = run(stored(), "--positions", "--audit", "--html", tmp_path / "battle.html")
    frames = [json.loads(line) for line in result.stdout.splitlines()]

    assert [frame["phase"] for frame in frames[:2]] == ["deployment", "movement"]
    assert "sound" in result.stderr
    assert json.loads(run(stored(), "--positions", "--json").stdout)["positions"] == frames


def test_html_writes_a_page_and_never_over_the_record(stored, tmp_path):
    record, page = stored(), tmp_path / "battle.html"

    assert str(page) in run(record, "--html", page).stdout
    assert page.read_text(encoding="utf-8").startswith("<!doctype html>")
    with pytest.raises(BadInputError, match="would replace the record"):
        run(record, "--html", record)


@pytest.mark.usefixtures("findings")
def test_a_record_with_no_findings_is_sound(stored):
    result = run(stored(), "--audit")

    assert result.exit_code == 0
    assert "the record is sound" in result.stdout


def test_findings_are_given_in_order_with_their_round_phase_and_rule(stored, findings):
    findings += [Finding(FIRST_MOVE, "Movement", "it goes too far"), Finding(3, "Roll off", "a 7 on a D6")]

    result, as_json = run(stored(), "--audit"), run(stored(), "--audit", "--json")

    assert (result.exit_code, as_json.exit_code, json.loads(as_json.stdout)["sound"]) == (1, 1, False)
    assert result.stdout.splitlines()[:2] == [
        "Round 0, deployment, event 3: a 7 on a D6 [Roll off]",
        f"Round 1, Movement, event {FIRST_MOVE}: it goes too far [Movement]",
    ]


def test_a_missing_or_damaged_record_is_bad_input(stored, tmp_path):
    with pytest.raises(BadInputError, match="cannot be read"):
        run(tmp_path / "none.record")
    with pytest.raises(BadInputError, match="model 99"):
        run(stored([*HISTORY, events.Slain(99)]))


def test_retelling_and_drawing_need_no_numba(stored, tmp_path):
    script = (
        "import sys, pathlib; from wartable.cli.replay import replay; file, page = map(pathlib.Path, sys.argv[1:]);"
        "replay(file); replay(file, html=page, positions=True); print('numba' in sys.modules)"
    )
    command = [sys.executable, "-X", "utf8", "-c", script, stored(), tmp_path / "battle.html"]

    assert subprocess.run(command, capture_output=True, check=True).stdout.split()[-1] == b"False"
