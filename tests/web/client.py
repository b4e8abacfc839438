"""A page's end of the socket."""

import json
from itertools import count

from websockets.exceptions import ConnectionClosed
from websockets.sync.client import connect

PATIENCE = 90
RECEIPTS = ("Accepted", "Replied", "Refused")


class Client:
    """It keeps the latest Situation, every scene that stands, and all that it has heard."""

    def __init__(self, link, **options):
        address = f"ws{link.removeprefix('http')}/socket"
        self.socket = connect(
            address, proxy=None, max_size=None, max_queue=None, open_timeout=PATIENCE, **options
        ).__enter__()
        self.heard, self.scenes, self.situation = [], [], None
        self._tickets = count()
        self.welcome = self.hear()
        if self.welcome["update"] == "Welcome":
            self.hear()

    def __enter__(self):
        return self

    def __exit__(self, *_):
        self.socket.close()

    def __getitem__(self, field):
        return self.situation[field]

    @property
    def log(self):
        return ["".join(span["text"] for span in line["spans"]) for scene in self.scenes for line in scene["lines"]]

    def hear(self):
        update = json.loads(self.socket.recv(PATIENCE))
        self.heard.append(update)
        if update["update"] == "Situation":
            self.situation = update
            self.scenes[update["keep"] :] = update["scenes"]
        return update

    def wait_until(self, holds):
        while not holds(self):
            self.hear()

    def post(self, command, **fields):
        """Send a command without waiting, and give its ticket."""
        ticket = next(self._tickets)
        self.socket.send(json.dumps({"command": command, "ticket": ticket, "revision": self["revision"]} | fields))
        return ticket

    def receipt(self):
        while (update := self.hear())["update"] not in RECEIPTS:
            pass
        return update

    def send(self, command, **fields):
        """Send a command, and give its receipt. If it is accepted, wait for the Situation that shows it."""
        ticket = self.post(command, **fields)
        receipt = self.receipt()
        assert receipt["ticket"] == ticket, receipt
        if receipt["update"] == "Accepted":
            self.hear()
        return receipt

    def closing_code(self):
        """Hear all that is left."""
        try:
            while True:
                self.hear()
        except ConnectionClosed:
            return self.socket.close_code

    def wait_for_a_question(self):
        """Whether there is one, and the battle is not over."""
        self.wait_until(lambda page: page["question"] or page["outcome"])
        return not self["outcome"]

    def suggestion(self):
        """The fields of the `Give` that the bot would send."""
        reply = self.send("Ask", query={"query": "suggest"})["reply"]
        return {"answer": reply["answer"], "after": reply["picks"]}

    def answer_as_suggested(self):
        receipt = self.send("Give", **self.suggestion())
        assert receipt["update"] == "Accepted", receipt
        return receipt


def asked_and_waiting(pages):
    """The one of two people's pages that has the question, and then the other, once both show the same revision."""
    latest = max(page["revision"] for page in pages)
    for page in pages:
        page.wait_until(lambda page: page["revision"] >= latest)
    return sorted(pages, key=lambda page: page["question"] is None)
