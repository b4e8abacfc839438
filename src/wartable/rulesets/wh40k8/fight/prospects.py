"""What a round of fighting is expected to be worth."""

from collections.abc import Sequence

from wartable.engine.decisions import Forecast
from wartable.engine.state import Unit
from wartable.rulesets.wh40k8.attacks.forecasts import worth
from wartable.rulesets.wh40k8.attacks.prospects import blows
from wartable.rulesets.wh40k8.battle import IN_GENERAL, Battle40k
from wartable.rulesets.wh40k8.fight.reach import foes, may_target, out_of_reach
from wartable.rulesets.wh40k8.fight.terms import MeleeAct
from wartable.rulesets.wh40k8.terms import CHARGED, WAS_CHARGED, Fact

_IN_MELEE = IN_GENERAL | {Fact.MELEE}


def harm_done(battle: Battle40k, unit: Unit, enemy: Unit, *facts: Fact) -> float:
    """The harm that a unit does to an enemy in one phase if all its models strike, and it is not struck first."""
    if out_of_reach(battle, unit, enemy):
        return 0.0
    fights = 2 if battle.allows(unit, MeleeAct.FIGHT_TWICE, IN_GENERAL) else 1
    return fights * blows(battle, unit, enemy, _IN_MELEE.union(facts))


def exchange(battle: Battle40k, first: Unit, second: Unit, opening: float, reply: float) -> Forecast:
    """The harm to each of two units, as the first to strike sees it. The reply comes from those who are left."""
    whole = worth(battle, second)
    inflicted = min(opening, whole)
    return Forecast(inflicted, min(worth(battle, first), reply * (1 - inflicted / whole)) if whole else 0.0)


def harm_now(battle: Battle40k, unit: Unit, enemy: Unit) -> float:
    """The harm that a unit would do to an enemy in this turn's Fight phase."""
    facts = [fact for fact, mark in ((Fact.CHARGED, CHARGED), (Fact.WAS_CHARGED, WAS_CHARGED)) if mark.on(unit)]
    return harm_done(battle, unit, enemy, *facts) if may_target(battle, unit, enemy) else 0.0


def head_start(battle: Battle40k, unit: Unit, waiting: Sequence[Unit]) -> Forecast:
    """What a unit gains by striking before one of some waiting units and not after it: the most that it can."""
    gains = [Forecast()]
    for enemy in foes(battle, unit):
        if enemy in waiting:
            ours, theirs = harm_now(battle, unit, enemy), harm_now(battle, enemy, unit)
            early, late = exchange(battle, unit, enemy, ours, theirs), exchange(battle, enemy, unit, theirs, ours)
            gains.append(Forecast(early.inflicted - late.suffered, early.suffered - late.inflicted))
    return max(gains, key=lambda forecast: forecast.gain)
