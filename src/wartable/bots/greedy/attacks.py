"""What shooting, charging and reacting are worth."""

import math
from collections.abc import Sequence

import numpy as np

from wartable.bots.greedy.doors import worth_of_a_door
from wartable.bots.greedy.objectives import bounty, errand_for
from wartable.bots.greedy.survey import Survey
from wartable.engine.analyst import harm_at
from wartable.engine.decisions import Intent, Option
from wartable.engine.views import SeenUnit
from wartable.table.measure import Point, bearing, offset

_OVERWATCH_RISK = 0.5
_LUCKIER = 1.25
"""How much more a charge may be worth than the estimates say, by a rule that depends on the circumstances."""
_SILENCED = 0.6
"""The share of its best volley that a unit is expected to lose by being in close combat."""
_LET_GO = 0.3
"""The same for one that is winning, since its foe will probably break off."""
_CLOSING_IN = 0.4
"""The share of a better chance to charge next turn that is counted now."""


def worth_of(survey: Survey, option: Option) -> float:
    """The points that an option is expected to gain."""
    if option.piece is not None:
        return worth_of_a_door(survey, option)
    if option.shares and option.forecast and option.unit is not None:
        return option.forecast().gain + sum(bounty(survey, option.unit, *each) for each in option.shares().harms)
    if option.unit is None or option.target is None or not all(map(survey.is_on_table, (option.unit, option.target))):
        return option.forecast().gain if option.forecast else 0.0
    if option.intent in (Intent.APPROACH, Intent.RETREAT) and not option.forecast:
        inches = option.inches if option.intent is Intent.APPROACH else -option.inches
        return _worth_of_a_step(survey, option.unit, option.target, inches)
    if option.forecast is None:
        return 0.0
    forecast = option.forecast()
    worth = forecast.gain + bounty(survey, option.unit, option.target, forecast.inflicted)
    if option.intent is Intent.SHOOT and option.binds_charge and Intent.CHARGE not in option.forgoes:
        worth += worth_of_a_charge(survey, option.unit, option.target)
    if option.intent is Intent.CHARGE:
        chance = _chance(survey.analyst.charge_chances(option.unit), option.inches)
        if not survey.analyst.customs.surges and (
            blows := survey.analyst.assault(option.unit, option.target).inflicted
        ):
            chance = min(chance, forecast.inflicted / blows)
        worth += chance * _beyond_the_blows(survey, option.unit, option.target, option.inches)
    return worth


def best_of(survey: Survey, options: Sequence[Option], waiting: float) -> int:
    """The option that is worth most. A charge is not looked into if it could not be the best over open ground."""
    hopes = [_hope_for(survey, option) for option in options]
    best, most = 0, -math.inf
    for index in sorted(range(len(options)), key=lambda index: -hopes[index]):
        if hopes[index] < most:
            break
        worth = waiting if options[index].intent is Intent.PASS else worth_of(survey, options[index])
        if (worth, -index) > (most, -best):
            best, most = index, worth
    return best


def _hope_for(survey: Survey, option: Option) -> float:
    """What a charge would be worth with nothing in its way and no Overwatch. There is no limit to anything else."""
    unit, target = option.unit, option.target
    if option.intent is not Intent.CHARGE or unit is None or target is None or not option.forecast:
        return math.inf
    if not (survey.is_on_table(unit) and survey.is_on_table(target)) or survey.is_harried(target):
        return math.inf
    forecast, chance = survey.analyst.assault(unit, target), _chance(survey.analyst.charge_chances(unit), option.inches)
    fight = max(0.0, forecast.gain + bounty(survey, unit, target, forecast.inflicted))
    return chance * max(0.0, _LUCKIER * fight + _beyond_the_blows(survey, unit, target, option.inches))


