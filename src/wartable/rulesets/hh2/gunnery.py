"""What a unit's shooting is expected to be worth against another."""

from collections.abc import Callable, Sequence
from typing import NamedTuple

from wartable.effects.attack import Attack
from wartable.engine.analyst import RangeBand, harm_at
from wartable.engine.state import Unit
from wartable.rulesets.hh2.attack_data import Foe, shot
from wartable.rulesets.hh2.battle import Facts, HeresyBattle
from wartable.rulesets.hh2.forecasts import CROWD, IN_GENERAL, harm, likeness, remembered, typical, worth
from wartable.rulesets.hh2.parade import on_parade
from wartable.rulesets.hh2.profiles import AVERTED_MOUNTS, Stat, WeaponProfile
from wartable.rulesets.hh2.shooting.arcs import facing_attacked
from wartable.rulesets.hh2.shooting.field_of_fire import UNLIMITED, FieldOfFire
from wartable.rulesets.hh2.shooting.flyers import altitude_facts
from wartable.rulesets.hh2.shooting.guns import Aiming, Gun, guns_of
from wartable.rulesets.hh2.shooting.shots import circumstances, licence
from wartable.rulesets.hh2.shooting.sighting import greatest_range, least_range, sighting
from wartable.rulesets.hh2.shooting.speed_bands import Use
from wartable.rulesets.hh2.shooting.targeting import is_plain
from wartable.rulesets.hh2.shooting.terms import FiringAct, Occasion
from wartable.rulesets.hh2.shooting.volleys import has_a_free_hand
from wartable.rulesets.hh2.terms import Fact, Quantity
from wartable.rulesets.hh2.vehicles.facings import is_armoured

_LOST_TO_COVER = 0.08
"""The share of harm that each step of a Cover Save is guessed to stop, given that armour is often the better save."""
_NO_COVER = 7

_Range = Callable[[Gun, WeaponProfile], float | None]
"""The range at which a weapon bears on the target, if it does."""


def firepower(
    battle: HeresyBattle, unit: Unit, target: Unit, moved: Facts, facing: Stat = Stat.FRONT
) -> tuple[RangeBand, ...]:
    """The harm that a unit does if all its models face a target that they see in the open."""
    kinds = [
        (count, _Estimate(*on_parade(battle, kind, target), moved, facing).bands(guns_of(battle, kind)))
        for kind, count in battle.kinds(unit).items()
    ]
    most = worth(battle, target)
    return tuple(
        RangeBand(inches, min(most, sum(count * harm_at(bands, inches) for count, bands in kinds)))
        for inches in sorted({band.inches for _, bands in kinds for band in bands})
    )


def fire_at_range(battle: HeresyBattle, unit: Unit, target: Unit, inches: float, moved: Facts) -> float:
    """That harm at one distance."""
    return harm_at(firepower(battle, unit, target, moved), inches)


def aimed_fire(
    battle: HeresyBattle, unit: Unit, target: Unit, *, stationary: bool = False, guns: Sequence[Gun] | None = None
) -> float:
    """The harm that a unit, or some of its weapons, does from where it stands; in a Reaction, if `stationary`."""
    lines = FieldOfFire(battle, unit, target)
    occasion = Occasion.REACTION if stationary else Occasion.SHOOTING_PHASE
    total, seen = 0.0, {}
    for model, visible in lines.ranges().items():
        own = guns_of(battle, model) if guns is None else [gun for gun in guns if gun.model == model]
        if own:
            total += _aimed_by_one(battle, lines, visible, own, occasion)
        if visible:
            seen[model] = visible
    if not (total and seen):
        return min(total, worth(battle, target))
    exposed = {model for visible in seen.values() for model in visible}
    covers = (cover.save for model, cover in lines.cover(list(seen)).items() if cover and model in exposed)
    total *= 1 - _LOST_TO_COVER * (_NO_COVER - min(covers, default=_NO_COVER))
    return min(total, worth(battle, target) * len(exposed) / len(target.models))


