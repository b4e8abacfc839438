"""What a campaign asks. There are four kinds of question, so a front end needs four forms and no rule."""

from collections import Counter
from typing import ClassVar, Generic, TypeVar

from msgspec import Struct

from wartable.campaigns.answers import Answer, Chosen, Excuse, Paired, Rolled
from wartable.campaigns.charter import Charter
from wartable.campaigns.names import check_name
from wartable.errors import BadInputError, unknown

_A = TypeVar("_A", bound=Answer)


class Question(Struct, Generic[_A], frozen=True, kw_only=True, tag=str.lower):
    """Something that a campaign needs to be told."""

    answered_with: ClassVar[type[Answer]]

    key: str
    """Its answer is stored under this, so a released key never changes. It names all that the answer is about."""
    prompt: str
    """Anyone may read it."""
    by: tuple[int, ...] = ()
    """The commanders, any of whom may answer. So may the organiser, unless it is secret."""
    is_secret: bool = False
    """Whether its options and its answer are for those commanders alone."""

    def check(self, answer: _A, charter: Charter) -> None:
        """Raise BadInputError, with the cause, if an answer is impossible."""
        raise NotImplementedError

    def retold(self, answer: _A, charter: Charter) -> str:
        """A possible answer, in a few words."""
        raise NotImplementedError


class Option(Struct, frozen=True):
    """One thing that can be chosen."""

    id: str
    name: str
    detail: str = ""


class Choice(Question[Chosen], frozen=True, kw_only=True):
    """Choose from some options."""

    answered_with = Chosen

    options: tuple[Option, ...]
    least: int = 1
    most: int = 1

    def check(self, answer: Chosen, charter: Charter) -> None:  # noqa: ARG002
        """Each is offered, none is repeated, and there are neither too few nor too many."""
        names = {option.id: option.name for option in self.options}
        for chosen, times in Counter(answer.ids).items():
            if chosen not in names:
                raise unknown("option", chosen, names) if names else BadInputError("There is nothing left to choose.")
            if times > 1:
                raise BadInputError(f"{names[chosen]} is chosen {times} times. Choose it once.")
        if not self.least <= len(answer.ids) <= self.most:
            wanted = self.least if self.least == self.most else f"from {self.least} to {self.most}"
            raise BadInputError(f"Choose {wanted}, not {len(answer.ids)}.")

    def retold(self, answer: Chosen, charter: Charter) -> str:  # noqa: ARG002
        """The options' names."""
        return ", ".join(option.name for option in self.options if option.id in answer.ids) or "none"


class Roll(Question[Rolled], frozen=True, kw_only=True):
    """Throw some D6."""

    answered_with = Rolled

    count: int = 1

    def check(self, answer: Rolled, charter: Charter) -> None:  # noqa: ARG002
        """There are so many faces, each from 1 to 6."""
        if len(answer.faces) != self.count:
            raise BadInputError(f"This roll is of {self.count}D6. Give that many faces, not {len(answer.faces)}.")
        for face in answer.faces:
            if not 1 <= face <= 6:
                raise BadInputError(f"A D6 cannot show {face}.")

    def retold(self, answer: Rolled, charter: Charter) -> str:  # noqa: ARG002
        """The faces."""
        return " and ".join(map(str, answer.faces))


class Pairing(Question[Paired], frozen=True, kw_only=True):
    """Say who meets whom, and who is away."""

    answered_with = Paired

    teams: tuple[tuple[int, ...], tuple[int, ...]]
    usual: Paired
    """The pairs that are due, for a form to begin with."""

    def check(self, answer: Paired, charter: Charter) -> None:
        """As many play as can, each once and against the other team, and some battle is fought or forfeited."""
        if any(each not in team for pair in answer.pairs for each, team in zip(pair, self.teams, strict=True)):
            raise BadInputError(f"Each pair is one of the {charter.sides[0]} and then one of the {charter.sides[1]}.")
        paired = Counter(each for pair in answer.pairs for each in pair)
        if twice := tuple(each for each, times in paired.items() if times > 1):
            raise BadInputError(f"{charter.names_of(twice)} cannot be in more than one battle of a round.")
        if len(answer.pairs) != len(self.usual.pairs):
            raise BadInputError(
                f"The round has {len(self.usual.pairs)} pairs, not {len(answer.pairs)}. Pair an absentee too, and "
                "record a bye, a forfeit or a substitute."
            )
        self._check_absences(answer, set(paired), charter)

    def _check_absences(self, answer: Paired, paired: set[int], charter: Charter) -> None:
        excuses = {absence.commander: absence.excuse for absence in answer.absences}
        if len(excuses) < len(answer.absences) or not excuses.keys() <= paired:
            raise BadInputError("Record an absence once, and only for a commander who is paired in this round.")
        for absence in answer.absences:
            if absence.excuse is Excuse.SUBSTITUTE:
                check_name(absence.substitute, f"the substitute for {charter.name_of(absence.commander)}")
            elif absence.substitute:
                raise BadInputError(f"A {absence.excuse} has no substitute, but {absence.substitute} is named.")
        outcomes = [[excuses.get(each) for each in pair] for pair in answer.pairs]
        if all(Excuse.BYE in both or both == [Excuse.FORFEIT] * 2 for both in outcomes):
            raise BadInputError("No battle of this round would be fought or won. Wait for another day.")

    def retold(self, answer: Paired, charter: Charter) -> str:
        """The pairs, with each absentee's excuse."""
        excuses = {each.commander: f" ({each.excuse} {each.substitute}".rstrip() + ")" for each in answer.absences}
        return "; ".join(
            " v ".join(charter.name_of(each) + excuses.get(each, "") for each in pair) for pair in answer.pairs
        )
