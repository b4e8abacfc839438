"""Summary Execution."""

from collections.abc import Callable

from wartable.dice import D6
from wartable.engine.decisions import Forecast, Intent, Option, Procedure, choose
from wartable.engine.state import Unit
from wartable.rulesets.wh40k8.abilities.terms import Nerve
from wartable.rulesets.wh40k8.attacks.forecasts import points_a_wound
from wartable.rulesets.wh40k8.battle import Battle40k
from wartable.rulesets.wh40k8.casualties import sacrifice


def execute(battle: Battle40k, unit: Unit, face: int, losses: Callable[[int], float]) -> Procedure[str]:
    """The rule by which a model is slain so that a failed test may be re-rolled; empty if none is.

    `losses` gives the points' worth that each face of the die would cost.
    """
    if len(unit.models) == 1 or not (rule := battle.allows(unit, Nerve.EXECUTION)):
        return ""

    def forecast() -> Forecast:
        afresh = sum(chance * losses(each) for each, chance in D6.chances())
        return Forecast(suffered=points_a_wound(battle, unit) + afresh - losses(face))

    choices = [
        (Option("Let the result stand", Intent.PASS), False),
        (Option("Execute a model and re-roll", Intent.SUPPORT, unit.id, forecast=forecast), True),
    ]
    prompt = f"{battle.name(unit)} has failed its Morale test with a {face}"
    if not (yield from choose(choices, player=unit.player, rule=rule, prompt=prompt, unit=unit.id)):
        return ""
    yield from sacrifice(battle, unit, rule=rule)
    return rule
