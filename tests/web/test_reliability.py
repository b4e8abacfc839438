"""No move is lost or repeated, whatever happens to a page, the disk or the server."""

import multiprocessing
import threading
from contextlib import closing

import msgspec
import pytest

from tests.engine.battles import play, small_game, small_setup
from tests.web.client import PATIENCE, Client
from tests.web.hosting import ANN, BEN, BOT, Server, ServerProcess
from wartable.engine.answers import Fault, IllegalAnswerError, Picked
from wartable.rulesets.hh2.movement import phase
from wartable.store.database import Database
from wartable.store.games import GameStore
from wartable.web.server import desk, room, thinkers
from wartable.web.server.outbox import TRY_AGAIN
from wartable.web.server.protocol import GONE
from wartable.web.sitting.autopilot import Errand, run_errand
from wartable.web.sitting.sitting import Sitting


@pytest.fixture
def game(server):
    return server.new_game(ANN, BEN, one_screen=True)


@pytest.fixture
def link(server, game):
    return server.links(game)[0]


def position(page):
    return {field: page[field] for field in ("revision", "picture", "question", "undo", "orders")}


def fill_the_disk(server):
    """Every save fails halfway."""
    with server.database.transaction() as sql:
        sql.execute("CREATE TRIGGER full AFTER UPDATE ON checkpoints BEGIN SELECT RAISE(FAIL, 'disk is full'); END")


def make_room(server):
    with server.database.transaction() as sql:
        sql.execute("DROP TRIGGER full")


def test_an_answer_is_on_disk_before_anyone_is_told_of_it(server, game, link, monkeypatch):
    save, on_disk = GameStore.save, []

    def save_once_the_page_has_been_listened_to(*arguments):
        page.socket.ping().wait(PATIENCE)  # whatever the server had sent comes before the pong
        with pytest.raises(TimeoutError):
            page.socket.recv(timeout=0)
        save(*arguments)
        with closing(Database(server.site.home)) as other:
            on_disk.append(GameStore(other).load(game).arrangements.revision)
        saved.set()

    with Client(link) as page:
        give, saved = page.suggestion(), threading.Event()
        monkeypatch.setattr(GameStore, "save", save_once_the_page_has_been_listened_to)
        page.post("Give", **give)

        assert saved.wait(PATIENCE)
        assert on_disk == [page.receipt()["revision"]]


def test_a_game_is_taken_up_from_the_disk_just_as_it_was_left_after_any_move(server, game, link):
    with Client(link) as page:
        left = position(page)
    for _ in range(25):
        with Client(link) as page:
            assert position(page) == left
            page.answer_as_suggested()
            left = position(page)

    assert server.games.listing(game).progress.round > 0


def test_a_double_click_moves_once(server, game, link):
    with Client(link) as page:
        give = page.suggestion()
        page.post("Give", **give)
        page.post("Give", **give)

        first, second = page.receipt(), page.receipt()

    assert (first["update"], second["cause"]) == ("Accepted", "stale")
    assert server.store.load(game).arrangements.revision == first["revision"]


def test_of_two_tabs_that_answer_together_one_moves_and_both_show_it(link):
    with Client(link) as one, Client(link) as other:
        give, before = one.suggestion(), one["revision"]
        one.post("Give", **give)
        other.post("Give", **give)

        receipts = [one.receipt(), other.receipt()]
        for tab in (one, other):
            tab.wait_until(lambda page: page["revision"] > before)

    assert sorted(each.get("cause", "accepted") for each in receipts) == ["accepted", "stale"]
    assert (position(one), one.log) == (position(other), other.log)


def test_an_answer_sent_again_after_a_lost_connection_is_not_repeated(link):
    with Client(link) as watcher:
        with Client(link) as lost:
            give, before = lost.suggestion(), lost["revision"]
            lost.post("Give", **give)
            watcher.wait_until(lambda page: page["revision"] > before)

        with Client(link) as again:
            assert again.send("Give", revision=before, **give)["cause"] == "stale"
            assert position(again) == position(watcher)


def test_undo_outlives_a_reload_and_a_double_click_undoes_once(server):
    moving = play(small_game(), until=lambda game: game.battle.state.phase == "movement")
    link = server.links(server.import_game(moving, one_screen=True))[0]
    with Client(link) as page:
        page.send("Give", answer={"answer": "Picked", "options": [0]})
        before = page["picture"], page["question"]
        page.send("Give", answer={"answer": "Picked", "options": [0]})

    with Client(link) as page:
        page.post("Undo")
        page.post("Undo")

        assert [page.receipt()["update"] for _ in range(2)] == ["Accepted", "Refused"]
        assert (page["picture"], page["question"]) == before


def test_an_answer_that_cannot_be_saved_is_refused_and_can_be_given_later(server, game, link):
    with Client(link) as page:
        give, before = page.suggestion(), server.store.load(game)
        fill_the_disk(server)

        refusal = page.send("Give", **give)

        assert refusal["cause"] == "failed"
        assert "disk is full" in refusal["reason"]
        assert server.store.load(game) == before
        with Client(link) as other:
            assert position(other) == position(page)
        make_room(server)
        assert page.send("Give", **give)["update"] == "Accepted"


