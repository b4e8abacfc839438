"""What a unit's shooting is expected to be worth against another."""

from wartable.engine.analyst import RangeBand, harm_at
from wartable.engine.state import Unit
from wartable.rulesets.hh2.attack_data import Foe, shot
from wartable.rulesets.hh2.battle import Facts, HeresyBattle
from wartable.rulesets.hh2.forecasts import CROWD, IN_GENERAL, harm, likeness, remembered, typical, worth
from wartable.rulesets.hh2.movement.moved import movement_facts
from wartable.rulesets.hh2.shooting.field_of_fire import UNLIMITED, FieldOfFire
from wartable.rulesets.hh2.shooting.volleys import firing_facts
from wartable.rulesets.hh2.terms import Act, Fact, Quantity

_LOST_TO_COVER = 0.08
"""The share of harm that each step of a Cover Save is guessed to stop, given that armour is often the better save."""


def firepower(battle: HeresyBattle, unit: Unit, target: Unit, moved: Facts) -> tuple[RangeBand, ...]:
    """The harm that a unit does if all its models see a target in the open."""
    kinds = [(count, _bands(battle, kind, target, moved)) for kind, count in battle.kinds(unit).items()]
    most = worth(battle, target)
    return tuple(
        RangeBand(inches, min(most, sum(count * harm_at(bands, inches) for count, bands in kinds)))
        for inches in sorted({band.inches for _, bands in kinds for band in bands})
    )


def fire_at_range(battle: HeresyBattle, unit: Unit, target: Unit, inches: float, moved: Facts) -> float:
    """That harm at one distance."""
    return harm_at(firepower(battle, unit, target, moved), inches)


def aimed_fire(battle: HeresyBattle, unit: Unit, target: Unit, *, stationary: bool = False) -> float:
    """The harm that a unit does from where it stands, given what each model can see and the target's cover."""
    lines = FieldOfFire(battle, unit, target)
    ranges = {model: visible for model, visible in lines.ranges().items() if visible}
    if not ranges:
        return 0.0
    total = sum(
        harm_at(
            _bands(battle, model, target, frozenset() if stationary else movement_facts(battle, model)),
            min(visible.values()),
        )
        for model, visible in ranges.items()
    )
    exposed = {model for visible in ranges.values() for model in visible}
    best_cover = min(
        (cover.save for model, cover in lines.cover(list(ranges)).items() if cover and model in exposed), default=7
    )
    return min(
        total * (1 - _LOST_TO_COVER * (7 - best_cover)), worth(battle, target) * len(exposed) / len(target.models)
    )


def _bands(battle: HeresyBattle, model: int, target: Unit, moved: Facts) -> tuple[RangeBand, ...]:
    key = (
        likeness(battle, model),
        target.id,
        likeness(battle, typical(battle, target)),
        min(len(target.models), CROWD),
        moved,
    )
    return remembered(battle, key, lambda: _work_out_bands(battle, model, target, moved | IN_GENERAL))


def _work_out_bands(battle: HeresyBattle, model: int, target: Unit, facts: Facts) -> tuple[RangeBand, ...]:
    foe = Foe.of(battle, [typical(battle, target)], IN_GENERAL)
    guns: list[list[RangeBand]] = []
    for weapon in battle.profiles[model].weapons:
        guns.append([])
        for mode in weapon.modes:
            if mode.max_range and (firing := firing_facts(battle, model, mode, facts)) is not None:
                for inches, more in ((mode.max_range, set()), (mode.max_range / 2, {Fact.HALF_RANGE})):
                    attack = shot(battle, model, mode, foe, firing | more)
                    guns[-1].append(RangeBand(inches, harm(battle, model, mode, attack, target)))
    hands = 0 if battle.forbids(model, Act.SHOOT, facts) else battle.value(model, Quantity.WEAPONS_FIRED, 1, facts)
    sight = battle.value(model, Quantity.SIGHT, UNLIMITED, facts)

    def best(inches: float) -> float:
        each = (max((band.harm for band in gun if inches <= band.inches), default=0.0) for gun in guns)
        return sum(sorted(each, reverse=True)[:hands])

    return tuple(
        RangeBand(inches, best(inches)) for inches in sorted({min(band.inches, sight) for gun in guns for band in gun})
    )
