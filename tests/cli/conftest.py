import sys

import pytest

from tests.rulesets.hh2.troops import army, tactical_squad
from wartable.armies.army_writer import army_as_toml
from wartable.cli.main import main


@pytest.fixture
def small(tmp_path):
    """An army file of two small squads."""
    path = tmp_path / "small.toml"
    path.write_text(army_as_toml(army([tactical_squad(4, rules=["Made Up"]), tactical_squad(3)])), encoding="utf-8")
    return path


@pytest.fixture
def wartable(monkeypatch, capsys, tmp_path):
    """Run a command, and give its exit status, standard output and standard error."""

    monkeypatch.setenv("WARTABLE_HOME", str(tmp_path / "home"))

    def run(*arguments):
        monkeypatch.setattr(sys, "argv", ["wartable", *map(str, arguments)])
        with pytest.raises(SystemExit) as stopped:
            main()
        return stopped.value.code, *capsys.readouterr()

    return run
