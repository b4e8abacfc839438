"""What a whole unit could do to another, wherever they stand. Auras and all else on the table are left out."""

from collections.abc import Hashable, Iterable, Sequence
from functools import lru_cache, partial
from typing import NamedTuple, TypeAlias

from wartable.effects.in_force import EffectIndex
from wartable.effects.vocabulary import DEFENCE
from wartable.engine.analyst import RangeBand
from wartable.engine.effects_battle import NO_FACTS, Facts
from wartable.engine.state import Unit
from wartable.odds.memory import remembered
from wartable.rulesets.wh40k8.attacks.armament import Choice, blows_of, distances_heeded, guns_at, turning_points
from wartable.rulesets.wh40k8.attacks.forecasts import likeness, outcome, points_a_wound, worth
from wartable.rulesets.wh40k8.attacks.strikes import Face, Salvo, asked_by, token
from wartable.rulesets.wh40k8.attacks.uses import Quarry, Use
from wartable.rulesets.wh40k8.battle import IN_GENERAL, Battle40k
from wartable.rulesets.wh40k8.profiles import WeaponType
from wartable.rulesets.wh40k8.terms import Fact

_Choice: TypeAlias = list[list[int]]
"""Ways to attack, of which one is taken. Each is some salvoes, by their places in a list."""


class _Arms(NamedTuple):
    """All that a model's attacks depend on, but for their target."""

    token: object
    asks: Facts
    """The facts that its abilities and its weapons' ask for."""
    immaterial: Facts
    """Those about its moving that make no difference to it."""


class _Loadout(NamedTuple):
    """What a model could fire, up to each of some distances: all the guns of one hand, or else a grenade."""

    salvoes: list[Salvo]
    steps: list[tuple[float, list[list[_Choice]], _Choice]]


class _Step(NamedTuple):
    """What one model's guns do up to some distance, and how much more it would do by throwing a grenade."""

    inches: float
    harm: float
    by_a_grenade: float


def firepower(battle: Battle40k, unit: Unit, target: Unit, facts: Facts) -> Sequence[RangeBand]:
    """The harm expected from a unit's shooting at each distance, nearest first."""
    facts -= _immaterial(battle, unit)
    key = firepower, likeness(battle, unit), likeness(battle, target), facts
    return remembered(key, lambda: _bands(battle, unit, target, facts | IN_GENERAL | {Fact.SHOOTING}))


def blows(battle: Battle40k, unit: Unit, target: Unit, facts: Facts) -> float:
    """The harm expected if every model of a unit fights."""
    if not target.models:
        return 0.0
    known, wounds = facts | IN_GENERAL | {Fact.MELEE}, 0.0
    for model, count in battle.kinds(unit).items():
        stance = blows, _stance(battle, model, target, known)
        key = stance, Face.of(battle, target)
        wounds += count * remembered(key, partial(_blows, battle, model, target, known, stance))
    return min(wounds * points_a_wound(battle, target), worth(battle, target))


def _bands(battle: Battle40k, unit: Unit, target: Unit, facts: Facts) -> tuple[RangeBand, ...]:
    if not target.models:
        return ()
    stakes = Face.of(battle, target), points_a_wound(battle, target), points_a_wound(battle, unit)
    kinds = []
    for model, count in battle.kinds(unit).items():
        known = facts - _arms(battle, model).immaterial
        stance = firepower, _stance(battle, model, target, known), distances_heeded(battle, target)
        kinds.append((count, remembered((stance, stakes), partial(_steps, battle, model, target, known, stance))))
    bands: list[RangeBand] = []
    most = worth(battle, target)
    for inches in sorted({step.inches for _, steps in kinds for step in steps}, reverse=True):
        harm = by_a_grenade = 0.0
        for count, steps in kinds:
            for step in steps:
                if step.inches >= inches:
                    harm, by_a_grenade = harm + count * step.harm, max(by_a_grenade, step.by_a_grenade)
                    break
        if (harm := min(harm + by_a_grenade, most)) != (bands[-1].harm if bands else 0.0):
            bands.append(RangeBand(inches, harm))
    return tuple(reversed(bands))


