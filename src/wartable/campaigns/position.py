"""Where a campaign has come to, worked out from its charter and its journal."""

from contextlib import suppress
from typing import Any

from wartable.campaigns.course import Asked, Course, WaitingError
from wartable.campaigns.fixtures import Fixture
from wartable.campaigns.journal import Campaign
from wartable.campaigns.kinds import kind_named
from wartable.campaigns.questions import Question
from wartable.campaigns.system import Verdict
from wartable.errors import BadInputError


class Position:
    """It holds every secret. What a person is shown is a `Report`."""

    def __init__(self, campaign: Campaign) -> None:
        self.campaign = campaign
        self.course = Course(campaign)
        self.system = kind_named(campaign.charter.kind).system(self.course)
        self.verdict: Verdict | None = None
        with suppress(WaitingError):
            self.verdict = self.system.play()
            self.course.tell(self.verdict.text)

    @property
    def awaited(self) -> list[Question[Any]]:
        """The questions that hold it up."""
        return [asked.question for asked in self.course.asked.values() if asked.is_awaited]

    @property
    def due(self) -> list[Fixture]:
        """The battles that are ready to be fought."""
        return [question for question in self.awaited if isinstance(question, Fixture)]

    def asked(self, key: str) -> Asked:
        """The question with some key."""
        if key not in self.course.asked:
            raise BadInputError(f"The campaign does not ask '{key}'. Look at it again: it may have been corrected.")
        return self.course.asked[key]
