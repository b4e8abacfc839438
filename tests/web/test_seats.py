"""What each link may do, and may know."""

import json

import pytest

from tests.engine.battles import play, small_game, small_setup
from tests.engine.shell_game import ShellGame, shell_game
from tests.web.client import Client, asked_and_waiting
from tests.web.hosting import ANN, BEN, BOT
from tests.web.staging import FRIENDS, maelstrom
from wartable.dice import derive_seed
from wartable.engine.record import decode_record
from wartable.engine.setup import WITHHELD
from wartable.rulesets.registry import RULESETS, resume_game
from wartable.store.saved import Participant
from wartable.web.server.protocol import GONE

SEED = 7_531_864_209
ONE_MORE_POINT = {"action": "ChangeScore", "player": 0, "by": 1}


def test_a_seat_answers_only_its_own_decisions(server):
    game = server.new_game(ANN, BEN)
    ann, ben, _ = server.links(game)
    with Client(ann) as one, Client(ben) as other:
        asked, waiting = asked_and_waiting([one, other])
        give, before = asked.suggestion(), server.store.load(game)

        refusals = [waiting.send("Give", **give), waiting.send("Give", answer=None), waiting.send("FinishPhase")]

        assert {(each["cause"], each["reason"]) for each in refusals} == {
            ("not allowed", "It is not for this seat to answer.")
        }
        assert waiting["question"] is None
        assert waiting.send("Ask", query={"query": "suggest"})["update"] == "Refused"
        assert server.store.load(game) == before
        assert asked.send("Give", **give)["update"] == "Accepted"


def test_a_reaction_is_for_the_player_whose_turn_it_is_not(server):
    reacting = play(small_game(), until=lambda game: "React" in game.decision.prompt.title())
    ann, ben, _ = server.links(server.import_game(reacting))
    with Client(ann) as one, Client(ben) as other:
        asked, waiting = asked_and_waiting([one, other])

        assert waiting.welcome["held"] == [reacting.battle.state.active]
        assert waiting.send("Give", answer=None)["cause"] == "not allowed"
        assert asked.send("Give", answer=None)["update"] == "Accepted"


def hand_in(game):
    """The names of player 0's cards."""
    panels = game.view(0).picture().panels
    return [name for panel in panels if panel.cards and panel.player == 0 for name, _ in panel.rows]


def test_secret_orders_reach_only_their_own_seat_by_socket_record_and_replay(server, http):
    game = maelstrom({}, "cloak-and-shadows", FRIENDS)
    hand, found = hand_in(game), []
    for link in server.links(server.import_game(game)):
        record = decode_record(http.get(f"{link}/export").content, "the export")
        with Client(link) as page:
            told = json.dumps(page.heard), repr(record.events), http.get(f"{link}/replay").text
        found.append([*(any(name in text for name in hand) for text in told), hand_in(resume_game(record)) == hand])

    assert found == [[True] * 4, [False] * 4, [False] * 4]


@pytest.mark.parametrize("intruder", [1, 2], ids=["the enemy", "a spectator"])
def test_no_one_acts_in_another_players_name(server, intruder):
    game = server.new_game(ANN, BEN)
    before = server.store.load(game)
    with Client(server.links(game)[intruder]) as page:
        receipts = [
            page.send("Concede", player=0),
            page.send("SetOwnDice", player=0, on=True),
            page.send("SetOrder", player=0, rule="Pile-in", on=False),
            page.send("Propose", player=0, intervention=ONE_MORE_POINT),
            page.send("Undo"),
        ]

    assert {receipt["cause"] for receipt in receipts} == {"not allowed"}
    assert server.store.load(game) == before


def test_only_the_opponent_can_consent_and_may_do_so_days_later(server):
    ann, ben, spectators = server.links(server.new_game(ANN, BEN))
    with Client(ann) as proposer, Client(spectators) as spectator:
        proposer.send("Propose", player=0, intervention=ONE_MORE_POINT)
        proposer.wait_until(lambda page: page["proposal"])
        number = proposer["proposal"]["number"]
        for page in (proposer, spectator):
            assert page.send("Consent", proposal=number, agreed=True)["cause"] == "not allowed"

    with Client(ben) as opponent:
        assert opponent["picture"]["vp"] == [0, 0]
        opponent.send("Consent", proposal=number, agreed=True)

        assert opponent["proposal"] is None
        assert opponent["agreed"] or opponent["picture"]["vp"] == [1, 0]


