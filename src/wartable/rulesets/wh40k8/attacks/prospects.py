"""What a whole unit could do to another, wherever they stand. Auras and all else on the table are left out."""

from collections.abc import Sequence
from functools import cache

from wartable.dice import Dice
from wartable.engine.analyst import RangeBand
from wartable.engine.effects_battle import Facts
from wartable.engine.state import Unit
from wartable.odds.memory import remembered
from wartable.rulesets.wh40k8.attacks import numbers
from wartable.rulesets.wh40k8.attacks.forecasts import harm, likeness, risk, worth
from wartable.rulesets.wh40k8.attacks.uses import Use
from wartable.rulesets.wh40k8.battle import IN_GENERAL, Battle40k
from wartable.rulesets.wh40k8.profiles import CLOSE_COMBAT_WEAPON, Stat, WeaponProfile, WeaponType
from wartable.rulesets.wh40k8.terms import Fact

_SET_APART = (WeaponType.PISTOL, WeaponType.GRENADE)


def firepower(battle: Battle40k, unit: Unit, target: Unit, facts: Facts) -> Sequence[RangeBand]:
    """The harm expected from a unit's shooting at each distance, nearest first."""
    key = firepower, likeness(battle, unit), likeness(battle, target), facts
    return remembered(key, lambda: _bands(battle, unit, target, facts | IN_GENERAL | {Fact.SHOOTING}))


def blows(battle: Battle40k, unit: Unit, target: Unit, facts: Facts) -> float:
    """The harm expected if every model of a unit fights."""

    def work_out() -> float:
        known = facts | IN_GENERAL | {Fact.MELEE}
        each = (count * _blows(battle, model, target, known) for model, count in battle.kinds(unit).items())
        return min(sum(each), worth(battle, target))

    return remembered((blows, likeness(battle, unit), likeness(battle, target), facts), work_out)


def _bands(battle: Battle40k, unit: Unit, target: Unit, facts: Facts) -> tuple[RangeBand, ...]:
    if not target.models:
        return ()

    @cache
    def gain(model: int, mode: WeaponProfile, is_close: bool) -> float:
        known = facts | {Fact.HALF_RANGE} if is_close else facts
        use = Use(model, mode, numbers.shots(battle, model, mode, target, known), known)
        return harm(battle, use, target) - (risk(battle, use, target) if mode.rules else 0.0)

    def at(inches: float) -> float:
        total, by_a_grenade = 0.0, 0.0
        for model, count in battle.kinds(unit).items():
            guns, pistols, grenade = 0.0, 0.0, 0.0
            for weapon in battle.profiles[model].weapons:
                usable = [mode for mode in weapon.ranged_modes if _can_fire(mode, inches, facts)]
                gains = [(mode.type, gain(model, mode, inches <= mode.max_range / 2)) for mode in usable]
                guns += max([0.0, *(each for kind, each in gains if kind not in _SET_APART)])
                pistols += max([0.0, *(each for kind, each in gains if kind is WeaponType.PISTOL)])
                grenade = max([grenade, *(each for kind, each in gains if kind is WeaponType.GRENADE)])
            total += count * max(guns, pistols)
            by_a_grenade = max(by_a_grenade, grenade - max(guns, pistols))
        return min(total + by_a_grenade, worth(battle, target))

    weapons = (weapon for model in battle.kinds(unit) for weapon in battle.profiles[model].weapons)
    ranges = {mode.max_range * share for weapon in weapons for mode in weapon.ranged_modes for share in (0.5, 1)}
    bands = [RangeBand(inches, at(inches)) for inches in sorted(ranges)]
    further = [band.harm for band in bands[1:]] + [0.0]
    return tuple(band for band, next_harm in zip(bands, further, strict=False) if band.harm != next_harm)


def _can_fire(mode: WeaponProfile, inches: float, facts: Facts) -> bool:
    is_ready = Fact.ADVANCED not in facts or mode.type is WeaponType.ASSAULT
    return is_ready and mode.min_range <= inches <= mode.max_range


def _blows(battle: Battle40k, model: int, target: Unit, facts: Facts) -> float:
    """Its Attacks go to its best weapon, and each weapon makes its own extra attacks."""
    attacks, total, best = battle.characteristic(model, Stat.A, facts), 0.0, 0.0
    if attacks is None:
        return 0.0
    for modes in [(CLOSE_COMBAT_WEAPON,), *(weapon.melee_modes for weapon in battle.profiles[model].weapons)]:
        each = {mode: harm(battle, Use(model, mode, Dice(plus=1), facts), target) for mode in modes}
        total += max((one * numbers.extra_blows(battle, model, mode, facts) for mode, one in each.items()), default=0)
        best = max([best, *each.values()])
    return total + best * attacks.mean
