"""The ranged weapons that a unit could fire, wherever its targets are."""

import re
from collections.abc import Iterator
from functools import cache, cached_property
from itertools import combinations
from typing import NamedTuple, TypeAlias

from wartable.engine.answers import Fault
from wartable.engine.effects_battle import NO_FACTS, Facts
from wartable.engine.marks import Note
from wartable.engine.state import Lasts, Unit
from wartable.rulesets.wh40k8.battle import Battle40k
from wartable.rulesets.wh40k8.keywords import Keyword
from wartable.rulesets.wh40k8.profiles import Stat, Weapon, WeaponProfile, WeaponType
from wartable.rulesets.wh40k8.shooting.terms import CHOOSE_UNIT, RANGE, Firing
from wartable.rulesets.wh40k8.terms import ADVANCED, FELL_BACK, Act, Fact, using
from wartable.rulesets.wh40k8.transports.terms import Carriage

Setting: TypeAlias = tuple[WeaponProfile, ...]
"""The lines of a weapon's profile that are fired together: one, or both barrels of a combi-weapon."""

_POWER_LEVEL = re.compile(r"standard|supercharge|overcharge", re.IGNORECASE)
_WITH_TYPE = {each: frozenset({Fact.SHOOTING, using(each)}) for each in WeaponType}


class Gun(NamedTuple):
    """A ranged weapon in a model's hands. `slot` is its place among the model's weapons."""

    model: int
    slot: int
    weapon: Weapon


def settings(battle: Battle40k, model: int, weapon: Weapon) -> list[Setting]:
    """The ways in which a weapon can be fired. Two power levels of one barrel are never fired together."""
    modes = weapon.ranged_modes
    if len(modes) < 2:
        return [modes] if modes else []
    barrels = [mode for mode in modes if battle.allows(model, Firing.PROFILES_TOGETHER, weapon=mode)]
    pairs = (pair for pair in combinations(barrels, 2) if not all(_POWER_LEVEL.search(mode.name) for mode in pair))
    return [*((mode,) for mode in modes), *pairs]


def greatest_range(battle: Battle40k, model: int, mode: WeaponProfile) -> float:
    """A weapon's range, after its modifiers."""
    printed = int(mode.max_range)
    return mode.max_range + battle.value(model, RANGE, printed, _WITH_TYPE[mode.type], mode) - printed


