"""What the page may ask about the open Decision. `static/play/asking.d.ts` has the same types."""

from typing import Annotated, Any, TypeAlias, TypeVar

from msgspec import Meta, Struct

from wartable.engine.answers import Fault
from wartable.engine.decisions import Decision, MoveModels, Pick, PlacePoint
from wartable.engine.views import View
from wartable.errors import BadInputError
from wartable.table.marching import Steps
from wartable.web.asking import hints
from wartable.web.asking.foresight import LeadUp, foresee, view_after
from wartable.web.asking.hints import Sighted, Suggested, Tried, Weighed
from wartable.web.asking.plans import Plan, Planner
from wartable.web.asking.questions import Question, question_for
from wartable.web.asking.sheets import Sheet, sheet_of

_Kind = TypeVar("_Kind", bound=Decision[Any])
_Measure: TypeAlias = Annotated[float, Meta(ge=-1000, le=1000)]
_Spot: TypeAlias = tuple[_Measure, _Measure]


class _Query(Struct, frozen=True, kw_only=True, tag_field="query"):
    after: LeadUp = ()
    """It is about the Decision that would follow if these options were picked, one in each Pick."""


class Foresee(_Query, frozen=True, tag="foresee"):
    """The Question that would be asked."""


class PlanUnit(_Query, frozen=True, tag="plan-unit"):
    """The unit's way towards a point. With no point, the least that it must do."""

    goal: _Spot | None = None
    level: _Measure = 0.0


class PlanModel(_Query, frozen=True, tag="plan-model"):
    """One model's way to a point, if the others take these steps."""

    steps: Steps
    model: int
    goal: _Spot
    level: _Measure = 0.0


class PlanTurn(_Query, frozen=True, tag="plan-turn"):
    """These steps, after which the unit or one model turns anticlockwise."""

    steps: Steps
    degrees: _Measure
    model: int | None = None


class Judge(_Query, frozen=True, tag="judge"):
    """These steps as they are."""

    steps: Steps


class TryPoint(_Query, frozen=True, tag="try-point"):
    """Whether a point is legal."""

    point: _Spot


class Weigh(_Query, frozen=True, tag="weigh"):
    """An option's odds."""

    option: int


class WhyNot(_Query, frozen=True, tag="why-not"):
    """Why a unit may not attack a target or, with none, may not act at all."""

    unit: int
    target: int | None = None


class Suggest(_Query, frozen=True, tag="suggest"):
    """What the bot would do."""


class Look(_Query, frozen=True, tag="look"):
    """What a unit can see. Anyone may ask, at any time."""

    unit: int


class ReadSheet(_Query, frozen=True, tag="sheet"):
    """A unit's card. Anyone may ask, at any time."""

    unit: int


class Foreseen(Struct, frozen=True, tag_field="reply", tag="foreseen"):
    """The unit's next Decision, unless that cannot be known yet."""

    question: Question | None
    idle: bool
    """Whether the unit would be asked nothing, and would do nothing."""


class Barred(Struct, frozen=True, tag_field="reply", tag="barred"):
    """What keeps that from being an option, if the ruleset says."""

    fault: Fault | None


_Planning: TypeAlias = PlanUnit | PlanModel | PlanTurn | Judge
Query: TypeAlias = Foresee | _Planning | TryPoint | Weigh | WhyNot | Suggest | Look | ReadSheet
Reply: TypeAlias = Foreseen | Plan | Tried | Weighed | Barred | Suggested | Sighted | Sheet


def reply(view: View, query: Query) -> Reply:
    """The reply to a query. One that does not fit the open Decision raises BadInputError."""
    if isinstance(query, Foresee):
        foreseen, idle = foresee(view, query.after)
        return Foreseen(question_for(foreseen) if foreseen else None, idle)
    ahead = view_after(view, query.after)
    match query:
        case Look():
            return hints.sighted(ahead, _known(ahead, query.unit))
        case ReadSheet():
            return sheet_of(ahead, _known(ahead, query.unit))
        case Suggest():
            return hints.suggested(ahead)
        case TryPoint():
            return hints.tried(ahead, _open(ahead, PlacePoint), query.point)
        case Weigh() | WhyNot():
            return _about_options(ahead, _open(ahead, Pick), query)
    return _planned(Planner(_open(ahead, MoveModels), ahead.battlefield()), query)


def _planned(planner: Planner, query: _Planning) -> Plan:
    match query:
        case PlanUnit(goal=goal):
            return planner.whole_unit(goal, query.level) if goal else planner.judged(planner.decision.default())
        case PlanModel():
            return planner.one_model(query.steps, query.model, query.goal, query.level)
        case PlanTurn():
            return planner.turned(query.steps, query.degrees, query.model)
        case Judge():
            return planner.judged(query.steps)


def _about_options(view: View, decision: Pick, query: Weigh | WhyNot) -> Weighed | Barred:
    if isinstance(query, WhyNot):
        target = None if query.target is None else _known(view, query.target)
        return Barred(decision.barred(_known(view, query.unit), target))
    if query.option not in range(len(decision.options)):
        raise BadInputError(f"There is no option {query.option}.")
    return hints.weighed(decision.options[query.option])


def _open(view: View, kind: type[_Kind]) -> _Kind:
    if not isinstance(view.decision, kind):
        raise BadInputError(f"You are not being asked to answer a {kind.__name__}.")
    return view.decision


def _known(view: View, unit: int) -> int:
    if unit not in range(len(view.unit_cards)):
        raise BadInputError(f"There is no unit {unit}.")
    return unit
