"""Patrol: three units a side meet, and the rest are drawn to the battle."""

from dataclasses import dataclass
from functools import partial

from wartable.dice import D6
from wartable.engine import rolling
from wartable.engine.decisions import Procedure
from wartable.engine.marks import Note
from wartable.engine.state import Lasts, Unit
from wartable.rulesets.wh40k8.battle import Battle40k
from wartable.rulesets.wh40k8.missions.crucible.meat_grinder import OutflankingReinforcements
from wartable.rulesets.wh40k8.missions.crucible.patrols import DeployPatrol, PatrolInForce
from wartable.rulesets.wh40k8.missions.deployment import ChooseFirstTurn
from wartable.rulesets.wh40k8.missions.mission import mission_of
from wartable.rulesets.wh40k8.missions.narrative.charts import DrawMap
from wartable.rulesets.wh40k8.missions.narrative.missions import narrative
from wartable.rulesets.wh40k8.missions.narrative.reserves import HoldInReserve, Reserves, worth_of_arriving
from wartable.rulesets.wh40k8.missions.narrative.stratagems import MissionStratagem, SlidingStratagem, points_left
from wartable.rulesets.wh40k8.missions.narrative.venues import Furnished
from wartable.rulesets.wh40k8.missions.sides import Side, much_stronger_army_attacks
from wartable.rulesets.wh40k8.missions.slaying import DestroyUnits
from wartable.rulesets.wh40k8.missions.victory import MAJOR, MostPoints
from wartable.rulesets.wh40k8.movement.reinforcements import in_reserve
from wartable.rulesets.wh40k8.stratagems import Stratagem
from wartable.table.terrain_collections import NO_MANS_LAND

_SIGNAL = Note("added to Reserve rolls", Lasts.TURN)
"""On the battle: 0 if Signal the Attack has been declined."""
_BETTER_ODDS = 0.2
"""How much likelier a second die makes a player to win a roll-off."""
_FIRST_TURN = 0.25
"""What the first turn is taken to be worth to a patrol, as a share of its points."""


@dataclass(frozen=True)
class ReserveStratagem(MissionStratagem):
    """One that is used just before a Reserve roll."""

    def alter(self, battle: Battle40k, unit: Unit, need: int) -> Procedure[int]:
        """What the die must now show; 1 if no roll is needed."""
        raise NotImplementedError


@dataclass(frozen=True)
class DrawnToBattle(Reserves):
    """Attackers arrive on a 4+ and Defenders on a 3+, and all by the fourth round."""

    wholly: bool = False
    attacker_on: int = 4
    by_round: int = 4

    def need(self, battle: Battle40k, unit: Unit) -> int:
        """Before any Stratagem."""
        if battle.state.round >= self.by_round:
            return 1
        return self.attacker_on if unit.player == Side.ATTACKER.player(battle) else self.on

    def comes(self, battle: Battle40k, unit: Unit) -> Procedure[bool]:
        """Each Stratagem may alter the roll."""
        need = self.need(battle, unit)
        for ploy in mission_of(battle).parts(ReserveStratagem):
            if need > 1:
                need = yield from ploy.alter(battle, unit, need)
        return (yield from self.roll(battle, unit, need))

    def enter(self, battle: Battle40k, unit: Unit) -> Procedure[bool]:
        """By its own edge, unless it encircles."""
        for ploy in mission_of(battle).parts(EncirclingReinforcements):
            yield from ploy.divert(battle, unit)
        return battle.on_table(unit) or (yield from super().enter(battle, unit))


@dataclass(frozen=True)
class EncirclingReinforcements(OutflankingReinforcements):
    """A unit from Reserve comes on by a flank."""

    stratagem = Stratagem("Encircling Reinforcements", 2)
    gist = "When a unit arrives from Reserve: set it up within 6\" of any edge but the Defender's."


@dataclass(frozen=True)
class SignalTheAttack(ReserveStratagem):
    """+1 to a turn's Reserve rolls."""

    stratagem = Stratagem("Signal the Attack", 2)
    side = Side.ATTACKER
    gist = "Before you make any Reserve roll in a turn: add 1 to them all."

    def alter(self, battle: Battle40k, unit: Unit, need: int) -> Procedure[int]:
        """It is offered before the first."""

        def gain() -> float:
            return sum(worth_of_arriving(battle, each) for each in in_reserve(battle) if each.player == unit.player) / 6

        if not _SIGNAL.on(battle.state):
            prompt = "Add 1 to every Reserve roll that you make in this turn?"
            battle.note(battle.state, _SIGNAL, (yield from self.offer(battle, unit.player, prompt, gain)))
        return need - (_SIGNAL.of(battle.state) or 0)


