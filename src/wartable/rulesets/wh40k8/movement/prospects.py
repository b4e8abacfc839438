"""What the Analyst says of moving and riding."""

import math

from wartable.engine.analyst import Hold
from wartable.engine.state import Unit
from wartable.rulesets.wh40k8.battle import Battle40k
from wartable.rulesets.wh40k8.movement.speed import mean_advance, move_of, slowed_move
from wartable.rulesets.wh40k8.transports.capacity import capacity, has_room, is_abandoned
from wartable.rulesets.wh40k8.transports.terms import REACH, Carriage


def speed(battle: Battle40k, unit: Unit) -> float:
    """The mean Move of a unit's slowest model."""
    moves = ((model, move_of(battle, model)) for model in battle.kinds(unit))
    return min((slowed_move(battle, model, move.mean) if move else 0.0 for model, move in moves), default=0.0)


def run(battle: Battle40k, unit: Unit) -> float:
    """What Advancing is expected to add to a unit's move."""
    return mean_advance(battle, unit) if speed(battle, unit) else 0.0


def hold(battle: Battle40k, unit: Unit) -> Hold | None:
    """Passengers get out before their transport moves, some way from it, and may then charge."""
    transport = next((model for model in battle.kinds(unit) if capacity(battle, model)), None)
    if transport is None:
        return None
    head_start = REACH + math.floor(battle.profiles[transport].footprint.width / 2)
    is_a_post = bool(battle.allows(transport, Carriage.GARRISON))
    return Hold(pace=0.0, lets_charge=True, is_a_post=is_a_post, head_start=head_start)


def may_board(battle: Battle40k, unit: Unit, carrier: Unit) -> bool:
    """Whether a carrier takes on passengers, and has room for a unit."""
    is_ours = not battle.are_enemies(unit.player, carrier.player)
    is_open = (is_ours or is_abandoned(battle, carrier)) and not battle.forbids(carrier, Carriage.TAKE_ON)
    return is_open and any(has_room(battle, model, unit) for model in carrier.models)
