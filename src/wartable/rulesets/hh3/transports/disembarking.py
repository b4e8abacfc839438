"""Disembarking: a unit gets out by an Access Point, and makes a normal move from there."""

from collections.abc import Sequence
from functools import partial

from wartable.engine.decisions import Intent, Option, Procedure, choose
from wartable.engine.events import NotApplied
from wartable.engine.marks import Note
from wartable.engine.state import Lasts, Unit
from wartable.rulesets.heresy.access import (
    Door,
    dearest_first,
    gaps_to,
    nearest_the_enemy,
    set_out,
    spots_by,
    spots_outside,
)
from wartable.rulesets.hh3.battle import Battle3e
from wartable.rulesets.hh3.casualties import remove
from wartable.rulesets.hh3.movement.dangerous_terrain import brave_terrain
from wartable.rulesets.hh3.movement.free_move import FreeMove
from wartable.rulesets.hh3.movement.limits import march
from wartable.rulesets.hh3.movement.speed import movement, speed
from wartable.rulesets.hh3.movement.terms import HAS_MOVED
from wartable.rulesets.hh3.routines import Action, actions_named, own_routines
from wartable.rulesets.hh3.terms import DISORDERED, MOVED, Act
from wartable.rulesets.hh3.transports.holds import doors
from wartable.rulesets.hh3.transports.terms import ALIGHTED, BOARDED, UNLOADED, WHILE_ABOARD, Carriage
from wartable.table.kernels.layout import Floats
from wartable.table.marching import Steps
from wartable.table.measure import bearing
from wartable.table.placement import file_out

RULE = "Disembarking"
STAYED = Note("has chosen to stay aboard", Lasts.PHASE)
"""1 if its Transport had had its move by then. A unit that stayed before that is asked again afterwards."""
TOUCHING = 0.3
"""The gap within which a model that is set down counts as touching something."""
_ROOM_TO_FILE_OUT = 6.0
_SECOND_RANK = 2.0
"""How far from a door a model may be set down although it may not move."""


def why_not_disembarked(battle: Battle3e, unit: Unit) -> str:
    """Why a passenger could not get out by its Transport's doors now; empty if it could."""
    assert unit.inside is not None, "only passengers disembark"
    if not battle.on_table(battle.unit_of(unit.inside)):
        return "its Transport is not on the table"
    if BOARDED.on(unit):
        return "it has only just got in"
    if rule := battle.forbids(unit, Act.MOVE):
        return f"it is {rule}"
    rule = battle.forbids(unit.inside, Carriage.SET_DOWN)
    return rule and f"its Transport may not set passengers down ({rule})"


def may_disembark(battle: Battle3e, unit: Unit) -> bool:
    """Whether a unit is a passenger that has a choice to make now."""
    if unit.inside is None or not unit.models or STAYED.of(unit) == HAS_MOVED.on(battle.unit_of(unit.inside)):
        return False
    return not why_not_disembarked(battle, unit) or bool(_own_ways_out(battle, unit, unit.inside))


def disembark(battle: Battle3e, unit: Unit) -> Procedure[None]:
    """A unit may leave its Transport. It is not advised to if some of it would be lost."""
    assert unit.inside is not None, "only passengers disembark"
    is_free = not why_not_disembarked(battle, unit)
    ways_out = exits(battle, unit, doors(battle, unit.inside)) if is_free else []
    if is_free and not ways_out:
        battle.tell(NotApplied("there is no room for it to get out", unit.id, rule=RULE))
    ways_out += _own_ways_out(battle, unit, unit.inside)
    stay = partial(battle.note, unit, STAYED, HAS_MOVED.on(battle.unit_of(unit.inside)))
    actions: list[Action] = [*ways_out, (Option("Stay aboard", Intent.PASS, unit.id), stay)]
    actions.sort(key=lambda action: action[0].intent is Intent.CHOOSE)
    act = yield from choose(actions, player=unit.player, rule=RULE, prompt="Disembark?", unit=unit.id)
    yield from act() or ()


