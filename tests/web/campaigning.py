"""A stored campaign, used through its links."""

import html
import re

from tests.web.pages import Page
from wartable.campaigns.charter import ORGANISER
from wartable.campaigns.position import Position
from wartable.store.campaigns import CampaignStore

PUBLIC = None


class Hosted:
    """Readers go by their names, and questions by some words of their prompts."""

    def __init__(self, server, http, campaign=None):
        self.store, self._http = CampaignStore(server.database), http
        self.id = self.store.add(campaign) if campaign else self.store.listed()[0].id
        readers = ORGANISER, *(each.name for each in self.campaign.charter.commanders), PUBLIC
        self.paths = {reader: link.path for reader, link in zip(readers, self.store.links(self.id), strict=True)}

    @property
    def campaign(self):
        return self.store.load(self.id)

    def asked(self, words):
        """The latest of the questions with the shortest prompt that has some words."""
        found = [each for each in Position(self.campaign).course.asked.values() if words in each.question.prompt]
        return min(reversed(found), key=lambda each: len(each.question.prompt))

    def get(self, reader, page="", about=None, **query):
        return self._http.get(self.paths[reader] + page, params=self._query(about) | query)

    def post(self, reader, page, about=None, fields=None, files=None):
        return self._http.post(self.paths[reader] + page, params=self._query(about), data=fields, files=files)

    def text(self, reader):
        return Page(self.get(reader).raise_for_status()).text

    def confirm(self, response):
        """Press the button of a page that asks whether a correction is to be made."""
        agreed = re.search(r'name="confirmed" value="(\w+)"', response.text)[1]
        return self._http.post(response.url, data=Page(response).fields | {"confirmed": agreed})

    def _query(self, about):
        return {"key": self.asked(about).question.key} if about else {}


def refusal_in(response):
    assert response.status_code in (400, 403, 404), response.status_code
    return html.unescape(re.search(r'role="alert">(.*?)</p>', response.text)[1])
