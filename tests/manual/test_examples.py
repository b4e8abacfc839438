"""Every example in the manual and in a `--help` runs. Only battles, batches and serving are cut short."""

import runpy
import shlex
import sys
from contextlib import suppress
from importlib import import_module
from pathlib import Path

import pytest
import typer

from tests.manual.pages import PAGES, ROOT, examples_in
from tests.manual.stand_ins import ID, in_the_club, lay_out_files
from wartable import read_table
from wartable.cli.main import app
from wartable.cli.sitting import Sitting
from wartable.effects import vocabulary
from wartable.effects.rulebook import Rulebook
from wartable.lab.runs import Run
from wartable.rulesets.hh2.special_rules import RULEBOOK
from wartable.web.server import serving

pytestmark = pytest.mark.usefixtures("_empty_folder", "_conceded_battles", "_no_batches_or_servers")

WARTABLE = typer.main.get_command(app)
INSTALLERS = "scripts/start.py", "scripts/check.py", "scripts/try_install.py"


class AboutToServeError(Exception):
    pass


@pytest.fixture
def _no_batches_or_servers(monkeypatch):
    """Nothing listens or connects, whatever address an example gives."""

    def listen(*_):
        raise AboutToServeError

    monkeypatch.setattr(serving, "listen", listen)
    monkeypatch.setattr(Sitting, "carry_on", lambda _, saved, goal, trusted: Run(saved, goal).check_playable(trusted))


def run_shell(text):
    lay_out_files(text)
    for line in text.splitlines():
        match shlex.split(line, comments=True):
            case ["wartable", *words]:
                run_wartable(words)
            case ["python3", script] if script in INSTALLERS:  # they need the network, so they are only compiled
                compile((ROOT / script).read_text(encoding="utf-8"), script, "exec")
            case ["python", script, *words]:
                with pytest.MonkeyPatch.context() as patch:
                    patch.setattr(sys, "argv", [script, *words])
                    runpy.run_path(str(ROOT / script), run_name="__main__")
            case ["dask", command, *words]:  # only parsed
                import_module(f"distributed.cli.dask_{command}").main.make_context(command, words)
            case ["cloudflared", *_]:  # it is not installed
                pass
            case _:
                pytest.fail(f"There is no way to run: {line}")


def run_wartable(words):
    with suppress(AboutToServeError):
        status = WARTABLE.main(words, standalone_mode=False)
        assert not status or (words[:2], status) == (["army", "check"], 1)  # a stand-in need not be legal


def run_python(text):
    exec(text, {})


def load_table(text):
    Path("table.toml").write_text(text, encoding="utf-8")

    assert len(read_table(Path("table.toml")).terrain) == text.count("[[piece]]")


def declare_breaching(text):
    book = Rulebook()
    exec(text, {**vars(vocabulary), "special_rule": book.special_rule})

    written, real = ([each.effect for each in it.effects("Breaching (4+)")] for it in (book, RULEBOOK))
    assert written == real != []


PYTHON, CHARTS = "manual/test_python.py", "campaigns/test_chart_files.py"
TREATMENTS = {
    ("README.md", "python"): ["manual/test_readme.py"],
    ("abilities.md", "toml"): ["rulesets/wh40k8/abilities/test_manual.py"] * 2,
    ("architecture.md", "python"): [declare_breaching],
    ("armies.md", "toml"): ["rulesets/hh2/lists/test_extending.py", "rulesets/test_armies.py"],
    ("armies-40k.md", "toml"): ["rulesets/wh40k8/lists/test_datasheets.py"],
    ("armies-hh3.md", "toml"): ["rulesets/hh3/lists/test_army_files.py"] * 2,
    ("campaign-files.md", "toml"): [CHARTS] * 3,
    ("odds.md", "python"): [run_python],
    ("own-missions.md", "toml"): ["rulesets/own_missions/test_reading.py"],
    ("own-rules.md", "toml"): ["rulesets/hh2/lists/test_own_rules.py"],
    ("pettingzoo.md", "python"): [PYTHON],
    ("python.md", "python"): [PYTHON] * 5,
    ("python.md", "sh"): [PYTHON],
    ("tables.md", "toml"): ["table/test_table_file.py", load_table, "table/test_board_files.py"],
}
"""For each of a page's examples in a language, what runs it here or the module that does. `sh` needs no entry."""


def treated():
    """Each example with its treatment, or with None. A `text` block is output or a drawing, and no example."""
    left = {kind: iter(treatments) for kind, treatments in TREATMENTS.items()}
    for example in (each for page in PAGES for each in examples_in(page) if each.language != "text"):
        usual = [run_shell] * (example.language == "sh")
        yield example, next(left.get((example.page, example.language), iter(usual)), None)


def commands(command=WARTABLE, name="wartable"):
    yield pytest.param(name, command, id=name)
    for word, each in getattr(command, "commands", {}).items():
        yield from commands(each, f"{name} {word}")


def test_every_example_has_a_treatment_and_every_treatment_an_example():
    elsewhere = [how for _, how in treated() if isinstance(how, str)]

    assert [str(example) for example, how in treated() if how is None] == []
    assert sorted(elsewhere) == sorted(how for each in TREATMENTS.values() for how in each if isinstance(how, str))
    assert [module for module in elsewhere if not (ROOT / "tests" / module).is_file()] == []


@pytest.mark.parametrize(("example", "run"), [pytest.param(*it, id=str(it[0])) for it in treated() if callable(it[1])])
def test_an_example_in_the_manual_runs(example, run):
    run(example.text)


@pytest.mark.parametrize(("name", "command"), list(commands()))
def test_a_commands_help_has_an_example_that_runs(name, command):
    assert f"{command.epilog} ".startswith(f"Example: {name} ")
    _, _, *words = shlex.split(command.epilog)

    lay_out_files(command.epilog)
    run_wartable(in_the_club(words) if words[0] == "campaign" and {"club", ID} & set(words) else words)


@pytest.mark.parametrize(
    ("line", "cause"),
    [
        ("make install", "no way to run"),
        ("wartable simulate mine.rosz theirs.ros --gmes 2", "No such option"),
        ("wartable battle yours.rosz", "No such file"),
        ("wartable battle mine.rosz --mission war-of-gods", "hh3|war-of-gods"),
    ],
)
def test_a_wrong_example_would_fail(line, cause):
    with pytest.raises(BaseException, match=cause):
        run_shell(line)
