"""The order in which units act. Every unit gets its chance."""

import math
from collections.abc import Callable, Mapping

from wartable.bots.company import precedence
from wartable.engine.analyst import harm_at
from wartable.engine.answers import Picked
from wartable.engine.decisions import Intent, Pick
from wartable.engine.views import SeenUnit, View
from wartable.table.sight import can_see

EVADED = 1 / 3
"""The share of an attack's harm that its target is guessed to avoid, if it spends a reaction on that."""
_LATER, _LAST = 1e4, 1e6


def next_to_move(view: View, decision: Pick, units: Mapping[int, SeenUnit]) -> Picked:
    """The unit nearest the enemy, to clear the way. Passengers wait for their transport's move, if they may."""
    enemies = [unit for unit in units.values() if view.is_enemy(unit.player)]

    def lateness(unit: SeenUnit) -> float:
        if unit.aboard is not None:
            hold = view.analyst.hold(unit.aboard)
            return _LAST * (
                not (hold and hold.head_start) and Intent.MOVE in view.analyst.readiness(unit.aboard).to_come
            )
        return _LATER * precedence(view.analyst, unit.id) + min(math.dist(unit.centre, it.centre) for it in enemies)

    return _earliest(decision, units, lateness)


def next_to_shoot(view: View, decision: Pick, units: Mapping[int, SeenUnit]) -> Picked:
    """While the enemy can react, the unit that has least to lose by it; afterwards, the dearest. Spotters lead."""
    analyst, field = view.analyst, view.battlefield()
    enemies = [unit for unit in units.values() if view.is_enemy(unit.player) and unit.aboard is None]
    if not any(map(analyst.reactions, {enemy.player for enemy in enemies})):
        return _earliest(decision, units, lambda unit: _LATER * precedence(analyst, unit.id) - analyst.worth(unit.id))

    def cost_of_a_reaction(unit: SeenUnit) -> float:
        """To its shot at the target that it would hurt most."""
        moved, shots = analyst.readiness(unit.id).moved, []
        for enemy in enemies if unit.aboard is None else ():
            inches = field.distance(unit.models, enemy.models)
            harm = harm_at(analyst.firepower(unit.id, enemy.id, moved=moved), inches)
            shots += [(harm, inches, enemy)] * bool(harm and not enemy.engaged)
        for harm, inches, enemy in sorted(shots, reverse=True):
            if can_see(field, unit.models, enemy.models):
                return max(EVADED * harm, harm_at(analyst.firepower(enemy.id, unit.id, moved=0), inches))
        return 0.0

    return _earliest(decision, units, lambda unit: _LATER * precedence(analyst, unit.id) + cost_of_a_reaction(unit))


def _earliest(decision: Pick, units: Mapping[int, SeenUnit], lateness: Callable[[SeenUnit], float]) -> Picked:
    latenesses = [math.inf if option.unit is None else lateness(units[option.unit]) for option in decision.options]
    return Picked((latenesses.index(min(latenesses)),))
