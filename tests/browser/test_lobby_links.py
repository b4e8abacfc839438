"""Seats' links in real pages, and a server that dies under them."""

from playwright.sync_api import expect

from tests.browser.player import Player
from tests.web.hosting import ANN, BEN, ServerProcess

KEEP_THE_SOCKET = """
window.WebSocket = class extends WebSocket {
  constructor(address) {
    super(address);
    window.socket = this;
  }
};
"""
SEND = """(command) => new Promise((settle) => {
  socket.addEventListener("message", ({ data }) => {
    const update = JSON.parse(data);
    if (update.ticket === command.ticket) settle(update);
  });
  socket.send(JSON.stringify(command));
})"""


def test_an_open_page_plays_on_after_the_server_is_killed_and_started_again(tmp_path, new_page):
    def finish_the_phase():
        moment = page.locator("#moment").text_content()
        page.locator("#finish").click()
        expect(page.locator("#moment")).not_to_have_text(moment)
        expect(page.locator("#finish")).to_be_enabled()

    with ServerProcess(tmp_path) as server:
        game, page = server.new_game(), new_page(expected="WebSocket connection to")
        Player(page, server.links(game)[0])
        expect(page.locator("#finish")).to_be_enabled()
        finish_the_phase()
        log, before = page.locator("#log").text_content(), server.store.load(game)

        server.kill()
        expect(page.locator("#health")).to_contain_text("The connection is lost")
        server.start()

        expect(page.locator("#health")).to_be_empty()
        assert server.store.load(game) == before
        finish_the_phase()
        expect(page.locator("#log")).to_contain_text(log)
        assert page.locator("#log").text_content().count("played by Ann") == 1
        assert server.store.load(game).record.events[: len(before.record.events)] == before.record.events
        page.close()


def test_the_wrong_seat_is_offered_no_move_and_is_refused_one(server, new_page):
    game = server.new_game(ANN, BEN)
    answering, before = server.games.listing(game).progress.answering, server.store.load(game)
    right, wrong = new_page(), new_page()
    wrong.add_init_script(KEEP_THE_SOCKET)
    right.goto(server.links(game)[answering])
    wrong.goto(server.links(game)[1 - answering])
    expect(right.locator("#finish")).to_be_enabled()
    expect(wrong.locator("#scores")).to_contain_text("Army 0")

    give = {"command": "Give", "ticket": 10**6, "revision": before.arrangements.revision, "answer": None}

    expect(wrong.locator("#finish:enabled:visible")).to_have_count(0)
    assert wrong.evaluate(SEND, give)["reason"] == "It is not for this seat to answer."
    assert server.store.load(game) == before


def test_a_page_says_so_when_its_game_is_deleted(server, page):
    page.goto(server.links(game := server.new_game(ANN, BEN))[1])
    expect(page.locator("#scores")).to_contain_text("Army 0")

    server.games.delete(game)

    expect(page.locator("#health")).to_contain_text("its game has been deleted")
