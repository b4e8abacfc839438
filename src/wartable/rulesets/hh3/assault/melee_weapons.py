"""What a model can fight with, and when it strikes."""

from collections.abc import Sequence

from wartable.engine.effects_battle import Facts
from wartable.engine.state import Unit
from wartable.rulesets.heresy.sides import foes
from wartable.rulesets.hh3.assault.combats import bulk_in_the_fray, in_the_fray
from wartable.rulesets.hh3.assault.terms import AssaultAct, AssaultFact
from wartable.rulesets.hh3.attacks.aim import Aim
from wartable.rulesets.hh3.battle import Battle3e
from wartable.rulesets.hh3.profiles import UNARMED, Stat, WeaponProfile, WeaponStat
from wartable.rulesets.hh3.shooting.guns import spend, uses_left
from wartable.rulesets.hh3.terms import Fact, Quantity

IN_MELEE: Facts = frozenset({Fact.MELEE})


def arsenal(battle: Battle3e, model: int) -> list[WeaponProfile]:
    """Each of a model's melee profiles, and lastly its bare hands."""
    return [*dict.fromkeys(mode for weapon in battle.profiles[model].weapons for mode in weapon.melee_modes), UNARMED]


def usable_weapons(battle: Battle3e, model: int, facts: Facts) -> list[WeaponProfile]:
    """Those that it may choose from. It may fight unarmed only if it has no weapon that serves against any enemy."""
    *carried, unarmed = arsenal(battle, model)
    allowed = (each for each in carried if not battle.forbids(model, AssaultAct.STRIKE, facts, each))
    usable = [each for each in allowed if _slot_of(battle, model, each) is not None]
    is_armed = any(not battle.forbids(model, AssaultAct.STRIKE, IN_MELEE, each) for each in usable)
    return usable if is_armed else [*usable, unarmed]


def spent_weapons(battle: Battle3e, model: int) -> tuple[WeaponProfile, ...]:
    """Those of a model's melee profiles that are used up."""
    carried = arsenal(battle, model)[:-1] if battle.models[model].notes else ()
    return tuple(each for each in carried if _slot_of(battle, model, each) is None)


def use_up(battle: Battle3e, model: int, weapon: WeaponProfile) -> None:
    """Count a model's attacks against its weapon's limit, if it has one."""
    if (slot := _slot_of(battle, model, weapon)) is not None:
        spend(battle, model, slot, weapon)


def combat_initiative(battle: Battle3e, model: int, weapon: WeaponProfile, facts: Facts = IN_MELEE) -> int:
    """A model's Initiative with a weapon's modifier."""
    initiative = int(weapon.initiative.of(battle.stat(model, Stat.I, facts, weapon)).mean)
    initiative = battle.value(model, WeaponStat.IM, initiative, facts, weapon)
    return battle.value(model, Quantity.COMBAT_INITIATIVE, initiative, facts, weapon)


def circumstances(battle: Battle3e, unit: Unit, combat: Sequence[Unit]) -> Facts:
    """What is true of a unit's place in a combat."""
    enemies = foes(battle, unit, combat)
    friends = [each for each in combat if not battle.are_enemies(unit.player, each.player)]
    ours, theirs = (sum(bulk_in_the_fray(battle, each) for each in side) for side in (friends, enemies))
    truths = {
        AssaultFact.OUTNUMBERED: ours < theirs,
        AssaultFact.OUTNUMBERING: ours > theirs,
        AssaultFact.ONLY_SITTING_TARGETS: all(_is_a_sitting_target(battle, enemy) for enemy in enemies),
    }
    return IN_MELEE | {fact for fact, is_true in truths.items() if is_true}


def aims_at(battle: Battle3e, model: int, enemy: Unit) -> list[Aim]:
    """Where a model may strike a unit: a Vehicle's Rear, a Titan's Legs, and never a model in a Challenge."""
    if battle.is_titan(enemy):
        parts = [part for part, _ in reversed(battle.profiles[enemy.models[0]].parts)]
        within_reach = parts if battle.allows(model, AssaultAct.STRIKE_HIGH) else parts[:1]
        return [Aim(enemy.id, Stat.REAR, part) for part in within_reach]
    return [melee_aim(battle, enemy)]


def melee_aim(battle: Battle3e, unit: Unit) -> Aim:
    """A unit as the hits of a combat find it."""
    exposed = in_the_fray(battle, unit)
    return Aim(unit.id, Stat.REAR, models=tuple(exposed) if len(exposed) < len(unit.models) else ())


def _slot_of(battle: Battle3e, model: int, mode: WeaponProfile) -> int | None:
    """The first of a model's weapons that has a profile and is not used up."""
    slots = (slot for slot, weapon in enumerate(battle.profiles[model].weapons) if mode in weapon.modes)
    return next((slot for slot in slots if uses_left(battle, model, slot, mode) != 0), None)


def _is_a_sitting_target(battle: Battle3e, unit: Unit) -> bool:
    return battle.is_vehicle(unit) or not any(battle.stat(model, Stat.M) for model in battle.kinds(unit))
