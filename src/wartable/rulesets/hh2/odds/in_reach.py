"""The odds of a charge in a battle, between two units as they now are."""

from dataclasses import replace

from msgspec import structs

from wartable.engine.state import Unit
from wartable.odds.answer import Charge, Odds
from wartable.odds.question import Question
from wartable.odds.rolls import rolls_of
from wartable.rulesets.hh2.assault.prospects import LONGEST_CHARGE, charge_chance
from wartable.rulesets.hh2.battle import HeresyBattle
from wartable.rulesets.hh2.odds.caveats import ALL_ENGAGED
from wartable.rulesets.hh2.odds.outcomes import fought, trial_on
from wartable.rulesets.hh2.odds.proving_ground import ProvingGround

_FIGHT = Question(fight=True, charged=True)
_ALONE = "The two units fight alone, on open ground."


def charge_of(inches: float, modifier: int | None) -> Charge:
    """The chances of a Charge roll with a modifier, or with None of a unit that cannot charge."""

    def chance(distance: float) -> float:
        return 0.0 if modifier is None else charge_chance(distance, modifier)

    return Charge(inches=inches, chance=chance(inches), by_inches=tuple(map(chance, range(LONGEST_CHARGE + 1))))


def charge_odds(battle: HeresyBattle, unit: Unit, target: Unit, charge: Charge) -> Odds:
    """The round of combat that follows, if the charge is made."""
    sides = unit, target
    sheets = [
        [replace(battle.datasheets[side.id], models=tuple(battle.profiles[each] for each in side.models), parent=None)]
        for side in sides
    ]
    ground = ProvingGround([battle.setup.armies[side.player] for side in sides], sheets, _FIGHT)
    for side, stand_in in zip(sides, ground.units, strict=True):
        stand_in.statuses = side.statuses | stand_in.statuses
        for model, double in zip(battle.models_of(side), ground.models_of(stand_in), strict=True):
            double.wounds, double.statuses = model.wounds, dict(model.statuses)
        ground.changed(stand_in)
    trial = trial_on(ground, _FIGHT)
    return structs.replace(
        fought(ground, trial, _FIGHT),
        attacker=battle.name(unit),
        target=battle.name(target),
        rolls=rolls_of(trial.quarry.butt, trial.uses),
        charge=charge,
        assumptions=(ALL_ENGAGED, _ALONE),
    )
