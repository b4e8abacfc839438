"""Leaving combat airspace, and coming back to it."""

import math
from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from functools import partial

from wartable.dice import D3, D6
from wartable.engine.decisions import Forecast, Intent, Option, Procedure, choose
from wartable.engine.events import NotApplied, Noted
from wartable.engine.marks import Note
from wartable.engine.state import Lasts, Unit
from wartable.rulesets.wh40k8 import rolls
from wartable.rulesets.wh40k8.battle import Battle40k
from wartable.rulesets.wh40k8.missions.amendments import FlightRule
from wartable.rulesets.wh40k8.missions.mission import mission_of
from wartable.rulesets.wh40k8.missions.narrative.edges import CHOICE, aim_of
from wartable.rulesets.wh40k8.missions.narrative.stratagems import SlidingStratagem, points_left
from wartable.rulesets.wh40k8.missions.skies.arcs import is_a_flyer
from wartable.rulesets.wh40k8.missions.terms import DELAYED
from wartable.rulesets.wh40k8.movement.arriving import strip
from wartable.rulesets.wh40k8.movement.falling_back import holding
from wartable.rulesets.wh40k8.movement.placing import Placement
from wartable.rulesets.wh40k8.movement.reinforcements import count_as_arrived
from wartable.rulesets.wh40k8.movement.terms import HAS_MOVED, HELD_BY_THE_MISSION, Going, Pace
from wartable.rulesets.wh40k8.routines import Action
from wartable.rulesets.wh40k8.shooting.guns import Armoury
from wartable.rulesets.wh40k8.stratagems import Stratagem
from wartable.rulesets.wh40k8.terms import IN_RESERVE, Act, Phase
from wartable.table.battlefield import Battlefield
from wartable.table.measure import offset, within
from wartable.table.steering import turn_between
from wartable.table.zones import Edge

RULE, RETURN = "Leaving Combat Airspace", "Returning to Combat Airspace"
RETURNS_ON, RUN_IN = 3, 6
_AWAY = Note("has left combat airspace", Lasts.BATTLE)
_REFUELLED = Note("returns without a roll", Lasts.BATTLE)
_SERVICES = "Refuel", "Refuel and rearm", "Refuel, rearm and repair"
_A_TURN = 0.25
"""What a turn of a Flyer's shooting is taken to be worth, as a share of its points."""


@dataclass(frozen=True)
class CombatAirspace(FlightRule):
    """A Flyer may fly off the table. It comes back by any edge on a 3+, or else counts as destroyed at the end."""

    def manoeuvres(self, battle: Battle40k, unit: Unit, moves: Mapping[int, float]) -> list[Action]:
        """It may leave if its Move could take any of its base over an edge."""
        is_held = battle.forbids(unit, Going.LEAVE_THE_TABLE) or (
            holding(battle, unit) and battle.forbids(unit, Act.FALL_BACK)
        )
        if not is_a_flyer(battle, unit) or is_held or not all(_can_leave(battle, *move) for move in moves.items()):
            return []
        lost = Forecast(-_A_TURN * points_left(battle, unit))
        option = Option("Leave combat airspace", Intent.SUPPORT, unit.id, forecast=lambda: lost)
        return [(option, partial(_leave, battle, unit))]

    def closing(self, battle: Battle40k) -> Procedure[bool]:
        """At the end of its player's later Movement phases, each may try to return."""
        away = (unit for unit in _away(battle, battle.state.active) if not HAS_MOVED.on(unit))
        if battle.state.phase != Phase.MOVEMENT or (unit := next(away, None)) is None:
            return False
        battle.note(unit, HAS_MOVED)
        is_due = _REFUELLED.on(unit) or DELAYED.on(unit) or (yield from _rolls_to_return(battle, unit))
        if is_due and not (yield from mission_of(battle).delays(battle, unit)):
            yield from _return(battle, unit)
        return True

    def counters(self, battle: Battle40k, player: int) -> Iterable[tuple[str, str]]:
        """Who is away."""
        names = ", ".join(map(battle.name, _away(battle, player)))
        return [("Out of combat airspace", names)] if names else []


def _away(battle: Battle40k, player: int) -> list[Unit]:
    return [unit for unit in battle.units if unit.player == player and unit.models and _AWAY.on(unit)]


def _can_leave(battle: Battle40k, model: int, inches: float) -> bool:
    """One that must fly straight first pivots as near as it can towards an edge."""
    at, widest = battle.field.position(model), 90 if battle.value(model, Pace.PIVOTS, 0) else 180
    for edge in Edge:
        askew = max(0.0, abs(turn_between(at.facing, edge.outward)) - widest)
        gap = edge.distance(battle.table, at.point) - battle.field.radius(model)
        if askew < 90 and inches > 0 and within(gap, inches * math.cos(math.radians(askew))):
            return True
    return False


