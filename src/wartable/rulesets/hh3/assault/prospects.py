"""What a round of combat is expected to be worth."""

from collections import defaultdict
from collections.abc import Hashable, Sequence

from wartable.engine.decisions import Forecast
from wartable.engine.effects_battle import Facts
from wartable.engine.state import Unit
from wartable.rulesets.heresy.sides import foes
from wartable.rulesets.hh3.assault.combats import head_count
from wartable.rulesets.hh3.assault.melee_weapons import (
    aims_at,
    circumstances,
    combat_initiative,
    melee_aim,
    spent_weapons,
    usable_weapons,
)
from wartable.rulesets.hh3.assault.stomps import STOMP, STOMPS
from wartable.rulesets.hh3.assault.terms import AssaultAct
from wartable.rulesets.hh3.battle import Battle3e
from wartable.rulesets.hh3.checks import chance_to_pass, nerve
from wartable.rulesets.hh3.forecasts import blow_harm, melee_harm, state_of, worth
from wartable.rulesets.hh3.profiles import Stat, WeaponProfile
from wartable.rulesets.hh3.statuses import is_at_risk
from wartable.rulesets.hh3.terms import ROUTED, Act, Fact
from wartable.rulesets.hh3.titans.swarm import may_swarm, swarm_forecast

COST_OF_A_ROUT = 0.4
"""The share of its worth that a unit is guessed to lose by being Routed."""
_LOST_WITH_SKILL = 0.5
_LOST_BY_STRIKING_LAST = 0.3
"""These two are the shares of their blows that a Disgraced model and its unit are guessed to lose."""
_IN_GENERAL = frozenset({Fact.IN_GENERAL})


def assault_forecast(battle: Battle3e, unit: Unit, target: Unit) -> Forecast:
    """The harm to each in the first round of a charge that has reached. A Titan is swarmed, if that is better."""
    if not (unit.models and target.models) or battle.is_vehicle(unit):
        return Forecast()
    fought = round_forecast(battle, unit, target, charging=not battle.forbids(unit, Act.CHARGE_IN_ORDER))
    if battle.is_titan(target) and may_swarm(battle, unit, [target]):
        return max(fought, swarm_forecast(battle, unit, target), key=lambda forecast: forecast.gain)
    return fought


def round_forecast(battle: Battle3e, unit: Unit, target: Unit, *, charging: bool = False) -> Forecast:
    """The harm to each if all their models fight, with the quicker striking first and the loser at risk of a rout."""
    full = worth(battle, unit), worth(battle, target)
    if not all(full):
        return Forecast()
    known = battle.derived[unit.id]
    key = (
        round_forecast,
        battle.stamp(target),
        charging,
        *full,
        fighting_state(battle, unit),
        fighting_state(battle, target),
    )
    forecast: Forecast | None = known.get(key)
    if forecast is None:
        forecast = known[key] = _one_round(battle, (unit, target), full, charging=charging)
    return forecast


def fighting_state(battle: Battle3e, unit: Unit) -> Hashable:
    """What a forecast of combat reads of a unit beyond its models and statuses, such as the weapons that are spent."""
    return state_of(battle, unit), *(spent_weapons(battle, model) for model in battle.kinds(unit))


def weapon_harm(battle: Battle3e, model: int, weapon: WeaponProfile, enemy: Unit, facts: Facts) -> float:
    """The harm that a model would do to a unit with one weapon."""
    unit = battle.unit_of(model)
    return max(melee_harm(battle, unit, aim, [(model, weapon, facts)]) for aim in aims_at(battle, model, enemy))


def harm_in_the_fray(battle: Battle3e, model: int, combat: Sequence[Unit]) -> float:
    """The harm that one model would do in the Fight sub-phase, with its best weapon against its best target."""
    unit = battle.unit_of(model)
    facts = circumstances(battle, unit, combat) | _IN_GENERAL
    weapons, enemies = usable_weapons(battle, model, facts), foes(battle, unit, combat)
    return max(weapon_harm(battle, model, weapon, enemy, facts) for weapon in weapons for enemy in enemies)


def cost_of_disgrace(battle: Battle3e, model: int, combat: Sequence[Unit]) -> float:
    """A guess at what it costs a side for one of its models to be Disgraced."""
    blows = (
        count * harm_in_the_fray(battle, each, combat) for each, count in battle.kinds(battle.unit_of(model)).items()
    )
    return _LOST_WITH_SKILL * harm_in_the_fray(battle, model, combat) + _LOST_BY_STRIKING_LAST * sum(blows)


def _one_round(battle: Battle3e, units: tuple[Unit, Unit], full: tuple[float, float], *, charging: bool) -> Forecast:
    unit, target = units
    ours, theirs = _harm_by_step(battle, unit, target, charging=charging), _harm_by_step(battle, target, unit)
    left = list(full)
    for step in sorted(ours.keys() | theirs.keys(), reverse=True):
        blows = theirs[step] * left[1] / full[1], ours[step] * left[0] / full[0]
        left = [max(0.0, each - harm) for each, harm in zip(left, blows, strict=True)]
    if battle.is_titan(target):
        if not battle.forbids(unit, AssaultAct.BE_STOMPED):
            left[0] = max(0.0, left[0] - blow_harm(battle, melee_aim(battle, unit), STOMP, STOMPS.mean))
    else:
        margin = _margin(battle, units, [each / whole for each, whole in zip(left, full, strict=True)])
        loser = int(margin > 0)
        left[loser] *= 1 - COST_OF_A_ROUT * _chance_of_a_rout(battle, units[loser], abs(margin))
    return Forecast(full[1] - left[1], full[0] - left[0])


def _harm_by_step(battle: Battle3e, unit: Unit, enemy: Unit, *, charging: bool = False) -> defaultdict[int, float]:
    harms: defaultdict[int, float] = defaultdict(float)
    if battle.is_vehicle(unit):
        return harms
    facts = circumstances(battle, unit, [unit, enemy]) | _IN_GENERAL | ({Fact.CHARGED} if charging else set())
    for model, count in battle.kinds(unit).items():
        options = {
            each: weapon_harm(battle, model, each, enemy, facts) for each in usable_weapons(battle, model, facts)
        }
        best = max(options, key=options.__getitem__)
        harms[combat_initiative(battle, model, best, facts)] += count * options[best]
    return harms


def _margin(battle: Battle3e, units: tuple[Unit, Unit], shares_left: Sequence[float]) -> float:
    """The Combat Resolution Points by which the first unit wins."""
    slain = [len(unit.models) * (1 - share) for unit, share in zip(units, shares_left, strict=True)]
    ours, theirs = (_heads(battle, unit) * share for unit, share in zip(units, shares_left, strict=True))
    return slain[1] - slain[0] + max(-1.0, min(1.0, ours - theirs))


def _heads(battle: Battle3e, unit: Unit) -> int:
    return sum(count * head_count(battle, [model]) for model, count in battle.kinds(unit).items())


def _chance_of_a_rout(battle: Battle3e, unit: Unit, margin: float) -> float:
    if not is_at_risk(battle, unit, ROUTED):
        return 0.0
    leadership = nerve(battle, unit, Stat.LD, _IN_GENERAL).value
    return min(1.0, margin) * (1 - chance_to_pass(leadership - round(margin)))
