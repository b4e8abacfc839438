"""Reserve rolls, and bringing on the units that pass them, at the start of the Movement phase."""

from dataclasses import replace

from wartable.effects.attack import build_check
from wartable.effects.rulebook import RuleEffect
from wartable.effects.vocabulary import Reroll
from wartable.engine.agenda import activation
from wartable.engine.decisions import Intent, Option, Procedure, choose
from wartable.engine.events import Noted
from wartable.engine.rolling import roll_check
from wartable.engine.state import Unit
from wartable.rulesets.heresy.presence import off_the_table, with_passengers
from wartable.rulesets.hh2.battle import HeresyBattle
from wartable.rulesets.hh2.casualties import destroy
from wartable.rulesets.hh2.missions.mission import mission_of
from wartable.rulesets.hh2.missions.reserves.actions import DUE, ReservesAction, action_of
from wartable.rulesets.hh2.missions.reserves.deep_strike import deep_strike
from wartable.rulesets.hh2.missions.reserves.flanking import flanking_assault
from wartable.rulesets.hh2.missions.reserves.interceptor import intercept
from wartable.rulesets.hh2.missions.reserves.moving_on import move_on
from wartable.rulesets.hh2.missions.terms import CANNOT_CHARGE, HELD_BACK, RESERVE_ROLL, RESERVE_TARGET, Arrival
from wartable.rulesets.hh2.wargear_terms import GearAct

RULE = "Arriving from Reserve"
FIRST_ROLL = 2
"""The Game Turn of the first Reserve rolls."""
ARRIVES_ON = 3
LAST_CALL = 4
"""The Game Turn from which every unit arrives, or is destroyed."""


@activation("hh2: roll for reserves")
def roll_for_reserves(battle: HeresyBattle) -> Procedure[None]:
    """The active player rolls for all their Reserves."""
    return call_up(battle, off_the_table(battle, battle.state.active))


def call_up(battle: HeresyBattle, units: list[Unit]) -> Procedure[None]:
    """One roll for each Reserves Action, and one for each other unit with all that it carries. Those due then come."""
    for group in _groups(units):
        if (yield from _is_due(battle, group[0])):
            for unit in group:
                battle.note(unit, DUE)
    battle.schedule(bring_on_reserves())


@activation("hh2: bring on reserves")
def bring_on_reserves(battle: HeresyBattle) -> Procedure[None]:
    """The active player brings on one more unit or Reserves Action, if any is due."""
    player = battle.state.active
    groups = _groups([unit for unit in off_the_table(battle, player) if DUE.on(unit)])
    if not groups:
        return
    choices = [(Option(f"Bring on {_name(battle, each[0])}", Intent.ACTIVATE, each[0].id), each) for each in groups]
    group = yield from choose(choices, player=player, rule=RULE, prompt="Choose what arrives next")
    battle.schedule(bring_on_reserves())
    match action_of(group[0]):
        case None:
            yield from _from_own_edge(battle, group[0])
        case ReservesAction.FLANKING:
            yield from flanking_assault(battle, group)
        case action:
            yield from deep_strike(battle, group, action)
    for unit in group:
        if unit.notes.pop(DUE.name, None) and unit.models:
            _turn_back(battle, unit)


def _groups(units: list[Unit]) -> list[list[Unit]]:
    groups: dict[object, list[Unit]] = {}
    for unit in units:
        groups.setdefault(action_of(unit) or unit.id, []).append(unit)
    return list(groups.values())


def _name(battle: HeresyBattle, unit: Unit) -> str:
    action = action_of(unit)
    return f"the {action.value}" if action else battle.name(unit)


def _is_due(battle: HeresyBattle, unit: Unit) -> Procedure[bool]:
    """A unit that was not held back has left the table, and returns from Ongoing Reserves without a roll."""
    if action_of(unit) is ReservesAction.DROP_POD or battle.state.round >= LAST_CALL:
        return True
    if battle.state.round < FIRST_ROLL:
        return (yield from _comes_at_once(battle, unit))
    if not HELD_BACK.on(unit):
        return True
    if battle.state.round == LAST_CALL - 1 and (yield from _spares_the_roll(battle, unit)):
        return True
    model = unit.models[0]
    beacons = filter(None, (battle.allows(each, GearAct.CALL_IN_RESERVES) for each in battle.units_of(unit.player)))
    effects = *battle.in_force(model, RESERVE_ROLL), *(RuleEffect(Reroll(RESERVE_ROLL), rule, rule) for rule in beacons)
    check = build_check(RESERVE_ROLL, RULE, battle.value(model, RESERVE_TARGET, ARRIVES_ON), effects, lambda _: True)
    check = replace(check, rules=(*check.rules, *(each.written for each in battle.in_force(model, RESERVE_TARGET))))
    (die,) = yield from roll_check(battle, unit, check, [model])
    return bool(die.outcome)


def _comes_at_once(battle: HeresyBattle, unit: Unit) -> Procedure[bool]:
    rule = battle.allows(unit, Arrival.ARRIVE_AT_ONCE)
    if not rule or action_of(unit) or not HELD_BACK.on(unit):
        return False
    choices = [
        (Option("Arrive now, with no roll", unit=unit.id), True),
        (Option("Stay in Reserve", Intent.PASS), False),
    ]
    prompt = f"Does {battle.name(unit)} arrive in the first turn?"
    return (yield from choose(choices, player=unit.player, rule=rule, prompt=prompt, unit=unit.id))


def _spares_the_roll(battle: HeresyBattle, unit: Unit) -> Procedure[bool]:
    if not (rule := battle.allows(unit, Arrival.SPARE_THE_LAST_ROLL)):
        return False
    choices = [(Option("Arrive now, with no roll", unit=unit.id), True), (Option("Roll as usual"), False)]
    prompt = f"Bring on {_name(battle, unit)} with no roll?"
    if comes := (yield from choose(choices, player=unit.player, rule=rule, prompt=prompt, unit=unit.id, routine=True)):
        battle.tell(Noted("is called from Reserve with no roll", unit.id, opens=True, rule=rule))
    return comes


def _from_own_edge(battle: HeresyBattle, unit: Unit) -> Procedure[None]:
    mission = mission_of(battle)
    further = [each for part in mission.rules for each in part.entrances(battle, unit)]
    arrivals = yield from move_on(battle, unit, [*mission.entrances(battle, unit), *further], rule=RULE)
    for each in arrivals:
        battle.give(each, CANNOT_CHARGE)
    yield from intercept(battle, arrivals)


def _turn_back(battle: HeresyBattle, unit: Unit) -> None:
    if battle.state.round < LAST_CALL:
        battle.tell(Noted("cannot be brought on, and stays in Reserve", unit.id, rule=RULE))
        return
    battle.tell(Noted("cannot be brought on, and counts as destroyed", unit.id, rule=RULE))
    for each in reversed(with_passengers(battle, unit)):
        destroy(battle, each, rule=RULE)
