"""How a rule puts a Decision to a player."""

from collections.abc import Generator, Sequence
from typing import Any, TypeAlias, TypeVar, cast

from wartable.engine.answers import Answer
from wartable.engine.decisions.kinds import Barring, Decision, Pick, unexplained
from wartable.engine.decisions.options import Option

_A = TypeVar("_A", bound=Answer)
_Result = TypeVar("_Result")

Procedure: TypeAlias = Generator[Decision[Any], Answer, _Result]
"""A rule at work. It yields each Decision and is sent the answer, which has already been found legal."""


def ask(decision: Decision[_A]) -> Procedure[_A]:
    """Put a Decision to its player."""
    return cast(_A, (yield decision))


def choose(
    choices: Sequence[tuple[Option, _Result]],
    *,
    player: int,
    rule: str,
    prompt: str,
    unit: int | None = None,
    routine: bool = False,
    barred: Barring = unexplained,
) -> Procedure[_Result]:
    """The value of the option that a player picks. The first is the suggestion, and a lone one is not asked about."""
    if len(choices) == 1:
        return choices[0][1]
    options = [option for option, _ in choices]
    pick = Pick(player=player, rule=rule, prompt=prompt, unit=unit, routine=routine, options=options, barred=barred)
    return choices[(yield from ask(pick)).options[0]][1]
