"""What a charge and a round of combat are expected to be worth."""

from collections import defaultdict
from dataclasses import replace
from functools import partial

from wartable.dice import Dice
from wartable.effects.attack import Attack
from wartable.engine.decisions import Forecast
from wartable.engine.state import Unit
from wartable.odds.expected import expected_wounds
from wartable.odds.memory import remembered
from wartable.odds.target import Victim
from wartable.rulesets.hh2 import charts
from wartable.rulesets.hh2.assault.combats import can_fight, is_vehicle
from wartable.rulesets.hh2.assault.extra_attacks import impact_hits, impact_weapon, stomp_weapon, stomps
from wartable.rulesets.hh2.assault.foes import is_giant, meet
from wartable.rulesets.hh2.assault.melee_weapons import (
    FIRST_STEP,
    IN_MELEE,
    LAST_STEP,
    attack_with,
    can_use,
    further_attacks,
    initiative_step,
    melee_weapons,
    number_of_attacks,
)
from wartable.rulesets.hh2.assault.terms import AssaultFact
from wartable.rulesets.hh2.attack_data import automatic_hit
from wartable.rulesets.hh2.battle import HeresyBattle
from wartable.rulesets.hh2.defence import defence
from wartable.rulesets.hh2.forecasts import (
    IN_GENERAL,
    likeness,
    points_a_wound,
    typical,
    worth,
    wounds_dealt,
)
from wartable.rulesets.hh2.parade import STRIKING, STRUCK, Rank, on_parade, ranks
from wartable.rulesets.hh2.profiles import Stat, WeaponProfile
from wartable.rulesets.hh2.terms import Act, Fact, Quantity
from wartable.table.measure import within

CHARGE_ROLL = Dice(2)
SHORTEST_CHARGE = 2
LONGEST_CHARGE = 12
_FACTS = IN_MELEE | IN_GENERAL
_CHARGING = _FACTS | {Fact.CHARGED, AssaultFact.MADE_A_CHARGE, AssaultFact.FIRST_ROUND}
_DUELLING = _FACTS | {AssaultFact.IN_A_CHALLENGE}
_ROUT_A_WOUND = 0.12
"""A guess at how much each Wound of defeat adds to the chance of breaking and being swept."""
_LEADERS_WORTH = 2
"""How many of its followers a Character's Wound is guessed to be worth, where they were bought together."""


def charge_modifier(battle: HeresyBattle, unit: Unit) -> int | None:
    """What a unit adds to its Charge roll, by its slowest model; None if one cannot move, or it cannot fight."""
    kinds = battle.kinds(unit)
    modifier = charts.charge_modifier(min(battle.stat(model, Stat.M) for model in kinds))
    if modifier is None or not can_fight(battle, unit):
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
    wounds = _wounds_with(battle, model, weapon, typical(battle, target), charging=charging)
    return wounds * points_a_wound(battle, target)


def _wounds_with(battle: HeresyBattle, model: int, weapon: WeaponProfile, victim: int, *, charging: bool) -> float:
    def work_out() -> float:
        facts = _CHARGING if charging else _FACTS
        attacks = number_of_attacks(battle, model, weapon, facts, bonus=charging)
        if not (attacks and can_use(battle, model, weapon, victim)):
            return 0.0
        attack = attack_with(battle, model, weapon, meet(battle, [victim], IN_GENERAL), attacks, facts)
        return wounds_dealt(battle, attack, victim)

    return remembered((likeness(battle, model), weapon, likeness(battle, victim), charging), work_out)


def duel_forecast(battle: HeresyBattle, champion: int, rival: int) -> Forecast:
    """What two models gain and lose by fighting each other for a round, and not each other's units."""
    pair = champion, rival
    steps, shares = zip(*(_duel_blows(battle, one, other) for one, other in (pair, pair[::-1])), strict=True)
    gains = []
    for side, (one, other) in enumerate((pair, pair[::-1])):
        still_standing = 1 - shares[1 - side] ** 2 if steps[1 - side] > steps[side] else 1.0
        own = battle.own_unit(other)
        prize = points_a_wound(battle, own) * battle.models[other].wounds
        if battle.model_cards[other].leader and len(battle.datasheets[own.id].models) > 1:
            prize *= _LEADERS_WORTH
        gains.append(still_standing * shares[side] * prize - model_worth(battle, one, battle.unit_of(other)))
    return Forecast(*gains)


def model_worth(battle: HeresyBattle, model: int, target: Unit) -> float:
    """The harm that one model does to a unit with its best weapon."""
    return max(weapon_worth(battle, model, each, target, charging=False) for each in melee_weapons(battle, model))


def _duel_blows(battle: HeresyBattle, model: int, rival: int) -> tuple[int, float]:
    """The step at which a model strikes a rival with its best weapon, and the share of its Wounds that it takes."""
    key = likeness(battle, model), likeness(battle, rival), battle.models[rival].wounds
    return remembered(key, partial(_work_out_duel_blows, battle, model, rival))


