import errno
import io
from pathlib import Path
from threading import Event

import pytest
from msgspec.structs import replace

from tests.lab.troublemakers import Raiser, bot, skirmish
from wartable.errors import BadInputError
from wartable.lab.runs import Run
from wartable.lab.saved import Goal, SavedRun

SAMPLE = Path(__file__).parent / "samples" / "version-1.run"


class Scripted:
    """Workers that play nothing: the first army wins two battles in three, or every battle fails."""

    def __init__(self, failure=None):
        self.failure = failure

    def play(self, batches, fixtures, _stop):
        for batch, number in fixtures:
            yield replace(batches[batch].failed(number, ""), winners=(int(number % 3 == 0),), failure=self.failure)


def played(saved, goal, workers=None):
    run = Run(saved, goal)
    list(run.play(workers or Scripted(), Event()))
    return run


@pytest.fixture
def saved(tmp_path):
    return SavedRun.create(tmp_path / "a.run", [skirmish()], ["red", "blue"], Goal(5))


def test_a_run_stops_at_the_first_whole_cycle_that_is_precise_enough(saved):
    run = played(saved, Goal(1000, precision=10))

    assert (run.played, run.is_done) == (90, True)
    assert run.margin <= 10 < Run(saved, Goal(80)).margin


def test_more_saved_battles_than_a_goal_needs_change_nothing(saved):
    played(saved, Goal(200))

    run = Run(saved, Goal(1000, precision=10))

    assert run.played == len(list(run.results(0))) == 90


def test_a_run_whose_battles_all_fail_gives_up_on_its_precision(saved):
    assert played(saved, Goal(1000, precision=5), Scripted("broken")).played == 20


def test_a_run_remembers_its_last_goal(saved):
    played(saved, Goal(7))

    assert SavedRun.open(saved.path).goal() == Goal(7)


def test_a_last_line_that_is_cut_off_is_played_again(saved):
    played(saved, Goal(5))
    whole = saved.path.read_bytes()
    saved.path.write_bytes(whole[:-9])

    assert Run(saved, Goal(5)).played == 4
    played(saved, Goal(5))
    assert saved.path.read_bytes() == whole


def test_a_battle_that_was_stored_twice_counts_once(saved):
    played(saved, Goal(5))
    saved.add(list(saved.rows())[3])

    assert [row[0].number for row in saved.rows()] == [0, 1, 2, 3, 4]


@pytest.mark.parametrize(
    ("old", "new", "cause"),
    [
        (b'"number":1,', b'"number":4,', "damaged at line 3: a battle is missing"),
        (b'"winners":[1]', b'"winners":[7]', "damaged at line 2"),
        (b'"number":2', b"\xff", "damaged at line 4"),
        (b'"bots":["greedy",', b'"bots":[', "damaged at line 1"),
        (b'"version":1', b'"version":2', "version 2"),
        (b"wartable run", b"wartable record", "not a saved run"),
    ],
)
def test_a_damaged_file_is_refused_with_the_place(saved, old, new, cause):
    played(saved, Goal(5))
    saved.path.write_bytes(saved.path.read_bytes().replace(old, new))

    with pytest.raises(BadInputError, match=cause):
        Run(SavedRun.open(saved.path), Goal(5))


def test_a_bot_that_only_the_file_names_is_not_run(tmp_path):
    saved = SavedRun.create(tmp_path / "a.run", [skirmish((bot(Raiser), "greedy"))], ["red", "blue"], Goal(5))

    with pytest.raises(BadInputError, match="only when you name it"):
        played(saved, Goal(5))


def test_a_run_of_version_1_opens_but_is_not_mixed_with_this_releases_battles(tmp_path):
    (copy := tmp_path / "old.run").write_bytes(SAMPLE.read_bytes())
    saved = SavedRun.open(copy)

    run = played(saved, saved.goal())

    assert (run.played, [result.ledger.units[0].name for result in run.results(0)]) == (2, ["Squad", "Squad"])
    with pytest.raises(BadInputError, match="whose battles may differ"):
        played(saved, Goal(3))


def test_a_run_that_fills_the_disk_keeps_its_battles_and_goes_on_later(saved, monkeypatch):
    class Filling(io.FileIO):
        def write(self, content):
            super().write(content[:20])
            raise OSError(errno.ENOSPC, "No space left on device")

    played(saved, Goal(5))
    before, usual = list(saved.rows()), Path.open
    with monkeypatch.context() as full:
        full.setattr(Path, "open", lambda path, mode: (Filling if mode == "ab" else usual)(path, mode))
        with pytest.raises(BadInputError, match="cannot be written: No space left"):
            played(saved, Goal(8))

    assert list(saved.rows()) == before
    assert played(saved, Goal(8)).played == len(list(saved.rows())) == 8
