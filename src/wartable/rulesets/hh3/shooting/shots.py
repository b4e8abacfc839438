"""A weapon with a target, and what the rules ask of it before it may fire."""

from collections.abc import Sequence
from functools import lru_cache
from typing import NamedTuple, TypeAlias

from wartable.engine.answers import Fault
from wartable.engine.effects_battle import Facts
from wartable.engine.state import Unit
from wartable.rulesets.hh3.attacks.aim import Aim
from wartable.rulesets.hh3.attacks.foe import about_target, about_weapon
from wartable.rulesets.hh3.battle import Battle3e
from wartable.rulesets.hh3.forecasts import Use
from wartable.rulesets.hh3.profiles import Mount, Stat, Weapon, WeaponProfile
from wartable.rulesets.hh3.shooting.guns import Gun, is_defensive, main_gun
from wartable.rulesets.hh3.shooting.manner import Manner
from wartable.rulesets.hh3.shooting.off_table import DistantTarget
from wartable.rulesets.hh3.shooting.terms import FiringAct, FiringFact, FiringQuantity, mounted
from wartable.rulesets.hh3.terms import Act, Fact, fired_from
from wartable.rulesets.hh3.titans.condition import silenced_by

SPLIT_FIRE = "Multiple Shooting Attacks"
MOST_WOUNDS_OF_LESSER_FOES = 10
_TITANIC = frozenset({"Titan", "Ordinatus", "Knight"})

Quarry: TypeAlias = Aim | DistantTarget


class Shot(NamedTuple):
    """One weapon of one model, in one of its modes, with its target."""

    gun: Gun
    mode: WeaponProfile
    quarry: Quarry
    facts: Facts
    marks: tuple[int, ...] = ()
    """The target's models that it bears on."""
    hurried_by: str = ""
    """The rule by which its bearer's other shots leave it only Snap Shots."""

    @property
    def model(self) -> int:
        """Its bearer."""
        return self.gun.model

    @property
    def use(self) -> Use:
        """As it is forecast."""
        return self.gun.model, self.mode, self.facts

    @property
    def aim(self) -> Aim:
        """Its target, which must be on the table."""
        assert isinstance(self.quarry, Aim)
        return self.quarry


def quarry_name(battle: Battle3e, quarry: Quarry, *, with_profile: bool = True) -> str:
    """A target, with the Profile that is aimed at."""
    if isinstance(quarry, DistantTarget):
        return quarry.name
    name = battle.name(battle.units[quarry.target])
    return f"the {quarry.part} of {name}" if quarry.part and with_profile else name


def target_facts(battle: Battle3e, target: Unit) -> Facts:
    """What a rule may ask about a target."""
    kinds = [battle.profiles[model] for model in battle.kinds(target)]
    is_titanic = all(
        _TITANIC.intersection(each.sub_types) or each.characteristics[Stat.W] > MOST_WOUNDS_OF_LESSER_FOES
        for each in kinds
    )
    return about_target(battle, target) | ({FiringFact.TITANIC_TARGET} if is_titanic else set())


def circumstances(battle: Battle3e, unit: Unit, manner: Manner) -> Facts:
    """What is true of every shot that a unit makes in some manner."""
    is_still = not battle.forbids(unit, Act.STAND_STILL) if manner.is_reaction else battle.is_stationary(unit)
    return manner.facts | ({Fact.SHOOTING, Fact.STATIONARY} if is_still else {Fact.SHOOTING})


def licence(
    battle: Battle3e, gun: Gun, mode: WeaponProfile, manner: Manner, facts: Facts, of_target: Facts
) -> Facts | Fault:
    """The facts of a weapon's attack, or the rule that keeps it from firing. Where its target stands is not judged."""
    model, profile = gun.model, battle.profiles[gun.model]
    facts |= _where(gun.weapon)
    if profile.is_armoured and is_defensive(battle, gun, mode):
        facts |= {FiringFact.DEFENSIVE}
    elif profile.is_armoured and not manner.all_weapons:
        return Fault("Defensive Weapons", f"it is a Battle Weapon, and may not be fired in {manner.name}")
    asked = facts.union(of_target, about_weapon(mode))
    if manner.is_volley and not battle.allows(model, FiringAct.VOLLEY, asked, mode):
        return Fault(manner.name, "it lacks the Assault Trait")
    if rule := battle.forbids(model, Act.SHOOT, asked, mode) or (
        profile.is_titan and silenced_by(battle, model, gun.weapon)
    ):
        return Fault(rule, f"{rule} forbids this attack")
    if not battle.stat(model, Stat.BS, asked):
        return Fault("Ballistic Skill", "its bearer has none")
    is_snap = manner.snap and not battle.allows(model, FiringAct.TAKE_AIM, asked, mode)
    return facts | {Fact.SNAP_SHOT} if is_snap else facts


def may_fire_together(battle: Battle3e, shots: Sequence[Shot]) -> bool:
    """Whether a model that does not fire everything may make all of some shots."""
    if len({shot.gun for shot in shots}) < len(shots):
        return False
    most = battle.value(shots[0].model, FiringQuantity.WEAPONS, 1)
    if len(shots) <= most and len({shot.gun.weapon.name for shot in shots}) == len(shots):
        return True
    pairing = {battle.allows(it.model, FiringAct.FIRE_IN_PAIRS, weapon=it.mode) for it in shots}
    return len(shots) == 2 and len(pairing) == 1 and all(pairing)


def together(battle: Battle3e, shots: Sequence[Shot]) -> list[Shot]:
    """A unit's shots as they are when all are made: some as Snap Shots, and a co-axial one only beside its turret."""
    if shots and battle.profiles[shots[0].model].is_armoured:
        shots = [shot for shot in shots if may_accompany(battle, shot, shots)]
    is_split = any(shot.quarry != shots[0].quarry for shot in shots)
    drains = [
        (shot.gun, rule)
        for shot in shots
        if (rule := battle.allows(shot.model, FiringAct.DRAIN_POWER, weapon=shot.mode))
    ]

    def hurried(shot: Shot) -> Shot:
        rules = [rule for gun, rule in drains if gun.model == shot.model and gun != shot.gun]
        if (
            is_split
            and FiringFact.DEFENSIVE not in shot.facts
            and not battle.allows(shot.model, FiringAct.SPLIT_STEADILY)
        ):
            rules.append(SPLIT_FIRE)
        return shot._replace(facts=shot.facts | {Fact.SNAP_SHOT}, hurried_by=rules[0]) if rules else shot

    return list(map(hurried, shots) if is_split or drains else shots)


def may_accompany(battle: Battle3e, shot: Shot, others: Sequence[Shot]) -> bool:
    """False for a co-axial weapon whose main weapon is among some shots, and has another target."""
    if shot.gun.weapon.mount is not Mount.CO_AXIAL:
        return True
    main = main_gun(battle, shot.model)
    return all(other.quarry == shot.quarry for other in others if other.gun == main)


@lru_cache(maxsize=4096)
def _where(weapon: Weapon) -> Facts:
    return frozenset(filter(None, (weapon.mount and mounted(weapon.mount), weapon.part and fired_from(weapon.part))))
