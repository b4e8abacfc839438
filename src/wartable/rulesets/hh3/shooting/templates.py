"""Templates: where one may be laid, and whom it hits."""

from collections.abc import Iterator, Sequence

from wartable.engine.answers import Fault
from wartable.engine.decisions import PlacePoint, Procedure, ask
from wartable.engine.events import AreaCovered
from wartable.rulesets.heresy.teardrops import beyond, from_the_base, in_thousandths
from wartable.rulesets.hh3.battle import Battle3e
from wartable.rulesets.hh3.shooting.levels import on_the_level
from wartable.table.measure import Outline, Point, bearing, offset
from wartable.table.templates import Teardrop

RULE = "Template"


def can_lay(battle: Battle3e, model: int, template: Teardrop, marks: Sequence[int]) -> bool:
    """Whether a model can touch the unit of some models with a template, and no friend."""
    return next(_placings(battle, model, template, marks), None) is not None


def most_covered(battle: Battle3e, model: int, template: Teardrop, marks: Sequence[int]) -> int:
    """How many models its suggested placing hits."""
    return max((count for _, count in _placings(battle, model, template, marks)), default=0) if marks else 0


def lay(battle: Battle3e, model: int, template: Teardrop, marks: Sequence[int]) -> Procedure[list[int]]:
    """Have a model's player point its template at the unit of some models. Returns those that it hits."""
    if not (placings := dict(_placings(battle, model, template, marks)) if marks else {}):
        return []
    unit, target = battle.unit_of(model), battle.models[marks[0]].unit

    def faults(point: Point) -> list[Fault]:
        return _faults(battle, model, _beneath(battle, model, _outline(battle, model, template, point), target), target)

    decision = PlacePoint(
        player=unit.player,
        rule=RULE,
        prompt=f"Aim the template of the {battle.model_cards[model].name}",
        unit=unit.id,
        routine=True,
        check=faults,
        candidates=[max(placings, key=placings.__getitem__)],
        covers=lambda point: _outline(battle, model, template, point),
    )
    outline = _outline(battle, model, template, (yield from ask(decision)).point)
    beneath = _beneath(battle, model, outline, target)
    battle.tell(AreaCovered(model, tuple(beneath), outline=tuple(map(in_thousandths, outline)), rule=RULE))
    return beneath


def _placings(battle: Battle3e, model: int, template: Teardrop, marks: Sequence[int]) -> Iterator[tuple[Point, int]]:
    """The legal points that are worth pointing it at, each with how many models it would then hit."""
    target = battle.models[marks[0]].unit
    for tip, degrees in from_the_base(battle.field, model, marks):
        point = in_thousandths(offset(tip, degrees, template.length))
        beneath = _beneath(battle, model, _outline(battle, model, template, point), target)
        if not _faults(battle, model, beneath, target):
            yield point, len(beneath)


def _outline(battle: Battle3e, model: int, template: Teardrop, towards: Point) -> Outline:
    degrees = bearing(battle.field.position(model).point, towards)
    return template.outline(beyond(battle.field, model, degrees, 0.0), degrees)


def _beneath(battle: Battle3e, model: int, outline: Outline, target: int) -> list[int]:
    others = [other for other in battle.field.under_template(outline) if other != model]
    return on_the_level(battle, others, battle.field.position(model).z, target)


def _faults(battle: Battle3e, model: int, beneath: Sequence[int], target: int) -> list[Fault]:
    teams = battle.field.teams
    if any(teams[other] == teams[model] for other in beneath):
        return [Fault(RULE, "the template may not touch a friendly model")]
    if all(battle.models[other].unit != target for other in beneath):
        return [Fault(RULE, "the template must touch a model of the target that is on its firer's level")]
    return []
