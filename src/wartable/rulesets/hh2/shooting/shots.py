"""One model's use of one weapon: whether it may fire, and how."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import NamedTuple

from wartable.effects.attack import Attack
from wartable.engine.effects_battle import Facts
from wartable.rulesets.hh2.attack_data import blast_diameter, shot
from wartable.rulesets.hh2.battle import HeresyBattle
from wartable.rulesets.hh2.foe import Foe
from wartable.rulesets.hh2.mortalis.fire_terms import IN_HAZARDOUS_DEBRIS
from wartable.rulesets.hh2.movement.moved import movement_facts
from wartable.rulesets.hh2.profiles import Mount, Stat, WeaponProfile
from wartable.rulesets.hh2.shooting.field_of_fire import FieldOfFire
from wartable.rulesets.hh2.shooting.flyers import altitude_facts, is_too_fast, is_zooming
from wartable.rulesets.hh2.shooting.guns import Aiming, Gun, is_defensive
from wartable.rulesets.hh2.shooting.markers import BlastAim
from wartable.rulesets.hh2.shooting.sighting import Sighting, facing_hit, torrent
from wartable.rulesets.hh2.shooting.speed_bands import Use, handicap
from wartable.rulesets.hh2.shooting.teardrops import TemplateAim, best_template
from wartable.rulesets.hh2.shooting.terms import FiringAct, FiringFact, Occasion
from wartable.rulesets.hh2.terms import Act, Fact
from wartable.rulesets.hh2.vehicles.facings import is_armoured
from wartable.rulesets.hh2.vehicles.terms import ZOOMING
from wartable.table.battlefield import Battlefield
from wartable.table.measure import within

WALL_OF_DEATH_REACH = 8.0
REACTING: Facts = frozenset({FiringFact.IN_A_REACTION})
"""The facts of a firer in a Reaction, which counts as Stationary."""


@dataclass(frozen=True, eq=False)
class Shot:
    """One model's use of one weapon. A template with no `aim` is a Wall of Death."""

    gun: Gun
    mode: WeaponProfile
    attack: Attack
    facts: Facts
    facing: Stat
    snap_rule: str = ""
    """The rule that makes it a Snap Shot, if one does."""
    aim: BlastAim | TemplateAim | None = None

    @property
    def model(self) -> int:
        """The firer."""
        return self.gun.model

    @property
    def use(self) -> Use:
        """What it means for the firer's other weapons."""
        return Use(self.gun, self.mode, not self.snap_rule)


class Licence(NamedTuple):
    """Why a weapon may not fire, if it may not; otherwise the rule that makes it fire Snap Shots, if one does."""

    refusal: str = ""
    snap_rule: str = ""


def circumstances(battle: HeresyBattle, model: int, occasion: Occasion) -> Facts:
    """What is true of a firer, whatever it fires."""
    facts = movement_facts(battle, model) if occasion is Occasion.SHOOTING_PHASE else REACTING
    hazards = battle.deck.hazards
    is_hampered = hazards and model in battle.field.measured(_standing_in, hazards)
    return facts | {IN_HAZARDOUS_DEBRIS} if is_hampered else facts


def _standing_in(field: Battlefield, pieces: tuple[int, ...]) -> frozenset[int]:
    models = field.standing()
    return frozenset(models[field.in_terrain(models, pieces).any(axis=1)].tolist())


def licence(battle: HeresyBattle, aiming: Aiming, target: int, facts: Facts, earlier: Sequence[Use] = ()) -> Licence:
    """Whether a weapon may be fired at a model that it bears on, after those that its bearer has fired already."""
    gun, mode = aiming
    model, facts = gun.model, facts | altitude_facts(battle, target)
    speed = handicap(battle, gun, mode, facts, earlier)
    if rule := battle.forbids(model, Act.SHOOT, facts, mode) or speed.barred_by:
        return Licence(f"{rule} forbids it to fire")
    if not battle.stat(model, Stat.BS, facts, mode):
        return Licence("its bearer has no Ballistic Skill")
    if FiringFact.IN_A_REACTION in facts and not _may_react(battle, gun, mode, facts):
        return Licence("a Vehicle reacts with its Defensive weapons only")
    snap_rule = battle.forbids(model, Act.AIM, facts, mode) or speed.snap_rule
    if is_zooming(battle, target) and (mode.template or blast_diameter(battle, model, mode)):
        return Licence("no blast or template can hit a Zooming Flyer")
    if not snap_rule and is_too_fast(battle, target, model, mode, facts):
        snap_rule = ZOOMING.name
    if snap_rule and (rule := battle.forbids(model, Act.SNAP_SHOOT, facts, mode)):
        return Licence(f"{snap_rule} allows only Snap Shots, which {rule} forbids")
    return Licence(snap_rule=snap_rule)


