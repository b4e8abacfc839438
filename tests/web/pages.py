"""Reading the lobby's pages as a browser would."""

from html.parser import HTMLParser
from pathlib import Path

ROSTER = Path(__file__).with_name("samples") / "patrol.ros"


class Page(HTMLParser):
    """A response's words, and what its forms would post if nothing were changed."""

    def __init__(self, response):
        super().__init__()
        self.fields, self._words, self._select = {}, [], None
        self.feed(response.text)
        self.text = " ".join("".join(self._words).split())

    def handle_data(self, data):
        self._words.append(data)

    def handle_starttag(self, tag, attrs):
        has = dict(attrs)
        if tag == "input" and "name" in has and (has.get("type") not in ("checkbox", "radio") or "checked" in has):
            self.fields.setdefault(has["name"], []).append(has.get("value", "on"))
        elif tag == "select":
            self._select = self.fields.setdefault(has["name"], [])
            self._select.append(None)
        elif tag == "option" and self._select and (self._select[-1] is None or "selected" in has):
            self._select[-1] = has["value"]

    def handle_endtag(self, tag):
        if tag == "select":
            self._select = None


def upload(http, path, name, content, **fields):
    return http.post(path, files={"file": (name, content)}, data=fields)


def key_in(response):
    """The last part of the address that a request ended at."""
    return response.raise_for_status().url.path.rpartition("/")[2]
