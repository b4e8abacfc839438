"""One charge, from its declaration to the end of its move."""

from collections.abc import Sequence
from functools import cache

from wartable.dice import Dice
from wartable.engine.decisions import Intent, Option, Procedure, choose
from wartable.engine.events import Declared, Noted
from wartable.engine.state import Unit
from wartable.rulesets.wh40k8 import rolls
from wartable.rulesets.wh40k8.battle import Battle40k
from wartable.rulesets.wh40k8.charge import eligibility
from wartable.rulesets.wh40k8.charge.approach import least_roll
from wartable.rulesets.wh40k8.charge.charge_move import RULE, ChargeMove
from wartable.rulesets.wh40k8.charge.prospects import assault, circumstances, hindrance
from wartable.rulesets.wh40k8.fight.terms import CHARGE_TARGET, DECLARED_A_CHARGE
from wartable.rulesets.wh40k8.movement.going import tell_of_slowing, trigger_mines
from wartable.rulesets.wh40k8.movement.limits import make_move
from wartable.rulesets.wh40k8.routines import run_for_unit
from wartable.rulesets.wh40k8.shooting.overwatch import fire_overwatch
from wartable.rulesets.wh40k8.terms import CHARGED, WAS_CHARGED, DiceTest, Timing
from wartable.table.marching import Steps

CHARGE = "Charge"
_LEAST_STAKE = 1.0
"""A player who declares a charge wants it to succeed, whatever the forecast."""


def charge(battle: Battle40k, unit: Unit, targets: Sequence[Unit]) -> Procedure[None]:
    """The targets fire Overwatch; then the unit rolls, and moves if it can."""
    battle.note(unit, DECLARED_A_CHARGE)
    ids = tuple(target.id for target in targets)
    battle.tell(Declared("charge", unit.id, ids, battle.distance(unit, targets[0]), rule=eligibility.RULE))
    for target in targets:
        if battle.on_table(unit) and battle.on_table(target):
            yield from fire_overwatch(battle, target, unit)
    targets = [target for target in targets if battle.on_table(target)]
    if not (battle.on_table(unit) and targets):
        return
    move = ChargeMove(battle, unit, targets, (yield from _roll(battle, unit, targets)))
    if not move.reaches(targets):
        battle.tell(Noted(f'fails its charge: {move.rolled}" does not take it to a target', unit.id, rule=RULE))
    elif steps := (yield from _choose_a_move(move)):
        yield from _charge_home(move, steps)
    else:
        why = "holds back from its charge" if move.best else "fails its charge: it cannot get there in coherency"
        battle.tell(Noted(why, unit.id, rule=RULE))


def _roll(battle: Battle40k, unit: Unit, targets: Sequence[Unit]) -> Procedure[int]:
    @cache
    def prizes() -> list[tuple[int, float]]:
        """The roll that reaches each target, and what is at stake there."""
        needs = ((least_roll(battle, unit, target, targets), target) for target in targets)
        return [(need, max(_LEAST_STAKE, assault(battle, unit, each).gain)) for need, each in needs if need]

    def worth(total: int) -> float:
        return max((stake for need, stake in prizes() if total >= need), default=0.0)

    def passes(total: int) -> bool:
        return ChargeMove(battle, unit, targets, max(0, total)).reaches(targets)

    def trouble(result: rolls.Result) -> str:
        need = min((need for need, _ in prizes()), default=None)
        return "finds no way to a target" if need is None else f"needs {need}" * (result.total < need)

    dice, facts = Dice(2, plus=hindrance(battle, targets)), circumstances(battle, unit, targets)
    result = yield from rolls.take_test(
        battle, unit, DiceTest.CHARGE, dice, rule=CHARGE, passes=passes, worth=worth, trouble=trouble, facts=facts
    )
    return max(0, result.total)


def _choose_a_move(move: ChargeMove) -> Procedure[Steps]:
    unit = move.unit
    choices = [(Option("Make the charge move"), True), (Option("Stay where it is", Intent.PASS), False)]
    prompt = f'{move.battle.name(unit)} may charge {move.rolled}"'
    goes = yield from choose(choices, player=unit.player, rule=RULE, prompt=prompt, unit=unit.id, routine=True)
    return (yield from move.ask()) if goes else ()


def _charge_home(move: ChargeMove, steps: Steps) -> Procedure[None]:
    battle, unit, terms = move.battle, move.unit, move.terms(steps)
    after = terms.after(steps)
    met = min(move.targets, key=lambda target: after.distance([steps[0].model], target.models))
    tell_of_slowing(battle, unit, steps)
    make_move(battle, unit, terms, steps, rule=CHARGE, target=met)
    battle.give(unit, CHARGED, rule=CHARGE)
    for target in move.targets:
        battle.note(unit, CHARGE_TARGET.about(target.id))
        battle.note(target, WAS_CHARGED)
    yield from trigger_mines(battle, unit, steps)
    if battle.on_table(unit):
        yield from run_for_unit(battle, unit, Timing.AFTER_CHARGING)