def _leave(battle: Battle40k, unit: Unit) -> Procedure[None]:
    for note in (IN_RESERVE, HELD_BY_THE_MISSION, _AWAY):
        battle.note(unit, note)
    battle.withdraw(unit, rule=RULE)
    for stratagem in mission_of(battle).parts(RefuelRearmRepair):
        yield from stratagem.service(battle, unit)


def _rolls_to_return(battle: Battle40k, unit: Unit) -> Procedure[bool]:
    choices = [(Option(f"Roll to return, on a {RETURNS_ON}+"), True), (Option("Stay away", Intent.PASS), False)]
    prompt, a_turn = f"{battle.name(unit)} is out of combat airspace", _A_TURN * points_left(battle, unit)
    if not (yield from choose(choices, player=unit.player, rule=RETURN, prompt=prompt, unit=unit.id)):
        return False
    face = yield from rolls.roll(battle, unit, D6, "return", rule=RETURN, worth=lambda at: a_turn * (at >= RETURNS_ON))
    if face < RETURNS_ON:
        battle.tell(Noted("is delayed", unit.id, rule=RETURN))
    return face >= RETURNS_ON


def _return(battle: Battle40k, unit: Unit) -> Procedure[None]:
    aim, choices = aim_of(battle, unit), []
    depth = RUN_IN + max(battle.profiles[model].footprint.length for model in unit.models)
    for edge in sorted(Edge, key=lambda edge: edge.distance(battle.table, aim)):
        area, where = strip(battle.table, edge, depth), f'within {RUN_IN}" of the {edge} edge'
        objection = partial(_not_flown_in, unit, edge)
        terms = Placement(battle, unit, RETURN, area, where, (edge.outward + 180) % 360, objection, reinforcing=True)
        if terms.somewhere(aim):
            choices.append((Option(f"The {edge} edge"), terms))
    if not choices:
        battle.tell(NotApplied("there is no room for it to return", unit.id, rule=RETURN))
        return
    prompt = f"By which edge does {battle.name(unit)} return?"
    terms = yield from choose(choices, player=unit.player, rule=CHOICE, prompt=prompt, unit=unit.id)
    yield from terms.make(aim)
    for note in (IN_RESERVE, HELD_BY_THE_MISSION, _AWAY, _REFUELLED, DELAYED):
        unit.notes.pop(note.name, None)
    count_as_arrived(battle, unit)
    yield from mission_of(battle).after_set_up(battle, unit)


def _not_flown_in(unit: Unit, edge: Edge, field: Battlefield) -> str:
    """Why a place is not up to 6" straight ahead of one that touches an edge."""
    for model in unit.models:
        at = field.position(model)
        base = field.bodies[model].footprint.outline(at)
        traced = (*base, *(offset(corner, at.facing + 180, RUN_IN) for corner in base))
        if all(field.contains(point) and not within(edge.distance(field.table, point), 0) for point in traced):
            return f'it must have flown no more than {RUN_IN}" straight ahead from the edge'
    return ""


@dataclass(frozen=True)
class RefuelRearmRepair(SlidingStratagem):
    """Each Command Point buys one more service for a Flyer that is away."""

    stratagem = Stratagem("Refuel, Rearm, Repair", 1)
    most = len(_SERVICES)
    side = None
    gist = (
        "When your Flyer leaves combat airspace: it returns without a roll. "
        "For 2 CP it also regains its one-use weapons, and for 3 CP D3 wounds too."
    )

    def service(self, battle: Battle40k, unit: Unit) -> Procedure[None]:
        """It is offered at each price that its player can pay."""
        name, armoury = self.stratagem.name, Armoury(battle, unit)
        model, a_turn = battle.models[unit.models[0]], _A_TURN * points_left(battle, unit)
        carried = sum(bool(weapon.ranged_modes) for each in unit.models for weapon in battle.profiles[each].weapons)
        mended = min(D3.mean, battle.profiles[model.id].wounds - model.wounds)
        gains = (
            a_turn / 3,
            a_turn * (carried - len(list(armoury.guns()))) / max(1, carried),
            mended * battle.datasheets[unit.id].points_a_wound,
        )
        prompt = f"{battle.name(unit)} has left combat airspace"
        paid = yield from self.offer_up_to(
            battle, unit.player, prompt, lambda cost: _SERVICES[cost - 1], lambda cost: sum(gains[:cost])
        )
        if paid:
            battle.note(unit, _REFUELLED)
        if paid >= 2:
            armoury.reload()
        if paid >= 3 and mended:
            battle.heal(model, (yield from rolls.roll(battle, unit, D3, "repair", rule=name)), rule=name)