def worth_of_a_charge(survey: Survey, unit: int, target: int) -> float:
    """What a unit stands to gain by charging a target later in this turn."""
    if not (survey.is_on_table(unit) and survey.is_on_table(target)):
        return 0.0
    analyst, inches = survey.analyst, _gap(survey, unit, target)
    chance = _chance(analyst.charge_chances(unit), inches)
    if not chance or not analyst.may_charge(unit, target):
        return 0.0
    overwatch = harm_at(analyst.firepower(target, unit, moved=0), inches)
    forecast = analyst.assault(unit, target)
    return max(
        0.0, chance * (forecast.gain + bounty(survey, unit, target, forecast.inflicted)) - _OVERWATCH_RISK * overwatch
    )


def _beyond_the_blows(survey: Survey, unit: int, target: int, inches: float) -> float:
    """What else comes of a charge that reaches: the ground that it covers, and the guns that it silences."""
    gain = _errand_gain(survey, unit, target, inches)
    if not survey.analyst.customs.breaks_off:
        return gain
    inflicted, suffered = survey.analyst.assault(unit, target)
    theirs = 0.0 if survey.units[target].engaged else _SILENCED * _next_volley(survey, target, survey.friends)
    ours = (_SILENCED if suffered > inflicted else _LET_GO) * _next_volley(survey, unit, survey.enemies)
    return gain + (theirs - ours) * (1 - inflicted / survey.analyst.worth(target))


def _next_volley(survey: Survey, unit: int, targets: Sequence[SeenUnit]) -> float:
    """What a unit's shooting would do from where it is, if close combat would cost it that."""
    analyst, here = survey.analyst, survey.units[unit].centre
    if analyst.bearing(unit).slips_away:
        return 0.0
    afoot = (each for each in targets if each.aboard is None and not analyst.bearing(each.id).hides)
    return max(
        (harm_at(analyst.firepower(unit, it.id, moved=0), math.dist(here, it.centre)) for it in afoot), default=0
    )


def _worth_of_a_step(survey: Survey, unit: int, enemy: int, inches: float) -> float:
    """The gain from stepping towards an enemy that is about to shoot and charge, or away from it."""
    analyst, gap = survey.analyst, _gap(survey, unit, enemy)
    their_fire, their_charge = analyst.firepower(enemy, unit, moved=1), max(0.0, analyst.assault(enemy, unit).gain)
    our_charge = max(0.0, analyst.assault(unit, enemy).gain)

    def worth(apart: float) -> float:
        danger = harm_at(their_fire, apart + survey.spread(survey.units[enemy].models))
        danger += their_charge * _chance(analyst.charge_chances(enemy), apart)
        return _CLOSING_IN * our_charge * _chance(analyst.charge_chances(unit), apart - survey.speed(unit)) - danger

    inches = min(inches, gap - 1)
    (hazard,) = survey.hazard_on_the_way(survey.units[unit], [_stepped(survey, unit, enemy, inches)]).tolist()
    risk: float = hazard * analyst.worth(unit)
    return worth(gap - inches) - worth(gap) + _errand_gain(survey, unit, enemy, inches) - risk


def _stepped(survey: Survey, unit: int, enemy: int, inches: float) -> Point:
    here = survey.units[unit].centre
    return offset(here, bearing(here, survey.units[enemy].centre), inches)


def _errand_gain(survey: Survey, unit: int, enemy: int, inches: float) -> float:
    """How a unit's errand fares if it moves so far towards an enemy."""
    errand, here = errand_for(survey, survey.units[unit]), survey.units[unit].centre
    if errand is None:
        return 0.0
    before, after = errand.worth_at(np.array([here, _stepped(survey, unit, enemy, inches)])).tolist()
    return float(after - before)


def _gap(survey: Survey, unit: int, other: int) -> float:
    return survey.field.distance(survey.units[unit].models, survey.units[other].models)


def _chance(chances: Sequence[float], inches: float) -> float:
    index = max(0, math.ceil(inches))
    return chances[index] if index < len(chances) else 0.0