def _may_react(battle: HeresyBattle, gun: Gun, mode: WeaponProfile, facts: Facts) -> bool:
    return (
        not is_armoured(battle, gun.model)
        or is_defensive(battle, gun, mode)
        or bool(battle.allows(gun.model, FiringAct.REACT_WITH_BATTLE_WEAPONS, facts, mode))
    )


@dataclass
class Gunlayer:
    """Works out shots at a target as it now stands."""

    battle: HeresyBattle
    lines: FieldOfFire
    occasion: Occasion
    foe: Foe
    silenced: dict[str, str]
    """Where it records why a weapon that bears on the target cannot fire."""
    _attacks: dict[object, Attack] = field(default_factory=dict)

    def lay(self, gun: Gun, mode: WeaponProfile, seen: Sighting, earlier: Sequence[Use]) -> Shot | None:
        """The shot of a weapon that bears on the target; None if it cannot fire."""
        battle, model = self.battle, gun.model
        victim = min(seen.models, key=seen.models.__getitem__)
        facts = circumstances(battle, model, self.occasion)
        refusal, snap_rule = licence(battle, (gun, mode), victim, facts, earlier)
        if refusal:
            self.silenced.setdefault(mode.name, refusal)
            return None
        of_the_shot = {
            Fact.SNAP_SHOT: bool(snap_rule),
            Fact.HALF_RANGE: within(seen.nearest, mode.max_range / 2),
            FiringFact.FROM_A_TURRET: gun.weapon.mount is Mount.TURRET,
        }
        facts |= altitude_facts(battle, victim) | {fact for fact, holds in of_the_shot.items() if holds}
        aim: BlastAim | TemplateAim | None = None
        if mode.template and (snap_rule or self.occasion is not Occasion.SHOOTING_PHASE):
            if not self._raises_a_wall(model, mode, seen, facts):
                return None
        elif mode.template or blast_diameter(battle, model, mode):
            aim = self._aim(model, mode, seen, facts)
            if aim is None:
                self.silenced.setdefault(mode.name, "it cannot be placed over the target and clear of friends")
                return None
        facing = facing_hit(battle, model, mode, victim)
        key = battle.kind(model), mode, facts, facing
        if key not in self._attacks:
            self._attacks[key] = shot(battle, model, mode, self._foe(facing), facts)
        return Shot(gun, mode, self._attacks[key], facts, facing, snap_rule, aim)

    def _foe(self, facing: Stat) -> Foe:
        if facing is self.foe.facing:
            return self.foe
        return Foe.of(self.battle, self.battle.standing(self.lines.target), facing=facing)

    def _raises_a_wall(self, model: int, mode: WeaponProfile, seen: Sighting, facts: Facts) -> bool:
        in_reach = self.occasion is Occasion.OVERWATCH or within(seen.nearest, WALL_OF_DEATH_REACH)
        is_allowed = self.battle.allows(model, Act.RAISE_A_WALL_OF_DEATH, facts, mode)
        return in_reach and bool(is_allowed) and FiringFact.AT_A_FLYER not in facts

    def _aim(self, model: int, mode: WeaponProfile, seen: Sighting, facts: Facts) -> BlastAim | TemplateAim | None:
        """How a weapon's template or Blast marker meets the target; None if it cannot."""
        battle = self.battle
        if mode.template:
            return best_template(battle, model, mode.template, seen.models, torrent(battle, model, mode))
        in_the_dark = not within(seen.nearest, self.lines.limit) and bool(
            battle.allows(model, FiringAct.FIRE_A_BARRAGE, weapon=mode)
        )
        aim = BlastAim(battle, model, mode, blast_diameter(battle, model, mode), seen, facts, in_the_dark)
        return aim if aim.is_possible() else None
