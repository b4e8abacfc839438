"""The examples in docs/python.md and docs/pettingzoo.md run as they are printed."""

import json
import os
import re
import shlex
import subprocess
import sys

import pytest

import wartable
from tests.manual.pages import fenced, text_of
from wartable.rulesets.audit import audit_record

MANUAL = text_of("python.md")
*EXAMPLES, CAMPAIGNS = fenced("python.md", "python")
(BOT,) = (example for example in EXAMPLES if "def decide" in example)
(COMMAND,) = fenced("python.md", "sh")


def command(folder, *arguments):
    """Run it as the installed script is run, with the current folder not on Python's path."""
    environment = os.environ | {"PYTHONSAFEPATH": "1"}
    line = [sys.executable, "-m", *arguments]
    return subprocess.run(line, cwd=folder, env=environment, capture_output=True, text=True, check=False)


def test_the_examples_run_in_order(tmp_path, monkeypatch, capsys):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setattr(sys, "path", [*sys.path])
    (tmp_path / "raider.py").write_text(BOT, encoding="utf-8")
    names = {"__name__": "__main__"}

    for example in (*EXAMPLES, *fenced("pettingzoo.md", "python")):
        exec(example, names)

    assert re.match(r"At least one dies \d\d% of the time", capsys.readouterr().out)
    assert (names["outcome"].winners, names["reward"]) == ((0,), 1)
    assert (names["result"].games, names["result"].failures, names["result"].wins[1]) == (2, {}, 0)
    assert audit_record(wartable.read_record(tmp_path / "episode.record")) == []


@pytest.mark.usefixtures("_empty_folder", "_conceded_battles")
def test_the_example_of_campaigns_runs():
    names = {"wartable": wartable, "fists": wartable.load_army("imperial-fists-1000")}
    names["sons"] = wartable.load_army("sons-of-horus-1000")

    exec(CAMPAIGNS, names)

    assert names["campaign"].battles
    assert [rule.id for rule in names["game"].record().setup.campaign_rules] == ["forced-march", "shaken"]


def test_the_bot_has_twenty_lines_and_beats_random_on_the_command_line(tmp_path):
    (tmp_path / "raider.py").write_text(BOT, encoding="utf-8")

    ran = command(tmp_path, *shlex.split(COMMAND), "--json")

    assert len(BOT.splitlines()) <= 20
    assert ran.returncode == 0, ran.stderr
    assert json.loads(ran.stdout)["winner"] == 0


def test_a_slip_in_the_bot_is_told_with_its_line_and_no_traceback(tmp_path):
    (tmp_path / "raider.py").write_text(BOT.replace("view.units()", "view.squads()"), encoding="utf-8")

    ran = command(tmp_path, *shlex.split(COMMAND))

    assert (ran.returncode, ran.stdout) == (2, "")
    assert re.search(
        r"'raider:Raider' failed .* no attribute 'squads' \(.*raider\.py, line 14, in decide\)", ran.stderr
    )
    assert "Traceback" not in ran.stderr


def test_every_public_name_is_in_the_manual():
    assert [name for name in wartable.__all__ if not re.search(rf"[`.=]{name}\b", MANUAL)] == []
