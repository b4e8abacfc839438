"""Who is engaged with whom. Models in a Challenge count for nothing here."""

from collections.abc import Sequence

from wartable.engine.state import Unit
from wartable.rulesets.heresy.sides import foes
from wartable.rulesets.hh3.assault.combats import in_the_fray
from wartable.rulesets.hh3.battle import Battle3e
from wartable.table.measure import within

SECOND_RANK = 2
"""How near to a comrade in base contact a model must be to be engaged."""


def engaged_among(battle: Battle3e, models: Sequence[int], enemies: Sequence[int]) -> list[int]:
    """Those of one unit's models that touch any of some enemies, or are near enough to another that does."""
    front = battle.contact.touching(battle.field, models, enemies) if models and enemies else []
    if not front:
        return []
    gaps = battle.field.gaps(models, front).min(axis=1).tolist()
    return [model for model, gap in zip(models, gaps, strict=True) if within(gap, SECOND_RANK)]


def engaged_with(battle: Battle3e, unit: Unit, enemy: Unit) -> list[int]:
    """The models of a unit that are engaged with an enemy unit."""
    return engaged_among(battle, in_the_fray(battle, unit), in_the_fray(battle, enemy))


def engagements(battle: Battle3e, unit: Unit, combat: Sequence[Unit]) -> dict[int, list[Unit]]:
    """For each engaged model of a unit, the enemy units that it may attack."""
    targets: dict[int, list[Unit]] = {}
    for enemy in foes(battle, unit, combat):
        for model in engaged_with(battle, unit, enemy):
            targets.setdefault(model, []).append(enemy)
    return targets
