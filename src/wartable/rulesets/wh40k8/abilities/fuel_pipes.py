"""Fuel pipes, which a shot that is turned aside may rupture."""

from collections.abc import Sequence

from wartable.dice import Dice
from wartable.engine.decisions import Procedure
from wartable.engine.effects_battle import Facts
from wartable.engine.state import Unit
from wartable.rulesets.wh40k8 import rolls
from wartable.rulesets.wh40k8.attacks.hooks import after_saves
from wartable.rulesets.wh40k8.attacks.wounds import inflict_mortal_wounds
from wartable.rulesets.wh40k8.battle import Battle40k
from wartable.rulesets.wh40k8.cover import BY_A_BARRICADE, is_by
from wartable.rulesets.wh40k8.terms import Phase
from wartable.table.terrain import Kind

RULE = "Fuel Pipes"
_GLANCES_OFF = 7


@after_saves
def _ruptures(battle: Battle40k, unit: Unit, totals: Sequence[int], _facts: Facts) -> Procedure[None]:
    """A unit that has a model clear of the pipes is taken to make its saves with that one."""
    for _ in range(sum(total >= _GLANCES_OFF for total in totals) if battle.state.phase == Phase.SHOOTING else 0):
        if not unit.models or not all(is_by(battle, [each], Kind.FUEL_PIPES, BY_A_BARRICADE) for each in unit.models):
            return
        if (yield from rolls.roll(battle, unit, Dice(1), "rupture", rule=RULE)) == 1:
            yield from inflict_mortal_wounds(battle, unit, 1, rule=RULE)
