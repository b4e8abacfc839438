"""The ranged weapons that a model has, their classes and arcs, and the shots that they have left."""

from collections.abc import Sequence
from functools import lru_cache
from itertools import compress
from typing import NamedTuple

from wartable.engine.marks import Note
from wartable.engine.state import Lasts
from wartable.rulesets.heresy.hulls import Sector, outlines, partly_within
from wartable.rulesets.hh3.battle import Battle3e
from wartable.rulesets.hh3.profiles import ModelProfile, Mount, Weapon, WeaponProfile
from wartable.rulesets.hh3.shooting.terms import FiringAct, FiringQuantity, Grenade
from wartable.table.measure import Outline

STRONGEST_DEFENSIVE = 6
TIMES_USED = Note("times used", Lasts.BATTLE)
_DEFENSIVE_MOUNTS = frozenset({Mount.PINTLE, Mount.SPONSON_LEFT, Mount.SPONSON_RIGHT})
_GRENADE_SLOT = -1
_SECTORS = {
    Mount.HULL_FRONT: (Sector.FRONT,),
    Mount.HULL_REAR: (Sector.REAR,),
    Mount.HULL_LEFT: (Sector.LEFT,),
    Mount.HULL_RIGHT: (Sector.RIGHT,),
    Mount.HULL_SIDE: (Sector.LEFT, Sector.RIGHT),
    Mount.CENTRELINE: (Sector.CENTRELINE,),
    Mount.SPONSON_LEFT: (Sector.LEFT_HALF,),
    Mount.SPONSON_RIGHT: (Sector.RIGHT_HALF,),
}


class Gun(NamedTuple):
    """One ranged weapon of one model. `slot` is its index in the model's profile."""

    model: int
    slot: int
    weapon: Weapon

    @property
    def label(self) -> str:
        """Its name, after that of its mount."""
        return f"{self.weapon.mount} {self.weapon.name}".lstrip()


def guns_of(battle: Battle3e, model: int) -> tuple[Gun, ...]:
    """A model's ranged weapons, whether or not they can be fired."""
    return _guns(model, battle.profiles[model])


def grenades_of(battle: Battle3e, model: int) -> tuple[Gun, ...]:
    """What a model could throw in place of its unit's volley."""
    effects = (each.effect for each in battle.in_force(model, Grenade.at))
    return tuple(Gun(model, _GRENADE_SLOT, each.weapon) for each in effects if isinstance(each, Grenade))


def main_gun(battle: Battle3e, model: int) -> Gun | None:
    """The weapon that a Vehicle's co-axial ones are beside: the first in its turret, or else its first."""
    others = [gun for gun in guns_of(battle, model) if gun.weapon.mount is not Mount.CO_AXIAL]
    return min(others, key=lambda gun: gun.weapon.mount is not Mount.TURRET, default=None)


def is_defensive(battle: Battle3e, gun: Gun, mode: WeaponProfile) -> bool:
    """Whether a Vehicle's weapon is a Defensive Weapon. If not, it is a Battle Weapon."""
    if battle.forbids(gun.model, FiringAct.DEFEND, weapon=mode):
        return False
    is_light = mode.ranged_strength <= STRONGEST_DEFENSIVE or gun.weapon.mount in _DEFENSIVE_MOUNTS
    return is_light or bool(battle.allows(gun.model, FiringAct.DEFEND, weapon=mode))


def arc_of(battle: Battle3e, gun: Gun) -> list[Outline]:
    """The polygons that make up the Firing Arc of a weapon that is not a Titan's; none if it fires all round."""
    if gun.weapon.mount is Mount.CO_AXIAL:
        gun = main_gun(battle, gun.model) or gun
    sectors = _SECTORS.get(gun.weapon.mount)
    return outlines(battle.field, gun.model, sectors) if sectors else []


def in_arc(battle: Battle3e, gun: Gun, models: Sequence[int]) -> Sequence[int]:
    """Those of some models that are at least partly in that arc."""
    arc = arc_of(battle, gun)
    return list(compress(models, partly_within(battle.field, arc, models))) if arc else models


def uses_left(battle: Battle3e, model: int, slot: int, mode: WeaponProfile) -> int | None:
    """How many more times a model may attack with a weapon; None if there is no limit."""
    uses = battle.value(model, FiringQuantity.USES, 0, weapon=mode)
    return uses - (_tally(slot, mode).of(battle.models[model]) or 0) if uses else None


def spend(battle: Battle3e, model: int, slot: int, mode: WeaponProfile) -> None:
    """Count an attack against a weapon's limit, if it has one."""
    if uses_left(battle, model, slot, mode) is not None:
        battle.tally(battle.models[model], _tally(slot, mode))


def _tally(slot: int, mode: WeaponProfile) -> Note:
    return TIMES_USED.about(f"{slot} {mode.name}")


@lru_cache(maxsize=8192)
def _guns(model: int, profile: ModelProfile) -> tuple[Gun, ...]:
    return tuple(Gun(model, slot, weapon) for slot, weapon in enumerate(profile.weapons) if weapon.ranged_modes)
