import re
import subprocess
import sys

import wartable
from tests.manual.pages import fenced


def test_the_python_example_plays_a_battle(capsys):
    (example,) = fenced("README.md", "python")

    exec(example, {})

    assert re.fullmatch(r"(crushing )?victory \(\d+, \d+\)\n", capsys.readouterr().out)


def test_every_public_name_can_be_imported():
    assert all(getattr(wartable, name) for name in wartable.__all__)


def test_the_command_starts_without_the_compiler():
    probe = "import sys, wartable.cli.main, wartable.rulesets.registry; print('numba' in sys.modules)"

    assert subprocess.run([sys.executable, "-c", probe], capture_output=True, text=True, check=True).stdout == "False\n"
