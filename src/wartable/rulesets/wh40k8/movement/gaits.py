"""The ways in which a unit that has been picked to move can do so."""

import math
from collections.abc import Iterator, Mapping
from functools import partial

from wartable.engine.decisions import Forecast, Intent, Option, Procedure, choose
from wartable.engine.events import Noted
from wartable.engine.state import Unit
from wartable.rulesets.wh40k8.battle import Battle40k
from wartable.rulesets.wh40k8.casualties import remove
from wartable.rulesets.wh40k8.missions.amendments import FlightRule
from wartable.rulesets.wh40k8.missions.mission import mission_of
from wartable.rulesets.wh40k8.missions.terms import Exit
from wartable.rulesets.wh40k8.movement import forecasts, roads
from wartable.rulesets.wh40k8.movement.falling_back import FALL_BACK, FallBack, fall_back, holding
from wartable.rulesets.wh40k8.movement.flight import MINIMUM_MOVE, Flight, FlightFromCombat
from wartable.rulesets.wh40k8.movement.free_move import ADVANCE, MOVEMENT, FreeMove
from wartable.rulesets.wh40k8.movement.speed import fixed_advance, mean_advance, minimum_move, roll_to_advance
from wartable.rulesets.wh40k8.movement.terms import HOVERING, Pace
from wartable.rulesets.wh40k8.routines import Action
from wartable.rulesets.wh40k8.terms import ADVANCED, Act
from wartable.rulesets.wh40k8.transports.embarking import boardings, offer_a_lift
from wartable.table.measure import TOLERANCE

CHOICE = "Moving"
_BEST_ROLL = 6
_CRASH = "Crash"


def gaits(battle: Battle40k, unit: Unit, moves: Mapping[int, float]) -> list[Action]:
    """What a unit can do with its move. The first keeps an aircraft from crashing, if anything does."""
    usual, by = _on_the_table(battle, unit, moves), mission_of(battle).way_out(battle, unit)
    if others := [
        each for rule in mission_of(battle).parts(FlightRule) for each in rule.manoeuvres(battle, unit, moves)
    ]:
        usual = [*(action for action in usual if action[0].label != _CRASH), *others]
    return [*_leaving(battle, unit, moves, by), *usual] if by else usual


def _leaving(battle: Battle40k, unit: Unit, moves: Mapping[int, float], by: Exit) -> Iterator[Action]:
    """A move off the table, or failing that an Advance that may be long enough."""

    def option(label: str, chance: float = 1.0) -> Option:
        return Option(label, Intent.SUPPORT, unit.id, forecast=lambda: Forecast(chance * by.worth))

    flies = minimum_move(battle, unit)
    kind = Flight if flies else FreeMove
    if holding(battle, unit):
        retreat = (FlightFromCombat if flies else FallBack)(battle, unit, FALL_BACK, moves, bolts=True)
        if retreat.way_off and not battle.forbids(unit, Act.FALL_BACK):
            yield option(f"Fall Back by the {by.rule}"), partial(_fall_back, retreat)
    elif (walk := kind(battle, unit, MOVEMENT, moves, bolts=True)).way_off:
        yield option(f"Leave by the {by.rule}"), partial(_walk, walk)
    elif not battle.forbids(unit, Act.ADVANCE):
        fixed = fixed_advance(battle, unit)
        if dash := kind(battle, unit, ADVANCE, moves, fixed or _BEST_ROLL).way_off:
            need = max(1, math.ceil((fixed or _BEST_ROLL) - dash.spare - TOLERANCE))
            chance = 1.0 if fixed else (_BEST_ROLL + 1 - need) / _BEST_ROLL
            label = f'Advance for the {by.rule}: it needs {need}" more than its Move'
            yield option(label, chance), partial(_advance, battle, unit, moves, kind, bolts=True)


def _on_the_table(battle: Battle40k, unit: Unit, moves: Mapping[int, float]) -> list[Action]:
    if minimum_move(battle, unit):
        return _in_the_air(battle, unit, moves)
    if enemies := holding(battle, unit):
        return _in_combat(battle, unit, moves, enemies)
    walk = FreeMove(battle, unit, MOVEMENT, moves)
    inches = max(walk.ways[-1].allowances.values())
    by_road = f', or {inches + roads.FURTHER:g}" by road' * (len(walk.ways) > 1)
    walking = Option(f'Move up to {inches:g}"{by_road}', Intent.MOVE, unit.id, inches=inches), partial(_walk, walk)
    return [walking, *_advancing(battle, unit, moves, FreeMove), *boardings(battle, unit, moves)]


