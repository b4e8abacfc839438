"""What a unit's shooting is expected to be worth against another."""

from collections.abc import Sequence

from wartable.engine.analyst import RangeBand, harm_at
from wartable.engine.effects_battle import Facts
from wartable.engine.state import Unit
from wartable.rulesets.hh2.battle import HeresyBattle
from wartable.rulesets.hh2.forecasts import points_a_wound, worth
from wartable.rulesets.hh2.marksman import Marksman
from wartable.rulesets.hh2.parade import SHOOTING, ranks
from wartable.rulesets.hh2.profiles import Stat
from wartable.rulesets.hh2.shooting.arcs import facing_attacked
from wartable.rulesets.hh2.shooting.field_of_fire import FieldOfFire
from wartable.rulesets.hh2.shooting.guns import Gun, guns_of
from wartable.rulesets.hh2.shooting.shots import circumstances
from wartable.rulesets.hh2.shooting.sighting import sighting
from wartable.rulesets.hh2.shooting.targeting import is_plain
from wartable.rulesets.hh2.shooting.terms import Occasion
from wartable.rulesets.hh2.vehicles.facings import is_armoured

_LOST_TO_COVER = 0.08
"""The share of harm that each step of a Cover Save is guessed to stop, given that armour is often the better save."""
_NO_COVER = 7


def firepower(
    battle: HeresyBattle, unit: Unit, target: Unit, moved: Facts, facing: Stat = Stat.FRONT
) -> tuple[RangeBand, ...]:
    """The harm that a unit does if all its models face a target that they see in the open."""
    known, most = battle.derived[unit.id], worth(battle, target)
    if not most:
        return ()
    arms = [guns_of(battle, model) for model in battle.kinds(unit)]
    key = battle.stamp(target), most, moved, facing, *arms
    found: tuple[RangeBand, ...] | None = known.get(key)
    if found is None:
        price = points_a_wound(battle, target)
        parts = [
            (price * rank.number, Marksman.of(battle, rank, target, moved, facing).bands(guns))
            for rank, guns in zip(ranks(battle, unit, SHOOTING), arms, strict=True)
            if guns
        ]
        found = known[key] = tuple(
            RangeBand(inches, min(most, sum([scale * harm_at(bands, inches) for scale, bands in parts])))
            for inches in sorted({band.inches for _, bands in parts for band in bands})
        )
    return found


def fire_at_range(battle: HeresyBattle, unit: Unit, target: Unit, inches: float, moved: Facts) -> float:
    """That harm at one distance."""
    return harm_at(firepower(battle, unit, target, moved), inches)


def aimed_fire(
    battle: HeresyBattle, unit: Unit, target: Unit, *, stationary: bool = False, guns: Sequence[Gun] | None = None
) -> float:
    """The harm that a unit, or some of its weapons, does from where it stands; in a Reaction, if `stationary`."""
    lines = FieldOfFire(battle, unit, target)
    occasion = Occasion.REACTION if stationary else Occasion.SHOOTING_PHASE
    wounds, seen, fire = 0.0, {}, _Fire(battle, lines, occasion)
    for model, visible in lines.ranges().items():
        own = guns_of(battle, model) if guns is None else [gun for gun in guns if gun.model == model]
        if own:
            wounds += fire.of_one(own, visible)
        if visible:
            seen[model] = visible
    total = wounds * points_a_wound(battle, target)
    if not (total and seen):
        return min(total, worth(battle, target))
    exposed = set[int]().union(*seen.values())
    covers = (cover.save for model, cover in lines.cover(list(seen)).items() if cover and model in exposed)
    total *= 1 - _LOST_TO_COVER * (_NO_COVER - min(covers, default=_NO_COVER))
    return min(total, worth(battle, target) * len(exposed) / len(target.models))


class _Fire:
    """The Wounds that the models of one unit are expected to take from another. Like models share the working."""

    def __init__(self, battle: HeresyBattle, lines: FieldOfFire, occasion: Occasion) -> None:
        self._battle, self._lines, self._occasion = battle, lines, occasion
        self._ranks = {battle.kind(rank.model): rank for rank in ranks(battle, lines.firer, SHOOTING)}
        self._bands: dict[object, tuple[RangeBand, ...]] = {}

    def of_one(self, guns: Sequence[Gun], visible: dict[int, float]) -> float:
        battle, lines, model = self._battle, self._lines, guns[0].model
        victim = min(visible, key=visible.__getitem__, default=lines.target.models[0])
        facing = facing_attacked(battle, model, victim) if is_armoured(battle, victim) else Stat.FRONT
        rank, facts = self._ranks[battle.kind(model)], circumstances(battle, model, self._occasion)
        key = rank.model, facts, facing, *[gun.slot for gun in guns]
        if key not in self._bands:
            marksman = Marksman.of(battle, rank, lines.target, facts, facing)
            aimings = [(gun, mode) for gun in guns for mode in gun.modes]
            if not all(is_plain(battle, gun, mode) for gun, mode in aimings):
                found = ((aiming, sighting(battle, lines, visible, aiming, self._occasion)) for aiming in aimings)
                return marksman.best({aiming: seen.nearest for aiming, seen in found if seen})
            self._bands[key] = marksman.bands(guns, lines.limit)
        return harm_at(self._bands[key], visible[victim]) if visible else 0.0
