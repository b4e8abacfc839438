"""Which models of a unit can fire which weapons at a target, and how."""

from collections import defaultdict
from dataclasses import dataclass, field

from wartable.effects.attack import Attack
from wartable.rulesets.hh2.attack_data import Foe, blast_diameter, shot
from wartable.rulesets.hh2.battle import NO_FACTS, Facts, HeresyBattle
from wartable.rulesets.hh2.movement.moved import movement_facts
from wartable.rulesets.hh2.profiles import Stat, Weapon, WeaponProfile
from wartable.rulesets.hh2.shooting.field_of_fire import FieldOfFire
from wartable.rulesets.hh2.shooting.markers import BlastAim, TemplateAim, best_template
from wartable.rulesets.hh2.shooting.terms import Occasion
from wartable.rulesets.hh2.terms import Act, Fact, Quantity
from wartable.table.measure import within

WALL_OF_DEATH_REACH = 8.0


@dataclass(frozen=True, eq=False)
class Shot:
    """One model's use of one weapon. A template with no `aim` is a Wall of Death."""

    model: int
    weapon: Weapon
    mode: WeaponProfile
    attack: Attack
    snap_rule: str = ""
    """The rule that makes it a Snap Shot, if one does."""
    aim: BlastAim | TemplateAim | None = None


@dataclass(frozen=True)
class Volley:
    """The shots that a unit can make with weapons of one name."""

    weapon: WeaponProfile
    shots: tuple[Shot, ...]

    @property
    def models(self) -> list[int]:
        """The models that can fire it."""
        return list(dict.fromkeys(each.model for each in self.shots))


def firing_facts(battle: HeresyBattle, model: int, weapon: WeaponProfile, facts: Facts) -> Facts | None:
    """The facts of a shot, with whether it is a Snap Shot; None if the model may not fire this weapon."""
    if battle.forbids(model, Act.SHOOT, facts, weapon) or not battle.stat(model, Stat.BS, facts, weapon):
        return None
    if not battle.forbids(model, Act.AIM, facts, weapon):
        return facts
    return None if battle.forbids(model, Act.SNAP_SHOOT, facts, weapon) else facts | {Fact.SNAP_SHOT}


