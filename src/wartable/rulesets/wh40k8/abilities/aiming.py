"""Finds the targets that a power or a timed ability may have."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from wartable.engine.marks import Note
from wartable.engine.state import Lasts, Marked, Unit
from wartable.rulesets.wh40k8.abilities.surroundings import fits, is_wounded
from wartable.rulesets.wh40k8.abilities.terms import Command
from wartable.rulesets.wh40k8.battle import Battle40k
from wartable.rulesets.wh40k8.casualties import standing
from wartable.rulesets.wh40k8.deeds import Aim, Choice, Deed, Fight, Move, Redeploy, Regain
from wartable.rulesets.wh40k8.movement.terms import ARRIVED, Going
from wartable.table.measure import within
from wartable.table.sight import can_see

_ANYWHERE = 1000.0
_VOX_AT_HAND, _VOX_RANGE = 3, 18
_TENDED = Note("has had the benefit of", Lasts.TURN)
"""On a friendly target that was picked for an ability, which cannot pick it again in that turn."""


class Doer(NamedTuple):
    """Those models of a unit that have a power or an ability. Range and sight are from any of them."""

    unit: Unit
    models: tuple[int, ...]
    rule: str
    extra_range: int = 0
    test: int | None = None
    """For a power, the result of its Psychic test."""
    range_times: int = 1

    def reach(self, printed: float) -> float:
        """What it makes of a range."""
        return printed * self.range_times + self.extra_range


class Target(NamedTuple):
    """A unit, or one model in it."""

    unit: Unit
    model: int | None = None

    @property
    def models(self) -> Sequence[int]:
        """All that it is made up of."""
        return self.unit.models if self.model is None else (self.model,)


Selection = tuple[Target, ...]
"""The targets of one use of a deed. The first is the one that was picked."""


def selections(battle: Battle40k, doer: Doer, deed: Deed, rolled: int | None = None) -> list[Selection]:
    """The choices of targets, nearest first. A random range that has not been `rolled` is taken at its mean."""
    aim, heals = deed.aim, deed.has(Regain)
    inches = _ANYWHERE if aim.inches is None else doer.reach(aim.inches.mean if rolled is None else rolled)
    if aim.choice is Choice.LINE:
        return _lines(battle, doer, aim, inches)
    targets = _own(doer, aim, singly=heals) if aim.is_own else _in_range(battle, doer, aim, inches)
    if aim.is_an_order:
        targets += [each for each in _by_vox(battle, doer, aim) if each not in targets]
    if heals:
        targets = [each for each in targets if any(is_wounded(battle, model) for model in each.models)]
    if deed.has(Move) or deed.has(Fight):
        targets = [each for each in targets if battle.is_engaged(each.unit) == deed.has(Fight)]
    if deed.has(Move):
        targets = [each for each in targets if not ARRIVED.on(each.unit)]
    if deed.has(Redeploy):
        targets = [each for each in targets if not battle.forbids(each.unit, Going.LEAVE_THE_TABLE)]
    if aim.choice is Choice.CLOSEST:
        least = min((distance(battle, doer, each) for each in targets), default=0.0)
        return [(each,) for each in targets if within(distance(battle, doer, each), least)]
    if aim.choice is Choice.ONE:
        untended = [each for each in targets if not tended(doer, aim).on(marked(battle, each))]
        return [(each,) for each in _unlike(battle, untended)]
    return [tuple(targets)] if targets else []


def distance(battle: Battle40k, doer: Doer, target: Target) -> float:
    """How far a target is."""
    return battle.field.distance(doer.models, target.models)


def described(battle: Battle40k, target: Target) -> str:
    """A target's name."""
    unit = battle.name(target.unit)
    if target.model is None or len(target.unit.models) == 1:
        return unit
    return f"{battle.model_cards[target.model].name} in {unit}"


def tended(doer: Doer, aim: Aim) -> Note:
    """The note on a friend who has been picked. All orders count as one ability."""
    return _TENDED.about("an order" if aim.is_an_order else doer.rule)


def marked(battle: Battle40k, target: Target) -> Marked:
    """What holds a target's notes."""
    return target.unit if target.model is None else battle.models[target.model]


def _by_vox(battle: Battle40k, doer: Doer, aim: Aim) -> list[Target]:
    at_hand = battle.units_within(doer.models, _VOX_AT_HAND)
    if not any(unit.player == doer.unit.player and battle.allows(unit, Command.VOX) for unit in at_hand):
        return []
    return [each for each in _in_range(battle, doer, aim, _VOX_RANGE) if battle.allows(each.unit, Command.VOX)]


def _own(doer: Doer, aim: Aim, *, singly: bool) -> list[Target]:
    if aim.models and (singly or len(doer.models) < len(doer.unit.models)):
        return [Target(doer.unit, model) for model in doer.models]
    return [Target(doer.unit)]


def _in_range(battle: Battle40k, doer: Doer, aim: Aim, inches: float) -> list[Target]:
    def is_reached(target: Target) -> bool:
        models = [model for model in standing(battle, target.unit) if model in target.models]
        return (
            bool(models)
            and fits(battle, target.unit if target.model is None else target.model, aim.keywords)
            and within(battle.field.distance(doer.models, models), inches)
            and (not aim.visible or target.unit is doer.unit or _is_seen(battle, doer, models, inches))
        )

    targets = filter(is_reached, _everyone(battle, doer, aim, inches))
    return sorted(targets, key=lambda target: distance(battle, doer, target))


def _everyone(battle: Battle40k, doer: Doer, aim: Aim, inches: float) -> Iterator[Target]:
    for unit in battle.units_within(doer.models, inches):
        if aim.enemy not in (None, battle.are_enemies(doer.unit.player, unit.player)):
            continue
        if aim.models:
            yield from (Target(unit, model) for model in unit.models if not (aim.other and model in doer.models))
        elif not (aim.other and unit is doer.unit):
            yield Target(unit)


def _is_seen(battle: Battle40k, doer: Doer, models: Sequence[int], inches: float) -> bool:
    """One model must both see a target and have it in range."""
    near = tuple(viewer for viewer in doer.models if within(battle.field.distance([viewer], models), inches))
    return battle.field.measured(can_see, near, tuple(models))


def _unlike(battle: Battle40k, targets: list[Target]) -> list[Target]:
    """The first of each lot of models that differ only in where they stand."""
    firsts: dict[object, Target] = {}
    for each in targets:
        likeness = None if each.model is None else (battle.kind(each.model), battle.models[each.model].wounds)
        firsts.setdefault((each.unit.id, likeness), each)
    return list(firsts.values())


def _lines(battle: Battle40k, doer: Doer, aim: Aim, inches: float) -> list[Selection]:
    """For each model that may be picked, the enemy units under a line from the doer's centre to its own."""
    ends = _in_range(battle, doer, Aim(Choice.ONE, True, aim.keywords, models=True, visible=aim.visible), inches)
    if not ends:
        return []
    enemies = [model for unit in battle.enemies_of(doer.unit.player) for model in unit.models]
    start = battle.field.position(doer.models[0]).point
    routes = [(start, battle.field.position(end.models[0]).point) for end in ends]
    lines = {}
    for end, gaps in zip(ends, battle.field.gaps_along(routes, enemies, within=1.0), strict=True):
        crossed = [battle.models[model].unit for model, gap in zip(enemies, gaps, strict=True) if within(gap, 0)]
        units = tuple(dict.fromkeys([end.unit.id, *crossed]))
        lines[units] = tuple(Target(battle.units[unit]) for unit in units)
    return list(lines.values())
