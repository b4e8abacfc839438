"""What a player is told of a charge before declaring it."""

from msgspec.structs import replace

from wartable.engine.decisions import Forecast
from wartable.engine.state import Unit
from wartable.odds.answer import Charge, Odds
from wartable.rulesets.wh40k8.attacks.armament import Way, blows_of
from wartable.rulesets.wh40k8.attacks.forecasts import harm, worth
from wartable.rulesets.wh40k8.battle import Battle40k
from wartable.rulesets.wh40k8.charge.approach import way_to
from wartable.rulesets.wh40k8.charge.prospects import assault, chance_of, circumstances, hindrance
from wartable.rulesets.wh40k8.fight.terms import CHARGE_RANGE
from wartable.rulesets.wh40k8.odds.in_battle import exact
from wartable.rulesets.wh40k8.shooting.overwatch import overwatch_harm
from wartable.rulesets.wh40k8.terms import Fact

_CHARGING = frozenset({Fact.MELEE, Fact.CHARGED})
_ASSUMPTIONS = "Every model strikes once with its best weapons.", "Overwatch and the enemy's blows are left out."


def forecast(battle: Battle40k, unit: Unit, target: Unit) -> Forecast:
    """The Overwatch, and the fight if the roll is enough."""
    guards, need = way_to(battle, unit, target)
    targets, whole = [target, *guards], worth(battle, unit)
    chance = _chance(battle, unit, targets, need)
    overwatch = min(whole, sum(overwatch_harm(battle, each, unit) for each in targets))
    inflicted, suffered = assault(battle, unit, target)
    return Forecast(chance * inflicted * (1 - overwatch / whole), min(whole, overwatch + chance * suffered))


def odds(battle: Battle40k, unit: Unit, target: Unit) -> Odds:
    """The chance of the roll that is needed, and what the unit's blows do if it gets there."""

    def worth_of(way: Way) -> float:
        return sum(harm(battle, use, target) for use in way)

    guards, need = way_to(battle, unit, target)
    targets = [target, *guards]
    by_inches = tuple(_chance(battle, unit, targets, inches) for inches in range(CHARGE_RANGE + 1))
    inches = battle.distance(unit, target) if need is None else need
    charge = Charge(inches=inches, chance=_chance(battle, unit, targets, need), by_inches=by_inches)
    choices = (choice for model in unit.models for choice in blows_of(battle, model, _CHARGING))
    uses = [use for choice in choices for use in max(choice, key=worth_of)]
    return replace(exact(battle, target, uses), attacker=battle.name(unit), charge=charge, assumptions=_ASSUMPTIONS)


def _chance(battle: Battle40k, unit: Unit, targets: list[Unit], need: int | None) -> float:
    if need is None:
        return 0.0
    return chance_of(battle, unit, need - hindrance(battle, targets), circumstances(battle, unit, targets))
