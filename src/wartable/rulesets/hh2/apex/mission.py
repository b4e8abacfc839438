"""What the two Apex Missions have in common."""

from collections.abc import Sequence
from dataclasses import dataclass, field

from wartable.armies.army import Army
from wartable.engine.decisions import Procedure
from wartable.engine.missions.stakes import Holding, Stake
from wartable.engine.rolling import roll_off
from wartable.rulesets.hh2.battle import HeresyBattle
from wartable.rulesets.hh2.missions import sides
from wartable.rulesets.hh2.missions.ending import GameLength
from wartable.rulesets.hh2.missions.mission import HeresyMission
from wartable.rulesets.hh2.missions.preparation import ADVANTAGE
from wartable.rulesets.hh2.missions.primary_objectives import HoldMarkers

GAME_TURNS = 4
KILLS = "Units Destroyed"


@dataclass(frozen=True, kw_only=True)
class ApexMission(HeresyMission):
    """It may run to a fifth and a sixth Game Turn, and has no Sudden Death."""

    length: GameLength = GameLength((range(1, 4), range(1, 3)), rolled_by=sides.defender)  # noqa: RUF009 - it is frozen
    sudden_death: bool = False
    family: str = field(default="Apex Missions")

    def is_usual_for(self, armies: Sequence[Army]) -> bool:  # noqa: ARG002
        """It is played only when it is asked for."""
        return False


class DefendMarkers(HoldMarkers):
    """Points for the markers that the Defender controls. They are prizes to the Attacker too, who can deny them."""

    def after_turn(self, battle: HeresyBattle) -> Procedure[None]:
        """Score at the end of the Defender's own turns."""
        if battle.state.active == sides.defender(battle):
            yield from super().after_turn(battle)

    def stakes(self, battle: HeresyBattle, player: int) -> list[Stake]:
        """The markers pay the Attacker nothing."""
        stakes = super().stakes(battle, player)
        if player == sides.defender(battle):
            return stakes
        return [stake._replace(pays=lambda _, __: 0) for stake in stakes if isinstance(stake, Holding)]


def roll_for_roles(battle: HeresyBattle) -> Procedure[None]:
    """The winner of a roll-off says who attacks."""
    yield from sides.choose_sides(battle, (yield from roll_off(battle, "choosing roles")))


def attacker_goes_first(battle: HeresyBattle) -> None:
    """The Attacker is due to take the first turn, and settles what Strategic Advantage would."""
    battle.note(battle.state, ADVANTAGE, sides.attacker(battle))
    battle.state.order.sort(key=lambda player: player != sides.attacker(battle))
