"""Dividing an army into a Vanguard, which deploys, and a Rearguard, which starts in Reserve."""

from typing import NamedTuple

from wartable.engine.attachments import attached_to
from wartable.engine.decisions import Intent, Option, Pick, Procedure, ask, choose
from wartable.engine.events import NotApplied
from wartable.engine.state import Unit
from wartable.rulesets.heresy.presence import LEFT_OFF, mustered, with_passengers
from wartable.rulesets.hh2.battle import HeresyBattle
from wartable.rulesets.hh2.buildings.raising import adjoining
from wartable.rulesets.hh2.forecasts import worth
from wartable.rulesets.hh2.lists.legality.reading import in_words
from wartable.rulesets.hh2.missions.reserves.actions import ReservesAction
from wartable.rulesets.hh2.missions.reserves.declaring import hold_back
from wartable.rulesets.hh2.missions.reserves.moving_on import can_move_on
from wartable.rulesets.hh2.missions.specialists import ASSIGNED
from wartable.rulesets.hh2.missions.terms import Arrival
from wartable.rulesets.hh2.terms import Act

RULE = "Vanguard and Rearguard"
_SCORING_BONUS = 200.0
"""What it is worth to a Vanguard, in points, that a unit can hold an Objective."""


class Party(NamedTuple):
    """What goes into one section together: a unit with those that have joined it, ride in it or were bought for it."""

    units: tuple[Unit, ...]
    """Those that stand by themselves."""
    members: tuple[Unit, ...]
    """Every unit as it was mustered, wherever it is now."""
    counted: tuple[Unit, ...]
    """Those of them that are not a Dedicated Transport, a Retinue, a squad's specialist or a wall's further part."""

    def name(self, battle: HeresyBattle) -> str:
        """Its units' names."""
        others = (unit for unit in self.units if not adjoining(battle, unit))
        return in_words(map(battle.name, {unit.id: unit for unit in (*self.counted, *others)}.values()))


def parties(battle: HeresyBattle, units: list[Unit]) -> list[Party]:
    """Some units that stand by themselves, grouped by what must stay together."""
    groups: list[list[Unit]] = []
    for unit in units:
        linked = [group for group in groups if _were_bought_together(battle, group, [unit])]
        groups = [group for group in groups if group not in linked]
        groups.append([*(each for group in linked for each in group), unit])
    found = []
    for group in groups:
        members = _members(battle, group)
        counted = [each for each in members if _is_counted(battle, each)]
        found.append(Party(tuple(group), tuple(members), tuple(counted or members[:1])))
    return found


def ground_the_pods(battle: HeresyBattle) -> None:
    """A unit that could arrive only by an assault from above or below takes no part. Its passengers walk."""
    for unit in [unit for player in battle.state.order for unit in mustered(battle, player)]:
        if battle.forbids(unit, Arrival.DEPLOY) and not can_move_on(battle, unit):
            battle.note(unit, LEFT_OFF)
            why = "this mission allows no Deep Strike, Drop Pod or Subterranean Assault, so the unit is left out"
            battle.tell(NotApplied(why, unit.id, rule=battle.forbids(unit, Arrival.DEPLOY)))


def divide_army(battle: HeresyBattle, player: int, one_in: int) -> Procedure[None]:
    """A player picks a Vanguard of at most one in so many of their units, and of at least one."""
    rearguard = parties(battle, mustered(battle, player))
    most = sum(len(party.counted) for party in rearguard) // one_in
    able = [party for party in rearguard if not any(battle.forbids(unit, Arrival.DEPLOY) for unit in party.units)]
    able.sort(key=lambda party: _fitness(battle, party), reverse=True)
    room = most = max(most, min((len(party.counted) for party in able), default=0))
    while fitting := [party for party in able if party in rearguard and len(party.counted) <= room]:
        choices: list[tuple[Option, Party | None]] = [
            (Option(f"Add {_counted(battle, party)}", unit=party.units[0].id), party) for party in fitting
        ]
        choices += [(Option("Leave the rest in the Rearguard"), None)] * (room < most)
        prompt = f"Choose your Vanguard: room for {room} more of {most}"
        if not (party := (yield from choose(choices, player=player, rule=RULE, prompt=prompt))):
            break
        rearguard.remove(party)
        room -= len(party.counted)
    hold_back(battle, [unit for party in rearguard for unit in party.units], rule=RULE)


def declare_a_flanking_assault(battle: HeresyBattle, player: int, units: list[Unit]) -> Procedure[None]:
    """A player may commit some of the units that start in Reserve to the one Reserves Action that is allowed."""
    flanking = ReservesAction.FLANKING
    able = [unit for unit in units if flanking.is_open_to(battle, unit) and not battle.forbids(unit, Arrival.VOLUNTEER)]
    if able:
        options = [Option(battle.name(unit), Intent.HOLD_BACK, unit.id) for unit in able]
        prompt = f"Choose any units to make a {flanking.value}"
        pick = Pick(
            player=player, rule=flanking.value, prompt=prompt, options=options, least=0, most=len(able), default=()
        )
        hold_back(battle, [able[index] for index in sorted((yield from ask(pick)).options)], flanking)


def scores(battle: HeresyBattle, party: Party) -> bool:
    """Whether a party has a unit that can hold an Objective."""
    return any(battle.allows(each, Act.SCORE) for unit in party.units for each in with_passengers(battle, unit))


def strength(battle: HeresyBattle, party: Party) -> float:
    """The points' worth of a party."""
    return sum(worth(battle, each) for unit in party.units for each in with_passengers(battle, unit))


def _fitness(battle: HeresyBattle, party: Party) -> tuple[bool, float]:
    """First those that could never come on later; then the most that can be had for each place."""
    is_rooted = not all(can_move_on(battle, unit) for unit in party.units)
    return is_rooted, (strength(battle, party) + _SCORING_BONUS * scores(battle, party)) / len(party.counted)


def _counted(battle: HeresyBattle, party: Party) -> str:
    return party.name(battle) + f" ({len(party.counted)} units)" * (len(party.counted) > 1)


def _is_counted(battle: HeresyBattle, unit: Unit) -> bool:
    is_a_further_part = any(part.id < unit.id for part in adjoining(battle, unit))
    return not (battle.parent(unit) or ASSIGNED.on(unit) or is_a_further_part)


def _members(battle: HeresyBattle, units: list[Unit]) -> list[Unit]:
    whole = [each for unit in units for each in with_passengers(battle, unit)]
    return [member for each in whole for member in (each, *attached_to(battle, each))]


def _were_bought_together(battle: HeresyBattle, some: list[Unit], others: list[Unit]) -> bool:
    ours, theirs = _members(battle, some), _members(battle, others)
    if any(part in theirs for each in ours for part in adjoining(battle, each)):
        return True
    return any(battle.parent(each) in theirs for each in ours) or any(battle.parent(each) in ours for each in theirs)