def _steps(battle: Battle40k, model: int, target: Unit, facts: Facts, stance: Hashable) -> list[_Step]:
    loadout, a_wound = (
        remembered(stance, partial(_loadout, battle, model, target, facts)),
        points_a_wound(battle, target),
    )
    ends = [(salvo, outcome(battle, salvo.strike, target)) for salvo in loadout.salvoes]
    gains = [salvo.rolls * end.wounds * a_wound - end.cost(battle, model, salvo.attacks) for salvo, end in ends]
    steps = []
    for inches, hands, grenades in loadout.steps:
        harm = max([_total(hand, gains) for hand in hands], default=0.0)
        steps.append(_Step(inches, harm, max(0.0, _total([grenades], gains) - harm)))
    return steps


def _loadout(battle: Battle40k, model: int, target: Unit, facts: Facts) -> _Loadout:
    rack, steps = _Rack(battle, target), []
    for inches in sorted(turning_points(battle, model, target)):
        guns = guns_at(battle, model, target, inches, facts)
        steps.append((inches, [list(map(rack.put, hand)) for hand in guns.hands], rack.put(guns.grenades)))
    return _Loadout(rack.salvoes, steps)


def _blows(battle: Battle40k, model: int, target: Unit, facts: Facts, stance: Hashable) -> float:
    def weapons() -> tuple[list[Salvo], list[_Choice]]:
        rack = _Rack(battle, target)
        return rack.salvoes, list(map(rack.put, blows_of(battle, model, facts)))

    salvoes, choices = remembered(stance, weapons)
    return _total(choices, [salvo.rolls * outcome(battle, salvo.strike, target).wounds for salvo in salvoes])


def _total(choices: Iterable[_Choice], gains: list[float]) -> float:
    """What is gained by the best way of each choice, or by none of its ways."""
    return sum([max([0.0, *[sum([gains[each] for each in way]) for way in choice]]) for choice in choices])


class _Rack:
    """A model's different salvoes, each kept once."""

    def __init__(self, battle: Battle40k, target: Unit) -> None:
        self._battle, self._target = battle, target
        self._places: dict[Use, int] = {}
        self.salvoes: list[Salvo] = []

    def put(self, choice: Choice) -> _Choice:
        for use in (use for way in choice for use in way if use not in self._places):
            self._places[use] = len(self.salvoes)
            self.salvoes.append(Salvo.of(self._battle, use, self._target))
        return [[self._places[use] for use in way] for way in choice]


def _stance(battle: Battle40k, model: int, target: Unit, facts: Facts) -> Hashable:
    """All that a model's salvoes at a target depend on."""
    arms = _arms(battle, model)
    return arms.token, facts, Quarry.of(battle, target).facts & arms.asks


def _arms(battle: Battle40k, model: int) -> _Arms:
    derived = battle.derived[battle.models[model].unit]
    if (arms := derived.get((_Arms, model))) is None:
        profile, index = battle.profiles[model], battle.effects(model)
        modes = [mode for weapon in profile.weapons for mode in weapon.modes]
        asks = asked_by(index).union(*(asked_by(battle.effects(model, mode)) for mode in modes))
        is_heavy = any(mode.type is WeaponType.HEAVY for mode in modes)
        immaterial = frozenset({Fact.UNIT_MOVED} if is_heavy else {Fact.UNIT_MOVED, Fact.MOVED}) - asks
        arms = derived[_Arms, model] = _Arms(token((profile, battle.band(model), _offensive(index))), asks, immaterial)
    return arms


def _immaterial(battle: Battle40k, unit: Unit) -> Facts:
    """The facts that make no difference to any of a unit's models."""
    derived = battle.derived[unit.id]
    if (facts := derived.get(_immaterial)) is None:
        each = [_arms(battle, model).immaterial for model in battle.kinds(unit)]
        facts = derived[_immaterial] = frozenset.intersection(*each) if each else NO_FACTS
    return facts


@lru_cache(maxsize=16_384)
def _offensive(index: EffectIndex) -> object:
    return token(tuple(each for each in index.given if each.effect.timing != DEFENCE))