@pytest.mark.parametrize("error", [ZeroDivisionError(), IllegalAnswerError([Fault("Orders", "a bad suggestion")])])
def test_a_fault_halfway_through_an_answer_leaves_the_game_as_it_was_saved(link, monkeypatch, error):
    answer = Sitting.answer

    def answer_and_fail(*arguments):
        answer(*arguments)
        raise error

    with Client(link) as page:
        give = page.suggestion()
        with monkeypatch.context() as patch:
            patch.setattr(Sitting, "answer", answer_and_fail)
            assert page.send("Give", **give)["update"] == "Refused"

        assert page.send("Give", **give)["update"] == "Accepted"


def test_a_fault_in_showing_one_seat_closes_only_its_page(server, monkeypatch, caplog):
    ann, ben, _ = server.links(server.new_game(ANN, BEN))
    situation = desk.Desk.situation
    monkeypatch.setattr(
        desk.Desk, "situation", lambda d, seat, *a: situation(d, seat, *a) if 0 in seat.players else {}[0]
    )

    with Client(ann) as sound, Client(ben) as faulty:
        assert faulty.closing_code() == TRY_AGAIN
        assert "a fault in wartable" in faulty.heard[-1]["text"]
        assert "KeyError" in caplog.text
        assert sound.send("Concede", player=0)["update"] == "Accepted"


def test_a_second_server_on_the_same_games_overwrites_nothing(server, game, link):
    with Server(server.site.home) as second, Client(link) as page, Client(second.links(game)[0]) as behind:
        give = page.suggestion()
        page.send("Give", **give)

        refusal = behind.send("Give", **give)
        behind.hear()

        assert "Another wartable server" in refusal["reason"]
        assert position(behind) == position(page)


def test_players_are_told_when_a_changed_rule_restarts_their_move(server, monkeypatch):
    running = play(small_game(), until=lambda game: game.decision.rule == "Running")
    running.answer(Picked((1,)))
    link = server.links(server.import_game(running, one_screen=True))[0]
    with Client(link) as before:
        give = before.suggestion()
    monkeypatch.setattr(phase, "run_distance", lambda *_: 1)

    with Server(server.site.home) as upgraded, Client(link.replace(server.url, upgraded.url)) as page:
        assert "The rules have changed since the game was saved" in page.log[-1]
        assert page.send("Give", revision=before["revision"], **give)["cause"] == "stale"
        page.answer_as_suggested()


def test_deleting_a_game_closes_its_pages(server, game, link):
    with Client(link) as page:
        server.games.delete(game)

        assert page.closing_code() == GONE


def test_a_bot_that_is_still_thinking_holds_up_neither_another_game_nor_its_own_pages(server, monkeypatch):
    thinking, allowed = threading.Event(), threading.Event()

    def slow_with_seed_9(errand):
        if msgspec.msgpack.decode(errand, type=Errand).record.setup.seed == 9:
            thinking.set()
            allowed.wait(PATIENCE)
        return run_errand(errand)

    monkeypatch.setattr(room, "run_errand", slow_with_seed_9)
    stalled = server.new_game(ANN, BOT, setup=small_setup(seed=9))
    with Client(server.links(stalled)[0]) as waiting, Client(server.links(server.new_game())[0]) as playing:
        while waiting["question"]:
            waiting.answer_as_suggested()
        assert thinking.wait(PATIENCE)

        while playing.wait_for_a_question() and playing["picture"]["round"] == 0:
            playing.answer_as_suggested()
        assert waiting.send("Concede", player=0)["update"] == "Accepted"
        allowed.set()
        with Client(server.links(stalled)[-1]) as spectator:
            assert position(spectator)["picture"] == waiting["picture"]
            assert spectator["outcome"]["winners"] == [1]


def test_a_bot_that_fails_says_so_and_plays_on_after_a_reload(server, monkeypatch):
    (link,) = server.links(server.new_game(BOT, BOT))
    with monkeypatch.context() as patch:
        patch.setattr(room, "run_errand", lambda _: 1 / 0)
        with Client(link) as page:
            assert "The bot has stopped" in page.hear()["text"]

    with Client(link) as page:
        page.wait_until(lambda page: page["picture"]["round"] > 0)


def test_bots_play_on_when_their_process_is_killed(tmp_path):
    others = set(multiprocessing.active_children())
    with Server(tmp_path, new_pool=thinkers.process_pool) as server:
        (worker,) = set(multiprocessing.active_children()) - others
        worker.kill()
        worker.join()

        with Client(server.links(server.new_game(BOT, BOT))[0]) as page:
            assert page.hear()["revision"] > 0


def test_a_server_that_is_killed_with_an_answer_in_flight_plays_the_same_battle(server, game, link, tmp_path):
    def play_until_round(page, number):
        while page["picture"]["round"] < number:
            if page.send("Give", answer=None).get("cause") not in (None, "too fast"):
                pytest.fail(str(page.heard[-1]))

    with Client(link) as unbroken:
        play_until_round(unbroken, 2)

    with ServerProcess(tmp_path / "killed") as process:
        killed = process.new_game(ANN, BEN, one_screen=True)
        with Client(process.links(killed)[0]) as before:
            play_until_round(before, 1)
            before.post("Give", answer=None)
            process.kill()
        process.start()
        with Client(process.links(killed)[0]) as after:
            assert after["revision"] >= before["revision"]
            after.send("Give", answer=None, revision=before["revision"])
            play_until_round(after, 2)

        assert position(after) == position(unbroken)
        assert process.store.load(killed) == server.store.load(game)
