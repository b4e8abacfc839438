"""The ways in which one model could attack, with no table to look at. Estimates and odds choose among them."""

from collections.abc import Collection, Iterator
from functools import lru_cache
from typing import NamedTuple, TypeAlias

from wartable.dice import Dice
from wartable.effects.in_force import EffectIndex
from wartable.engine.effects_battle import Facts
from wartable.engine.state import Unit
from wartable.rulesets.wh40k8.attacks import numbers
from wartable.rulesets.wh40k8.attacks.uses import Use, facts_of
from wartable.rulesets.wh40k8.battle import Battle40k
from wartable.rulesets.wh40k8.fight.terms import MeleeQuantity
from wartable.rulesets.wh40k8.profiles import CLOSE_COMBAT_WEAPON, Stat, WeaponProfile, WeaponType
from wartable.rulesets.wh40k8.shooting.guns import greatest_range, settings
from wartable.rulesets.wh40k8.shooting.terms import ALL_PROFILES, BEYOND, Firing, target_beyond
from wartable.rulesets.wh40k8.terms import Act, Fact
from wartable.table.measure import closer_than, within

Way: TypeAlias = tuple[Use, ...]
"""Attacks that are made together."""
Choice: TypeAlias = list[Way]
"""Ways of which one is taken."""
_NO_LIMIT = 1000


class Guns(NamedTuple):
    """What a model could fire: every gun of one of its `hands`, or else one of its `grenades`."""

    hands: list[list[Choice]]
    grenades: Choice


def guns_at(
    battle: Battle40k,
    model: int,
    target: Unit,
    inches: float,
    facts: Facts,
    allowed: Collection[WeaponProfile] | None = None,
) -> Guns:
    """A model's guns that reach a target: its Pistols, any that must be fired alone, and the rest."""
    hands: dict[object, list[Choice]] = {}
    for weapon in battle.profiles[model].weapons if battle.band(model).characteristics[Stat.BS] else ():
        by_hand: dict[object, Choice] = {}
        for setting in settings(battle, model, weapon):
            known = facts | {ALL_PROFILES} if len(setting) > 1 else facts
            if all(
                _fires(battle, model, mode, inches, known) and (allowed is None or mode in allowed) for mode in setting
            ):
                way = tuple(use for mode in setting for use in _shots(battle, model, mode, target, inches, known))
                by_hand.setdefault(_hand(battle, model, setting[0], known), []).append(way)
        for hand, choice in by_hand.items():
            hands.setdefault(hand, []).append(choice)
    grenades = [way for choice in hands.pop(WeaponType.GRENADE, []) for way in choice]
    return Guns(list(hands.values()), grenades)


def turning_points(battle: Battle40k, model: int, target: Unit) -> set[float]:
    """The distances beyond which a model's shooting at a target changes."""
    points: set[float] = set()
    for mode in (mode for weapon in battle.profiles[model].weapons for mode in weapon.ranged_modes):
        reach = greatest_range(battle, model, mode)
        points |= {reach, reach / 2, max(0.0, mode.min_range - 0.1), *_distances_asked(battle, model, mode, target)}
    return points - {0.0}


def distances_heeded(battle: Battle40k, target: Unit) -> frozenset[int]:
    """The distances that a target's abilities depend on."""
    derived = battle.derived[target.id]
    if (distances := derived.get(distances_heeded)) is None:
        each = (_distances_in(battle.effects(model)) for model in battle.kinds(target))
        distances = derived[distances_heeded] = frozenset[int]().union(*each)
    return distances


