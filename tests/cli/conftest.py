import sys

import pytest

from wartable.cli.main import main


@pytest.fixture
def wartable(monkeypatch, capsys):
    """Run a command, and give its exit status, standard output and standard error."""

    def run(*arguments):
        monkeypatch.setattr(sys, "argv", ["wartable", *map(str, arguments)])
        with pytest.raises(SystemExit) as stopped:
            main()
        return stopped.value.code, *capsys.readouterr()

    return run
