"""What a whole unit could do to another, wherever they stand. Auras and all else on the table are left out."""

from collections.abc import Hashable, Sequence
from functools import cache, lru_cache, partial
from typing import NamedTuple

from wartable.effects.in_force import EffectIndex
from wartable.effects.vocabulary import DEFENCE
from wartable.engine.analyst import RangeBand
from wartable.engine.effects_battle import Facts
from wartable.engine.state import Unit
from wartable.odds.memory import remembered
from wartable.rulesets.wh40k8.attacks.armament import Choice, blows_of, guns_at, turning_points
from wartable.rulesets.wh40k8.attacks.forecasts import likeness, points_a_wound, potential, risk, worth
from wartable.rulesets.wh40k8.attacks.uses import Quarry, Use
from wartable.rulesets.wh40k8.battle import IN_GENERAL, Battle40k
from wartable.rulesets.wh40k8.profiles import Band, Stat
from wartable.rulesets.wh40k8.terms import Fact


class _Step(NamedTuple):
    """What one model's guns do up to some distance, and how much more it would do by throwing a grenade."""

    inches: float
    harm: float
    by_a_grenade: float


def firepower(battle: Battle40k, unit: Unit, target: Unit, facts: Facts) -> Sequence[RangeBand]:
    """The harm expected from a unit's shooting at each distance, nearest first."""
    key = firepower, likeness(battle, unit), likeness(battle, target), facts
    return remembered(key, lambda: _bands(battle, unit, target, facts | IN_GENERAL | {Fact.SHOOTING}))


def blows(battle: Battle40k, unit: Unit, target: Unit, facts: Facts) -> float:
    """The harm expected if every model of a unit fights."""
    known, total = facts | IN_GENERAL | {Fact.MELEE}, 0.0
    for model, count in battle.kinds(unit).items() if target.models else ():
        key = blows, _pairing(battle, model, target), known
        total += count * remembered(key, partial(_blows, battle, model, target, known))
    return min(total, worth(battle, target))


def _pairing(battle: Battle40k, model: int, target: Unit) -> Hashable:
    """All that one model's `potential` against a unit, and its `risk`, depend on in general."""
    derived, own = battle.derived[target.id], battle.derived[battle.models[model].unit]
    if (face := derived.get(_pairing)) is None:
        quarry = Quarry.of(battle, target)
        kinds = tuple((battle.profiles[kind], _guard(battle.band(kind), battle.effects(kind))) for kind in quarry.kinds)
        majority = quarry.counts if len({(profile.keywords, guard) for profile, guard in kinds}) > 1 else ()
        face = derived[_pairing] = _token((kinds, majority, quarry.facts, points_a_wound(battle, target)))
    if (arms := own.get((_pairing, model))) is None:
        worth_a_wound = points_a_wound(battle, battle.unit_of(model))
        arms = own[_pairing, model] = _token(
            (battle.profiles[model], battle.band(model), _arms(battle.effects(model)), worth_a_wound)
        )
    return arms, face


@lru_cache(maxsize=16_384)
def _guard(band: Band, index: EffectIndex) -> Hashable:
    stats = Stat.T, Stat.SV
    return _token((*(band.characteristics[stat] for stat in stats), *map(index.at, (DEFENCE, *stats))))


@lru_cache(maxsize=16_384)
def _arms(index: EffectIndex) -> Hashable:
    return _token(tuple(each for each in index.given if each.effect.timing != DEFENCE))


@lru_cache(maxsize=16_384)
def _token(_value: Hashable) -> object:
    """Stands for a value that is slow to hash. Only equal values share one."""
    return object()


def _bands(battle: Battle40k, unit: Unit, target: Unit, facts: Facts) -> tuple[RangeBand, ...]:
    kinds = [
        (
            count,
            remembered((_steps, _pairing(battle, model, target), facts), partial(_steps, battle, model, target, facts)),
        )
        for model, count in (battle.kinds(unit).items() if target.models else ())
    ]
    bands: list[RangeBand] = []
    for inches in sorted({step.inches for _, steps in kinds for step in steps}, reverse=True):
        here = [
            (count, step) for count, steps in kinds if (step := next((it for it in steps if it.inches >= inches), None))
        ]
        harm = sum(count * step.harm for count, step in here) + max(step.by_a_grenade for _, step in here)
        harm = min(harm, worth(battle, target))
        if harm != (bands[-1].harm if bands else 0.0):
            bands.append(RangeBand(inches, harm))
    return tuple(reversed(bands))


def _steps(battle: Battle40k, model: int, target: Unit, facts: Facts) -> list[_Step]:
    @cache
    def gain(use: Use) -> float:
        return potential(battle, use, target) - risk(battle, use, target)

    def best(choice: Choice) -> float:
        return max([0.0, *(sum(map(gain, way)) for way in choice)])

    steps = []
    for inches in sorted(turning_points(battle, model, target)):
        guns = guns_at(battle, model, target, inches, facts)
        harm = max((sum(map(best, hand)) for hand in guns.hands), default=0.0)
        steps.append(_Step(inches, harm, max(0.0, best(guns.grenades) - harm)))
    return steps


def _blows(battle: Battle40k, model: int, target: Unit, facts: Facts) -> float:
    choices = blows_of(battle, model, facts)
    return sum(max(sum(potential(battle, use, target) for use in way) for way in choice) for choice in choices)
