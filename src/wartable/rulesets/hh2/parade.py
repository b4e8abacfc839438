"""The armies as they were mustered, for the estimates that a bot makes by the thousand.

In a battle a model is seldom in the same company and under the same statuses twice, so little that is worked out about
it is of use again. On parade it is with its own unit, and keeps only the statuses that change its characteristics or
its aim, so one estimate serves for many turns and for every battle between the same armies.
"""

from functools import cache

from wartable.engine.marks import Status
from wartable.engine.state import Lasts, Unit
from wartable.rulesets.hh2.battle import HeresyBattle
from wartable.rulesets.hh2.forecasts import remembered, typical
from wartable.rulesets.hh2.profiles import Stat
from wartable.rulesets.hh2.special_rules import RULEBOOK
from wartable.rulesets.hh2.terms import Act, Quantity
from wartable.rulesets.hh2.vehicles.terms import ZOOMING

_TELLING = frozenset({*Stat, Act.AIM, Quantity.SIGHT}) - {Stat.M}


def on_parade(battle: HeresyBattle, model: int, target: Unit) -> tuple[HeresyBattle, Unit]:
    """A battle in which to judge a model's attack, and the unit that stands for its target there."""
    victim, player = typical(battle, target), battle.unit_of(model).player
    own, theirs = _statuses(battle, model), _statuses(battle, victim)

    def draw_up() -> HeresyBattle:
        parade = battle.as_mustered()
        for unit in parade.units:
            for name in own if unit.player == player else theirs:
                parade.give(unit, Status(name, Lasts.BATTLE))
        return parade

    parade = remembered(battle, ("parade", player, own, theirs), draw_up)
    return parade, parade.own_unit(victim)


def _statuses(battle: HeresyBattle, model: int) -> tuple[str, ...]:
    unit, state = battle.unit_of(model), battle.state
    return _telling(
        *state.statuses, *state.players[unit.player].statuses, *unit.statuses, *battle.models[model].statuses
    )


@cache
def _telling(*statuses: str) -> tuple[str, ...]:
    return tuple(sorted(filter(_tells, set(statuses))))


def _tells(status: str) -> bool:
    effects = (each.effect for each in RULEBOOK.effects(status))
    return status == ZOOMING.name or any(effect.timing in _TELLING and effect.when is None for effect in effects)
