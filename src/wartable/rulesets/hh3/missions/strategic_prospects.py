"""What Strategic Attacks are expected to score."""

from collections.abc import Iterable, Iterator, Sequence
from functools import partial, reduce
from itertools import compress
from statistics import fmean

import numpy as np

from wartable.dice.expression import halved
from wartable.effects.damage import DamageRoll
from wartable.engine.effects_battle import NO_FACTS, Facts
from wartable.engine.state import Unit
from wartable.odds.memory import remembered
from wartable.rulesets.hh3.attacks.attack_data import strategic_attack
from wartable.rulesets.hh3.attacks.shaping import Attack3e
from wartable.rulesets.hh3.attacks.terms import AttackFact
from wartable.rulesets.hh3.battle import Battle3e
from wartable.rulesets.hh3.forecasts import Use
from wartable.rulesets.hh3.missions.strategic_targets import STRATEGIC_OBJECTIVES, StrategicObjective
from wartable.rulesets.hh3.profiles import Weapon
from wartable.rulesets.hh3.shooting.terms import FiringAct
from wartable.rulesets.hh3.terms import Fact
from wartable.rulesets.hh3.titans.condition import is_broken
from wartable.table.kernels.layout import Floats

_PUT_OFF = 0.8
"""What damage is worth if it scores only once more has followed, as a share of the same damage that scores now."""
_UNHURT = np.ones(1)


def damage_chances(battle: Battle3e, objective: StrategicObjective, shots: Iterable[Use]) -> Floats:
    """Entry k is the probability that some shots take k Hull Points."""
    attacks = (strategic_attack(battle, model, mode, objective.armour, facts) for model, mode, facts in shots)
    return _summed(remembered((damage_chances, attack), partial(_damage_of, attack)) for attack in attacks)


def broadside(battle: Battle3e, objective: StrategicObjective, titans: Iterable[Unit]) -> Floats:
    """The same for all the Strategic Weapons of some Titans, fired in the best way."""
    return _summed(max(_volleys(battle, objective, titan), key=mean) for titan in titans)


def mean(chances: Floats) -> float:
    """The Hull Points that are taken on average."""
    return float(chances @ np.arange(len(chances)))


def points_for(objective: StrategicObjective, left: int, chances: Floats, to_follow: float) -> float:
    """The Victory Points that an attack is worth, if so much more damage could follow it in time to count."""

    def worth(damage: int) -> float:
        after = max(0, left - damage)
        wanting = after % objective.step
        begun = 1 - wanting / min(objective.step, wanting + damage) if wanting else 0.0
        hope = _PUT_OFF * _hope(to_follow, wanting) * begun * objective.points
        return objective.earned(after) - objective.earned(left) + hope

    return sum(chance * worth(damage) for damage, chance in enumerate(chances.tolist()) if chance)


def points_a_turn(battle: Battle3e, objective: StrategicObjective, titans: Sequence[Unit]) -> float:
    """What some Titans score in the long run, with all their fire on targets of one sort."""
    chances = broadside(battle, objective, titans)
    if objective.is_endless:
        return points_for(objective, objective.hull_points, chances, 0.0)
    damage = mean(chances)
    return objective.points * damage / (objective.hull_points + damage / 2)


def points_in_store(
    battle: Battle3e, objective: StrategicObjective, left: int, titans: Sequence[Unit], turns: int
) -> float:
    """What some Titans would score in so many turns, beginning with one target and rolling again once it is gone."""
    if objective.is_endless:
        return turns * points_a_turn(battle, objective, titans)
    afterwards = fmean(points_a_turn(battle, each, titans) for each in STRATEGIC_OBJECTIVES)
    volley, chances, standing, points = broadside(battle, objective, titans), _UNHURT, float(left > 0), 0.0
    for _ in range(turns):
        chances = _summed([chances, volley])
        was_standing, standing = standing, float(chances[:left].sum())
        points += objective.points * (was_standing - standing) + afterwards * (1 - was_standing)
    return points if left else points - afterwards


def _volleys(battle: Battle3e, objective: StrategicObjective, titan: Unit) -> Iterator[Floats]:
    """A Titan's fire without the weapons that drain its power, and with each of them and the rest as Snap Shots."""
    model = titan.models[0]
    weapons = [
        weapon
        for weapon in battle.profiles[model].weapons
        if battle.allows(model, FiringAct.FIRE_OFF_THE_TABLE, weapon=weapon.modes[0]) and not is_broken(titan, weapon)
    ]
    drains = [battle.allows(model, FiringAct.DRAIN_POWER, weapon=weapon.modes[0]) for weapon in weapons]

    def fire(weapon: Weapon, facts: Facts = NO_FACTS) -> Floats:
        return max((damage_chances(battle, objective, [(model, mode, facts)]) for mode in weapon.modes), key=mean)

    frugal = [weapon for weapon, rule in zip(weapons, drains, strict=True) if not rule]
    yield _summed(map(fire, frugal))
    for hungry in compress(weapons, drains):
        yield _summed([fire(hungry), *(fire(weapon, frozenset({Fact.SNAP_SHOT})) for weapon in frugal)])


def _hope(damage: float, wanting: int) -> float:
    """Roughly the chance that fire which does so much damage on average does enough."""
    return min(1.0, damage / (wanting + 1)) ** 2


def _summed(parts: Iterable[Floats]) -> Floats:
    return reduce(np.convolve, parts, _UNHURT)


def _damage_of(attack: Attack3e) -> Floats:
    hits = attack.to_hit.chances() if attack.to_hit else {attack.to_wound: 1.0}
    outcomes = [
        (halved(damage) if AttackFact.GLANCING in wound.traits else damage, hit * chance * rolled)
        for test, hit in hits.items()
        for wound, chance in test.chances().items()
        for damage, rolled in (wound.damage_roll or DamageRoll(wound.damage)).chances()
    ]
    outcomes.append((0, max(0.0, 1 - sum(chance for _, chance in outcomes))))
    damages, chances = zip(*outcomes, strict=True)
    one_shot = np.bincount(damages, chances).astype(np.float64)
    return _summed([one_shot] * round(attack.shots.mean))
