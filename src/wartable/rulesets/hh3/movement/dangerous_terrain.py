"""Making a move, with the Tests for any Dangerous Terrain on the way."""

from collections.abc import Sequence
from itertools import starmap

from wartable.effects.attack import build_check
from wartable.engine.decisions import Procedure
from wartable.engine.events import NotApplied
from wartable.engine.marks import Note
from wartable.engine.rolling import roll_check
from wartable.engine.state import Lasts, Unit
from wartable.rulesets.hh3.attacks.aim import Aim
from wartable.rulesets.hh3.attacks.hazards import inflict_wounds
from wartable.rulesets.hh3.battle import Battle3e
from wartable.rulesets.hh3.casualties import remove_casualties
from wartable.rulesets.hh3.movement.limits import march, meeting_terrain
from wartable.rulesets.hh3.movement.terms import Going
from wartable.table.marching import Steps

RULE = "Dangerous Terrain"
TESTED = Note("tested for Dangerous Terrain", Lasts.PHASE)
_TEST = build_check("dangerous", RULE, 2, (), lambda _: True)


def make_move(
    battle: Battle3e, unit: Unit, steps: Steps, *, rule: str, allowance: float, target: Unit | None = None
) -> Procedure[None]:
    """Move models along legal paths. Each that meets Dangerous Terrain takes its Test."""
    at_risk = meeting_terrain(battle, unit, steps, battle.ground.dangerous)
    climbs = any(at.z != path[0].z for _, path in steps for at in path)
    inches = round(max(starmap(march(battle, unit, allowance).length, steps)), 3) if climbs else None
    battle.move(unit, steps, rule=rule, allowance=allowance, target=target, inches=inches)
    yield from brave_terrain(battle, unit, at_risk)


def brave_terrain(battle: Battle3e, unit: Unit, models: Sequence[int]) -> Procedure[None]:
    """Some models take a Dangerous Terrain Test, unless they already have in this phase."""
    untested = [model for model in models if not TESTED.on(battle.models[model])]
    if not untested:
        return
    for model in untested:
        battle.note(battle.models[model], TESTED)
    if sure_footed := battle.allows(unit, Going.IGNORE_DANGEROUS_TERRAIN):
        battle.tell(NotApplied(f"it has {sure_footed}", unit.id, rule=RULE))
        return
    dice = yield from roll_check(battle, unit, _TEST, untested)
    if failures := [die.bearer for die in dice if not die.outcome]:
        for model in failures:
            if battle.is_vehicle(unit):
                battle.wound(battle.models[model], 1, rule=RULE)
            else:
                yield from inflict_wounds(battle, Aim(unit.id, models=(model,)), 1, ap=2, damage=1, rule=RULE)
        yield from remove_casualties(battle, unit)