@dataclass(frozen=True)
class RapidReinforcements(ReserveStratagem):
    """A unit arrives with no roll."""

    stratagem = Stratagem("Rapid Reinforcements", 1)
    side = Side.DEFENDER
    gist = "Before a Reserve roll of yours: the unit arrives without one."

    def alter(self, battle: Battle40k, unit: Unit, need: int) -> Procedure[int]:
        """It is offered for each roll."""
        prompt = f"Have {battle.name(unit)} arrive without rolling a {need}+?"
        gain = worth_of_arriving(battle, unit) * (need - 1) / 6
        return 1 if (yield from self.offer(battle, unit.player, prompt, lambda: gain, unit)) else need


@dataclass(frozen=True)
class DelayedReserves(ReserveStratagem, SlidingStratagem):
    """An enemy's Reserve roll is 1 or 2 less."""

    stratagem = Stratagem("Delayed Reserves", 1)
    side = Side.DEFENDER
    gist = "Before an enemy's Reserve roll: take 1 from it for each Command Point."
    most = 2

    def alter(self, battle: Battle40k, unit: Unit, need: int) -> Procedure[int]:
        """It is offered for each roll."""
        player, stake = battle.opponents(unit.player)[0], worth_of_arriving(battle, unit)
        prompt = f"Delay the enemy {battle.name(unit)}, which arrives on a {need}+?"
        offer = self.offer_up_to(
            battle, player, prompt, lambda less: f"Make it {need + less}+", lambda less: stake * less / 6
        )
        return need + (yield from offer)


@dataclass(frozen=True)
class HomeAdvantage(MissionStratagem):
    """The better of two dice for the first turn."""

    stratagem = Stratagem("Home Advantage", 2)
    side = Side.DEFENDER
    gist = "Before the roll for the first turn: roll two dice, and keep the higher."

    def buy(self, battle: Battle40k, player: int) -> Procedure[bool]:
        """Whether a player does."""
        gain = _BETTER_ODDS * _FIRST_TURN * sum(points_left(battle, unit) for unit in battle.units_of(player))
        return self.offer(battle, player, "Roll two dice for the first turn, and keep the higher?", lambda: gain)


def roll_for_the_first_turn(battle: Battle40k) -> Procedure[None]:
    """A step: a roll-off, which settles the WINNER. Home Advantage holds through any ties."""
    dice = dict.fromkeys(battle.state.order, 1)
    for ploy in mission_of(battle).parts(HomeAdvantage):
        for player in dice:
            dice[player] += yield from ploy.buy(battle, player)
    Side.WINNER.appoint(
        battle, (yield from rolling.roll_off(battle, "the first turn", partial(_best_of, battle, dice)))
    )


def _best_of(battle: Battle40k, dice: dict[int, int], players: list[int]) -> Procedure[list[int]]:
    best = dict.fromkeys(players, 0)
    for player in players:
        for _ in range(dice[player]):
            best[player] = max(best[player], (yield from rolling.roll(battle, player, D6, "roll-off", rule="Roll off")))
    return list(best.values())


PATROL = narrative(
    "patrol",
    "Patrol",
    "Three units a side start on the table, and the rest arrive from round 2. Each enemy unit destroyed scores 1 VP.",
    (
        *(much_stronger_army_attacks, DrawMap("patrol")),
        *(DeployPatrol(Side.DEFENDER), DeployPatrol(Side.ATTACKER)),
        *(HoldInReserve(Side.DEFENDER), HoldInReserve(Side.ATTACKER)),
        *(roll_for_the_first_turn, ChooseFirstTurn(Side.WINNER)),
    ),
    (DestroyUnits("Units Destroyed"), MostPoints(MAJOR)),
    (
        DrawnToBattle(),
        *(EncirclingReinforcements(), SignalTheAttack(), PatrolInForce()),
        *(RapidReinforcements(), DelayedReserves(), HomeAdvantage()),
    ),
    venue=Furnished(NO_MANS_LAND),
)
