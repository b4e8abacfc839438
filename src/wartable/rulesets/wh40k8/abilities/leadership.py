"""The Leadership that a unit can use: its own, another's, or its numbers."""

from collections.abc import Iterator

from wartable.engine.state import Unit
from wartable.rulesets.wh40k8.abilities.surroundings import fits, units_around
from wartable.rulesets.wh40k8.abilities.terms import LendsLeadership, Nerve
from wartable.rulesets.wh40k8.battle import Battle40k
from wartable.rulesets.wh40k8.profiles import Stat
from wartable.table.measure import within

_MOB_RANGE = 6


def leadership(battle: Battle40k, unit: Unit) -> tuple[int, str]:
    """The best that a unit can use, with the ability that gives it, if one does. Its own modifiers apply to any."""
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
