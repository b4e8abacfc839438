"""Every shot that a unit could take, and which of them can be taken together."""

from collections.abc import Iterator
from enum import IntEnum, auto
from functools import lru_cache
from typing import NamedTuple

from wartable.effects.conditions import facts_in
from wartable.effects.in_force import EffectIndex
from wartable.effects.vocabulary import Incoming
from wartable.engine.effects_battle import Facts
from wartable.engine.state import Unit
from wartable.rulesets.wh40k8.attacks.numbers import shots
from wartable.rulesets.wh40k8.attacks.sequence import Use
from wartable.rulesets.wh40k8.cover import is_in_cover
from wartable.rulesets.wh40k8.phrasebook import split_ability
from wartable.rulesets.wh40k8.profiles import WeaponProfile, WeaponType
from wartable.rulesets.wh40k8.shooting.guns import Gun, Setting
from wartable.rulesets.wh40k8.shooting.targeting import FieldOfFire
from wartable.rulesets.wh40k8.shooting.terms import ALL_PROFILES, BEYOND, MARKED, Firing, target_has
from wartable.rulesets.wh40k8.terms import Fact
from wartable.table.measure import within

_OF_THE_TARGET = (Fact.CLOSEST, Fact.CLOSEST_VISIBLE, BEYOND, MARKED)


class Hand(IntEnum):
    """The sets of a model's weapons, of which it fires one."""

    MAIN = auto()
    PISTOLS = auto()
    ALONE = auto()
    """Those that an ability keeps from being fired with others."""
    GRENADE = auto()
    """Only one in a unit is thrown."""


_HANDS = {WeaponType.PISTOL: Hand.PISTOLS, WeaponType.GRENADE: Hand.GRENADE}


class Shot(NamedTuple):
    """A gun, fired in one of its settings at a unit. `facts` has an entry for each line of the setting."""

    gun: Gun
    setting: Setting
    hand: Hand
    target: int
    facts: tuple[Facts, ...]


class Declaration:
    """The shots that a unit has declared so far."""

    def __init__(self) -> None:
        self.shots: list[Shot] = []
        self._hands: dict[int, Hand] = {}
        self._settled: set[Gun] = set()
        self._has_thrown = False

    def admits(self, shot: Shot) -> bool:
        """Whether a shot can be taken as well."""
        hand = shot.hand
        if shot.gun in self._settled or (hand is Hand.GRENADE and self._has_thrown):
            return False
        return self._hands.get(shot.gun.model, hand) is hand

    def add(self, shot: Shot) -> None:
        """Declare a shot that is admitted."""
        self.shots.append(shot)
        self._settled.add(shot.gun)
        self._hands[shot.gun.model] = shot.hand
        self._has_thrown |= shot.hand is Hand.GRENADE

    def withhold(self, gun: Gun) -> None:
        """Declare that a gun is not fired."""
        self._settled.add(gun)


def shots_at(lines: FieldOfFire, target: Unit) -> list[Shot]:
    """Each legal way in which each gun of a unit could be fired at a target."""
    armoury, found = lines.armoury, []
    for gun, setting, reach in armoury.loaded:
        model, first = gun.model, setting[0]
        if within(lines.inches(model, target), reach) and not any(lines.objection(model, m, target) for m in setting):
            hand = (
                Hand.ALONE if armoury.forbids(model, Firing.WITH_OTHERS, first) else _HANDS.get(first.type, Hand.MAIN)
            )
            facts = tuple(_facts(lines, model, mode, setting, target) for mode in setting)
            found.append(Shot(gun, setting, hand, target.id, facts))
    return found


def uses_of(lines: FieldOfFire, shot: Shot) -> Iterator[Use]:
    """The attacks that a shot makes."""
    battle, model = lines.armoury.battle, shot.gun.model
    for mode, facts in zip(shot.setting, shot.facts, strict=True):
        use = Use(model, mode, shots(battle, model, mode, battle.units[shot.target], facts), facts)
        yield from [use] * (2 if battle.allows(model, Firing.TWICE, facts, mode) else 1)


def _facts(lines: FieldOfFire, model: int, mode: WeaponProfile, setting: Setting, target: Unit) -> Facts:
    """What is true of an attack. What no ability asks about is left out, so that like attacks stay alike."""
    armoury, inches = lines.armoury, lines.inches(model, target)
    battle, facts = armoury.battle, set(armoury.facts(mode))
    if within(inches, armoury.reach(model, mode) / 2):
        facts.add(Fact.HALF_RANGE)
    if len(setting) > 1:
        facts.add(ALL_PROFILES)
    for index in (battle.effects(model, mode), *map(battle.effects, battle.kinds(target))):
        facts.update(fact for fact in _asked(index) if _holds(lines, model, target, fact))
    for rule in lines.rules:
        facts.update(rule.facts(battle, armoury.origin(model), target))
    if is_in_cover(battle, armoury.origin(model), target, frozenset(facts)):
        facts.add(Fact.IN_COVER)
    return frozenset(facts)


def _holds(lines: FieldOfFire, model: int, target: Unit, fact: str) -> bool:
    if fact.startswith(BEYOND):
        return not within(lines.inches(model, target), int(fact.removeprefix(BEYOND)))
    if fact.startswith(MARKED):
        return any(fact == target_has(split_ability(status).name) for status in target.statuses)
    return lines.is_closest(model, target) if fact == Fact.CLOSEST else lines.is_closest_visible(model, target)


@lru_cache(maxsize=8192)
def _asked(index: EffectIndex) -> tuple[str, ...]:
    """The facts about a shot's target that some effects depend on."""
    effects = [each.effect for each in index.given]
    effects += [each.applies for each in effects if isinstance(each, Incoming)]
    facts = {fact for each in effects for fact in facts_in(each.when) if isinstance(fact, str)}
    return tuple(sorted(fact for fact in facts if fact.startswith(_OF_THE_TARGET)))
