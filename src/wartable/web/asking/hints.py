"""What the page may tell a player before they commit themselves: sight, odds, and what a bot would do."""

from msgspec import Struct

from wartable.bots.greedy import GreedyBot
from wartable.engine.answers import Answer, Fault, Picked
from wartable.engine.decisions import Forecast, Option, Pick, PlacePoint, ThrowDice
from wartable.engine.views import View
from wartable.errors import BadInputError
from wartable.odds.answer import Odds
from wartable.table.measure import Outline, Point
from wartable.table.sight import look
from wartable.web.asking.foresight import PREPARATIONS, foresee


class _Hint(Struct, frozen=True, omit_defaults=True, tag_field="reply"):
    pass


class Glimpse(Struct, frozen=True):
    """The best sight that a unit has of one model."""

    model: int
    viewer: int
    obscured: float
    inches: float


class Sighted(_Hint, frozen=True, tag="sighted"):
    """The enemy models that a unit can see."""

    seen: tuple[Glimpse, ...]


class Tried(_Hint, frozen=True, tag="tried"):
    """What is wrong with a point, and what a marker there would cover."""

    faults: tuple[Fault, ...]
    outline: Outline
    beneath: tuple[int, ...]


class Weighed(_Hint, frozen=True, tag="weighed"):
    """What an option is likely to do."""

    inflicted: float
    """Points' worth of models."""
    suffered: float
    odds: Odds | None = None
    lacking: str = ""
    """Why an attack has no odds."""


class Suggested(_Hint, frozen=True, tag="suggested"):
    """An answer to the Decision that some Picks lead to."""

    picks: tuple[int, ...]
    answer: Answer


def sighted(view: View, unit: int) -> Sighted:
    """What a unit on the table can see of the units on other teams."""
    field = view.battlefield()
    standing = field.standing().tolist()
    viewers = [model for model in standing if field.units[model] == unit]
    targets = [model for model in standing if viewers and field.teams[model] != field.teams[viewers[0]]]
    if not targets:
        return Sighted(())
    sight, seen = look(field, viewers, targets), []
    for column, target in enumerate(targets):
        if rows := sight.seen[:, column].nonzero()[0].tolist():
            lines = ((float(sight.obscured[row, column]), float(sight.distances[row, column]), row) for row in rows)
            obscured, inches, row = min(lines)
            seen.append(Glimpse(target, viewers[row], round(obscured, 2), round(inches, 2)))
    return Sighted(tuple(seen))


def tried(view: View, decision: PlacePoint, point: Point) -> Tried:
    """A point, tried out."""
    outline = decision.covers(point) if decision.covers else ()
    beneath = view.battlefield().under_template(outline) if outline else []
    return Tried(tuple(decision.check(point)), outline, tuple(beneath))


def weighed(option: Option) -> Weighed:
    """An option's prospects."""
    if not (option.forecast or option.odds):
        raise BadInputError(f"'{option.label}' has no odds.")
    inflicted, suffered = map(float, option.forecast() if option.forecast else Forecast())
    try:
        return Weighed(inflicted, suffered, option.odds() if option.odds else None)
    except BadInputError as error:
        return Weighed(inflicted, suffered, lacking=str(error))


def suggested(view: View) -> Suggested:
    """What the greedy bot would do next, followed past any Picks that only lead up to it."""
    picks: tuple[int, ...] = ()
    ahead = view
    while (decision := ahead.decision) and not isinstance(decision, ThrowDice):
        answer = GreedyBot().decide(ahead, decision)
        if not (isinstance(decision, Pick) and isinstance(answer, Picked) and len(answer.options) == 1):
            return Suggested(picks, answer)
        prepares = decision.options[answer.options[0]].intent in PREPARATIONS
        further = foresee(view, (*picks, *answer.options)).view if prepares else None
        if further is None:
            return Suggested(picks, answer)
        picks, ahead = (*picks, *answer.options), further
    raise BadInputError("There is nothing to suggest.")
