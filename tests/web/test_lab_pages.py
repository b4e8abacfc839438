import time

import pytest
from msgspec.structs import replace

from tests.engine.battles import TABLE, small_setup
from tests.lab.report.books import BATCH, battle, run_of
from tests.web.client import PATIENCE
from tests.web.hosting import Server
from tests.web.pages import Page, key_in
from wartable.lab.batch import Batch
from wartable.lab.saved import Goal, SavedRun
from wartable.lab.workers import ThisProcess
from wartable.web.lab import bench

SMALL = Batch(small_setup().armies, ("random", "random"), 1, table=TABLE)


@pytest.fixture
def runs(server, monkeypatch):
    """The folder of runs. They are played in a thread, to save starting a process."""
    monkeypatch.setattr(bench, "Processes", lambda _: ThisProcess())
    (folder := server.site.home / "runs").mkdir()
    return folder


def keep(folder, key, batch=SMALL, games=1):
    return SavedRun.create(folder / f"{key}.run", [batch], ["one", "other"], Goal(games))


def wait_until(holds):
    deadline = time.monotonic() + PATIENCE
    while not holds():
        assert time.monotonic() < deadline
        time.sleep(0.05)


def test_the_form_starts_the_run_that_it_shows(runs, http):
    form = Page(http.get("/lab", params={"army": "sons-of-horus-1000"})).fields

    key = key_in(http.post("/lab", data=form | {"seed": "7", "enemy bot": "random", "mission": "take-and-hold"}))

    saved = SavedRun.open(runs / f"{key}.run")
    (batch,) = saved.batches
    assert (saved.names, saved.goal()) == (("sons-of-horus-1000", "imperial-fists-1000"), Goal(100))
    assert (batch.seed, batch.bots, batch.mission) == (7, ("greedy", "random"), "take-and-hold")


@pytest.mark.parametrize(
    ("field", "value", "cause"),
    [
        ("bot", "this:Bot", "There is no bot 'this:Bot'"),
        ("enemy bot", "greedy,random", "There is no bot"),
        ("battles", "0", "'battles' must be a number from 1 to 10,000"),
        ("mission", "picnic", "There is no mission 'picnic'"),
    ],
)
def test_a_form_that_cannot_be_used_starts_nothing(runs, http, field, value, cause):
    response = http.post("/lab", data={field: value})

    assert response.status_code == 400
    assert cause in Page(response).text
    assert not list(runs.iterdir())


def test_runs_take_turns_and_one_that_is_stopped_or_deleted_gives_way(runs, server):
    first, second, _ = keep(runs, "first", games=10_000), keep(runs, "second"), keep(runs, "third")
    with server.http() as http:
        for key in ("first", "second", "third"):
            http.post(f"/lab/{key}/resume")
        wait_until(lambda: " left" in http.get("/lab/first/progress").text)
        assert "waiting for an earlier run" in http.get("/lab/second/progress").text

        http.post("/lab/third/delete")
        http.post("/lab/first/stop")

        wait_until(lambda: not http.get("/lab/second/progress").text.strip())
        assert f"Stopped {len(list(first.rows()))} of 10000 battles" in Page(http.get("/lab")).text
    assert list(second.rows()) == [[SMALL.play(0)]]
    assert sorted(path.stem for path in runs.iterdir()) == ["first", "second"]


def test_a_run_is_listed_after_a_restart_and_a_damaged_one_can_be_deleted(tmp_path):
    (folder := tmp_path / "runs").mkdir()
    run_of(folder, [battle(0), battle(1)])
    (folder / "torn.run").write_text("{")

    with Server(tmp_path) as server, server.http(follow_redirects=True) as http:
        listed, sheet = Page(http.get("/lab")).text, http.get("/lab/test/download/units.csv")
        assert "not a saved run" not in http.post("/lab/torn/delete").raise_for_status().text
        assert http.get("/lab/torn").status_code == 404

    assert "Wardens against Reavers" in listed
    assert "Win rate 50%" in listed
    assert "not a saved run" in listed
    assert sheet.headers["content-disposition"] == 'attachment; filename="wardens-against-reavers-units.csv"'
    assert len(sheet.text.splitlines()) == 13


def test_a_saved_run_never_makes_the_server_import_a_bot(runs, http):
    keep(runs, "own", replace(SMALL, bots=("this:Bot", "greedy")), games=2).add([SMALL.failed(0, "it broke")])

    for response in (http.post("/lab/own/resume"), http.get("/lab/own/watch?number=0")):
        assert response.status_code == 400
        assert "'this:Bot' is not built in" in Page(response).text


@pytest.mark.parametrize(("number", "cause"), [(0, "would not go as it did"), (1, "must be a number from 0 to 0")])
def test_only_a_battle_that_the_run_played_is_shown(runs, http, number, cause):
    run_of(runs, [battle(0)], batches=[replace(BATCH, table=TABLE)])

    assert cause in Page(http.get("/lab/test/watch", params={"number": number})).text
