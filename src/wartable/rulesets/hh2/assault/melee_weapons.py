"""What a model fights with, when it strikes, and how many attacks it makes."""

from wartable.engine.marks import Note
from wartable.engine.state import Lasts
from wartable.rulesets.hh2.battle import Facts, HeresyBattle
from wartable.rulesets.hh2.profiles import Stat, WeaponProfile, WeaponType
from wartable.rulesets.hh2.terms import Act, Fact, Quantity

CLOSE_COMBAT_WEAPON = WeaponProfile("Close combat weapon", WeaponType.MELEE)
WIELDING = Note("wielding", Lasts.PHASE)
"""An index into a model's `melee_weapons`."""
FIRST_STEP = 10
IN_MELEE: Facts = frozenset({Fact.MELEE})


def melee_weapons(battle: HeresyBattle, model: int) -> list[WeaponProfile]:
    """The different weapons that a model could fight with. A Pistol, or no weapon at all, is a close combat weapon."""
    return list(dict.fromkeys(_in_hand(battle, model)))


def wielded(battle: HeresyBattle, model: int) -> WeaponProfile:
    """The weapon that a model fights with in this phase."""
    return melee_weapons(battle, model)[WIELDING.of(battle.models[model]) or 0]


def initiative_step(battle: HeresyBattle, model: int, weapon: WeaponProfile, facts: Facts = IN_MELEE) -> int:
    """The step at which a model piles in and strikes."""
    step = battle.value(model, Quantity.INITIATIVE_STEP, battle.stat(model, Stat.I, facts, weapon), facts, weapon)
    return min(FIRST_STEP, max(1, step))


def number_of_attacks(battle: HeresyBattle, model: int, weapon: WeaponProfile, facts: Facts = IN_MELEE) -> int:
    """A model's Attacks with its bonuses. One that has no Attacks or no Weapon Skill makes none."""
    if not (battle.printed(model, Stat.A) and battle.stat(model, Stat.WS, facts, weapon)):
        return 0
    return battle.stat(model, Stat.A, facts, weapon) + _has_two_weapons(battle, model, weapon)


def _in_hand(battle: HeresyBattle, model: int) -> list[WeaponProfile]:
    """The melee profiles of a model's weapons, one for each weapon and mode."""
    melee, pistols = [], []
    for weapon in battle.profiles[model].weapons:
        melee += [mode for mode in weapon.modes if mode.type is WeaponType.MELEE]
        pistols += [CLOSE_COMBAT_WEAPON] * any(mode.type is WeaponType.PISTOL for mode in weapon.modes)
    return melee + pistols or [CLOSE_COMBAT_WEAPON]


def _has_two_weapons(battle: HeresyBattle, model: int, weapon: WeaponProfile) -> bool:
    others = _in_hand(battle, model)
    others.remove(weapon)
    carried = battle.profiles[model].weapons
    same_weapon = next((each.modes for each in carried if weapon in each.modes and carried.count(each) == 1), ())

    def pairs(other: WeaponProfile) -> bool:
        if (other is not weapon and other in same_weapon) or battle.forbids(model, Act.PAIR_WEAPONS, weapon=other):
            return False
        choosy = battle.forbids(model, Act.PAIR_WITH_ANY_WEAPON, weapon=weapon)
        return not choosy or bool(battle.forbids(model, Act.PAIR_WITH_ANY_WEAPON, weapon=other))

    return not battle.forbids(model, Act.PAIR_WEAPONS, weapon=weapon) and any(map(pairs, others))
