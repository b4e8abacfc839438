"""What a fleeing unit does to the friends that it passes."""

import shapely

from wartable.engine.decisions import Procedure
from wartable.engine.state import Unit
from wartable.rulesets.hh2.battle import HeresyBattle
from wartable.rulesets.hh2.morale_terms import JOSTLED
from wartable.rulesets.hh2.routines import own_routines, run_routines
from wartable.table.labyrinth import labyrinth
from wartable.table.marching import Steps
from wartable.table.measure import Path, within

JOSTLING_REACH = 1.0


def jostle(battle: HeresyBattle, unit: Unit, steps: Steps) -> Procedure[None]:
    """Run the routines of each friendly unit that some paths came close to, with no wall between."""
    friends = [each for each in battle.units if each is not unit and not battle.are_enemies(unit.player, each.player)]
    passed = [
        friend
        for friend in friends
        if battle.on_table(friend)
        and own_routines(battle, friend, JOSTLED)
        and any(_brushes(battle, runner, path, model) for runner, path in steps for model in friend.models)
    ]
    for friend in passed:
        if battle.on_table(friend):
            yield from run_routines(battle, friend, own_routines(battle, friend, JOSTLED))


def _brushes(battle: HeresyBattle, runner: int, path: Path, model: int) -> bool:
    field, at = battle.field, battle.field.position(model)
    trail = shapely.LineString([each.point for each in (path[0], *path)])
    (x, y), _ = shapely.shortest_line(trail, shapely.Point(at.point)).coords
    gap = trail.distance(shapely.Point(at.point)) - field.radius(runner) - field.radius(model)
    if not (within(gap, JOSTLING_REACH) and any(within(abs(each.z - at.z), JOSTLING_REACH) for each in path)):
        return False
    return bool(labyrinth(battle.table, battle.deck.bulkheads).clear([(x, y)], [at.point]).all())
