"""Who can strike whom."""

import numpy as np

from wartable.engine.state import Unit
from wartable.rulesets.wh40k8.battle import Battle40k
from wartable.rulesets.wh40k8.fight.terms import CHARGE_TARGET, MeleeAct
from wartable.rulesets.wh40k8.keywords import Keyword
from wartable.rulesets.wh40k8.shooting.terms import Firing
from wartable.rulesets.wh40k8.terms import CHARGED, ENGAGEMENT_RANGE
from wartable.table.measure import TOLERANCE, closer_than
from wartable.table.terrain import Kind

ACROSS_A_BARRICADE = 2.0
_BARRICADES = Kind.BARRICADE, Kind.FUEL_PIPES


def out_of_reach(battle: Battle40k, unit: Unit, enemy: Unit) -> str:
    """The ability that keeps two units from coming to blows, however near they are; empty if none does."""
    for one, other in ((unit, enemy), (enemy, unit)):
        if (rule := battle.forbids(one, MeleeAct.MEET_GROUND_UNITS)) and not battle.has(other, Keyword.FLY):
            return rule
    return ""


def may_target(battle: Battle40k, unit: Unit, enemy: Unit) -> bool:
    """Whether a unit could strike an enemy that was near enough. One that charged strikes only what it charged."""
    return (not CHARGED.on(unit) or CHARGE_TARGET.about(enemy.id).on(unit)) and not out_of_reach(battle, unit, enemy)


def foes(battle: Battle40k, unit: Unit) -> list[Unit]:
    """The enemy units that are within 1" of a unit, or within 2" across a barricade."""
    if not battle.on_table(unit):
        return []
    near = battle.units_within(unit.models, ACROSS_A_BARRICADE)
    return [each for each in near if battle.are_enemies(unit.player, each.player) and _front_rank(battle, unit, each)]


def targets(battle: Battle40k, unit: Unit) -> list[Unit]:
    """Those of its foes that a unit may strike."""
    near = [enemy for enemy in foes(battle, unit) if may_target(battle, unit, enemy)]
    return [enemy for enemy in near if not _is_screened(battle, unit, enemy, near)]


def _is_screened(battle: Battle40k, unit: Unit, enemy: Unit, others: list[Unit]) -> bool:
    if not battle.forbids(enemy, Firing.BE_PICKED_OUT):
        return False
    return any(closer_than(battle.distance(unit, other), battle.distance(unit, enemy)) for other in others)


def strikers(battle: Battle40k, unit: Unit, enemy: Unit) -> list[int]:
    """The models that are near enough to an enemy unit to strike it, or within 1" of a comrade who is."""
    gaps = battle.field.distances(unit.models, _front_rank(battle, unit, enemy)).min(axis=1, initial=np.inf)
    return [unit.models[index] for index in np.flatnonzero(gaps <= ENGAGEMENT_RANGE + TOLERANCE).tolist()]


def _front_rank(battle: Battle40k, unit: Unit, enemy: Unit) -> list[int]:
    field = battle.field
    distances = field.distances(unit.models, enemy.models)
    in_reach = distances.min(axis=1) <= ENGAGEMENT_RANGE + TOLERANCE
    if barricades := battle.table.pieces(*_BARRICADES):
        for ours, theirs in np.argwhere(distances <= ACROSS_A_BARRICADE + TOLERANCE).tolist():
            line = field.position(unit.models[ours]).point, field.position(enemy.models[theirs]).point
            in_reach[ours] = in_reach[ours] or field.crosses(*line, barricades)
    return [unit.models[index] for index in np.flatnonzero(in_reach).tolist()]
