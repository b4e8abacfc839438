"""One run through a campaign's rules, from its start to where its journal ends.

A campaign's rules are ordinary functions that `ask`. An answer that is in the journal comes back at once. One that is
not raises `WaitingError`, which ends the run.
"""

from collections.abc import Callable, Iterable
from dataclasses import dataclass
from typing import Any, NamedTuple, TypeVar, cast

from wartable.campaigns.answers import Answer, Chosen, Result, Rolled
from wartable.campaigns.charter import Charter
from wartable.campaigns.fixtures import Fixture
from wartable.campaigns.journal import Campaign
from wartable.campaigns.questions import Choice, Question, Roll
from wartable.dice import SeededDice, derive_seed
from wartable.errors import BadInputError
from wartable.rulesets.registry import mission_named

_A = TypeVar("_A", bound=Answer)
_Item = TypeVar("_Item")
_Value = TypeVar("_Value")


class WaitingError(Exception):
    """The rules can go no further until a question is answered."""


@dataclass
class Asked:
    """A question that the run came to."""

    question: Question[Any]
    stage: str
    suggestion: Answer | None
    """What a bot or the dice would say. Nobody is shown it."""
    answer: Answer | None = None
    is_awaited: bool = False
    is_sealed: bool = False
    """Whether the campaign has moved on, so that only the organiser can change the answer."""


class Happening(NamedTuple):
    """A line of a campaign's history. Anyone may read it."""

    stage: str
    text: str


class Course:
    """What a run has asked and told so far."""

    def __init__(self, campaign: Campaign) -> None:
        self.charter = campaign.charter
        self.stage = "Set-up"
        """The heading over what is asked and told, such as a round's name."""
        self.stages: dict[str, None] = {}
        """Those in which anything was asked or told, in order."""
        self.asked: dict[str, Asked] = {}
        self.history: list[Happening] = []
        self.refused: dict[str, str] = {}
        """For each entry that a correction has made impossible, why."""
        self._entries = campaign.standing_entries()
        self._depth = 0

    def tell(self, text: str) -> None:
        """Add to the history."""
        self.stages[self.stage] = None
        self.history.append(Happening(self.stage, text))

    def seed(self, key: str) -> int:
        """A seed that depends on nothing but the campaign's and a key, so that no correction throws dice again."""
        return derive_seed(self.charter.seed, key)

    def dice(self, key: str, count: int, sides: int = 6) -> tuple[int, ...]:
        """The faces that belong to a key."""
        return tuple(SeededDice(self.seed(key)).throw(key, count, sides))

    def ask(
        self, question: Question[_A], suggestion: _A | None = None, *, assumed: Callable[[], _A] | None = None
    ) -> _A:
        """A question's answer. If there is none in the journal, it is what is `assumed`, or else the run waits."""
        asked = Asked(question, self.stage, suggestion, self._entered(question), is_sealed=not self._depth)
        self.asked[question.key], self.stages[self.stage] = asked, None
        if asked.answer is None:
            if assumed is None:
                asked.is_awaited = True
                raise WaitingError
            asked.answer = assumed()
        return cast("_A", asked.answer)

    def choose(self, choice: Choice, suggestion: str | None = None) -> str:
        """The id of one option. Unless another is suggested, a bot takes any."""
        if len(choice.options) == 1:
            return choice.options[0].id
        suggested = suggestion or choice.options[self.dice(choice.key, 1, len(choice.options))[0] - 1].id
        return self.ask(choice, Chosen((suggested,))).ids[0]

    def roll(self, key: str, prompt: str, by: tuple[int, ...], count: int = 1) -> tuple[int, ...]:
        """Some D6. The run waits for them only if one of those who may throw them has dice of their own."""
        rolled = Rolled(self.dice(key, count))
        assumed = None if any(self.charter.commanders[each].own_dice for each in by) else lambda: rolled
        return self.ask(Roll(key=key, prompt=prompt, by=by, count=count), rolled, assumed=assumed).faces

    def roll_off(self, key: str, what: str, teams: tuple[tuple[int, ...], tuple[int, ...]], throw: int = 1) -> int:
        """Which of two teams throws higher. A tie is thrown again."""
        (first,), (second,) = self.together(
            lambda team: self.roll(f"{key}/{throw}/{team[0]}", f"{self._title(team)}: roll off for {what}", team), teams
        )
        self.tell(f"Roll-off for {what}: {self._title(teams[0])} {first}, {self._title(teams[1])} {second}.")
        return self.roll_off(key, what, teams, throw + 1) if first == second else int(second > first)

    def fight(self, fixture: Fixture) -> Result:
        """How a battle ended."""
        result = self.ask(fixture)
        self.tell(f"{mission_named(fixture.mission).name}, {result.venue}: {fixture.retold(result, self.charter)}.")
        return result

    def together(self, do: Callable[[_Item], _Value], items: Iterable[_Item]) -> list[_Value]:
        """Do several things, none of which waits for another. Their answers can be changed until all are done."""
        earlier, values, is_waiting = len(self.asked), [], False
        self._depth += 1
        for item in items:
            try:
                values.append(do(item))
            except WaitingError:
                is_waiting = True
        self._depth -= 1
        if is_waiting:
            raise WaitingError
        for asked in list(self.asked.values())[earlier:]:
            asked.is_sealed = True
        return values

    def _entered(self, question: Question[_A]) -> _A | None:
        if (entry := self._entries.get(question.key)) is None:
            return None
        try:
            return checked(question, entry.answer, self.charter)
        except BadInputError as error:
            self.refused[question.key] = str(error)
            return None

    def _title(self, team: tuple[int, ...]) -> str:
        return self.charter.title_of(self.charter.commanders[team[0]].side)


def checked(question: Question[_A], answer: Answer | None, charter: Charter) -> _A:
    """An answer, if it is a possible one."""
    if not isinstance(answer, question.answered_with):
        raise BadInputError(f"That is no answer to '{question.prompt}'.")
    question.check(cast("_A", answer), charter)
    return cast("_A", answer)
