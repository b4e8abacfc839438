"""Smoke launchers, which hide a Vehicle, and searchlights, which reveal its target."""

from wartable.engine.decisions import Forecast, Intent, Option, Procedure, choose
from wartable.engine.effects_battle import NO_FACTS
from wartable.engine.marks import Note
from wartable.engine.state import Lasts, Unit
from wartable.rulesets.hh2.battle import HeresyBattle
from wartable.rulesets.hh2.forecasts import worth
from wartable.rulesets.hh2.gunnery import aimed_fire, fire_at_range
from wartable.rulesets.hh2.movement.moved import movement_facts
from wartable.rulesets.hh2.routines import routine, triggered
from wartable.rulesets.hh2.shooting.guns import guns_of
from wartable.rulesets.hh2.shooting.targeting import targets
from wartable.rulesets.hh2.shooting.terms import ILLUMINATED, LAUNCHING_SMOKE, SMOKE, FiringRoutine
from wartable.rulesets.hh2.terms import NIGHT, Fact, Phase, Timing
from wartable.rulesets.hh2.vehicles.terms import FLAT_OUT

RULE = "Smoke Launchers"
_SPENT = Note("smoke launchers used", Lasts.BATTLE)
_HARM_AVOIDED = 1 / 12
"""A guess: the save stops one hit in six, and half of the enemies that could shoot at the Vehicle do."""


@routine(FiringRoutine.LAUNCH_SMOKE)
def _offer_smoke(battle: HeresyBattle, unit: Unit) -> Procedure[None]:
    if (battle.state.phase, battle.state.active) == (Phase.MOVEMENT, unit.player) and battle.on_table(unit):
        for model in unit.models:
            if _may_launch(battle, model) and (yield from _wants_smoke(battle, unit, model)):
                battle.note(battle.models[model], _SPENT)
                battle.give(battle.models[model], LAUNCHING_SMOKE)
                battle.give(battle.models[model], SMOKE, rule=RULE)


@routine(FiringRoutine.DISPERSE_SMOKE)
def _disperse_smoke(battle: HeresyBattle, unit: Unit) -> None:
    if battle.state.active == unit.player:
        for model in battle.models_of(unit):
            battle.lift(model, SMOKE, rule=RULE)


@routine(FiringRoutine.ILLUMINATE)
def _illuminate(battle: HeresyBattle, unit: Unit) -> None:
    if NIGHT.on(battle.state):
        battle.give(unit, ILLUMINATED, rule="Searchlights")


def _may_launch(battle: HeresyBattle, model: int) -> bool:
    vehicle = battle.models[model]
    too_fast = Fact.MOVED_OVER_HALF in movement_facts(battle, model) or any(
        map(FLAT_OUT.on, (vehicle, battle.unit_of(model)))
    )
    has_launchers = FiringRoutine.LAUNCH_SMOKE in triggered(battle.in_force(model, Timing.END_OF_PHASE))
    return has_launchers and not (too_fast or _SPENT.on(vehicle))


def _wants_smoke(battle: HeresyBattle, unit: Unit, model: int) -> Procedure[bool]:
    """The suggestion is smoke if it is likely to save more than the Vehicle's shooting would destroy."""
    guns, enemies = guns_of(battle, model), battle.enemies_of(unit.player)
    forgone = max((aimed_fire(battle, unit, enemy, guns=guns) for enemy in targets(battle, unit, guns)), default=0.0)
    threat = sum(fire_at_range(battle, enemy, unit, battle.distance(enemy, unit), NO_FACTS) for enemy in enemies)
    forecast = Forecast(-forgone, -_HARM_AVOIDED * min(threat, worth(battle, unit)) / len(unit.models))
    smoke = Option(
        "Launch smoke", Intent.PROTECT, unit.id, model=model, forgoes=(Intent.SHOOT,), forecast=lambda: forecast
    )
    choices = [(Option("Keep the smoke", Intent.PASS), False), (smoke, True)]
    if forecast.gain > 0:
        choices.reverse()
    prompt = f"Trigger the smoke launchers of the {battle.model_cards[model].name}?"
    return choose(choices, player=unit.player, rule=RULE, prompt=prompt, unit=unit.id)