class Armoury:
    """A unit's guns, and what keeps any of them silent. Passengers are as hampered as their transport."""

    def __init__(self, battle: Battle40k, unit: Unit, *, overwatch: bool = False) -> None:
        self.battle, self.unit, self.overwatch = battle, unit, overwatch
        self.platform = unit if unit.inside is None else battle.unit_of(unit.inside)
        """The unit that stands on the table."""
        is_a_garrison = unit.inside is not None and battle.allows(unit.inside, Carriage.GARRISON)
        self.is_engaged = not is_a_garrison and battle.is_engaged(self.platform)
        self._facts = _taken_from_the_transport(battle, unit) | ({Fact.OVERWATCH} if overwatch else NO_FACTS)
        self._ready: dict[tuple[object, Weapon], list[Setting]] = {}
        self._reach: dict[tuple[int, WeaponProfile], float] = {}

    def origin(self, model: int) -> int:
        """The model from which a model's range and sight are measured."""
        return model if self.unit.inside is None else self.unit.inside

    def facts(self, mode: WeaponProfile) -> Facts:
        """What is true of a weapon's attacks, whatever their target."""
        return self._facts | _WITH_TYPE[mode.type]

    def reach(self, model: int, mode: WeaponProfile) -> float:
        """A weapon's range in a model's hands."""
        if (model, mode) not in self._reach:
            self._reach[model, mode] = greatest_range(self.battle, model, mode)
        return self._reach[model, mode]

    def allows(self, model: int, act: Firing, mode: WeaponProfile) -> bool:
        """Whether an ability allows something to a model that fires a weapon."""
        return bool(self.battle.allows(model, act, self.facts(mode), mode))

    def forbids(self, model: int, act: str, mode: WeaponProfile) -> str:
        """The ability that forbids something to a model that fires a weapon, if one does."""
        return self.battle.forbids(model, act, self.facts(mode), mode)

    def is_one_use(self, gun: Gun) -> bool:
        """Whether a gun can be fired only once in a battle."""
        return any(self.forbids(gun.model, Firing.AGAIN, mode) for mode in gun.weapon.ranged_modes)

    def guns(self) -> Iterator[Gun]:
        """Every ranged weapon that the unit has left."""
        for model in self.unit.models:
            for slot, weapon in enumerate(self.battle.profiles[model].weapons):
                if weapon.ranged_modes and not _spent(slot).on(self.battle.models[model]):
                    yield Gun(model, slot, weapon)

    def spend(self, gun: Gun) -> None:
        """A gun is fired. If it is for one use, it is then gone."""
        if self.is_one_use(gun):
            self.battle.note(self.battle.models[gun.model], _spent(gun.slot))

    def reload(self) -> None:
        """The unit regains every weapon that it has used up."""
        for model in self.battle.models_of(self.unit):
            for slot in range(len(self.battle.profiles[model.id].weapons)):
                model.notes.pop(_spent(slot).name, None)

    @cached_property
    def loaded(self) -> list[tuple[Gun, Setting, float]]:
        """Each setting in which each gun may be fired now, with how far all of it reaches."""
        return [
            (gun, setting, min(self.reach(gun.model, mode) for mode in setting))
            for gun in self.guns()
            for setting in self._ready_settings(gun)
        ]

    def refusal(self) -> Fault | None:
        """Why the unit cannot shoot at all; None if it can."""
        battle, carrier = self.battle, self.unit.inside
        if not self.unit.models or not battle.on_table(self.platform):
            return Fault(CHOOSE_UNIT, "it is not on the battlefield")
        if carrier is not None and not battle.allows(carrier, Firing.FROM_ABOARD):
            return Fault("Transports", "it is embarked")
        if any(map(self._ready_settings, self.guns())):
            return None
        if gun := next(self.guns(), None):
            return self._silence(gun.model, gun.weapon.ranged_modes[0])
        return Fault(CHOOSE_UNIT, "it has no ranged weapon to fire")

    def _silence(self, model: int, mode: WeaponProfile) -> Fault | None:
        """Why a model may not fire a weapon; None if it may."""
        if self.battle.band(model).characteristics[Stat.BS] is None:
            return Fault(CHOOSE_UNIT, "it has no Ballistic Skill")
        if rule := self.forbids(model, Act.SHOOT, mode):
            return Fault(rule, "it may not shoot")
        if not self.overwatch:
            return self._hindrance(model, mode)
        if rule := self.forbids(model, Act.OVERWATCH, mode):
            return Fault(rule, "it may not fire Overwatch")
        return Fault("Overwatch", 'it is within 1" of an enemy') if self.is_engaged else None

    def _ready_settings(self, gun: Gun) -> list[Setting]:
        key = self.battle.kind(gun.model), gun.weapon
        if key not in self._ready:
            every = settings(self.battle, gun.model, gun.weapon)
            self._ready[key] = [each for each in every if not any(self._silence(gun.model, mode) for mode in each)]
        return self._ready[key]

    def _hindrance(self, model: int, mode: WeaponProfile) -> Fault | None:
        """What the turn so far has done to a model's shooting."""

        def is_excused(act: Firing) -> bool:
            return self.allows(model, act, mode) or self.allows(self.origin(model), act, mode)

        movers = [(self.unit, "it"), *([] if self.platform is self.unit else [(self.platform, "its transport")])]
        for unit, who in movers:
            if FELL_BACK.on(unit) and not (self.battle.has(unit, Keyword.FLY) or is_excused(Firing.AFTER_FALLING_BACK)):
                return Fault(CHOOSE_UNIT, f"{who} Fell Back, and cannot FLY")
            if ADVANCED.on(unit) and not (mode.type is WeaponType.ASSAULT or is_excused(Firing.AFTER_ADVANCING)):
                return Fault(CHOOSE_UNIT, f"{who} Advanced, so only Assault weapons may be fired")
        if self.is_engaged and not (mode.type is WeaponType.PISTOL or is_excused(Firing.WHILE_ENGAGED)):
            _, who = movers[-1]
            return Fault(CHOOSE_UNIT, f'{who} is within 1" of an enemy, so only Pistols may be fired')
        return None


@cache
def _spent(slot: int) -> Note:
    return Note("has used up its weapon", Lasts.BATTLE).about(slot)


def _taken_from_the_transport(battle: Battle40k, unit: Unit) -> Facts:
    if unit.inside is None:
        return NO_FACTS
    is_true = battle.situation(unit.inside, NO_FACTS)
    return frozenset(filter(is_true, (Fact.MOVED, Fact.UNIT_MOVED, Fact.ADVANCED, Fact.FELL_BACK)))
