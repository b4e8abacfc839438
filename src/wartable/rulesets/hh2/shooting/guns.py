"""The ranged weapons that a model has left, and their classes."""

from functools import lru_cache
from typing import NamedTuple, TypeAlias

from wartable.rulesets.hh2.battle import HeresyBattle
from wartable.rulesets.hh2.profiles import ModelProfile, Mount, Weapon, WeaponProfile
from wartable.rulesets.hh2.shooting.terms import BORROWED, LENDER, FiringAct
from wartable.rulesets.hh2.vehicles.terms import WEAPON_LOST

STRONGEST_DEFENSIVE = 6
BORROWED_SLOT = -1
_DEFENSIVE_MOUNTS = (Mount.PINTLE, Mount.ARM)


class Gun(NamedTuple):
    """One ranged weapon of one model. `slot` is its index in the model's profile."""

    model: int
    slot: int
    weapon: Weapon

    @property
    def modes(self) -> tuple[WeaponProfile, ...]:
        """The lines of its profile that have a Range."""
        return self.weapon.ranged_modes


Aiming: TypeAlias = tuple[Gun, WeaponProfile]
"""A weapon, in one of its modes."""


def guns_of(battle: HeresyBattle, model: int) -> tuple[Gun, ...]:
    """A model's ranged weapons that are neither destroyed nor spent, or else the one that it has borrowed."""
    bearer = battle.models[model]
    guns, ways_to_lack_one = _arms(model, battle.profiles[model])
    if ways_to_lack_one.isdisjoint(bearer.notes):
        return guns
    if (lender := LENDER.of(bearer)) is not None:
        weapon = battle.profiles[lender].weapons[BORROWED.of(bearer) or 0]
        return (Gun(model, BORROWED_SLOT, Weapon(weapon.name, defensive_modes(battle, Gun(lender, 0, weapon)))),)
    return tuple(gun for gun in guns if not WEAPON_LOST.about(gun.slot).on(bearer))


def guns_built_with(model: int, profile: ModelProfile) -> tuple[Gun, ...]:
    """The ranged weapons that a model began with."""
    return tuple(gun for slot, weapon in enumerate(profile.weapons) if (gun := Gun(model, slot, weapon)).modes)


@lru_cache(maxsize=8192)
def _arms(model: int, profile: ModelProfile) -> tuple[tuple[Gun, ...], frozenset[str]]:
    """Those weapons, and the notes that would change them."""
    guns = guns_built_with(model, profile)
    return guns, frozenset({LENDER.name, *(WEAPON_LOST.about(gun.slot).name for gun in guns)})


def is_defensive(battle: HeresyBattle, gun: Gun, mode: WeaponProfile) -> bool:
    """Whether a Vehicle's weapon is a Defensive weapon, and not a Battle weapon."""
    return (
        gun.weapon.mount in _DEFENSIVE_MOUNTS
        or (mode.strength.fixed or 0) <= STRONGEST_DEFENSIVE
        or bool(battle.allows(gun.model, FiringAct.COUNT_AS_DEFENSIVE, weapon=mode))
    )


def defensive_modes(battle: HeresyBattle, gun: Gun) -> tuple[WeaponProfile, ...]:
    """The lines of a Vehicle's weapon in which it is a Defensive weapon."""
    return tuple(mode for mode in gun.modes if is_defensive(battle, gun, mode))
