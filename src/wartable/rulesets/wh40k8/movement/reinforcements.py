"""Units that wait off the table, and arrive at the end of a Movement phase."""

from collections.abc import Iterator
from dataclasses import dataclass

from wartable.engine.agenda import activation
from wartable.engine.decisions import Intent, Option, Procedure, choose
from wartable.engine.events import NotApplied, Noted
from wartable.engine.state import Unit
from wartable.rulesets.wh40k8.battle import Battle40k
from wartable.rulesets.wh40k8.casualties import remove
from wartable.rulesets.wh40k8.missions.mission import mission_of
from wartable.rulesets.wh40k8.missions.mission_rule import MissionRule
from wartable.rulesets.wh40k8.movement.arriving import Landing
from wartable.rulesets.wh40k8.movement.terms import ARRIVED, HAS_MOVED, HELD_BY_THE_MISSION, Arrival, Going
from wartable.rulesets.wh40k8.terms import IN_RESERVE
from wartable.rulesets.wh40k8.transports.disembarking import RULE as DISEMBARK
from wartable.rulesets.wh40k8.transports.disembarking import alight
from wartable.rulesets.wh40k8.transports.doorway import Doorway

RULE = "Reinforcements"
TACTICAL_RESERVES = "Tactical Reserves"
_LAST_ROUND_TO_ARRIVE = 3


@dataclass(frozen=True)
class Reinforcements(MissionRule):
    """In matched play, a unit that has not arrived by the end of the third round is destroyed."""

    def after_round(self, battle: Battle40k) -> Procedure[None]:
        """Destroy the units that are too late."""
        if battle.is_matched_play and battle.state.round == _LAST_ROUND_TO_ARRIVE:
            for unit in [unit for unit in in_reserve(battle) if not battle.allows(unit, Going.ARRIVE_LATE)]:
                yield from _lose(battle, unit, TACTICAL_RESERVES)


def lose_the_absent(battle: Battle40k) -> Procedure[None]:
    """The battle is ending, and every unit that has not arrived counts as destroyed."""
    for unit in in_reserve(battle):
        yield from _lose(battle, unit, RULE)


@activation("wh40k8: bring on reinforcements")
def bring_on_reinforcements(battle: Battle40k) -> Procedure[None]:
    """The active player sets up one more unit from reserve, or leaves the rest to wait."""
    player, is_too_early = battle.state.active, battle.is_matched_play and battle.state.round == 1
    waiting = [unit for unit in in_reserve(battle) if unit.player == player and not HAS_MOVED.on(unit)]
    choices: list[tuple[Option, tuple[Unit, Arrival, str] | None]] = [
        (Option(f"Bring on {battle.name(unit)} ({rule})", Intent.ACTIVATE, unit.id), (unit, way, rule))
        for unit in waiting
        if not HELD_BY_THE_MISSION.on(unit) and (not is_too_early or is_exempt(battle, unit))
        for way, rule in ways_to_arrive(battle, unit)
    ]
    choices.append((Option("Leave the rest in reserve", Intent.PASS), None))
    if picked := (yield from choose(choices, player=player, rule=RULE, prompt="Choose a unit to arrive")):
        battle.schedule(bring_on_reinforcements())
        yield from _arrive(battle, *picked)


def in_reserve(battle: Battle40k) -> list[Unit]:
    """The units of all players that are waiting to arrive, not counting their passengers."""
    return [unit for unit in battle.units if IN_RESERVE.on(unit) and unit.models and not battle.on_table(unit)]


def ways_to_arrive(battle: Battle40k, unit: Unit) -> list[tuple[Arrival, str]]:
    """The abilities that would bring a unit on, with their names."""
    found = dict.fromkeys(
        each for model in battle.concerned(unit, Arrival.at) for each in battle.in_force(model, Arrival.at)
    )
    return [(each.effect, each.rule) for each in found if isinstance(each.effect, Arrival)]


def is_exempt(battle: Battle40k, unit: Unit) -> bool:
    """Whether Tactical Reserves does not bind a unit, nor its passengers."""
    return bool(battle.allows(unit, Going.IGNORE_TACTICAL_RESERVES))


def with_passengers(battle: Battle40k, unit: Unit) -> Iterator[Unit]:
    """The units that a unit carries, and then itself."""
    for model in unit.models:
        yield from battle.passengers(model)
    yield unit


def count_as_arrived(battle: Battle40k, unit: Unit) -> None:
    """A unit that is set up in the course of a turn has moved, and can move no further in it but to charge or fight."""
    if battle.state.phase:
        battle.count_as_moved(unit.models)
        battle.note(unit, HAS_MOVED)
        battle.note(unit, ARRIVED)


def _arrive(battle: Battle40k, unit: Unit, way: Arrival, rule: str) -> Procedure[None]:
    battle.note(unit, HAS_MOVED)
    if (yield from mission_of(battle).delays(battle, unit)):
        return
    landing = Landing.of(battle, unit, way, rule)
    if not (yield from landing.make(landing.aim)):
        battle.tell(NotApplied("there is no room for it to arrive", unit.id, rule=rule))
        return
    del unit.notes[IN_RESERVE.name]
    count_as_arrived(battle, unit)
    for transport in unit.models if way.unloads else ():
        for rider in battle.passengers(transport):
            count_as_arrived(battle, rider)
            yield from alight(Doorway.of(battle, rider, transport, DISEMBARK, clear_of_enemies=way.clear_of_enemies))
    yield from mission_of(battle).after_set_up(battle, unit)


def _lose(battle: Battle40k, unit: Unit, rule: str) -> Procedure[None]:
    for each in list(with_passengers(battle, unit)):
        battle.tell(Noted("has not arrived, and counts as destroyed", each.id, rule=rule))
        for model in list(each.models):
            yield from remove(battle, model, rule=rule)
