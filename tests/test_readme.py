import re
import subprocess
import sys
from pathlib import Path

import wartable

ROOT = Path(__file__).parent.parent
README = (ROOT / "README.md").read_text(encoding="utf-8")


def test_the_python_example_plays_a_battle(capsys):
    (example,) = re.findall(r"```python\n(.*?)```", README, re.DOTALL)

    exec(example, {})

    assert re.fullmatch(r"(crushing )?victory \(\d+, \d+\)\n", capsys.readouterr().out)


def test_every_page_of_the_manual_is_listed_and_exists():
    assert set(re.findall(r"\(docs/([\w-]+\.md)\)", README)) == {page.name for page in (ROOT / "docs").glob("*.md")}


def test_every_public_name_can_be_imported():
    assert all(getattr(wartable, name) for name in wartable.__all__)


def test_the_command_starts_without_the_compiler():
    probe = "import sys, wartable.cli.main, wartable.rulesets.registry; print('numba' in sys.modules)"

    assert subprocess.run([sys.executable, "-c", probe], capture_output=True, text=True, check=True).stdout == "False\n"