def _in_combat(battle: Battle40k, unit: Unit, moves: Mapping[int, float], enemies: list[Unit]) -> list[Action]:
    staying: Action = Option("Remain stationary", Intent.PASS, unit.id), lambda: None
    if battle.forbids(unit, Act.FALL_BACK):
        return [staying]
    move, inches = FallBack(battle, unit, FALL_BACK, moves), max(moves.values())

    def forecast() -> Forecast:
        gain = forecasts.gain_of_falling_back(battle, unit, enemies)
        return gain if gain.gain <= 0 or move.way_out else Forecast()

    forgoes = forecasts.forgone_by_falling_back(battle, unit)
    label = f'Fall Back up to {inches:g}"'
    option = Option(label, Intent.RETREAT, unit.id, inches=inches, forgoes=forgoes, forecast=forecast)
    return [staying, (option, partial(_fall_back, move))]


def _in_the_air(battle: Battle40k, unit: Unit, moves: Mapping[int, float]) -> list[Action]:
    is_held, least, most = bool(holding(battle, unit)), minimum_move(battle, unit), max(moves.values())
    flight = FlightFromCombat(battle, unit, FALL_BACK, moves) if is_held else Flight(battle, unit, MOVEMENT, moves)
    may_fly = not (is_held and battle.forbids(unit, Act.FALL_BACK)) and bool(flight.way_on)
    hover = battle.value(unit.models[0], Pace.HOVER, 0) if most else 0
    actions: list[Action] = []
    if may_fly:
        label = f'{"Fall Back" if is_held else "Fly"} from {least}" to {most:g}"'
        actions.append((Option(label, Intent.MOVE, unit.id, inches=most), partial(_fly, flight)))
    if may_fly and not is_held:
        actions += _advancing(battle, unit, moves, Flight)
    if hover:
        cost = partial(forecasts.cost_of_hovering, battle, unit)
        option = Option(f'Hover, with a Move of {hover}"', Intent.MOVE, unit.id, inches=hover, forecast=cost)
        actions.insert(len(actions) * may_fly, (option, partial(_hover, battle, unit, hover)))
    if not may_fly:
        actions.append((Option(_CRASH, Intent.PASS, unit.id), partial(_crash, battle, unit)))
    return actions


def _advancing(battle: Battle40k, unit: Unit, moves: Mapping[int, float], kind: type[FreeMove]) -> list[Action]:
    if battle.forbids(unit, Act.ADVANCE):
        return []
    inches, forgoes = max(moves.values()), forecasts.forgone_by_advancing(battle, unit)
    more = f'{fixed}"' if (fixed := fixed_advance(battle, unit)) else "D6"
    option = Option(
        f'Advance up to {inches:g}" + {more}',
        Intent.RUN,
        unit.id,
        inches=inches + mean_advance(battle, unit),
        forgoes=forgoes,
        forecast=None if Intent.SHOOT in forgoes else partial(forecasts.cost_of_haste, battle, unit, inches),
    )
    return [(option, partial(_advance, battle, unit, moves, kind))]


def _walk(move: FreeMove) -> Procedure[None]:
    yield from move.make()
    yield from offer_a_lift(move.battle, move.unit, routine=True)


def _advance(
    battle: Battle40k, unit: Unit, moves: Mapping[int, float], kind: type[FreeMove], *, bolts: bool = False
) -> Procedure[None]:
    battle.give(unit, ADVANCED, rule=ADVANCE)
    move = kind(battle, unit, ADVANCE, moves, (yield from roll_to_advance(battle, unit)), bolts=bolts)
    if isinstance(move, Flight):
        yield from _fly(move)
    else:
        yield from move.make()
        yield from offer_a_lift(battle, unit)


def _fall_back(move: FreeMove) -> Procedure[None]:
    if (yield from fall_back(move)):
        yield from offer_a_lift(move.battle, move.unit)


def _fly(flight: Flight) -> Procedure[None]:
    if not (yield from fall_back(flight) if isinstance(flight, FlightFromCombat) else flight.make()):
        yield from _crash(flight.battle, flight.unit)


def _crash(battle: Battle40k, unit: Unit) -> Procedure[None]:
    battle.tell(Noted("cannot make its minimum move, and is destroyed", unit.id, rule=MINIMUM_MOVE))
    for model in list(unit.models):
        yield from remove(battle, model, rule=MINIMUM_MOVE)


def _hover(battle: Battle40k, unit: Unit, inches: int) -> Procedure[None]:
    battle.give(unit, HOVERING, rule=battle.in_force(unit.models[0], Pace.HOVER)[0].rule)
    yield from choose_a_gait(battle, unit, dict.fromkeys(unit.models, float(inches)))


def choose_a_gait(battle: Battle40k, unit: Unit, moves: Mapping[int, float]) -> Procedure[None]:
    """A unit's player says how it moves, and moves it."""
    prompt = f"How does {battle.name(unit)} move?"
    act = yield from choose(gaits(battle, unit, moves), player=unit.player, rule=CHOICE, prompt=prompt, unit=unit.id)
    yield from act() or ()
