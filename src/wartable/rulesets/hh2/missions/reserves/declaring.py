"""Declaring which units start in Reserve, and which of them are committed to a Reserves Action."""

from collections.abc import Sequence

from wartable.engine.agenda import activation
from wartable.engine.decisions import Intent, Option, Pick, Procedure, ask
from wartable.engine.events import Noted
from wartable.engine.rolling import roll_off
from wartable.engine.state import Unit
from wartable.rulesets.heresy.presence import mustered, with_passengers
from wartable.rulesets.hh2.battle import HeresyBattle
from wartable.rulesets.hh2.missions.reserves.actions import ReservesAction, has_or_carries
from wartable.rulesets.hh2.missions.reserves.moving_on import can_move_on
from wartable.rulesets.hh2.missions.terms import HELD_BACK, Arrival
from wartable.rulesets.hh2.terms import Act

RULE = "Reserves"
_COMPULSORY = (ReservesAction.DROP_POD, ReservesAction.SUBTERRANEAN)
_MOST_SUGGESTED = 0.5
"""The share of an army's points that is suggested for Reserve, at most."""


def declare_reserves(battle: HeresyBattle) -> Procedure[None]:
    """The loser of a roll-off declares first. All Reserves Actions come before any other Reserves."""
    winner = yield from roll_off(battle, "declaring Reserves second")
    order = sorted(battle.state.order, key=lambda player: player == winner)
    battle.schedule(*map(declare_actions, order), *map(hold_in_reserve, order))


@activation("hh2: declare reserves actions")
def declare_actions(battle: HeresyBattle, player: int) -> Procedure[None]:
    """A player assigns units to each Reserves Action. A unit that has no other way to arrive is assigned unasked."""
    for action in ReservesAction:
        able = [unit for unit in _deploying(battle, player) if action.is_open_to(battle, unit)]
        bound = [unit for unit in able if action in _COMPULSORY or battle.forbids(unit, Arrival.MOVE_ON)]
        hold_back(battle, bound, action)
        free = [unit for unit in able if unit not in bound and not battle.forbids(unit, Arrival.VOLUNTEER)]
        suggested = _within_means(battle, player, [unit for unit in free if _is_suited(battle, unit, action)])
        prompt = f"Choose any units to make a {action.value}"
        hold_back(battle, (yield from _pick(battle, free, suggested, rule=action.value, prompt=prompt)), action)


@activation("hh2: hold units in reserve")
def hold_in_reserve(battle: HeresyBattle, player: int) -> Procedure[None]:
    """A player puts any other units into Reserve."""
    hold_back(battle, [unit for unit in _deploying(battle, player) if battle.forbids(unit, Arrival.DEPLOY)])
    units = [unit for unit in _deploying(battle, player) if can_move_on(battle, unit)]
    units = [unit for unit in units if not battle.forbids(unit, Arrival.WAIT_IN_RESERVE)]
    lurkers = [unit for unit in units if battle.allows(unit, Arrival.LIE_IN_WAIT)]
    lurkers.sort(key=lambda unit: (not battle.allows(unit, Act.SCORE), battle.unit_cards[unit.id].points))
    suggested, prompt = _within_means(battle, player, lurkers[:1]), "Choose any units to hold in Reserve"
    hold_back(battle, (yield from _pick(battle, units, suggested, rule=RULE, prompt=prompt)))


def _is_suited(battle: HeresyBattle, unit: Unit, action: ReservesAction) -> bool:
    """A Flanking Assault is not for units that are needed at the Objectives, or that can start well forward."""
    ranges_ahead = any(has_or_carries(battle, unit, act) for act in (Arrival.INFILTRATE, Arrival.SCOUT))
    scores = any(battle.allows(each, Act.SCORE) for each in with_passengers(battle, unit))
    return action is ReservesAction.DEEP_STRIKE or not (ranges_ahead or scores)


def _deploying(battle: HeresyBattle, player: int) -> list[Unit]:
    return [unit for unit in mustered(battle, player) if not HELD_BACK.on(unit)]


def hold_back(
    battle: HeresyBattle, units: Sequence[Unit], action: ReservesAction | None = None, *, rule: str = RULE
) -> None:
    """Put some units into Reserve, and commit them to any Reserves Action."""
    for unit in units:
        battle.note(unit, HELD_BACK)
        battle.withdraw(unit, rule=action.value if action else rule)
        if action:
            action.commit(battle, unit)
            battle.tell(Noted(f"is assigned to a {action.value}", unit.id, rule=action.value))


def _pick(
    battle: HeresyBattle, units: list[Unit], suggested: list[Unit], *, rule: str, prompt: str
) -> Procedure[list[Unit]]:
    """Any of some units, so long as one of the army's is left to deploy."""
    if not units:
        return []
    player = units[0].player
    deployable = [unit for unit in _deploying(battle, player) if not battle.forbids(unit, Arrival.DEPLOY)]
    most = len(units) - (bool(deployable) and all(unit in units for unit in deployable))
    if not most:
        return []
    options = [Option(battle.name(unit), Intent.HOLD_BACK, unit.id) for unit in units]
    default = tuple(units.index(unit) for unit in suggested[:most])
    decision = Pick(player=player, rule=rule, prompt=prompt, options=options, least=0, most=most, default=default)
    return [units[index] for index in sorted((yield from ask(decision)).options)]


def _within_means(battle: HeresyBattle, player: int, units: list[Unit]) -> list[Unit]:
    """As many of some units as leave enough of the army on the table, and all that could not be on it anyway."""

    def points(unit: Unit) -> float:
        parts = {battle.own_unit(model).id for each in with_passengers(battle, unit) for model in each.models}
        return sum(battle.unit_cards[part].points for part in sorted(parts))

    army = sum(map(points, mustered(battle, player)))
    spare = sum(map(points, _deploying(battle, player))) - (1 - _MOST_SUGGESTED) * army
    chosen = []
    for unit in units:
        if points(unit) <= spare or battle.forbids(unit, Arrival.DEPLOY):
            spare -= points(unit)
            chosen.append(unit)
    return chosen
