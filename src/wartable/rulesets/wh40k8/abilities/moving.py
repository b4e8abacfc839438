"""The moves that powers and abilities give, outside the Movement phase's own."""

from wartable.dice import Dice
from wartable.engine.decisions import Procedure
from wartable.engine.state import Unit
from wartable.rulesets.wh40k8 import rolls
from wartable.rulesets.wh40k8.battle import Battle40k
from wartable.rulesets.wh40k8.movement.arriving import Landing
from wartable.rulesets.wh40k8.movement.free_move import FreeMove
from wartable.rulesets.wh40k8.movement.reinforcements import count_as_arrived
from wartable.rulesets.wh40k8.movement.speed import determine_moves, roll_to_advance
from wartable.rulesets.wh40k8.movement.terms import Arrival
from wartable.rulesets.wh40k8.terms import ADVANCED, Act
from wartable.table.marching import Step


def move_at_once(battle: Battle40k, unit: Unit, inches: Dice | None, rule: str) -> Procedure[None]:
    """A unit that can move goes so many inches, or else Advances."""
    if battle.forbids(unit, Act.MOVE):
        return
    if inches:
        rolled = yield from rolls.roll(battle, unit, inches, "move", rule=rule)
        yield from FreeMove(battle, unit, rule, dict.fromkeys(unit.models, float(rolled))).make()
    else:
        battle.give(unit, ADVANCED, rule=rule)
        moves = yield from determine_moves(battle, unit)
        yield from FreeMove(battle, unit, rule, moves, (yield from roll_to_advance(battle, unit))).make()


def redeploy(battle: Battle40k, unit: Unit, inches: int, rule: str) -> Procedure[None]:
    """The unit arrives anew, as reinforcements. With no room anywhere, it stays where it was."""
    places = tuple(Step(model, (battle.field.position(model),)) for model in unit.models)
    battle.withdraw(unit, rule=rule)
    landing = Landing.of(battle, unit, Arrival(inches), rule)
    if (yield from landing.make(landing.aim)):
        count_as_arrived(battle, unit)
    else:
        battle.deploy(unit, places, rule=rule)
