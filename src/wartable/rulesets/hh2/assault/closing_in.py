"""What the Charge Move and the Pile-in share, and the Pile-in itself."""

from collections.abc import Callable, Sequence

from wartable.engine.answers import Fault
from wartable.engine.decisions import Procedure
from wartable.engine.state import Unit
from wartable.rulesets.heresy.closing_in import ask_for_steps, holding_back
from wartable.rulesets.hh2.battle import HeresyBattle
from wartable.rulesets.hh2.movement.dangerous_terrain import make_move
from wartable.rulesets.hh2.movement.limits import march, path_faults
from wartable.table.closing import Closing
from wartable.table.marching import Steps

PILE_IN = "Pile-in"
PILE_IN_MOVE = 3.0


def closing(
    battle: HeresyBattle,
    unit: Unit,
    enemies: Sequence[Unit],
    inches: float,
    *,
    bystanders: Sequence[int] = (),
    avoiding: tuple[int, ...] = (),
) -> Closing:
    """A unit about to move so far towards some enemy units. It may touch no other models but the bystanders."""
    targets = [model for enemy in enemies for model in enemy.models]
    move = march(battle, unit, inches, charging=[*targets, *bystanders], avoiding=avoiding)
    return Closing(move, targets, battle.ground.contact)


def ask_to_close(
    battle: HeresyBattle,
    unit: Unit,
    move: Closing,
    best: Steps,
    shortcomings: Callable[[Steps], list[Fault]],
    *,
    rule: str,
    movers: Sequence[int],
) -> Procedure[Steps]:
    """Ask for a move into contact. `best` is the suggestion, and any other must have no shortcomings."""

    def faults(steps: Steps) -> list[Fault]:
        return path_faults(battle, move.march, steps, distance_rule=rule) or shortcomings(steps)

    prompt = f"Move {battle.name(unit)} into base contact"
    return ask_for_steps(unit, move.march, best, faults, rule=rule, prompt=prompt, movers=movers)


def pile_in(
    battle: HeresyBattle, unit: Unit, enemies: Sequence[Unit], models: Sequence[int], *, optional: bool = False
) -> Procedure[None]:
    """Those of some models that are not in base contact move towards the enemies in their combat.

    Where it is optional, any of them may stay; but those that move must get as near as they can.
    """
    if not (models and enemies):
        return
    move = closing(battle, unit, enemies, PILE_IN_MOVE)
    touching = move.contact.touching(battle.field, models, move.targets)
    movers = [model for model in models if model not in touching]

    def best_for(some: Sequence[int]) -> Steps:
        return move.march.legal_part(move.close_in(some))

    def shortcomings(steps: Steps) -> list[Fault]:
        bound = [model for model, _ in steps] if optional else movers
        return holding_back(battle, move, bound, steps, best_for(bound), PILE_IN) if bound else []

    if movers and (best := best_for(movers)):
        steps = yield from ask_to_close(battle, unit, move, best, shortcomings, rule=PILE_IN, movers=movers)
        yield from make_move(battle, unit, steps, rule=PILE_IN, allowance=PILE_IN_MOVE)
