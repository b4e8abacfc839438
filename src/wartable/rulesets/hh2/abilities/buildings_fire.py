"""Shooting by those who do not stand on the table: from Fire Points, and with a gun that is a piece of terrain."""

from functools import partial

from wartable.engine.decisions import Forecast, Intent, Option, Pick, Procedure, ask
from wartable.engine.state import Unit
from wartable.rulesets.hh2.battle import HeresyBattle
from wartable.rulesets.hh2.buildings.garrison import is_garrison
from wartable.rulesets.hh2.buildings.terms import AT_A_FIRE_POINT, GUN_PIT, BuildingRoutine
from wartable.rulesets.hh2.gunnery import aimed_fire
from wartable.rulesets.hh2.reactions.shot_at import can_shoot_back, react_to_shooting
from wartable.rulesets.hh2.routines import Action, action
from wartable.rulesets.hh2.shooting.attack import ShootingAttack
from wartable.rulesets.hh2.shooting.phase import HAS_SHOT
from wartable.rulesets.hh2.shooting.terms import Occasion
from wartable.rulesets.hh2.shooting.vantage import firing_models, vantage
from wartable.rulesets.hh2.terms import LOCKED, Act

RULE = "Fire Points"


@action(BuildingRoutine.FIRE)
def _shots(battle: HeresyBattle, unit: Unit) -> list[Action]:
    if is_garrison(battle, unit):
        return [
            (_option(battle, unit, each, "from the Fire Points"), partial(_man_the_fire_points, battle, unit, each))
            for each in _targets(battle, unit)
        ]
    pits = (battle.unit_of(model.id) for model in battle.models if GUN_PIT.on(model))
    manned = [gun for gun in pits if not HAS_SHOT.on(gun) and vantage(battle, gun.models[0]) in unit.models]
    return [
        (_option(battle, gun, each, f"with the gun of {battle.name(gun)}"), partial(_work, battle, unit, gun, each))
        for gun in manned
        if not battle.forbids(unit, Act.SHOOT)
        for each in _targets(battle, gun)
    ]


def _targets(battle: HeresyBattle, unit: Unit) -> list[Unit]:
    enemies = (enemy for enemy in battle.enemies_of(unit.player) if not LOCKED.on(enemy))
    found = [enemy for enemy in enemies if can_shoot_back(battle, unit, enemy, Occasion.SHOOTING_PHASE)]
    return sorted(found, key=lambda enemy: battle.field.distance([vantage(battle, unit.models[0])], enemy.models))


def _option(battle: HeresyBattle, unit: Unit, target: Unit, how: str) -> Option:
    def forecast() -> Forecast:
        return Forecast(aimed_fire(battle, unit, target))

    return Option(f"Shoot at {battle.name(target)} {how}", Intent.SHOOT, unit.id, target.id, forecast=forecast)


def _man_the_fire_points(battle: HeresyBattle, unit: Unit, target: Unit) -> Procedure[None]:
    posted = firing_models(battle, unit)
    if len(posted) < len(unit.models):
        decision = Pick(
            player=unit.player,
            rule=RULE,
            prompt="Choose the models at the Fire Points",
            unit=unit.id,
            routine=True,
            options=[Option(battle.model_cards[model].name, model=model) for model in unit.models],
            most=len(posted),
            default=tuple(sorted(unit.models.index(model) for model in posted)),
        )
        posted = [unit.models[index] for index in (yield from ask(decision)).options]
    for model in posted:
        battle.note(battle.models[model], AT_A_FIRE_POINT)
    yield from _attack(battle, unit, target)


def _work(battle: HeresyBattle, gunners: Unit, gun: Unit, target: Unit) -> Procedure[None]:
    """The gun's attack is the Fortification's own, so its gunner's unit may still shoot."""
    gunners.notes.pop(HAS_SHOT.name, None)
    battle.note(gun, HAS_SHOT)
    return _attack(battle, gun, target)


def _attack(battle: HeresyBattle, firer: Unit, target: Unit) -> Procedure[None]:
    """A Reaction is made against what can be seen: the Building, or the gunner's unit."""
    attack = ShootingAttack(battle, firer, target)
    attack.declare()
    afterwards = yield from react_to_shooting(battle, battle.unit_of(vantage(battle, firer.models[0])), [target])
    yield from attack.fire()
    yield from afterwards
    yield from attack.conclude()
