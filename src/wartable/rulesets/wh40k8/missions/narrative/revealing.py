"""Setting a concealed unit up on its marker."""

import math
from collections.abc import Iterable
from dataclasses import replace
from functools import partial

import shapely

from wartable.engine.agenda import activation
from wartable.engine.decisions import Procedure
from wartable.engine.events import Noted
from wartable.engine.missions.tokens import remove_token
from wartable.engine.state import Unit
from wartable.rulesets.wh40k8.battle import Battle40k
from wartable.rulesets.wh40k8.missions.deployment import leave_out
from wartable.rulesets.wh40k8.missions.mission import mission_of
from wartable.rulesets.wh40k8.missions.narrative.set_up_markers import DIAMETER, RULE, is_in, markers, name_of, unveil
from wartable.rulesets.wh40k8.movement.deployment import RULE as DEPLOYMENT
from wartable.rulesets.wh40k8.movement.placing import Placement
from wartable.rulesets.wh40k8.movement.reinforcements import with_passengers
from wartable.table.battlefield import Battlefield
from wartable.table.marching import Steps
from wartable.table.measure import TOLERANCE, Point

DISPLACED = "has no room on its marker, and stands as near it as it can"


def reveal(battle: Battle40k, owner: int, numbers: Iterable[int]) -> None:
    """Show what is under some markers. Decoys go at once, and the units are set up next, the smallest first.

    The caller's activation must ask nothing, so that a battle is never imagined from a point before the revelation.
    """
    found = [(unveil(battle, owner, marker), marker) for marker in numbers]
    for marker in (marker for unit, marker in found if unit is None):
        remove_token(battle, name_of(marker), "a decoy", rule=RULE)
    units = sorted((len(unit.models), marker, unit.id) for unit, marker in found if unit)
    battle.schedule(*(_take_its_place(unit, marker) for _, marker, unit in units))


def formation_on(battle: Battle40k, unit: Unit, marker: int) -> tuple[Placement, Steps | None, float]:
    """A unit's terms in its marker's zone, a place for it there, and how far that leaves it from the marker."""
    point = markers(battle)[marker]
    zone = next(zone for zone in battle.zones_of(unit.player) if is_in(zone, point))
    terms = Placement(battle, unit, DEPLOYMENT, zone.outline, "in its deployment zone")
    steps = terms.somewhere(point)
    return terms, steps, min((math.dist(point, path[-1].point) for _, path in steps or ()), default=math.inf)


@activation("wh40k8: set up a concealed unit")
def _take_its_place(battle: Battle40k, unit_id: int, marker: int) -> Procedure[None]:
    unit, point = battle.units[unit_id], markers(battle)[marker]
    terms, suggestion, slack = formation_on(battle, unit, marker)
    remove_token(battle, name_of(marker), f"revealed as {battle.name(unit)}", rule=RULE)
    if suggestion is None:
        for rider in list(with_passengers(battle, unit))[:-1]:
            battle.withdraw(rider, rule=RULE)
            leave_out(battle, rider)
        leave_out(battle, unit)
        return
    if slack > TOLERANCE:
        battle.tell(Noted(DISPLACED, unit.id, rule=f"{RULE}, house rule"))
    after = terms.limits.after(suggestion)
    spared = {number: at for number, at in markers(battle).items() if not _covers(after, unit, at)}
    terms = replace(terms, objection=partial(_objection, unit, point, slack, spared))
    steps = yield from terms.choose(
        unit.player, suggestion, plan=lambda _: suggestion, proviso=", with a model where its marker was"
    )
    battle.deploy(unit, steps, rule=DEPLOYMENT)
    yield from mission_of(battle).after_set_up(battle, unit)


def _objection(unit: Unit, point: Point, slack: float, spared: dict[int, Point], field: Battlefield) -> str:
    if all(math.dist(point, field.position(model).point) > slack + TOLERANCE for model in unit.models):
        return f"one model must stand where its marker was, at ({point[0]:g}, {point[1]:g})"
    covered = (number for number, at in spared.items() if _covers(field, unit, at))
    return next((f"it would cover {name_of(number)}" for number in covered), "")


def _covers(field: Battlefield, unit: Unit, point: Point) -> bool:
    bases = (field.bodies[model].footprint.outline(field.position(model)) for model in unit.models)
    return any(shapely.dwithin(shapely.Polygon(base), shapely.Point(point), DIAMETER / 2) for base in bases)
