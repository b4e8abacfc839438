"""The Movement phase: one unit at a time moves, or gets out of a transport."""

from functools import partial

from wartable.engine.agenda import activation
from wartable.engine.answers import Fault
from wartable.engine.decisions import Intent, Option, Procedure, choose
from wartable.engine.state import Unit
from wartable.rulesets.wh40k8.battle import Battle40k
from wartable.rulesets.wh40k8.missions.mission import mission_of
from wartable.rulesets.wh40k8.movement.gaits import choose_a_gait
from wartable.rulesets.wh40k8.movement.speed import determine_moves, minimum_move, move_of
from wartable.rulesets.wh40k8.movement.terms import HAS_MOVED, HOVERING
from wartable.rulesets.wh40k8.terms import IN_RESERVE, Act
from wartable.rulesets.wh40k8.transports.disembarking import disembark_or_stay, why_not_disembark

RULE = "The Movement Phase"


@activation("wh40k8: move a unit")
def move_a_unit(battle: Battle40k) -> Procedure[None]:
    """The active player moves one more unit, or ends the phase once none is left that has a minimum move."""
    player = battle.state.active
    own = [unit for unit in battle.units if unit.player == player and unit.models and not HAS_MOVED.on(unit)]
    for unit in own:
        battle.lift(unit, HOVERING, rule=HOVERING.name)
    able = sorted((unit for unit in own if not why_not_move(battle, unit)), key=battle.on_table)
    choices: list[tuple[Option, Unit | None]] = [
        (
            Option(f"{'Move' if unit.inside is None else 'Disembark'} {battle.name(unit)}", Intent.ACTIVATE, unit.id),
            unit,
        )
        for unit in able
    ]
    if not any(battle.on_table(unit) and minimum_move(battle, unit) for unit in able):
        choices.append((Option("End the Movement phase", Intent.PASS), None))
    prompt, barred = "Choose a unit to move", partial(_barred, battle)
    if picked := (yield from choose(choices, player=player, rule=RULE, prompt=prompt, barred=barred)):
        battle.schedule(move_a_unit())
        yield from move_unit(battle, picked)


def move_unit(battle: Battle40k, unit: Unit) -> Procedure[None]:
    """One unit's move. A passenger that gets out is picked again for its move."""
    if unit.inside is not None:
        yield from disembark_or_stay(battle, unit, unit.inside)
    else:
        battle.note(unit, HAS_MOVED)
        yield from choose_a_gait(battle, unit, (yield from determine_moves(battle, unit)))
    yield from mission_of(battle).after_move(battle, unit)


def why_not_move(battle: Battle40k, unit: Unit) -> Fault | None:
    """The rule that keeps a unit with models left from being picked in its Movement phase, if one does."""
    if unit.inside is not None:
        return why_not_disembark(battle, unit, unit.inside)
    if not battle.on_table(unit):
        reason = "it can arrive at the end of the phase" if IN_RESERVE.on(unit) else "it is not on the table"
        return Fault("Reinforcements", reason)
    if HAS_MOVED.on(unit):
        return Fault(RULE, "it has had its move in this phase")
    if any(move_of(battle, model) for model in battle.kinds(unit)) or minimum_move(battle, unit):
        return None
    return Fault(battle.forbids(unit, Act.MOVE) or RULE, "it cannot move")


def _barred(battle: Battle40k, unit: int, _target: int | None) -> Fault | None:
    subject = battle.units[unit]
    return why_not_move(battle, subject) if subject.models and subject.player == battle.state.active else None
