"""What a charge and a round of combat are expected to be worth."""

from functools import partial

from wartable.dice import Dice
from wartable.engine.decisions import Forecast
from wartable.engine.state import Unit
from wartable.rulesets.hh2 import charts
from wartable.rulesets.hh2.assault.melee_weapons import IN_MELEE, initiative_step, melee_weapons, number_of_attacks
from wartable.rulesets.hh2.attack_data import Foe, blow
from wartable.rulesets.hh2.battle import HeresyBattle
from wartable.rulesets.hh2.forecasts import IN_GENERAL, harm, likeness, points_a_wound, remembered, typical, worth
from wartable.rulesets.hh2.profiles import Stat, WeaponProfile
from wartable.rulesets.hh2.terms import Act, Quantity
from wartable.table.measure import within

CHARGE_ROLL = Dice(2)
SHORTEST_CHARGE = 2
LONGEST_CHARGE = 12
_FACTS = IN_MELEE | IN_GENERAL
_ROUT_A_WOUND = 0.12
"""A guess at how much each Wound of defeat adds to the chance of breaking and being swept."""


def charge_modifier(battle: HeresyBattle, unit: Unit) -> int | None:
    """What a unit adds to its Charge roll, by its slowest model; None if one cannot move."""
    kinds = battle.kinds(unit)
    modifier = charts.charge_modifier(min(battle.stat(model, Stat.M) for model in kinds))
    if modifier is None:
        return None
    return modifier + min(battle.value(model, Quantity.CHARGE, LONGEST_CHARGE) - LONGEST_CHARGE for model in kinds)


def charge_distance(rolled: int) -> int:
    """A modified Charge roll, within its limits."""
    return min(LONGEST_CHARGE, max(SHORTEST_CHARGE, rolled))


def charge_chance(inches: float, modifier: int) -> float:
    """The probability that a Charge roll covers a distance."""
    return sum(chance for total, chance in CHARGE_ROLL.chances() if within(inches, charge_distance(total + modifier)))


def weapon_worth(battle: HeresyBattle, model: int, weapon: WeaponProfile, target: Unit, *, charging: bool) -> float:
    """The harm that one model does to a unit with one weapon."""

    def work_out() -> float:
        attacks = number_of_attacks(battle, model, weapon, _FACTS)
        foe = Foe.of(battle, [typical(battle, target)], IN_GENERAL)
        attack = blow(battle, model, weapon, foe, _FACTS, attacks and attacks + charging)
        return harm(battle, model, weapon, attack, target)

    key = likeness(battle, model), weapon, target.id, likeness(battle, typical(battle, target)), charging
    return remembered(battle, key, work_out)


def blows_struck(battle: HeresyBattle, unit: Unit, target: Unit, *, charging: bool) -> float:
    """The harm that a unit does in one round if all its models strike."""
    return sum(harm for _, harm in _strikes(battle, unit, target, charging=charging))


def combat_forecast(battle: HeresyBattle, charger: Unit, target: Unit) -> Forecast:
    """The harm to each in the first round, with the quicker striking first and the loser at risk of being swept."""
    units = charger, target
    strikes = [_strikes(battle, unit, other, charging=unit is charger) for unit, other in (units, units[::-1])]
    full = [worth(battle, unit) for unit in units]
    left = full.copy()
    for step in sorted({step for side in strikes for step, _ in side}, reverse=True):
        dealt = [sum(harm for at, harm in strikes[side] if at == step) * left[side] / full[side] for side in (0, 1)]
        left = [max(0.0, left[side] - dealt[1 - side]) for side in (0, 1)]
    wounds_lost = [(full[side] - left[side]) / points_a_wound(battle, units[side]) for side in (0, 1)]
    for side in (0, 1):
        if not battle.allows(units[side], Act.PASS_MORALE_CHECKS):
            left[side] *= 1 - min(0.6, max(0.0, _ROUT_A_WOUND * (wounds_lost[side] - wounds_lost[1 - side])))
    return Forecast(full[1] - left[1], full[0] - left[0])


def _strikes(battle: HeresyBattle, unit: Unit, target: Unit, *, charging: bool) -> list[tuple[int, float]]:
    """For each kind of model in a unit, the step at which it strikes with its best weapon, and its harm."""

    def best(model: int) -> tuple[int, float]:
        harms = {
            each: weapon_worth(battle, model, each, target, charging=charging) for each in melee_weapons(battle, model)
        }
        weapon = max(harms, key=harms.__getitem__)
        return initiative_step(battle, model, weapon, _FACTS), harms[weapon]

    foe, strikes = likeness(battle, typical(battle, target)), []
    for model, count in battle.kinds(unit).items():
        step, each = remembered(battle, (likeness(battle, model), target.id, foe, charging), partial(best, model))
        strikes.append((step, count * each))
    return strikes
