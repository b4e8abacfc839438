"""Return Fire and Evade, the Reactions to being shot at."""

from functools import partial

from wartable.engine.decisions import Forecast, Intent, Option, Procedure
from wartable.engine.state import Unit
from wartable.rulesets.hh2.battle import HeresyBattle
from wartable.rulesets.hh2.casualties import remove_casualties
from wartable.rulesets.hh2.gunnery import aimed_fire
from wartable.rulesets.hh2.odds.in_sight import shooting_odds
from wartable.rulesets.hh2.profiles import Stat
from wartable.rulesets.hh2.reactions.allotment import Reaction, offer_reaction, with_advanced
from wartable.rulesets.hh2.shooting.attack import ShootingAttack
from wartable.rulesets.hh2.shooting.field_of_fire import FieldOfFire
from wartable.rulesets.hh2.shooting.terms import Occasion
from wartable.rulesets.hh2.shooting.volleys import Armoury
from wartable.rulesets.hh2.terms import EVADING, RETURNING_FIRE, Act, Timing

_EVADED = 1 / 3


def react_to_shooting(battle: HeresyBattle, firer: Unit, targets: list[Unit]) -> Procedure[Procedure[None]]:
    """Offer the targets a Reaction before any dice are rolled. Returns what it does once the attack is over."""
    return offer_reaction(
        battle,
        firer,
        targets,
        with_advanced(
            battle, Timing.SHOT_AT, firer, lambda unit: _return_fire(battle, unit, firer) + _evade(battle, unit, firer)
        ),
    )


def can_shoot_back(battle: HeresyBattle, unit: Unit, enemy: Unit, occasion: Occasion = Occasion.REACTION) -> bool:
    """Whether a unit has a weapon that it could fire at an enemy in a Reaction."""
    return Armoury(battle, FieldOfFire(battle, unit, enemy), occasion).has_a_shot()


def shoot_in_reaction(
    battle: HeresyBattle, unit: Unit, enemy: Unit, occasion: Occasion = Occasion.REACTION
) -> Procedure[None]:
    """A whole Shooting Attack at one enemy, under the limits of a Reaction, if both are still on the table."""
    if battle.on_table(unit) and battle.on_table(enemy):
        attack = ShootingAttack(battle, unit, enemy, occasion)
        attack.declare()
        yield from attack.fire()
        yield from attack.conclude()


def shooting_reaction(battle: HeresyBattle, unit: Unit, enemy: Unit, name: str) -> list[Reaction]:
    """The Advanced Reaction of a name in which a unit shoots an enemy at once; none if it has nothing to fire."""

    def forecast() -> Forecast:
        return Forecast(aimed_fire(battle, unit, enemy, stationary=True))

    if not can_shoot_back(battle, unit, enemy, Occasion.REACTION):
        return []
    odds = partial(shooting_odds, battle, unit, enemy, Occasion.REACTION)
    option = Option(f"{name} with {battle.name(unit)}", Intent.SHOOT, unit.id, enemy.id, forecast=forecast, odds=odds)
    return [Reaction(name, option, lambda: shoot_in_reaction(battle, unit, enemy))]


def _return_fire(battle: HeresyBattle, unit: Unit, firer: Unit) -> list[Reaction]:
    def shoot_back() -> Procedure[None]:
        attack = ShootingAttack(battle, unit, firer, Occasion.RETURN_FIRE)
        if battle.on_table(firer) and battle.on_table(unit):
            attack.declare()
            yield from attack.fire()
        battle.lift(unit, RETURNING_FIRE)
        yield from remove_casualties(battle, unit)
        yield from attack.conclude()

    def forecast() -> Forecast:
        return Forecast(aimed_fire(battle, unit, firer, stationary=True))

    if not can_shoot_back(battle, unit, firer, Occasion.RETURN_FIRE):
        return []
    odds = partial(shooting_odds, battle, unit, firer, Occasion.RETURN_FIRE)
    option = Option(RETURNING_FIRE.name, Intent.SHOOT, unit.id, firer.id, forecast=forecast, odds=odds)
    return [Reaction(RETURNING_FIRE.name, option, lambda: battle.give(unit, RETURNING_FIRE), shoot_back)]


def _evade(battle: HeresyBattle, unit: Unit, firer: Unit) -> list[Reaction]:
    def forecast() -> Forecast:
        return Forecast(suffered=-_EVADED * aimed_fire(battle, firer, unit))

    immobile = battle.forbids(unit, Act.MOVE) or not all(battle.stat(model, Stat.M) for model in battle.kinds(unit))
    if immobile or battle.forbids(unit, Act.EVADE):
        return []
    option = Option(EVADING.name, Intent.PROTECT, unit.id, firer.id, forecast=forecast)
    return [Reaction(EVADING.name, option, lambda: battle.give(unit, EVADING), lambda: battle.lift(unit, EVADING))]