def exits(battle: Battle3e, unit: Unit, ways_out: Sequence[Door]) -> list[Action]:
    """A way out by each door that all of a unit can use; failing any, by all at once, for as many as there is room."""
    assert unit.inside is not None, "only passengers disembark"
    carrier, centre = battle.unit_of(unit.inside), battle.field.position(unit.inside).point
    option = partial(Option, unit=unit.id, target=carrier.id, inches=float(speed(battle, unit)))
    actions: list[Action] = []
    for door in nearest_the_enemy(battle, unit.player, ways_out):
        spots = spots_outside(door, centre, _ROOM_TO_FILE_OUT)
        steps = _file_out(battle, unit, [door], spots, bearing(centre, door.middle))
        if len(steps) == len(unit.models):
            leave = partial(_get_out, battle, unit, [door], steps)
            actions.append((option(f"Disembark by {door.name}", Intent.DISEMBARK), leave))
    if actions or not ways_out:
        return actions
    steps = _file_out(battle, unit, ways_out, spots_by(ways_out, _ROOM_TO_FILE_OUT), 0.0)
    lost, leave = len(unit.models) - len(steps), partial(_get_out, battle, unit, ways_out, steps)
    if lost:
        return [(option(f"Disembark, and lose {lost} for want of room", Intent.CHOOSE), leave)] if steps else []
    return [(option("Disembark by every Access Point", Intent.DISEMBARK), leave)]


def alight(battle: Battle3e, unit: Unit, steps: Steps, *, rule: str) -> None:
    """Set passengers down, and remove those that have no place. They count as having moved."""
    assert unit.inside is not None, "only passengers disembark"
    is_assault = battle.allows(unit.inside, Carriage.LAUNCH_A_CHARGE)
    remove(battle, unit, [model for model in unit.models if model not in dict(steps)], rule=rule)
    if not unit.models:
        return
    battle.deploy(unit, steps, rule=rule)
    for note in (HAS_MOVED, MOVED, ALIGHTED):
        battle.note(unit, note)
    if not is_assault:
        battle.give(unit, DISORDERED, rule=rule)


def _own_ways_out(battle: Battle3e, unit: Unit, transport: int) -> list[Action]:
    return actions_named(battle, unit, own_routines(battle, battle.unit_of(transport), WHILE_ABOARD))


def _file_out(battle: Battle3e, unit: Unit, ways_out: Sequence[Door], spots: Floats, facing: float) -> Steps:
    """Places for the models that can get clear of some doors; none if no model could be set down against one."""
    tiers = [(min(door.level for door in ways_out), spots)]
    steps = file_out(march(battle, unit, 0.0), unit.id, dearest_first(battle, unit), tiers, facing)
    if not steps:
        return ()
    gaps = gaps_to(set_out(battle, unit, steps), ways_out, list(dict(steps))).tolist()
    in_reach = next(
        (count for count, gap in enumerate(gaps) if gap > max(_SECOND_RANK, speed(battle, unit))), len(gaps)
    )
    return steps[:in_reach] if gaps[0] <= TOUCHING else ()


def _get_out(battle: Battle3e, unit: Unit, ways_out: Sequence[Door], steps: Steps) -> Procedure[None]:
    """A model that stands back from the door has used that much of its move."""
    assert unit.inside is not None, "only passengers disembark"
    battle.note(battle.unit_of(unit.inside), UNLOADED)
    alight(battle, unit, steps, rule=RULE)
    in_danger = (each for each in unit.models if battle.field.in_terrain([each], battle.ground.dangerous).any())
    yield from brave_terrain(battle, unit, list(in_danger))
    if unit.models:
        full, spent = movement(battle, unit), gaps_to(battle.field, ways_out, unit.models).tolist()
        left = {model: max(0.0, round(full[model] - gap, 2)) for model, gap in zip(unit.models, spent, strict=True)}
        yield from FreeMove(battle, unit, "Movement", left, slowed_by_terrain=True, must_close_ranks=True).make()