def _aimed_by_one(
    battle: HeresyBattle, lines: FieldOfFire, visible: dict[int, float], guns: list[Gun], occasion: Occasion
) -> float:
    def range_of(gun: Gun, mode: WeaponProfile) -> float | None:
        found = sighting(battle, lines, visible, (gun, mode), occasion)
        return found.nearest if found else None

    model, victim = guns[0].model, min(visible, key=visible.__getitem__, default=lines.target.models[0])
    facing = facing_attacked(battle, model, victim) if is_armoured(battle, victim) else Stat.FRONT
    estimate = _Estimate(battle, lines.target, circumstances(battle, model, occasion), facing)
    if all(is_plain(battle, gun, mode) for gun in guns for mode in gun.modes):
        return harm_at(estimate.bands(guns, lines.limit), visible[victim]) if visible else 0.0
    return estimate.best(guns, range_of)


class _Estimate(NamedTuple):
    """Shooting at a target in the open, by a model of which some facts are true."""

    battle: HeresyBattle
    target: Unit
    facts: Facts
    facing: Stat

    def bands(self, guns: list[Gun], sight: int | None = None) -> tuple[RangeBand, ...]:
        """The harm that some weapons of one model do at each range."""
        if not guns:
            return ()
        key = self._key(guns[0].model), tuple(gun.slot for gun in guns), sight
        return remembered(self.battle, key, lambda: self._work_out_bands(guns, sight))

    def best(self, guns: list[Gun], range_of: _Range) -> float:
        """The harm that a model does if it fires its weapons, the best first, for as long as it may."""
        ranges = {(gun, mode): at for gun in guns for mode in gun.modes if (at := range_of(gun, mode)) is not None}
        earlier: list[Use] = []
        total = 0.0
        for gun, mode in sorted(ranges, key=lambda aiming: -self._harm(aiming, ranges[aiming], ())[0]):
            if has_a_free_hand(self.battle, gun, mode, earlier, IN_GENERAL):
                expected, is_aimed = self._harm((gun, mode), ranges[gun, mode], earlier)
                if expected:
                    total += expected
                    earlier.append(Use(gun, mode, is_aimed))
        return total

    def _key(self, model: int) -> object:
        battle, target = self.battle, self.target
        victim, crowd = likeness(battle, typical(battle, target)), min(len(target.models), CROWD)
        return likeness(battle, model), target.id, victim, crowd, self.facts, self.facing

    def _harm(self, aiming: Aiming, inches: float, earlier: Sequence[Use]) -> tuple[float, bool]:
        """What a weapon does, and whether at its bearer's full Ballistic Skill."""
        (gun, mode), battle, victim = aiming, self.battle, typical(self.battle, self.target)
        facts = self.facts | IN_GENERAL | altitude_facts(battle, victim)
        refusal, snap_rule = licence(battle, aiming, victim, facts, earlier)
        if refusal:
            return 0.0, False
        facts |= {Fact.SNAP_SHOT} if snap_rule else set()
        facts |= {Fact.HALF_RANGE} if inches <= mode.max_range / 2 else set()

        def work_out() -> Attack:
            facing = Stat.SIDE if battle.allows(gun.model, FiringAct.STRIKE_THE_SIDE, facts, mode) else self.facing
            return shot(battle, gun.model, mode, Foe.of(battle, [victim], IN_GENERAL, facing), facts)

        key = likeness(battle, gun.model), likeness(battle, victim), mode, facts, self.facing
        return harm(battle, gun.model, mode, remembered(battle, key, work_out), self.target), not snap_rule

    def _work_out_bands(self, guns: list[Gun], sight: int | None) -> tuple[RangeBand, ...]:
        battle, model = self.battle, guns[0].model
        sight = sight or battle.value(model, Quantity.SIGHT, UNLIMITED, IN_GENERAL | {Fact.SHOOTING})
        spans = {}
        for gun in (gun for gun in guns if gun.weapon.mount not in AVERTED_MOUNTS):
            for mode in gun.modes:
                limit = UNLIMITED if battle.allows(model, FiringAct.FIRE_UNSEEN, IN_GENERAL, mode) else sight
                most = min(limit, greatest_range(battle, model, mode, Occasion.SHOOTING_PHASE))
                spans[gun, mode] = least_range(battle, gun, mode), min(most, mode.max_range / 2), most

        def at(inches: float) -> float:
            bearing = {aiming: inches for aiming, (least, _, most) in spans.items() if least < inches <= most}
            return self.best(guns, lambda gun, mode: bearing.get((gun, mode)))

        return tuple(
            RangeBand(edge, at(edge)) for edge in sorted({edge for span in spans.values() for edge in span if edge})
        )
