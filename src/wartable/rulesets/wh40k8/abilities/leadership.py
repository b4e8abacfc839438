"""What steadies a unit in a Morale test: another's Leadership, its own numbers, or an execution."""

from collections.abc import Callable, Iterator

from wartable.dice import D6
from wartable.engine.decisions import Forecast, Intent, Option, Procedure, choose
from wartable.engine.state import Unit
from wartable.rulesets.wh40k8.abilities.guards import sacrifice
from wartable.rulesets.wh40k8.abilities.surroundings import fits, units_around
from wartable.rulesets.wh40k8.abilities.terms import LendsLeadership, Nerve
from wartable.rulesets.wh40k8.attacks.forecasts import points_a_wound
from wartable.rulesets.wh40k8.battle import Battle40k
from wartable.rulesets.wh40k8.profiles import Stat
from wartable.table.measure import within

_MOB_RANGE = 6


def leadership(battle: Battle40k, unit: Unit) -> tuple[int, str]:
    """The best that a unit can test on, with the ability that gives it, if one does. Its own modifiers apply to any."""
    own = max(battle.stat(model, Stat.LD) for model in battle.kinds(unit))
    borrowed = (
        (battle.value(model, Stat.LD, base), rule)
        for base, rule in _on_offer(battle, unit)
        for model in battle.kinds(unit)
    )
    return max([(own, ""), *borrowed], key=lambda each: each[0])


def _on_offer(battle: Battle40k, unit: Unit) -> Iterator[tuple[int, str]]:
    if rule := battle.allows(unit, Nerve.MOB):
        mobs = (each for each in units_around(battle, unit, _MOB_RANGE, enemy=False) if battle.allows(each, Nerve.MOB))
        yield max(len(each.models) for each in mobs), rule
    for friend in battle.units_of(unit.player):
        for model in friend.models if battle.concerned(friend, LendsLeadership.at) else ():
            for each in battle.in_force(model, LendsLeadership.at):
                lends, printed = each.effect, battle.band(model).characteristics[Stat.LD]
                assert isinstance(lends, LendsLeadership)
                is_near = within(battle.field.distance([model], unit.models), lends.inches)
                if printed and is_near and fits(battle, unit, lends.to):
                    yield printed.plus, each.rule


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
    yield from sacrifice(battle, unit, rule)
    return rule
