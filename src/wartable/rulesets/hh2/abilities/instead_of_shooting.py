"""One model using a tool or a power in the Shooting phase. The rest of its unit may shoot afterwards."""

from collections.abc import Callable

from wartable.engine.decisions import Forecast, Intent, Option, Procedure
from wartable.engine.state import Unit
from wartable.rulesets.hh2.battle import HeresyBattle
from wartable.rulesets.hh2.gunnery import aimed_fire
from wartable.rulesets.hh2.routines import Action, triggered
from wartable.rulesets.hh2.shooting.phase import HAS_SHOT
from wartable.rulesets.hh2.shooting.targeting import targets
from wartable.rulesets.hh2.terms import Timing
from wartable.rulesets.hh2.wargear_terms import OCCUPIED


def bearers(battle: HeresyBattle, unit: Unit, timing: str, name: str) -> list[int]:
    """The models of a unit whose own rules trigger a procedure at a timing point."""
    return [model for model in unit.models if name in triggered(battle.in_force(model, timing))]


def free_hands(battle: HeresyBattle, unit: Unit, name: str) -> list[int]:
    """The models of a unit that have an action, and have done nothing else instead of shooting."""
    able = bearers(battle, unit, Timing.INSTEAD_OF_SHOOTING, name)
    return [model for model in able if not OCCUPIED.on(battle.models[model])]


def instead_of_shooting(
    battle: HeresyBattle,
    model: int,
    label: str,
    deed: Callable[[], Procedure[None] | None],
    *,
    worth: Callable[[], Forecast],
    target: Unit | None = None,
) -> Action:
    """A model's deed as its unit's option. The forecast counts the shooting that the others do not give up."""
    unit = battle.unit_of(model)

    def forecast() -> Forecast:
        own = worth()
        return own._replace(inflicted=own.inflicted + fire_of_the_rest(battle, unit))

    def act() -> Procedure[None]:
        battle.give(battle.models[model], OCCUPIED)
        unit.notes.pop(HAS_SHOT.name, None)
        yield from deed() or ()

    return Option(label, Intent.SUPPORT, unit.id, target.id if target else None, model, forecast=forecast), act


def fire_of_the_rest(battle: HeresyBattle, unit: Unit) -> float:
    """What the best Shooting Attack of a unit is worth without one of its models."""
    if len(unit.models) == 1 or not battle.on_table(unit):
        return 0.0
    best = max((aimed_fire(battle, unit, enemy) for enemy in targets(battle, unit)), default=0.0)
    return best * (1 - 1 / len(unit.models))
