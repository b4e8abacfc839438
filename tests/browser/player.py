"""Someone at the tabletop page, with a mouse."""

import json
from contextlib import contextmanager

from playwright.sync_api import expect

from tests.web.client import Client
from wartable.engine.record import encode_record

AT_REST = """([after]) => Number(document.body.dataset.revision) > after
    && document.querySelector("#dock:not([aria-busy], [data-mood=waiting], [data-mood=telling])")"""

ON_SCREEN = """([x, y]) => {
    const { a: inch, e: west, f: south } = document.querySelector("#tabletop > svg").getScreenCTM();
    return [west + x * inch, south - y * inch];
}"""


class Player:
    """They act only through the page, and overhear its socket to know what they are being asked."""

    def __init__(self, page, link, speed=0):
        self.page, self.log, self.situation = page, page.locator("#log"), None
        page.on("websocket", lambda socket: socket.on("framereceived", self._overhear))
        page.add_init_script(f"localStorage['wartable.play.1'] = JSON.stringify({{ speed: {speed} }})")
        page.goto(link)
        expect(page.locator("body[data-revision]")).to_be_visible()

    def __getitem__(self, field):
        return self.situation[field]

    def _overhear(self, message):
        update = json.loads(message)
        if update["update"] == "Welcome":
            self.table, self.cards = update["table"], update["cards"]
        elif update["update"] == "Situation":
            self.situation = update

    # Looking

    def wait_to_be_asked(self, after=-1):
        """Wait for a question, or the result, at a later revision."""
        self.page.wait_for_function(AT_REST, arg=[after])

    def places(self, unit):
        """Where a unit's models stand."""
        units = self["picture"]["units"]
        return [tuple(model["position"][:2]) for each in units if each["id"] == unit for model in each["models"]]

    def place_of(self, model):
        models = (each for unit in self["picture"]["units"] for each in unit["models"])
        return next(tuple(each["position"][:2]) for each in models if each["id"] == model)

    def on_screen(self, point):
        return self.page.evaluate(ON_SCREEN, point)

    def button(self, name):
        return self.page.locator("#dock").get_by_role("button", name=name).first

    # Handling

    @contextmanager
    def answering(self):
        """What is done within answers a question, and another follows."""
        revision = self["revision"]
        yield
        self.wait_to_be_asked(revision)

    def set_option(self, words):
        self.page.locator("#settings").click()
        self.page.get_by_label(words).click()
        expect(self.page.get_by_label(words)).to_be_checked()
        self.page.get_by_role("dialog").get_by_role("button", name="Close").click()

    def point_at(self, point):
        self.page.mouse.move(*self.on_screen(point))

    def click_at(self, point):
        self.page.mouse.click(*self.on_screen(point))

    def lift(self, start, end):
        """Drag, and do not let go."""
        self.point_at(start)
        self.page.mouse.down()
        self.page.mouse.move(*self.on_screen(end), steps=3)

    def drag(self, start, end):
        self.lift(start, end)
        self.page.mouse.up()

    def press(self, name):
        self.button(name).click()


def seated(page, server, game, *, declining=False, one_screen=False, **preferences):
    """The first player of a staged game, who is being asked. If `declining`, their opponent never reacts."""
    links = _links(server, game, one_screen=one_screen)
    if declining:
        with Client(links[1]) as opponent:
            opponent.send("SetOrder", player=1, rule="Reactions", on=True)
    player = Player(page, links[0], **preferences)
    player.wait_to_be_asked()
    return player


def seated_apart(new_page, server, game):
    """Both players, each at a page of their own."""
    first, second = (Player(new_page(), link) for link in _links(server, game)[:2])
    first.wait_to_be_asked()
    return first, second


def _links(server, game, **options):
    return server.links(server.games.adopt(encode_record(game.record()), "the staged game", **options))
