"""A move in which the rules leave little choice: the referee plans it, and the player's may be no worse."""

from collections.abc import Callable, Sequence

from wartable.engine.answers import Fault
from wartable.engine.battle import Battle
from wartable.engine.decisions import MoveModels, Procedure, ask
from wartable.engine.moving import label
from wartable.engine.state import Unit
from wartable.table.closing import Closing
from wartable.table.marching import March, Steps
from wartable.table.measure import within


def ask_for_steps(
    unit: Unit,
    march: March,
    best: Steps,
    faults: Callable[[Steps], list[Fault]],
    *,
    rule: str,
    prompt: str,
    movers: Sequence[int],
) -> Procedure[Steps]:
    """Ask for a move. `best` is the suggestion, and any other must have no faults."""
    decision = MoveModels(
        player=unit.player,
        rule=rule,
        prompt=prompt,
        unit=unit.id,
        routine=True,
        models=tuple(movers),
        allowance=max(march.allowances.values()),
        check=lambda steps: [] if steps == best else faults(steps),
        default=lambda: best,
        ways=lambda: [march],
    )
    return (yield from ask(decision)).steps


def holding_back(
    battle: Battle, move: Closing, movers: Sequence[int], steps: Steps, best: Steps, rule: str
) -> list[Fault]:
    """How a move of some models does worse than `best`, which shows what is possible.

    A model may end a base's width further from the enemy than the furthest does in the best move, and no more.
    """
    if (touching := move.in_contact_after(steps)) < (possible := move.in_contact_after(best)):
        return [Fault(rule, f"{possible} of its models can be in base contact, and only {touching} would be")]
    if move.march.groups_after(steps) > move.march.groups_after(best):
        return [Fault("Unit Coherency", "the unit would not be in coherency")]
    gaps, least = (move.march.after(each).distances(movers, move.targets).min(axis=1) for each in (steps, best))
    return [
        Fault(rule, f"{label(battle, model)} must move as near the enemy as it can")
        for model, gap in zip(movers, gaps, strict=True)
        if not within(gap, least.max() + 2 * battle.field.radius(model))
    ]
