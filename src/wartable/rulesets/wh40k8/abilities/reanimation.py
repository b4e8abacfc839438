"""Reanimation Protocols."""

import math
from collections.abc import Sequence
from itertools import islice

from wartable.effects.attack import FACES, Check
from wartable.engine.answers import Fault
from wartable.engine.decisions import PlacePoint, Procedure, ask
from wartable.engine.events import NotApplied
from wartable.engine.marks import Note
from wartable.engine.moving import obstruction_fault
from wartable.engine.state import Lasts, Unit
from wartable.rulesets.wh40k8 import rolls
from wartable.rulesets.wh40k8.abilities.provisos import ABILITY
from wartable.rulesets.wh40k8.abilities.terms import LiesDormant, Reanimates
from wartable.rulesets.wh40k8.battle import COHERENCY, Battle40k
from wartable.rulesets.wh40k8.movement.limits import COHERENCY_RULE, march
from wartable.rulesets.wh40k8.routines import routine
from wartable.table.measure import Point, Position, offset

RULE = "Reanimation Protocols"
_DORMANT = Note("may be reanimated", Lasts.BATTLE)
_GAPS, _BEARINGS = (0.25, 1.5), range(0, 360, 30)
"""The places that are tried round each survivor."""
_SUGGESTIONS = 6


@routine(LiesDormant)
def _lie_dormant(battle: Battle40k, model: int, _effect: LiesDormant, _rule: str) -> None:
    battle.note(battle.models[model], _DORMANT)


@routine(Reanimates)
def _reanimate(battle: Battle40k, model: int, reanimates: Reanimates, rule: str) -> Procedure[None]:
    unit = battle.unit_of(model)
    survivors = tuple(unit.models)
    fallen = [each.id for each in battle.models if each.unit == unit.id and each.slain and _DORMANT.on(each)]
    check = Check(ABILITY, rule, reanimates.on, tuple(face >= reanimates.on or None for face in FACES))
    for die in (yield from rolls.roll_check(battle, unit, check, fallen)):
        if die.outcome:
            yield from _set_up(battle, unit, die.bearer, survivors, rule)


def _set_up(battle: Battle40k, unit: Unit, model: int, survivors: Sequence[int], rule: str) -> Procedure[None]:
    """A model comes back in coherency with one that was there before, on the same level as the nearest."""
    field, limits = battle.field, march(battle, unit, 0)

    def standing_at(point: Point) -> Position:
        nearest = min(map(field.position, survivors), key=lambda position: math.dist(position.point, point))
        return Position(*point, nearest.z, nearest.facing).rounded()

    def faults(point: Point) -> list[Fault]:
        rehearsal = limits.rehearse()
        rehearsal.set_down(model, standing_at(point), unit.id)
        if obstruction := rehearsal.obstruction(model):
            return [obstruction_fault(battle, model, obstruction)]
        if not COHERENCY.links(rehearsal.field, [model, *survivors])[0, 1:].any():
            return [Fault(COHERENCY_RULE, "it must be in coherency with a model that has not come back in this turn")]
        return []

    spots = (
        offset(field.position(each).point, bearing, field.radius(each) + field.radius(model) + gap)
        for gap in _GAPS
        for each in survivors
        for bearing in _BEARINGS
    )
    if not (legal := list(islice((spot for spot in spots if not faults(spot)), _SUGGESTIONS))):
        battle.tell(NotApplied("there is no room for the model", unit.id, rule=rule))
        return
    prompt = f"Set up the {battle.model_cards[model].name} that has come back"
    decision = PlacePoint(
        player=unit.player, rule=RULE, prompt=prompt, unit=unit.id, routine=True, check=faults, candidates=legal
    )
    battle.restore(battle.models[model], unit, standing_at((yield from ask(decision)).point), rule=rule)
