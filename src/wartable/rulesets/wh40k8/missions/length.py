"""When a battle ends."""

from collections.abc import Callable
from dataclasses import dataclass

from wartable.dice import D6
from wartable.engine.decisions import Procedure
from wartable.engine.events import Noted
from wartable.engine.missions.mission import score_battle
from wartable.engine.state import Unit
from wartable.engine.turns import end_battle
from wartable.rulesets.wh40k8.battle import Battle40k
from wartable.rulesets.wh40k8.missions.mission_rule import MissionRule
from wartable.rulesets.wh40k8.missions.presence import army
from wartable.rulesets.wh40k8.missions.victory import DRAW, MAJOR
from wartable.rulesets.wh40k8.movement.reinforcements import lose_the_absent
from wartable.rulesets.wh40k8.profiles import Role
from wartable.rulesets.wh40k8.rolls import roll_for_the_mission

RULE = "Battle Length"


@dataclass(frozen=True)
class BattleLength(MissionRule):
    """After the mission's rounds, the players take turns to roll for each further one."""

    goes_on_on: tuple[int, ...] = ()
    """The roll needed for each."""

    def after_round(self, battle: Battle40k) -> Procedure[None]:
        """Score and end the battle, unless it goes on."""
        extra, order = battle.state.round - battle.mission.rounds, battle.state.order
        if extra < 0:
            return
        if extra < len(self.goes_on_on):
            roll = yield from roll_for_the_mission(battle, order[extra % len(order)], D6, "battle length", rule=RULE)
            if roll >= self.goes_on_on[extra]:
                battle.tell(Noted(f"the battle goes on, on a {self.goes_on_on[extra]}+", rule=RULE))
                return
        yield from lose_the_absent(battle)
        yield from score_battle(battle)


RANDOM_BATTLE_LENGTH = BattleLength(goes_on_on=(3, 4))


class WipedOut(MissionRule):
    """An army that has slain all its foes wins a major victory."""

    def after_phase(self, battle: Battle40k, phase: str) -> None:  # noqa: ARG002
        """End the battle if only one army is left."""
        _end_if_alone(battle, lambda player: bool(army(battle, player)), MAJOR, "Wiped Out")


class SuddenDeath(MissionRule):
    """From the second round, a player who ends a turn with no ground forces on the table is crushed."""

    def after_turn(self, battle: Battle40k) -> None:
        """Flyers and empty Fortifications do not count."""

        def holds_ground(unit: Unit) -> bool:
            role = battle.unit_cards[unit.id].role
            return any(map(battle.passengers, unit.models)) if role == Role.FORTIFICATION else role != Role.FLYER

        def stands(player: int) -> bool:
            return any(map(holds_ground, battle.units_of(player)))

        if battle.state.round > 1:
            _end_if_alone(battle, stands, "crushing victory", "Sudden Death")


def _end_if_alone(battle: Battle40k, stands: Callable[[int], bool], verdict: str, rule: str) -> None:
    standing = sorted(filter(stands, battle.state.order))
    if not any(battle.are_enemies(standing[0], other) for other in standing):
        end_battle(battle, tuple(standing), verdict if standing else DRAW, rule=rule)
