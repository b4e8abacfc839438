"""Whoever has opened one of a campaign's links, and all that their pages may show."""

import hashlib
from collections.abc import Callable
from functools import cached_property
from http import HTTPStatus
from typing import Annotated, Any, NamedTuple, TypeAlias
from urllib.parse import urlencode

import msgspec
from fastapi import Depends, HTTPException, Request, Response

from wartable.campaigns.answers import Result
from wartable.campaigns.charter import ORGANISER
from wartable.campaigns.fixtures import Fixture
from wartable.campaigns.journal import Campaign
from wartable.campaigns.questions import Roll
from wartable.campaigns.reports import Matter, report
from wartable.errors import BadInputError
from wartable.web.campaigns.clerk import Clerk
from wartable.web.campaigns.drawing import drawn
from wartable.web.campaigns.forms import filled_in, known_characters
from wartable.web.campaigns.marshal import Marshal
from wartable.web.lobby.exchange import Visiting
from wartable.web.server.dependencies import GamesHere
from wartable.web.server.games import Link

Change: TypeAlias = Callable[[Campaign, int], Campaign]
"""Given a campaign and who is changing it."""


def digest(shown: object) -> str:
    """A short text that changes when something that a page shows does."""
    return hashlib.sha256(msgspec.json.encode(shown)).hexdigest()[:16]


class Fighting(NamedTuple):
    """How a battle that is due is being fought, as one reader may know it."""

    has_bots: bool = False
    fault: str = ""
    links: tuple[Link, ...] = ()
    """The reader's ways into its game, with the spectators' last."""

    @property
    def is_begun(self) -> bool:
        """Whether it is under way in wartable."""
        return self.has_bots or bool(self.links)


class Reader:
    """One request by a link. Templates are given its `report`, and never use its `campaign`, which has every secret."""

    def __init__(self, request: Request, visit: Visiting, games: GamesHere, secret: str) -> None:
        self.clerk: Clerk = request.app.state.clerk
        self.marshal: Marshal = request.app.state.marshal
        self._visit, self._games = visit, games
        link = self.clerk.campaigns.link(secret)
        self.id, self.path = link.campaign, link.path
        self.campaign: Campaign = self.clerk.caught_up(self.id)
        self.report = report(self.campaign, link.reader)
        self.is_organiser = link.reader == ORGANISER

    @property
    def number(self) -> int:
        """The commander or the organiser, who is about to change something."""
        if self.report.reader is None:
            raise HTTPException(HTTPStatus.FORBIDDEN, "This link is only for reading. Ask the organiser for your own.")
        return self.report.reader

    def demand_organiser(self) -> None:
        """Refuse anyone else."""
        if not self.is_organiser:
            raise HTTPException(HTTPStatus.FORBIDDEN, "That is for the campaign's organiser.")

    def change(self, change: Change) -> None:
        """Change the campaign in the reader's name."""
        by = self.number
        self.campaign = self.clerk.campaigns.change(self.id, lambda campaign: change(campaign, by))

    def matter(self, key: str) -> Matter:
        """The question with some key."""
        for matter in self.report.matters:
            if matter.key == key:
                return matter
        raise BadInputError("The campaign does not ask that now. It may have been corrected.")

    def page(self, template: str, problem: Exception | None = None, **context: Any) -> Response:
        """One of the link's pages, with the cause of a refusal if there is one."""
        helpers = {each.__name__: each for each in (digest, drawn, filled_in, known_characters)}
        name, context = f"campaigns/{template}", {"reader": self} | helpers | context
        return self._visit.refusal(name, problem, **context) if problem else self._visit.page(name, **context)

    def to(self, page: str, key: str) -> str:
        """The address of a page about one question."""
        return f"{self.path}/{page}?{urlencode({'key': key})}"

    @cached_property
    def public_path(self) -> str:
        """The link that anyone may have."""
        return self.clerk.public_path(self.id)

    @property
    def edition(self) -> str:
        """It changes when the campaign moves on. Being made only of what the reader is shown, it tells no secret."""
        return digest((self.report, self.fighting))

    @cached_property
    def fighting(self) -> dict[str, Fighting]:
        """For each battle that is due."""
        fighting, engagements = {}, self.clerk.engagements(self.id, self.campaign)
        for matter in self.report.matters:
            if matter.is_awaited and isinstance(fixture := matter.question, Fixture):
                battle, begun = (self.id, matter.key), engagements.get(matter.key)
                fighting[matter.key] = Fighting(
                    battle in self.marshal.with_bots,
                    begun.fault if begun else self.marshal.failures.get(battle, ""),
                    self._links(begun.game, fixture) if begun and not begun.fault else (),
                )
        return fighting

    def must_await_the_game(self, key: str) -> bool:
        """Whether a battle is under way in wartable, and the reader is not the organiser, who can overrule it."""
        return not self.is_organiser and self.fighting.get(key, Fighting()).is_begun

    @property
    def tasks(self) -> list[Matter]:
        """The questions that are the reader's own, which are not all that the organiser may answer."""
        mine = (each for each in self.report.matters if each.can_answer)
        return [each for each in mine if each.question and self.report.reader in (each.question.by or (ORGANISER,))]

    @property
    def second_thoughts(self) -> list[Matter]:
        """What need not be answered, and still can be. For the organiser, that is what this stage has assumed."""
        matters = [each for each in self.report.matters if each.can_answer and not each.is_awaited]
        if not self.is_organiser:
            is_fighting = any(each.is_begun and self.matter(key).can_answer for key, each in self.fighting.items())
            return [] if is_fighting else matters
        assumed = (each for each in matters if not each.can_strike and each.stage == self.report.stage)
        return [each for each in assumed if not isinstance(each.question, Roll)]

    def has_replay(self, matter: Matter) -> bool:
        """Whether a battle was fought in a game that is still stored."""
        return isinstance(matter.answer, Result) and self.clerk.has_game(matter.answer.game)

    def side_called(self, name: object) -> int | None:
        """The side that has a name, or whose commander has."""
        sides = {title: side for side, title in enumerate(self.report.sides)} | dict(self.report.commanders)
        return sides.get(str(name))

    def _links(self, game: str, fixture: Fixture) -> tuple[Link, ...]:
        """The organiser has every seat's, to lend to a substitute."""
        return tuple(
            link
            for link in self._games.links(game)
            if self.is_organiser or not link.players or self.report.reader in [fixture.seats[n] for n in link.players]
        )


Reading: TypeAlias = Annotated[Reader, Depends()]
