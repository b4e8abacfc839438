"""The steps that set the armies up, and settle who goes first."""

from dataclasses import dataclass

from wartable.dice import D6
from wartable.engine.agenda import activation
from wartable.engine.decisions import Intent, Option, Procedure, choose
from wartable.engine.events import Noted
from wartable.engine.missions.maps import own_zone
from wartable.engine.state import Unit
from wartable.rulesets.wh40k8.battle import Battle40k
from wartable.rulesets.wh40k8.missions.sides import Side
from wartable.rulesets.wh40k8.missions.terms import LEFT_OUT
from wartable.rulesets.wh40k8.movement.deployment import deploy, undeployed
from wartable.rulesets.wh40k8.movement.reinforcements import with_passengers
from wartable.rulesets.wh40k8.rolls import roll_for_the_mission

RULE = "Deployment"
FIRST_TURN = "First Turn"
SEIZE = "Seize the Initiative"
SEIZE_ON = 6
IS_LEFT_OUT = "has no room to deploy, and is left out"


@dataclass(frozen=True)
class DeployInTurns:
    """The players set up a unit each in turn. It settles who was FIRST_READY."""

    first: Side

    def __call__(self, battle: Battle40k) -> None:
        """Begin."""
        battle.schedule(_deploy_in_turn(self.first.player(battle)))


@dataclass(frozen=True)
class DeployArmy:
    """One player sets up their whole army, more than so far from every enemy model."""

    who: Side
    clear_of_enemies: int = 1

    def __call__(self, battle: Battle40k) -> None:
        """Begin."""
        battle.schedule(deploy_the_next(self.who.player(battle), self.clear_of_enemies))


@activation("wh40k8: deploy in turn")
def _deploy_in_turn(battle: Battle40k, player: int) -> Procedure[None]:
    yield from _deploy_a_unit(battle, player)
    if not _waiting(battle, player) and Side.FIRST_READY.taken_by(battle) is None:
        Side.FIRST_READY.appoint(battle, player)
        battle.tell(Noted("is the first to finish deploying", player=player, rule=RULE))
    after = battle.state.order.index(player) + 1
    if due := [each for each in battle.state.order[after:] + battle.state.order[:after] if _waiting(battle, each)]:
        battle.schedule(_deploy_in_turn(due[0]))


@activation("wh40k8: deploy the next unit")
def deploy_the_next(battle: Battle40k, player: int, clear_of_enemies: int) -> Procedure[None]:
    """A player sets up one more unit, and so on to the last."""
    yield from _deploy_a_unit(battle, player, clear_of_enemies)
    if _waiting(battle, player):
        battle.schedule(deploy_the_next(player, clear_of_enemies))


def _deploy_a_unit(battle: Battle40k, player: int, clear_of_enemies: int = 1) -> Procedure[None]:
    """A player sets up one more unit, if they have one that there is room for."""
    while waiting := _waiting(battle, player):
        choices = [(Option(f"Deploy {battle.name(unit)}", Intent.ACTIVATE, unit.id), unit) for unit in waiting]
        unit = yield from choose(choices, player=player, rule=RULE, prompt="Choose a unit to deploy")
        if (yield from deploy(battle, unit, own_zone(battle, player).outline, clear_of_enemies=clear_of_enemies)):
            for rider in with_passengers(battle, unit):
                rider.notes.pop(LEFT_OUT.name, None)
            return
        leave_out(battle, unit)


def leave_out(battle: Battle40k, unit: Unit) -> None:
    """A unit that there is no room for takes no part in the battle."""
    battle.note(unit, LEFT_OUT)
    battle.tell(Noted(IS_LEFT_OUT, unit.id, rule=RULE))


def _waiting(battle: Battle40k, player: int) -> list[Unit]:
    return [unit for unit in undeployed(battle, player) if not LEFT_OUT.on(unit)]


@dataclass(frozen=True)
class ChooseFirstTurn:
    """A player takes the first turn or the second."""

    by: Side
    may_be_seized: bool = False
    """Whether their opponent may then roll to take the first turn from them."""

    def __call__(self, battle: Battle40k) -> Procedure[None]:
        """Settle the order of play."""
        chooser, rival = self.by.player(battle), self.by.opposite.player(battle)
        choices = [(Option("Take the first turn"), chooser), (Option("Take the second turn"), rival)]
        first = yield from choose(choices, player=chooser, rule=FIRST_TURN, prompt="Go first or second?")
        is_seized = self.may_be_seized and first == chooser and (yield from _seizes(battle, rival))
        first = rival if is_seized else first
        give_the_first_turn(battle, first, rule=SEIZE if is_seized else FIRST_TURN)


@dataclass(frozen=True)
class FirstTurn:
    """The mission says who has the first turn."""

    who: Side
    lost_on: int | None = None
    """If they must roll for it, the least roll that gives it to their opponent."""

    def __call__(self, battle: Battle40k) -> Procedure[None]:
        """Settle the order of play."""
        first, need = self.who.player(battle), self.lost_on
        if need and (yield from roll_for_the_mission(battle, first, D6, "first turn", rule=FIRST_TURN)) >= need:
            first = self.who.opposite.player(battle)
        give_the_first_turn(battle, first)


def give_the_first_turn(battle: Battle40k, first: int, *, rule: str = FIRST_TURN) -> None:
    """Put a player at the head of the order of play."""
    battle.state.order.sort(key=lambda player: player != first)
    battle.tell(Noted("has the first turn", player=first, rule=rule))


def _seizes(battle: Battle40k, player: int) -> Procedure[bool]:
    choices = [(Option("Roll to seize the initiative"), True), (Option("Go second", Intent.PASS), False)]
    if not (yield from choose(choices, player=player, rule=SEIZE, prompt="Your opponent means to go first")):
        return False
    return (yield from roll_for_the_mission(battle, player, D6, "seize", rule=SEIZE)) >= SEIZE_ON
