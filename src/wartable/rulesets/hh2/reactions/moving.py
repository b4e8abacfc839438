"""Advance and Withdraw, the Reactions to an enemy's move."""

from functools import partial

from wartable.engine.decisions import Intent, Option, Procedure, choose
from wartable.engine.state import Unit
from wartable.rulesets.hh2.battle import HeresyBattle
from wartable.rulesets.hh2.movement.straight_move import move_straight
from wartable.rulesets.hh2.movement.terms import BEFORE_A_REACTION_MOVE, Going
from wartable.rulesets.hh2.profiles import Stat
from wartable.rulesets.hh2.reactions.allotment import Reaction, offer_reaction, with_advanced
from wartable.rulesets.hh2.routines import own_routines, run_routines
from wartable.rulesets.hh2.shooting.field_of_fire import has_in_range
from wartable.rulesets.hh2.terms import Quantity, Timing
from wartable.rulesets.hh2.vehicles.reacting import Lurch, lurch_distance

REACH = 12.0
_DIRECTIONS = (("Advance", Intent.APPROACH, 1), ("Withdraw", Intent.RETREAT, -1))


def react_to_move(battle: HeresyBattle, mover: Unit) -> Procedure[None]:
    """Offer a Reaction to the enemy units near enough to see where a unit has stopped."""

    def reactions(unit: Unit) -> list[Reaction]:
        inches = reaction_move(battle, unit)
        if not inches or not has_in_range(battle, unit, mover, REACH):
            return []
        return [
            Reaction(
                name,
                Option(f"{name} with {battle.name(unit)}", intent, unit.id, mover.id, inches=inches),
                partial(_move, battle, unit, mover, name, inches, sign),
            )
            for name, intent, sign in _DIRECTIONS
        ]

    yield from offer_reaction(
        battle, mover, battle.enemies_of(mover.player), with_advanced(battle, Timing.ENEMY_MOVED, mover, reactions)
    )


def reaction_move(battle: HeresyBattle, unit: Unit) -> int:
    """The highest unmodified Initiative in a unit, with any change to such moves; 0 if a model has none.

    Vehicles have a distance of their own.
    """
    kinds = battle.kinds(unit)
    if battle.allows(unit, Going.DRIVE):
        return max(lurch_distance(battle, model) for model in kinds)
    if not all(battle.printed(model, Stat.I) and battle.stat(model, Stat.M) for model in kinds):
        return 0
    initiative = max(battle.printed(model, Stat.I) for model in kinds)
    return min(battle.value(model, Quantity.REACTION_MOVE, initiative) for model in kinds)


def _move(battle: HeresyBattle, unit: Unit, mover: Unit, name: str, furthest: int, sign: int) -> Procedure[None]:
    if battle.allows(unit, Going.DRIVE):
        yield from Lurch(battle, unit, mover, name, sign).make()
        return
    yield from run_routines(battle, unit, own_routines(battle, unit, BEFORE_A_REACTION_MOVE))
    choices = [(Option(f'{inches}"', inches=inches), inches) for inches in range(furthest, 0, -1)]
    inches = yield from choose(choices, player=unit.player, rule=name, prompt="How far?", unit=unit.id, routine=True)
    yield from move_straight(battle, unit, mover, sign * inches, rule=name)
