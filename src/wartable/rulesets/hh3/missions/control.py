"""Which unit controls an Objective marker."""

from collections.abc import Iterable
from typing import NamedTuple

from wartable.engine.decisions import Option, Procedure, choose
from wartable.engine.events import MarkersHeld, Noted
from wartable.engine.state import Marker, Unit
from wartable.rulesets.hh3.battle import Battle3e
from wartable.rulesets.hh3.missions.terms import Worth
from wartable.rulesets.hh3.terms import Act
from wartable.table.measure import within

RULE = "Controlling Objectives"
CONTROL_REACH = 3.0


class Claimant(NamedTuple):
    """A unit that could control a marker, and its Tactical Strength there."""

    unit: Unit
    marker: Marker
    strength: int


def may_hold(battle: Battle3e, unit: Unit) -> bool:
    """Whether a unit could control or contest a marker, once it is on the table."""
    return not (battle.is_vehicle(unit) or battle.forbids(unit, Act.HOLD_OBJECTIVES))


def is_of_a_sort_to_hold(battle: Battle3e, unit: Unit) -> bool:
    """Whether it could, but for its statuses."""
    bars = (each for model in battle.kinds(unit) for each in battle.in_force(model, Act.HOLD_OBJECTIVES))
    return not battle.is_vehicle(unit) and all(bar.rule in unit.statuses for bar in bars)


def models_at(battle: Battle3e, unit: Unit, marker: Marker) -> list[int]:
    """Those of the models of a unit on the table that are in reach of a marker's centre."""
    gaps = battle.field.gaps_to((marker.point,), unit.models).tolist()
    return [model for model, gap in zip(unit.models, gaps, strict=True) if within(gap, CONTROL_REACH)]


def claimants(battle: Battle3e, marker: Marker) -> list[Claimant]:
    """Every player's units that could control a marker."""
    near = ((unit, models_at(battle, unit, marker)) for unit in battle.units if battle.on_table(unit))
    return [
        Claimant(unit, marker, sum(battle.value(model, Worth.TACTICAL_STRENGTH, 1) for model in models))
        for unit, models in near
        if models and may_hold(battle, unit)
    ]


def holder(battle: Battle3e, marker: Marker) -> int | None:
    """The player whose unit at a marker is stronger than any of the enemy's."""
    return next((each.unit.player for each in _unbeaten(battle, claimants(battle, marker))), None)


def judge_control(battle: Battle3e) -> Procedure[list[list[Claimant]]]:
    """For each marker that the active player controls, the units that could be the one to do so."""
    claims = [each for marker in battle.state.markers for each in claimants(battle, marker)]
    for unit in sorted(battle.units, key=lambda unit: unit.player != battle.state.active):
        claims = yield from _keep_to_one_marker(battle, unit, claims)
    held: list[list[Claimant]] = []
    for marker in battle.state.markers:
        there = [each for each in claims if each.marker is marker]
        _tell_of_a_contest(battle, there)
        held += filter(None, [_unbeaten(battle, there)])
    battle.tell(MarkersHeld(tuple((first.marker.id, first.unit.player) for first, *_ in held), rule=RULE))
    return [units for units in held if units[0].unit.player == battle.state.active]


def _unbeaten(battle: Battle3e, there: list[Claimant]) -> list[Claimant]:
    return [each for each in there if each.strength > _opposition(battle, each, there)]


def _opposition(battle: Battle3e, claim: Claimant, others: Iterable[Claimant]) -> int:
    rivals = (each for each in others if each.marker is claim.marker)
    return max((it.strength for it in rivals if battle.are_enemies(claim.unit.player, it.unit.player)), default=0)


def _keep_to_one_marker(battle: Battle3e, unit: Unit, claims: list[Claimant]) -> Procedure[list[Claimant]]:
    """The suggestion is a marker at which the unit is not outmatched, and has no friend."""
    own, others = [each for each in claims if each.unit is unit], [each for each in claims if each.unit is not unit]
    if len(own) < 2:
        return claims
    friends = [each.marker for each in others if each.unit.player == unit.player]
    own.sort(key=lambda claim: (claim.strength < _opposition(battle, claim, others), claim.marker in friends))
    choices = [(Option(f"Objective {each.marker.id + 1}", marker=each.marker.id), each) for each in own]
    prompt = f"Which marker does {battle.name(unit)} hold?"
    return [*others, (yield from choose(choices, player=unit.player, rule=RULE, prompt=prompt, unit=unit.id))]


def _tell_of_a_contest(battle: Battle3e, there: list[Claimant]) -> None:
    own = [each for each in there if each.unit.player == battle.state.active]
    best = max(own, key=lambda claim: claim.strength, default=None)
    if best and (against := _opposition(battle, best, there)):
        text = f"contests Objective {best.marker.id + 1} with a Tactical Strength of {best.strength} against {against}"
        battle.tell(Noted(text, best.unit.id, rule=RULE))
