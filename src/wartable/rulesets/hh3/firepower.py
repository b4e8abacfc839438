"""What a unit's shooting would be worth against another at any range, with the table left out."""

from collections.abc import Hashable, Iterator, Sequence
from typing import NamedTuple

from wartable.engine.analyst import RangeBand
from wartable.engine.answers import Fault
from wartable.engine.effects_battle import Facts
from wartable.engine.state import Unit
from wartable.rulesets.hh3.attacks.aim import Aim
from wartable.rulesets.hh3.attacks.means import IN_GENERAL, Mean
from wartable.rulesets.hh3.attacks.terms import AttackQuantity
from wartable.rulesets.hh3.battle import Battle3e
from wartable.rulesets.hh3.forecasts import A_SHIELD, priced, shot_mean, state_of
from wartable.rulesets.hh3.profiles import Mount, Stat, WeaponProfile
from wartable.rulesets.hh3.shooting.guns import Gun, guns_of, uses_left
from wartable.rulesets.hh3.shooting.manner import AIMED
from wartable.rulesets.hh3.shooting.shots import licence, target_facts
from wartable.rulesets.hh3.shooting.terms import FiringAct, FiringQuantity
from wartable.rulesets.hh3.terms import Act, Fact
from wartable.rulesets.hh3.titans import arcs, condition

_AVERTED = frozenset({Mount.HULL_REAR, Mount.HULL_LEFT, Mount.HULL_RIGHT, Mount.HULL_SIDE, Mount.REAR})
"""The mounts that do not bear on a target that their Vehicle has turned to face."""


class _Reach(NamedTuple):
    """What one weapon does in one mode, at more than `nearest` inches and up to `furthest`."""

    slot: int
    nearest: float
    furthest: float
    mean: Mean


class _Rank(NamedTuple):
    """The models of one kind, each of which fires so many weapons."""

    models: int
    weapons: int
    reaches: list[_Reach]

    def fire(self, inches: float) -> list[tuple[Mean, float]]:
        best: dict[int, Mean] = {}
        for each in self.reaches:
            if each.nearest < inches <= each.furthest:
                best[each.slot] = max(best.get(each.slot, each.mean), each.mean, key=_weight)
        return [(mean, self.models) for mean in sorted(best.values(), key=_weight, reverse=True)[: self.weapons]]


def firepower(battle: Battle3e, unit: Unit, target: Unit, *, moved: bool, facing: Stat) -> tuple[RangeBand, ...]:
    """The harm that a unit does if all its models face a target that they see in the open."""
    if not target.models:
        return ()
    known = battle.derived[unit.id]
    key = firepower, battle.stamp(target), state_of(battle, target), arms_of(battle, unit), moved, facing
    bands: tuple[RangeBand, ...] | None = known.get(key)
    if bands is None:
        ways = [_bands(battle, unit, aim, moved=moved) for aim in _aims(battle, target, facing)]
        bands = known[key] = max(ways, key=lambda each: sum(band.harm for band in each))
    return bands


def arms_of(battle: Battle3e, unit: Unit) -> Hashable:
    """The weapons of a unit that cannot be fired as printed: those that are spent, silenced or starved of power."""
    if battle.is_titan(unit):
        return tuple(
            (gun.slot, mode, condition.silenced_by(battle, gun.model, gun.weapon), lost)
            for gun in guns_of(battle, unit.models[0])
            for mode in _loaded(battle, gun)
            for lost in [condition.strength_lost(battle, gun.model, mode)]
        )
    guns = (gun for model in battle.kinds(unit) if battle.models[model].notes for gun in guns_of(battle, model))
    return tuple((gun.slot, modes) for gun in guns if (modes := _loaded(battle, gun)) != gun.weapon.ranged_modes)


def strips_shields(battle: Battle3e, unit: Unit, target: Unit) -> bool:
    """Whether a unit's guns can do more to a target's shields than to its hull."""
    ranks = _ranks(battle, unit, Aim(target.id), moved=False)
    means = [reach.mean for rank in ranks for reach in rank.reaches]
    return A_SHIELD * sum(mean.collapses for mean in means) > sum(mean.lost for mean in means)


def _aims(battle: Battle3e, target: Unit, facing: Stat) -> list[Aim]:
    """A Titan is weighed by its Legs, and by any Profile that is already hurt."""
    if not battle.is_titan(target):
        return [Aim(target.id, facing)]
    whole, footing = condition.profiles(battle, target), condition.footing(battle, target)
    hurt = [part for part in whole if condition.hull_points(battle, target, part) < whole[part].hull_points]
    return [Aim(target.id, part=part) for part in dict.fromkeys([footing, *hurt])]


def _bands(battle: Battle3e, unit: Unit, aim: Aim, *, moved: bool) -> tuple[RangeBand, ...]:
    ranks = _ranks(battle, unit, aim, moved=moved)
    edges = {edge for rank in ranks for each in rank.reaches for edge in (each.nearest, each.furthest)} - {0}
    return tuple(
        RangeBand(inches, priced(battle, aim, [shots for rank in ranks for shots in rank.fire(inches)]))
        for inches in sorted(edges)
    )


def _ranks(battle: Battle3e, unit: Unit, aim: Aim, *, moved: bool) -> list[_Rank]:
    is_still = not moved or battle.allows(unit, Act.STAND_STILL, IN_GENERAL)
    is_steady = is_still and not battle.forbids(unit, Act.STAND_STILL, IN_GENERAL)
    facts = IN_GENERAL | ({Fact.SHOOTING, Fact.STATIONARY} if is_steady else {Fact.SHOOTING})
    ranks = []
    for model, count in battle.kinds(unit).items():
        guns = [gun for gun in guns_of(battle, model) if gun.weapon.mount not in _AVERTED]
        fires_all = battle.allows(model, FiringAct.FIRE_EVERYTHING, facts)
        weapons = len(guns) if fires_all else battle.value(model, FiringQuantity.WEAPONS, 1, facts)
        ranks.append(_Rank(count, weapons, list(_reaches(battle, guns, aim, facts))))
    return ranks


def _reaches(battle: Battle3e, guns: Sequence[Gun], aim: Aim, facts: Facts) -> Iterator[_Reach]:
    of_target = target_facts(battle, battle.units[aim.target])
    for gun in guns:
        blind = arcs.blind_within(battle, gun.model, gun.weapon) if battle.profiles[gun.model].is_titan else 0.0
        for mode in _loaded(battle, gun):
            if isinstance(fired := licence(battle, gun, mode, AIMED, facts, of_target), Fault):
                continue
            close = battle.value(gun.model, AttackQuantity.CLOSE_RANGE, 0, fired, mode)
            for inches in {min(close or mode.max_range, mode.max_range), mode.max_range}:
                if any(mean := shot_mean(battle, gun.model, mode, aim, fired, inches)):
                    yield _Reach(gun.slot, max(blind, mode.min_range), inches, mean)


def _loaded(battle: Battle3e, gun: Gun) -> tuple[WeaponProfile, ...]:
    return tuple(mode for mode in gun.weapon.ranged_modes if uses_left(battle, gun.model, gun.slot, mode) != 0)


def _weight(mean: Mean) -> float:
    return mean.lost + A_SHIELD * mean.collapses
