"""A Decision as plain data. `static/play/asking.d.ts` has the same types."""

from typing import Any, TypeAlias

from msgspec import Struct

from wartable.engine.decisions import Allocate, Decision, Intent, MoveModels, Option, Pick, PlacePoint, ThrowDice
from wartable.engine.views import View
from wartable.table.measure import Outline, Point


class Choice(Struct, frozen=True, omit_defaults=True):
    """An Option, without what has yet to be worked out."""

    label: str
    intent: Intent
    unit: int | None = None
    target: int | None = None
    model: int | None = None
    marker: int | None = None
    inches: float = 0.0
    forgoes: tuple[Intent, ...] = ()
    weighed: bool = False
    """Whether it has odds or a forecast to ask for."""
    part: str = ""
    piece: int | None = None


class _Question(Struct, frozen=True, kw_only=True, omit_defaults=True, tag_field="kind"):
    player: int
    rule: str
    prompt: str
    unit: int | None = None
    routine: bool = False


class PickQuestion(_Question, frozen=True, tag="pick"):
    """Answered by `Picked`."""

    options: tuple[Choice, ...]
    least: int
    most: int
    default: tuple[int, ...]


class AllocateQuestion(_Question, frozen=True, tag="allocate"):
    """Answered by `Shared`."""

    options: tuple[Choice, ...]
    total: int
    default: tuple[int, ...]


class PointQuestion(_Question, frozen=True, tag="point"):
    """Answered by `Pointed`."""

    candidates: tuple[Point, ...]


class MoveQuestion(_Question, frozen=True, tag="move"):
    """Answered by `Arranged`."""

    models: tuple[int, ...]
    allowance: float | None
    """None if the models are being set down."""
    steerable: bool
    """Whether the whole unit can be sent towards a point."""
    area: Outline
    berth: float = 0.0
    """How far from every enemy they must be set down, where that is known."""
    suggests_a_move: bool = False
    """Whether models on the table would move if the suggestion were taken."""


class DiceQuestion(_Question, frozen=True, tag="dice"):
    """Answered by `Thrown`. It does not hold the battle's own throw, which a player could see and then refuse."""

    count: int
    sides: int


Question: TypeAlias = PickQuestion | AllocateQuestion | PointQuestion | MoveQuestion | DiceQuestion


def question_for(view: View) -> Question | None:
    """The open Decision, if it is this player's."""
    decision = view.decision
    if decision is None:
        return None
    common: dict[str, Any] = {name: getattr(decision, name) for name in ("player", "rule", "prompt", "unit", "routine")}
    return _described(view, decision, common)


def _described(view: View, decision: Decision[Any], common: dict[str, Any]) -> Question:
    match decision:
        case Pick():
            options = tuple(_choice(view, option) for option in decision.options)
            return PickQuestion(options, decision.least, decision.most, decision.default, **common)
        case Allocate():
            options = tuple(_choice(view, option) for option in decision.options)
            return AllocateQuestion(options, decision.total, decision.suggest().shares, **common)
        case PlacePoint():
            return PointQuestion(tuple((float(x), float(y)) for x, y in decision.candidates), **common)
        case MoveModels():
            steerable = decision.plan is not None
            moves = decision.allowance is not None and bool(decision.default())
            terms = decision.allowance, steerable, decision.area, float(decision.berth), moves
            return MoveQuestion(tuple(decision.models), *terms, **common)
        case ThrowDice():
            return DiceQuestion(decision.count, decision.sides, **common)
    raise TypeError(f"{type(decision).__name__} is not a kind of Decision")


def _choice(view: View, option: Option) -> Choice:
    return Choice(
        option.label,
        option.intent,
        option.unit,
        option.target,
        option.model,
        option.marker,
        float(option.inches),
        tuple(intent for intent in option.forgoes if _is_a_loss(view, option, intent)),
        bool(option.forecast or option.odds),
        str(option.part),
        option.piece,
    )


def _is_a_loss(view: View, option: Option, forgone: Intent) -> bool:
    """An attack does not give up a charge that the unit could not have made."""
    if forgone is Intent.CHARGE and option.unit is not None and option.target is not None:
        return option.intent is not Intent.SHOOT or view.analyst.may_charge(option.unit, option.target)
    return True
