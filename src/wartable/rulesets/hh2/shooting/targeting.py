"""The units that a unit may shoot at."""

from collections.abc import Sequence

from wartable.engine.state import Unit
from wartable.rulesets.hh2.battle import HeresyBattle
from wartable.rulesets.hh2.profiles import Mount, WeaponProfile
from wartable.rulesets.hh2.shooting.field_of_fire import FieldOfFire, shooting_limit
from wartable.rulesets.hh2.shooting.flyers import altitude_facts
from wartable.rulesets.hh2.shooting.guns import Aiming, Gun, guns_of
from wartable.rulesets.hh2.shooting.shots import circumstances, licence
from wartable.rulesets.hh2.shooting.sighting import greatest_range, sighting
from wartable.rulesets.hh2.shooting.terms import FiringAct, Occasion
from wartable.rulesets.hh2.shooting.vantage import vantage
from wartable.rulesets.hh2.terms import LOCKED
from wartable.rulesets.hh2.veils import added_range, is_veiled
from wartable.table.battlefield import rows_of
from wartable.table.measure import within
from wartable.table.ranges import is_roofed
from wartable.table.sight import can_see

_OWN_TURN = Occasion.SHOOTING_PHASE


def targets(
    battle: HeresyBattle, unit: Unit, guns: Sequence[Gun] | None = None, *, among: Sequence[Unit] = ()
) -> list[Unit]:
    """The enemy units, not locked in combat, that a weapon which a unit may fire bears on; or one of those given."""
    if guns is None:
        guns = [gun for model in unit.models for gun in guns_of(battle, model)]
    by_altitude: dict[object, _Battery] = {}
    found = []
    for enemy in among or battle.enemies_of(unit.player):
        if not LOCKED.on(enemy):
            altitude = altitude_facts(battle, enemy.models[0])
            key = enemy.id if altitude else None
            if key not in by_altitude:
                by_altitude[key] = _Battery(battle, guns, enemy.models[0])
            if by_altitude[key].bears_on(unit, enemy):
                found.append(enemy)
    return found


def is_plain(battle: HeresyBattle, gun: Gun, mode: WeaponProfile) -> bool:
    """Whether a weapon bears on all that its bearer sees within range, and on nothing else."""
    return (
        gun.weapon.mount is Mount.NONE
        and not mode.min_range
        and not battle.allows(gun.model, FiringAct.FIRE_UNSEEN, weapon=mode)
    )


class _Battery:
    """The weapons that may fire at one sort of target. For most of them a single glance settles whether they bear."""

    def __init__(self, battle: HeresyBattle, guns: Sequence[Gun], sample: int) -> None:
        self._battle = battle
        self._awkward: dict[Aiming, float] = {}
        longest: dict[int, float] = {}
        for gun in guns:
            facts = circumstances(battle, gun.model, _OWN_TURN)
            for mode in gun.modes:
                inches = greatest_range(battle, gun.model, mode, _OWN_TURN)
                plain = is_plain(battle, gun, mode)
                is_outranged = plain and inches <= longest.get(gun.model, 0.0)
                if is_outranged or licence(battle, (gun, mode), sample, facts).refusal:
                    continue
                if plain:
                    longest[gun.model] = inches
                else:
                    self._awkward[gun, mode] = inches
        self._by_range: dict[float, list[int]] = {}
        for model, inches in longest.items():
            self._by_range.setdefault(inches, []).append(model)
        self._longest = max([*self._by_range, *self._awkward.values()], default=0.0)
        self._eyes = rows_of(list({eye for gun in guns for eye in (gun.model, vantage(battle, gun.model))}))

    def bears_on(self, unit: Unit, enemy: Unit) -> bool:
        battle = self._battle
        apart = battle.field.distance(self._eyes, enemy.models)
        if not (within(apart, self._longest) or is_veiled(battle, enemy)):
            return False
        limit = shooting_limit(battle, unit, enemy)
        for most, models in self._by_range.items():
            for further, firers in _by_added_range(battle, models, enemy).items():
                if can_see(battle.field, firers, enemy.models, min(most, limit) - further) and (
                    not is_roofed(battle.field) or _reach_round_walls(FieldOfFire(battle, unit, enemy), firers, most)
                ):
                    return True
        in_range = [aiming for aiming, most in self._awkward.items() if within(apart, most) or is_veiled(battle, enemy)]
        if not in_range:
            return False
        lines = FieldOfFire(battle, unit, enemy)
        ranges = lines.ranges()
        return any(sighting(battle, lines, ranges[gun.model], (gun, mode), _OWN_TURN) for gun, mode in in_range)


def _reach_round_walls(lines: FieldOfFire, firers: list[int], most: float) -> bool:
    ranges = lines.ranges()
    return any(within(inches, most) for firer in firers for inches in ranges.get(firer, {}).values())


def _by_added_range(battle: HeresyBattle, firers: list[int], enemy: Unit) -> dict[int, list[int]]:
    if not is_veiled(battle, enemy):
        return {0: firers}
    groups: dict[int, list[int]] = {}
    for firer in firers:
        groups.setdefault(min(added_range(battle, firer, kind) for kind in battle.kinds(enemy)), []).append(firer)
    return groups
