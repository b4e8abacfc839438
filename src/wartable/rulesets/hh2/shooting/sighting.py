"""Whether a weapon bears on a target: its arc, its ranges, and line of sight."""

from typing import NamedTuple

from wartable.rulesets.hh2.battle import HeresyBattle
from wartable.rulesets.hh2.profiles import Mount, Stat, WeaponProfile
from wartable.rulesets.hh2.shooting.arcs import facing_attacked, in_arc
from wartable.rulesets.hh2.shooting.field_of_fire import UNLIMITED, FieldOfFire
from wartable.rulesets.hh2.shooting.guns import Aiming, Gun
from wartable.rulesets.hh2.shooting.terms import FiringAct, FiringQuantity, Occasion
from wartable.rulesets.hh2.vehicles.facings import is_armoured
from wartable.table.measure import within

CARAPACE_BLIND_SPOT = 12.0


class Sighting(NamedTuple):
    """The target models that a weapon can be pointed at, with their distances."""

    models: dict[int, float]
    least: float
    """The Minimum Range that applies."""
    indirect: bool = False

    @property
    def nearest(self) -> float:
        """The range to the target."""
        return min(self.models.values())


def least_range(battle: HeresyBattle, gun: Gun, mode: WeaponProfile, *, indirect: bool = False) -> float:
    """A weapon's Minimum Range. A barrage has none against what it can see."""
    is_waived = mode.min_range and not indirect and battle.allows(gun.model, FiringAct.FIRE_A_BARRAGE, weapon=mode)
    return max(0.0 if is_waived else mode.min_range, CARAPACE_BLIND_SPOT if gun.weapon.mount is Mount.CARAPACE else 0.0)


def torrent(battle: HeresyBattle, model: int, mode: WeaponProfile) -> int:
    """How far from its firer the narrow end of a weapon's template may be placed in the Shooting phase."""
    return battle.value(model, FiringQuantity.TORRENT, 0, weapon=mode) if mode.template else 0


def greatest_range(battle: HeresyBattle, model: int, mode: WeaponProfile, occasion: Occasion) -> float:
    """How far a weapon reaches. A template reaches any unit that charges it."""
    if mode.template and occasion is Occasion.OVERWATCH:
        return UNLIMITED
    return mode.max_range + (torrent(battle, model, mode) if occasion is Occasion.SHOOTING_PHASE else 0)


def sighting(
    battle: HeresyBattle,
    lines: FieldOfFire,
    visible: dict[int, float],
    aiming: Aiming,
    occasion: Occasion,
) -> Sighting | None:
    """How a weapon bears on a target, of which its bearer sees `visible`; None if it does not."""
    gun, mode = aiming
    most = greatest_range(battle, gun.model, mode, occasion)

    def among(models: dict[int, float], *, indirect: bool) -> Sighting | None:
        if not (models and within(min(models.values()), most)):
            return None
        least = least_range(battle, gun, mode, indirect=indirect)
        if least:
            models = {model: inches for model, inches in models.items() if within(least, inches)}
        found = Sighting(in_arc(battle, gun.model, gun.weapon.mount, models), least, indirect)
        return found if found.models and within(found.nearest, most) else None

    if direct := among(visible, indirect=False):
        is_barrage = battle.allows(gun.model, FiringAct.FIRE_A_BARRAGE, weapon=mode)
        is_unspotted = is_barrage and battle.forbids(lines.target, FiringAct.BE_SPOTTED)
        return direct._replace(indirect=True) if is_unspotted else direct
    if occasion is Occasion.SHOOTING_PHASE and battle.allows(gun.model, FiringAct.FIRE_UNSEEN, weapon=mode):
        return among(lines.distances(gun.model), indirect=True)
    return None


def facing_hit(battle: HeresyBattle, firer: int, mode: WeaponProfile, victim: int) -> Stat:
    """The facing that a weapon strikes, if its victim has facings."""
    if not is_armoured(battle, victim) or battle.models[victim].unit in battle.fixtures:
        return Stat.FRONT
    if battle.allows(firer, FiringAct.STRIKE_THE_SIDE, weapon=mode):
        return Stat.SIDE
    return facing_attacked(battle, firer, victim)
