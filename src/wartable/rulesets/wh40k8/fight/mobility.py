"""Models that cannot move make no charge move, pile-in or consolidation either."""

from dataclasses import replace

from wartable.engine.state import Unit
from wartable.rulesets.wh40k8.battle import Battle40k
from wartable.rulesets.wh40k8.profiles import Stat
from wartable.rulesets.wh40k8.terms import Act
from wartable.table.marching import March


def is_mobile(battle: Battle40k, unit: Unit) -> bool:
    """Whether any of a unit's models can move."""
    return any(_can_move(battle, model) for model in battle.kinds(unit))


def without_the_immobile(battle: Battle40k, move: March) -> March:
    """A move in which those models have no allowance."""
    if all(_can_move(battle, model) for model in battle.kinds(battle.unit_of(move.models[0]))):
        return move
    return replace(move, allowances={model: each * _can_move(battle, model) for model, each in move.allowances.items()})


def _can_move(battle: Battle40k, model: int) -> bool:
    return battle.band(model).characteristics[Stat.M] is not None and not battle.forbids(model, Act.MOVE)
