"""Models that wound all around them as they are destroyed."""

from collections.abc import Sequence

from wartable.dice import D6, Dice
from wartable.engine.decisions import Procedure
from wartable.engine.events import Noted
from wartable.engine.state import Unit
from wartable.rulesets.wh40k8 import rolls
from wartable.rulesets.wh40k8.abilities.doing import MORTAL_WOUNDS, blamed
from wartable.rulesets.wh40k8.abilities.terms import Explodes
from wartable.rulesets.wh40k8.attacks.forecasts import mortal_harm
from wartable.rulesets.wh40k8.attacks.wounds import inflict_mortal_wounds
from wartable.rulesets.wh40k8.battle import Battle40k
from wartable.rulesets.wh40k8.casualties import standing
from wartable.rulesets.wh40k8.routines import routine
from wartable.rulesets.wh40k8.terms import EXPLOSION
from wartable.table.measure import within


@routine(Explodes)
def _explode(battle: Battle40k, model: int, explodes: Explodes, rule: str) -> Procedure[None]:
    """Passengers are not on the table yet, and so are not caught. Those who are may explode in their turn."""
    unit = battle.unit_of(model)

    def worth(face: int) -> float:
        victims = caught(battle, model, explodes.inches.mean) if face >= explodes.on else []
        signs = ((each, 1 if blamed(battle, unit, each) else -1) for each in victims)
        return sum(sign * mortal_harm(battle, each, explodes.wounds.mean) for each, sign in signs)

    if (yield from rolls.roll(battle, unit, D6, EXPLOSION, rule=rule, worth=worth)) >= explodes.on:
        inches = yield from rolls.roll(battle, unit, explodes.inches, "range", rule=rule)
        battle.tell(Noted(f'explodes, and wounds each unit within {inches}"', unit.id, rule=rule))
        yield from blast(battle, unit, caught(battle, model, inches), explodes.wounds, rule)


def caught(battle: Battle40k, model: int, inches: float) -> list[Unit]:
    """The units that have a model near one, not counting any that is being removed."""
    near = ((unit, standing(battle, unit)) for unit in battle.units_within([model], inches))
    return [unit for unit, models in near if models and within(battle.field.distance([model], models), inches)]


def blast(battle: Battle40k, source: Unit, victims: Sequence[Unit], wounds: Dice, rule: str) -> Procedure[None]:
    """Each of some units that is still there suffers mortal wounds, rolled for it alone."""
    for victim in victims:
        if battle.on_table(victim) and standing(battle, victim):
            count = yield from rolls.roll(battle, source, wounds, MORTAL_WOUNDS, rule=rule)
            yield from inflict_mortal_wounds(battle, victim, count, rule=rule, by=blamed(battle, source, victim))
