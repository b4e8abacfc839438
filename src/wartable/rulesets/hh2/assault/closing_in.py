"""Moves into base contact: the Charge Move and the Pile-in."""

from collections.abc import Sequence

from wartable.engine.answers import Fault
from wartable.engine.decisions import MoveModels, Procedure, ask
from wartable.engine.state import Unit
from wartable.rulesets.hh2.battle import HeresyBattle
from wartable.rulesets.hh2.movement.dangerous_terrain import make_move
from wartable.rulesets.hh2.movement.limits import label, march, path_faults
from wartable.table.closing import Closing
from wartable.table.marching import Steps
from wartable.table.measure import within

PILE_IN = "Pile-in"
PILE_IN_MOVE = 3.0


def closing(battle: HeresyBattle, unit: Unit, enemies: Sequence[Unit], inches: float) -> Closing:
    """A unit about to move so far towards some enemy units, which are the only ones that it may touch."""
    targets = [model for enemy in enemies for model in enemy.models]
    return Closing(march(battle, unit, inches, charging=targets), targets, battle.ground.contact)


def ask_to_close(
    battle: HeresyBattle,
    unit: Unit,
    move: Closing,
    best: Steps,
    *,
    rule: str,
    movers: Sequence[int],
    primary: Unit | None = None,
) -> Procedure[Steps]:
    """Ask for a move into contact. It must do as well as `best`, which shows what is possible."""

    def faults(steps: Steps) -> list[Fault]:
        if found := path_faults(battle, move.march, steps, distance_rule=rule):
            return found
        if steps == best:
            return []
        after = move.march.after(steps)
        if primary and not move.contact.between(after, unit.models, primary.models).any():
            return [Fault(rule, f"a model must end in base contact with {battle.name(primary)}")]
        if (touching := move.in_contact_after(steps)) < (possible := move.in_contact_after(best)):
            return [Fault(rule, f"{possible} models can reach base contact, and only {touching} would")]
        if move.march.groups_after(steps) > move.march.groups_after(best):
            return [Fault("Unit Coherency", "the unit would not be in coherency")]
        return _hanging_back(battle, move, steps, best, rule)

    decision = MoveModels(
        player=unit.player,
        rule=rule,
        prompt=f"Move {battle.name(unit)} into base contact",
        unit=unit.id,
        routine=True,
        models=tuple(movers),
        allowance=max(move.march.allowances.values()),
        check=faults,
        default=lambda: best,
    )
    return (yield from ask(decision)).steps


def _hanging_back(battle: HeresyBattle, move: Closing, steps: Steps, best: Steps, rule: str) -> list[Fault]:
    """A model may end a base's width further from the enemy than the furthest does in the best move, and no more."""
    models = move.march.models
    gaps, least = (move.march.after(each).distances(models, move.targets).min(axis=1) for each in (steps, best))
    return [
        Fault(rule, f"{label(battle, model)} must move as near the enemy as it can")
        for model, gap in zip(models, gaps, strict=True)
        if not within(gap, least.max() + 2 * battle.field.radius(model))
    ]


def pile_in(battle: HeresyBattle, unit: Unit, enemies: Sequence[Unit], models: Sequence[int]) -> Procedure[None]:
    """Those of some models that are not in base contact move towards the enemies in their combat."""
    move = closing(battle, unit, enemies, PILE_IN_MOVE)
    if not (models and move.targets):
        return
    touching = move.contact.touching(battle.field, models, move.targets)
    movers = [model for model in models if model not in touching]
    best = move.close_in(movers) if movers else ()
    if best and not path_faults(battle, move.march, best, distance_rule=PILE_IN):
        steps = yield from ask_to_close(battle, unit, move, best, rule=PILE_IN, movers=movers)
        yield from make_move(battle, unit, steps, rule=PILE_IN, allowance=PILE_IN_MOVE)