def test_a_spectator_follows_the_game_and_is_asked_nothing(server):
    seat, spectators = server.links(server.new_game(ANN, BEN, one_screen=True))
    with Client(seat) as players, Client(spectators) as spectator:
        players.wait_until(lambda page: page["spectators"] == 1)
        for _ in range(8):
            assert spectator.send("Give", answer=None, revision=players["revision"])["cause"] == "not allowed"
            players.answer_as_suggested()
        spectator.wait_until(lambda page: page["revision"] == players["revision"])

    assert (spectator.log, spectator["picture"], spectator["connected"]) == (players.log, players["picture"], [0, 1])
    assert not any(update.get("question") for update in spectator.heard)


def test_a_bot_has_no_link(server):
    assert [link.players for link in server.games.links(server.new_game(BOT, BEN))] == [(1,), ()]


def test_a_wrong_link_opens_nothing(server, http):
    wrong = server.links(server.new_game())[0][:-1]

    for page in ("", "/export", "/replay"):
        response = http.get(wrong + page)
        assert response.status_code == 404
        assert "There is no such game" in response.text
    with Client(wrong) as page:
        assert "There is no such game" in page.welcome["text"]
        assert page.closing_code() == GONE


def test_nothing_that_a_seat_receives_holds_the_seed_or_another_link(server, http):
    links = server.links(server.new_game(ANN, BEN, setup=small_setup(seed=SEED)))
    with Client(links[0]) as ann, Client(links[1]) as ben:
        for _ in range(12):
            asked_and_waiting([ann, ben])[0].answer_as_suggested()

    received = json.dumps(ben.heard) + "".join(http.get(links[1] + page).text for page in ("", "/export", "/replay"))

    assert "Army 0" in received
    for secret in (SEED, derive_seed(SEED, "dice"), links[0][-24:], links[2][-24:], server.site.owner_secret):
        assert str(secret) not in received


def test_a_seats_export_can_be_played_on_but_with_other_dice(server, http):
    game = server.import_game(play(small_game(seed=SEED), until=lambda game: game.battle.state.phase == "shooting"))
    whole, exported = server.store.load(game).record, http.get(server.links(game)[0] + "/export").content

    copies = [server.store.load(server.games.adopt(exported, "export")).record for _ in range(2)]

    assert decode_record(exported, "export").setup.seed == WITHHELD
    assert [copy.events for copy in copies] == [whole.events] * 2
    assert len({record.checkpoint.dice.seed for record in (whole, *copies)}) == 3


def test_a_finished_games_export_is_whole(server, http):
    game = server.new_game(setup=small_setup(seed=SEED))
    with Client(server.links(game)[0]) as page:
        page.send("Concede", player=0)

    assert http.get(server.links(game)[-1] + "/export").content == server.games.export(game)


@pytest.mark.parametrize(("seat", "knows"), [(0, True), (1, False), (2, True), (4, False)])
def test_a_secret_reaches_only_the_seats_that_may_know_it(server, http, monkeypatch, seat, knows):
    monkeypatch.setitem(RULESETS, ShellGame.id, ShellGame())
    monkeypatch.setattr(ShellGame, "standing_orders", (), raising=False)

    def received_if_the_pea_is_under(shell):
        game = server.new_game(*map(Participant, "ABCD"), setup=shell_game().battle.setup)
        links = server.links(game)
        with Client(links[0]) as hider:
            hider.send("Give", answer={"answer": "Picked", "options": [shell]})
        assert server.store.load(game).record.checkpoint.exchanges[-1].answer.options == (shell,)
        with Client(links[seat]) as page:
            told = page["picture"], page["question"], page.scenes
        return told, http.get(links[seat] + "/export").raise_for_status().text

    one, other = received_if_the_pea_is_under(2), received_if_the_pea_is_under(3)

    assert [a != b for a, b in zip(one, other, strict=True)] == [knows, knows]
