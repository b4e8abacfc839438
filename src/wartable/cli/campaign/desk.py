"""A stored campaign, open to one reader."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from typing import Any, TypeVar

from wartable.armies.unit_names import best_fits
from wartable.campaigns import secretary
from wartable.campaigns.answers import Answer
from wartable.campaigns.charter import ORGANISER
from wartable.campaigns.fixtures import Fixture
from wartable.campaigns.journal import Campaign
from wartable.campaigns.questions import Choice, Pairing, Question, Roll
from wartable.campaigns.reports import Matter, Report, report
from wartable.cli.campaign.options import meant
from wartable.cli.stored import opened_database
from wartable.errors import BadInputError
from wartable.store.campaigns import CampaignStore, Kept

_Q = TypeVar("_Q", bound=Question[Any])
_COMMANDS: dict[type, tuple[str, str]] = {
    Choice: ("choose", "OPTION"),
    Roll: ("roll", "FACE"),
    Pairing: ("pair", ""),
    Fixture: ("result", "--vp A-B"),
}


class Desk:
    """`report` is all that may be printed. With no secret, the reader is the organiser."""

    campaign: Campaign
    report: Report
    numbers: dict[str, int]
    """Each question's, by its key."""

    def __init__(self, store: CampaignStore, key: str, secret: str | None = None) -> None:
        self.store, self.id = store, key
        self._secret = secret and secret.strip().rstrip("/").rpartition("/")[2]
        self._reader = ORGANISER if secret is None else self._holder()
        self._look(store.load(key))
        self._told = self.report.history

    @property
    def by(self) -> int:
        """Who makes an entry."""
        if self._reader is None:
            raise BadInputError("The public link can only look. Give a commander's own to --as.")
        return self._reader

    @property
    def names(self) -> list[str]:
        """The commanders'."""
        return [name for name, _ in self.report.commanders]

    @property
    def news(self) -> list[str]:
        """What has come into the history since the campaign was opened."""
        return [each.text for each in self.report.history if each not in self._told]

    def change(self, change: Callable[[Campaign], Campaign]) -> None:
        """Change the campaign as it is stored at this moment."""
        self._look(self.store.change(self.id, change))

    def enter(self, matter: Matter, answer: Answer, *, correcting: bool) -> None:
        """Answer a question, or correct its answer."""
        if correcting and matter.is_awaited:
            raise BadInputError(f"'{matter.prompt}' has no answer to correct. Give one with: {self.command(matter)}")
        self.change(lambda campaign: secretary.enter(campaign, matter.key, answer, self.by, correcting=correcting))

    def key(self, number: int) -> str:
        """That of the question with some number."""
        for key, each in self.numbers.items():
            if each == number:
                return key
        raise BadInputError(f"There is no question {number}. See: wartable campaign show {self.id} --entries")

    def matter(self, number: int) -> Matter:
        """The question with some number, as the reader may know it."""
        key = self.key(number)
        for matter in self.report.matters:
            if matter.key == key:
                return matter
        raise BadInputError(f"Since a correction, the campaign does not ask question {number}. Look at it again.")

    def question(self, matter: Matter, kind: type[_Q]) -> _Q:
        """The same in full, if it is of the kind that a command answers and is not another's secret."""
        if matter.question is None:
            raise BadInputError(f"'{matter.prompt}' is a secret of {matter.whose}. Give their own link to --as.")
        if not isinstance(matter.question, kind):
            raise BadInputError(f"That is not how '{matter.prompt}' is answered. Use: {self.command(matter)}")
        return matter.question

    def command(self, matter: Matter) -> str:
        """The command that answers a question or corrects it, with capitals for what is to be filled in."""
        question = matter.question
        verb, values = _COMMANDS[Choice if question is None else type(question)]
        if isinstance(question, Roll):
            values = " ".join([values] * question.count)
        elif question is None or (isinstance(question, Choice) and question.most > 1):
            values += "..."
        elif isinstance(question, Pairing) and not matter.is_awaited:
            values = "--substitute WHO=NAME"
        return self.line(verb if matter.is_awaited else f"correct {verb}", matter, values)

    def line(self, verb: str, matter: Matter, values: str = "") -> str:
        """A command about a question, as the reader would give it, or else as the one whose question it is would."""
        is_theirs = matter.can_answer or not values
        secret = self._secret if is_theirs else "SECRET"
        words = "wartable campaign", verb, self.id, str(self.numbers[matter.key]), values, secret and f"--as {secret}"
        return " ".join(filter(None, words))

    def _look(self, campaign: Campaign) -> None:
        self.campaign, self.report = campaign, report(campaign, self._reader)
        keys = [each.key for each in self.report.matters] + [each.key for each in self.report.set_aside]
        self.numbers = self.store.numbers(self.id, keys)

    def _holder(self) -> int | None:
        for link in self.store.links(self.id):
            if link.secret == self._secret:
                return link.reader
        raise BadInputError("--as is given no link of this campaign. Check that it is whole, or ask the organiser.")


@contextmanager
def opened_store() -> Iterator[CampaignStore]:
    """The user's campaigns."""
    with opened_database() as database:
        yield CampaignStore(database)


@contextmanager
def opened(typed: str, secret: str | None = None) -> Iterator[Desk]:
    """The campaign with some id or name."""
    with opened_store() as store:
        yield Desk(store, found_in(store, typed), secret)


def found_in(store: CampaignStore, typed: str) -> str:
    """The id of the campaign with some id or name."""
    listed = store.listed()
    if not listed:
        raise BadInputError("There is no campaign yet. Start one with `wartable campaign new`.")
    if any(each.id == typed for each in listed):
        return typed
    names = [each.campaign.charter.name if isinstance(each, Kept) else "" for each in listed]
    if len(exact := best_fits(typed, names)) == 1:
        return listed[exact[0]].id
    labels = [f"{name} ({each.id})".strip() for name, each in zip(names, listed, strict=True)]
    return listed[meant(typed, labels, "campaign")].id
