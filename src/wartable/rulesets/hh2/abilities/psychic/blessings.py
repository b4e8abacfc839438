"""The powers that help a friendly unit: those of Biomancy, Divination and Thaumaturgy."""

from collections.abc import Callable
from functools import partial
from typing import NamedTuple

from wartable.effects.attack import Check, build_check
from wartable.engine.decisions import Forecast, Procedure
from wartable.engine.rolling import roll_check
from wartable.engine.state import Unit
from wartable.rulesets.hh2.abilities.instead_of_shooting import instead_of_shooting
from wartable.rulesets.hh2.abilities.psychic.casting import casters, cost_of_checking, friends_within
from wartable.rulesets.hh2.abilities.psychic.checks import chance_to_pass, dares, perilous_check, psychic_check
from wartable.rulesets.hh2.battle import HeresyBattle
from wartable.rulesets.hh2.forecasts import points_a_wound, worth
from wartable.rulesets.hh2.profiles import Stat
from wartable.rulesets.hh2.psychic_terms import FOREWARNED, PRESCIENT, STRENGTHENED, TRANSFIGURED, Power
from wartable.rulesets.hh2.routines import Action, action
from wartable.rulesets.hh2.shooting.phase import HAS_SHOT
from wartable.rulesets.hh2.shooting.targeting import targets
from wartable.table.measure import within

_HEALING: Check[bool] = build_check("healing", Power.SUCCOUR.value, 5, (), lambda _: True)
_LIKELY_CHARGE = 8.0
_MIGHT = 0.12
_FORESIGHT = 0.04
"""This and the last are guesses at the share of a unit's worth that a power adds to its attacks in one turn."""


class _Blessing(NamedTuple):
    power: Power
    reach: float
    bestow: Callable[[HeresyBattle, int, Unit], Procedure[None]]
    forecast: Callable[[HeresyBattle, int, Unit], Forecast]
    helps: Callable[[HeresyBattle, Unit], bool] = lambda _battle, _unit: True

    def offers(self, battle: HeresyBattle, unit: Unit) -> list[Action]:
        return [
            instead_of_shooting(
                battle,
                psyker,
                f"Use {self.power} on {battle.name(friend)}",
                partial(self.bestow, battle, psyker, friend),
                worth=partial(self.forecast, battle, psyker, friend),
                target=friend,
            )
            for psyker in casters(battle, unit, self.power)
            for friend in friends_within(battle, psyker, self.reach)
            if self.helps(battle, friend)
        ]


def _augment(battle: HeresyBattle, psyker: int, friend: Unit) -> Procedure[None]:
    if not (yield from dares(battle, psyker, Power.AUGMENTATION, "+1 Toughness as well")):
        battle.give(friend, STRENGTHENED, rule=Power.AUGMENTATION)
    elif (yield from perilous_check(battle, psyker, Power.AUGMENTATION)):
        battle.give(friend, TRANSFIGURED, rule=Power.AUGMENTATION)


def _forewarn(battle: HeresyBattle, psyker: int, friend: Unit) -> Procedure[None]:
    """A failed check loses only the further benefit."""
    checks = yield from dares(battle, psyker, Power.AEGIS, "precision on 5+")
    passed = checks and (yield from perilous_check(battle, psyker, Power.AEGIS))
    if friend.models:
        battle.give(friend, PRESCIENT if passed else FOREWARNED, rule=Power.AEGIS)


def _succour(battle: HeresyBattle, psyker: int, friend: Unit) -> Procedure[None]:
    """This power alone brings no Perils."""
    if (yield from psychic_check(battle, psyker, Power.SUCCOUR)):
        for die in (yield from roll_check(battle, friend, _HEALING, _wounded(battle, friend))):
            if die.outcome:
                battle.heal(battle.models[die.bearer], 1, rule=Power.SUCCOUR)


def _wounded(battle: HeresyBattle, unit: Unit) -> list[int]:
    flesh = [model for model in unit.models if not battle.printed(model, Stat.HP)]
    return [model for model in flesh if battle.models[model].wounds < battle.model_cards[model].wounds]


def _may_fight(battle: HeresyBattle, unit: Unit) -> bool:
    return any(within(battle.distance(unit, enemy), _LIKELY_CHARGE) for enemy in battle.enemies_of(unit.player))


def _worth_of_might(battle: HeresyBattle, psyker: int, friend: Unit) -> Forecast:
    gain = _MIGHT * worth(battle, friend) * _may_fight(battle, friend)
    return Forecast(gain, cost_of_checking(battle, psyker))


def _worth_of_foresight(battle: HeresyBattle, psyker: int, friend: Unit) -> Forecast:
    may_shoot = (friend is battle.unit_of(psyker) or not HAS_SHOT.on(friend)) and bool(targets(battle, friend))
    gain = _FORESIGHT * worth(battle, friend) * (may_shoot + _may_fight(battle, friend))
    return Forecast(gain, cost_of_checking(battle, psyker))


def _worth_of_succour(battle: HeresyBattle, psyker: int, friend: Unit) -> Forecast:
    healed = chance_to_pass(battle, psyker) * _HEALING.chance * len(_wounded(battle, friend))
    return Forecast(suffered=-healed * points_a_wound(battle, friend))


for _blessing in (
    _Blessing(Power.AUGMENTATION, 6, _augment, _worth_of_might),
    _Blessing(Power.AEGIS, 12, _forewarn, _worth_of_foresight),
    _Blessing(Power.SUCCOUR, 12, _succour, _worth_of_succour, lambda battle, unit: bool(_wounded(battle, unit))),
):
    action(_blessing.power)(_blessing.offers)