def _work_out_duel_blows(battle: HeresyBattle, model: int, rival: int) -> tuple[int, float]:
    foe, wounds = meet(battle, [rival], IN_GENERAL), battle.models[rival].wounds
    target = Victim(1, wounds, lambda wound: defence(battle, rival, wound, None, IN_GENERAL))

    def attack(weapon: WeaponProfile) -> Attack:
        return attack_with(battle, model, weapon, foe, number_of_attacks(battle, model, weapon, _DUELLING), _DUELLING)

    usable = [weapon for weapon in melee_weapons(battle, model) if can_use(battle, model, weapon, rival)]
    taken = {weapon: expected_wounds(attack(weapon), target) for weapon in usable}
    best = max(taken, key=taken.__getitem__)
    return initiative_step(battle, model, best, _DUELLING), min(1.0, taken[best] / wounds)


def blows_struck(battle: HeresyBattle, unit: Unit, target: Unit, *, charging: bool) -> float:
    """The harm that a unit does in one round if all its models strike."""
    return sum(harm for _, harm in _strikes(battle, unit, target, charging=charging))


def combat_forecast(battle: HeresyBattle, charger: Unit, target: Unit) -> Forecast:
    """The harm to each in the first round, with the quicker striking first and the loser at risk of being swept."""
    full = [worth(battle, charger), worth(battle, target)]
    if not all(full):  # casualties may linger with no Wounds left
        return Forecast()
    known, key = battle.derived[charger.id], (battle.stamp(target), *full)
    forecast: Forecast | None = known.get(key)
    if forecast is None:
        forecast = known[key] = _first_round(battle, charger, target, full)
    return forecast


def _first_round(battle: HeresyBattle, charger: Unit, target: Unit, full: list[float]) -> Forecast:
    units = charger, target
    strikes = [_strikes(battle, unit, other, charging=unit is charger) for unit, other in (units, units[::-1])]
    left = full.copy()
    by_step: defaultdict[int, list[float]] = defaultdict(lambda: [0.0, 0.0])
    for side in (0, 1):
        for step, harm in strikes[side]:
            by_step[step][side] += harm / full[side]
    for _, (ours, theirs) in sorted(by_step.items(), reverse=True):
        left = [max(0.0, left[0] - theirs * left[1]), max(0.0, left[1] - ours * left[0])]
    wounds_lost = [(full[side] - left[side]) / points_a_wound(battle, units[side]) for side in (0, 1)]
    loser = int(wounds_lost[1] > wounds_lost[0])
    if not (battle.allows(units[loser], Act.PASS_MORALE_CHECKS, IN_GENERAL) or is_vehicle(battle, units[1 - loser])):
        left[loser] *= 1 - min(0.6, _ROUT_A_WOUND * abs(wounds_lost[0] - wounds_lost[1]))
    return Forecast(full[1] - left[1], full[0] - left[0])


def _strikes(battle: HeresyBattle, unit: Unit, target: Unit, *, charging: bool) -> list[tuple[int, float]]:
    """The steps at which a unit's models strike, and the harm that they do."""
    victim, known = ranks(battle, target, STRUCK)[0], battle.derived[unit.id]
    foe = victim.likeness, battle.name(battle.own_unit(victim.model))  # a unit can be hated by its name

    def work_out(rank: Rank) -> list[tuple[int, float]]:
        return _strikes_of_one(on_parade(battle, rank, victim), rank.model, victim.model, charging=charging)

    strikes: list[tuple[int, float]] | None = known.get((target.id, foe, charging))
    if strikes is None:
        strikes = known[target.id, foe, charging] = [
            (step, points_a_wound(battle, target) * rank.number * wounds)
            for rank in ranks(battle, unit, STRIKING)
            for step, wounds in remembered((rank.likeness, foe, charging), partial(work_out, rank))
        ]
    return strikes


def _strikes_of_one(battle: HeresyBattle, model: int, victim: int, *, charging: bool) -> list[tuple[int, float]]:
    """The Wounds that a model takes at each step: with its best weapon, on impact, with its limbs and underfoot."""
    facts, weapons = _CHARGING if charging else _FACTS, melee_weapons(battle, model)
    wounds = {each: _wounds_with(battle, model, each, victim, charging=charging) for each in weapons}
    best = max(wounds, key=wounds.__getitem__)
    attacks: list[tuple[int, Attack]] = []
    if charging and (hits := impact_hits(battle, model, facts)):
        weapon = impact_weapon(battle, model, facts)
        attack = automatic_hit(battle, weapon, meet(battle, [victim], IN_GENERAL, Stat.SIDE))
        attacks.append((FIRST_STEP, replace(attack, shots=hits)))
    for limb, blows in further_attacks(battle, model, facts).items():
        attack = attack_with(battle, model, limb, meet(battle, [victim], IN_GENERAL), blows, facts)
        attacks.append((initiative_step(battle, model, limb, facts), attack))
    if (stamps := stomps(battle, model)) and not is_giant(battle, victim):
        attack = attack_with(battle, model, stomp_weapon(battle, model), meet(battle, [victim], IN_GENERAL), 1, facts)
        attacks.append((LAST_STEP, replace(attack, shots=stamps)))
    further = [(step, wounds_dealt(battle, attack, victim)) for step, attack in attacks]
    return [(initiative_step(battle, model, best, facts), wounds[best]), *further]