def blows_of(
    battle: Battle40k, model: int, facts: Facts, allowed: Collection[WeaponProfile] | None = None
) -> list[Choice]:
    """A choice for the extra attacks of each of a model's weapons, and one for all its other attacks."""
    attacks = battle.characteristic(model, Stat.A, facts)
    if attacks is None or battle.characteristic(model, Stat.WS, facts) is None:
        return []
    own = numbers.extra_blows(battle, model, CLOSE_COMBAT_WEAPON, facts)
    attacks = Dice(attacks.count, attacks.sides, attacks.times, attacks.plus + own)
    choices: list[Choice] = []
    limits: dict[WeaponProfile, int] = {}
    for every in [*(weapon.melee_modes for weapon in battle.profiles[model].weapons), (CLOSE_COMBAT_WEAPON,)]:
        extras = {
            mode: max(0, numbers.extra_blows(battle, model, mode, facts) - own)
            for mode in every
            if allowed is None or mode in allowed
        }
        choices.append([(Use(model, mode, Dice(plus=extra), facts),) for mode, extra in extras.items() if extra])
        for mode, extra in extras.items():
            most = battle.value(model, MeleeQuantity.MOST_ATTACKS, _NO_LIMIT, facts, mode)
            limits[mode] = limits.get(mode, 0) + max(0, most - extra)
    for dice, modes in numbers.rolled_blows(battle, model, facts):
        choices.append([(Use(model, mode, dice, facts),) for mode in modes if allowed is None or mode in allowed])
    choices.append(list(_shared_out(model, attacks, limits, facts)))
    return [choice for choice in choices if choice]


def _shared_out(model: int, attacks: Dice, limits: dict[WeaponProfile, int], facts: Facts) -> Iterator[Way]:
    """Some weapons that have a limit take all that they may: none of them, each by itself, or all. One has the rest."""
    limited = [mode for mode, most in limits.items() if 0 < most < _NO_LIMIT / 2]
    unlimited = [mode for mode, most in limits.items() if most >= _NO_LIMIT / 2]
    for taken in dict.fromkeys([(), *((mode,) for mode in limited), tuple(limited)]):
        way, left = [], attacks
        for mode in taken:
            if share := min(limits[mode], left.chances()[0][0]):
                way.append(Use(model, mode, Dice(plus=share), facts))
                left = Dice(left.count, left.sides, left.times, left.plus - share)
        if unlimited and left.mean > 0:
            yield from ((*way, Use(model, mode, left, facts)) for mode in unlimited)
        elif way:
            yield tuple(way)


def _fires(battle: Battle40k, model: int, mode: WeaponProfile, inches: float, facts: Facts) -> bool:
    if not within(inches, greatest_range(battle, model, mode)) or closer_than(inches, mode.min_range):
        return False
    facts = facts_of(battle.profiles[model], mode, facts)
    is_ready = Fact.ADVANCED not in facts or mode.type is WeaponType.ASSAULT
    is_ready = is_ready or bool(battle.allows(model, Firing.AFTER_ADVANCING, facts, mode))
    return is_ready and not battle.forbids(model, Act.SHOOT, facts, mode)


def _shots(battle: Battle40k, model: int, mode: WeaponProfile, target: Unit, inches: float, facts: Facts) -> Way:
    passed = (each for each in _distances_asked(battle, model, mode, target) if not within(inches, each))
    is_close = within(inches, greatest_range(battle, model, mode) / 2)
    facts = facts_of(
        battle.profiles[model], mode, facts.union(map(target_beyond, passed), [Fact.HALF_RANGE] * is_close)
    )
    use = Use(model, mode, numbers.shots(battle, model, mode, target, facts), facts)
    return (use, use) if battle.allows(model, Firing.TWICE, facts, mode) else (use,)


def _hand(battle: Battle40k, model: int, mode: WeaponProfile, facts: Facts) -> object:
    if battle.forbids(model, Firing.WITH_OTHERS, facts, mode):
        return Firing.WITH_OTHERS
    return mode.type if mode.type in (WeaponType.PISTOL, WeaponType.GRENADE) else None


def _distances_asked(battle: Battle40k, model: int, mode: WeaponProfile, target: Unit) -> frozenset[int]:
    """Those that an ability of either side depends on."""
    return _distances_in(battle.effects(model, mode)) | distances_heeded(battle, target)


@lru_cache(maxsize=16_384)
def _distances_in(index: EffectIndex) -> frozenset[int]:
    asked = (fact for facts in index.asks.values() for fact in facts if isinstance(fact, str))
    return frozenset(int(fact.removeprefix(BEYOND)) for fact in asked if fact.startswith(BEYOND))