@dataclass
class Armoury:
    """A unit's weapons during one Shooting Attack, and which of them it has used."""

    battle: HeresyBattle
    lines: FieldOfFire
    occasion: Occasion
    silenced: dict[str, str] = field(default_factory=dict)
    """Each weapon that was in range of the target and that no model could fire, with the reason."""
    _selected: set[str] = field(default_factory=set)
    _fired: dict[int, list[tuple[Weapon, WeaponProfile]]] = field(default_factory=lambda: defaultdict(list))

    def volleys(self) -> list[Volley]:
        """The weapons that can still be fired at the target, in the order in which the unit lists them."""
        battle, targets = self.battle, [model for model in self.lines.target.models if self.battle.models[model].wounds]
        if not targets:
            return []
        foe = Foe.of(battle, targets)
        shots: dict[WeaponProfile, list[Shot]] = defaultdict(list)
        attacks: dict[object, Attack] = {}
        for model, visible in self.lines.ranges().items():
            for weapon in battle.profiles[model].weapons if visible else ():
                for mode in weapon.modes:
                    may_select = mode.max_range and self._may_select(model, weapon, mode, shots)
                    if may_select and (found := self._shot(model, weapon, mode, visible, foe, attacks)):
                        shots[mode].append(found)
        return [Volley(mode, tuple(found)) for mode, found in shots.items()]

    def spend(self, weapon: WeaponProfile, shots: list[Shot]) -> None:
        """A weapon has been selected, and these shots are fired with it."""
        self._selected.add(weapon.name)
        self.silenced.pop(weapon.name, None)
        for each in shots:
            self._fired[each.model].append((each.weapon, weapon))

    def may_fire_both(self, first: Shot, second: Shot) -> bool:
        """Whether a model could still make one shot after another."""
        fired = [*self._fired[first.model], (first.weapon, first.mode)]
        return self._has_a_free_hand(first.model, second.weapon, second.mode, fired)

    def _may_select(
        self, model: int, weapon: Weapon, mode: WeaponProfile, shots: dict[WeaponProfile, list[Shot]]
    ) -> bool:
        if mode.name in self._selected:
            return False
        alongside = [(each.weapon, mode) for each in shots.get(mode, ()) if each.model == model]
        return self._has_a_free_hand(model, weapon, mode, self._fired[model] + alongside)

    def _has_a_free_hand(
        self, model: int, weapon: Weapon, mode: WeaponProfile, fired: list[tuple[Weapon, WeaponProfile]]
    ) -> bool:
        if not fired:
            return True
        battle, modes = self.battle, [mode, *(each for _, each in fired)]
        if sum(each is weapon for each, _ in fired) >= battle.profiles[model].weapons.count(weapon):
            return False
        if any(battle.forbids(model, Act.FIRE_OTHER_WEAPONS, weapon=each) for each in modes):
            return False
        is_pair = len(modes) == 2 and all(battle.allows(model, Act.FIRE_AS_A_PAIR, weapon=each) for each in modes)
        return is_pair or len(modes) <= battle.value(model, Quantity.WEAPONS_FIRED, 1)

    def _shot(
        self,
        model: int,
        weapon: Weapon,
        mode: WeaponProfile,
        visible: dict[int, float],
        foe: Foe,
        attacks: dict[object, Attack],
    ) -> Shot | None:
        battle, reacting = self.battle, self.occasion is not Occasion.SHOOTING_PHASE
        nearest = min((inches for inches in visible.values() if within(mode.min_range, inches)), default=None)
        point_blank = mode.template and self.occasion is Occasion.OVERWATCH
        if nearest is None or not (point_blank or within(nearest, mode.max_range)):
            return None
        moved = NO_FACTS if reacting else movement_facts(battle, model)
        facts = firing_facts(battle, model, mode, moved)
        if facts is None:
            self.silenced.setdefault(mode.name, _why_silent(battle, model, mode, moved))
            return None
        snap_rule = battle.forbids(model, Act.AIM, facts, mode)
        aim: BlastAim | TemplateAim | None = None
        if mode.template and (reacting or snap_rule):
            in_reach = point_blank or within(nearest, WALL_OF_DEATH_REACH)
            if not (in_reach and battle.allows(model, Act.RAISE_A_WALL_OF_DEATH, facts, mode)):
                return None
        elif mode.template or blast_diameter(battle, model, mode):
            aim = _aim(battle, model, mode, visible)
            if aim is None:
                self.silenced.setdefault(mode.name, "it cannot be placed over the target and clear of friends")
                return None
        if within(nearest, mode.max_range / 2):
            facts |= {Fact.HALF_RANGE}
        key = battle.profiles[model], mode, facts
        if key not in attacks:
            attacks[key] = shot(battle, model, mode, foe, facts)
        return Shot(model, weapon, mode, attacks[key], snap_rule, aim)


def _aim(
    battle: HeresyBattle, model: int, weapon: WeaponProfile, visible: dict[int, float]
) -> BlastAim | TemplateAim | None:
    """How a weapon's template or Blast marker meets the target; None if it cannot."""
    if weapon.template:
        return best_template(battle, model, weapon.template, visible)
    aim = BlastAim(battle, model, weapon, blast_diameter(battle, model, weapon), tuple(visible))
    return aim if aim.is_possible() else None


def _why_silent(battle: HeresyBattle, model: int, weapon: WeaponProfile, facts: Facts) -> str:
    """Why a model may not fire a weapon."""
    if rule := battle.forbids(model, Act.SHOOT, facts, weapon):
        return f"{rule} forbids it to fire"
    if not battle.stat(model, Stat.BS, facts, weapon):
        return "its bearer has no Ballistic Skill"
    snap_rule = battle.forbids(model, Act.AIM, facts, weapon)
    return f"{snap_rule} allows only Snap Shots, which {battle.forbids(model, Act.SNAP_SHOOT, facts, weapon)} forbids"
