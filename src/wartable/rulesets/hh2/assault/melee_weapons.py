"""What a model fights with, when it strikes, and how many attacks it makes."""

from dataclasses import replace

from wartable.dice import Dice
from wartable.effects.attack import Attack
from wartable.engine.effects_battle import Facts
from wartable.engine.marks import Note
from wartable.engine.state import Lasts
from wartable.rulesets.hh2.assault.foes import is_machine
from wartable.rulesets.hh2.assault.grenades import GRENADES, grenades_of
from wartable.rulesets.hh2.assault.limbs import limbs_of
from wartable.rulesets.hh2.assault.terms import RAMPAGE, AssaultAct, AssaultQuantity
from wartable.rulesets.hh2.attack_data import automatic_hit, blow
from wartable.rulesets.hh2.attack_facts import about_weapon
from wartable.rulesets.hh2.battle import HeresyBattle
from wartable.rulesets.hh2.foe import Foe
from wartable.rulesets.hh2.profiles import Stat, WeaponProfile, WeaponType
from wartable.rulesets.hh2.terms import MECHANISED, Act, Fact, Quantity

CLOSE_COMBAT_WEAPON = WeaponProfile("Close combat weapon", WeaponType.MELEE)
WIELDING = Note("wielding", Lasts.PHASE)
"""An index into a model's `melee_weapons`."""
FIRST_STEP = 10
LAST_STEP = 1
IN_MELEE: Facts = frozenset({Fact.MELEE})


def melee_weapons(battle: HeresyBattle, model: int) -> list[WeaponProfile]:
    """The different weapons that a model could fight with. The first can be used against any foe.

    A Pistol, or no such weapon at all, is a close combat weapon.
    """
    in_hand = _in_hand(battle, model)
    bombs = [mode for mode in _melee_modes(battle, model) if mode not in in_hand and _is_a_bomb(battle, model, mode)]
    return list(dict.fromkeys([*in_hand, *bombs, *grenades_of(battle, model)]))


def wielded(battle: HeresyBattle, model: int) -> WeaponProfile:
    """The weapon that a model fights with in this phase."""
    chosen = WIELDING.of(battle.models[model])
    return melee_weapons(battle, model)[chosen] if chosen else _in_hand(battle, model)[0]


def can_use(battle: HeresyBattle, model: int, weapon: WeaponProfile, against: int) -> bool:
    """Whether a model may use one of its weapons against an enemy model."""
    if weapon in GRENADES:
        return GRENADES[weapon].sticks_to(battle, against)
    if not _is_a_bomb(battle, model, weapon) or MECHANISED in battle.profiles[against].sub_types:
        return True
    return is_machine(battle, against) or not battle.printed(against, Stat.M)


def initiative_step(battle: HeresyBattle, model: int, weapon: WeaponProfile, facts: Facts = IN_MELEE) -> int:
    """The step at which a model piles in and strikes."""
    if weapon in GRENADES:
        return LAST_STEP
    facts |= about_weapon(weapon)
    step = battle.value(model, Quantity.INITIATIVE_STEP, battle.stat(model, Stat.I, facts, weapon), facts, weapon)
    return min(FIRST_STEP, max(LAST_STEP, step))


def number_of_attacks(
    battle: HeresyBattle, model: int, weapon: WeaponProfile, facts: Facts = IN_MELEE, *, bonus: int = 0
) -> int:
    """A model's Attacks with its bonuses. One that has no Attacks or no Weapon Skill makes none."""
    facts |= about_weapon(weapon)
    if not _can_strike(battle, model, weapon, facts):
        return 0
    if weapon in GRENADES:
        return 1
    if Fact.IN_GENERAL not in facts and battle.value(model, AssaultQuantity.RAMPAGE_D3S, 0, facts, weapon):
        bonus += RAMPAGE.of(battle.unit_of(model)) or 0
    attacks = battle.stat(model, Stat.A, facts, weapon) + bonus + _for_other_weapons(battle, model, weapon)
    return battle.value(model, AssaultQuantity.ATTACKS, attacks, facts, weapon)


def further_attacks(battle: HeresyBattle, model: int, facts: Facts = IN_MELEE) -> dict[WeaponProfile, int]:
    """The attacks that a model makes with each of its limbs, at that limb's own step. No bonus adds to them."""
    return {
        limb: attacks for limb, attacks in limbs_of(battle, model).items() if _can_strike(battle, model, limb, facts)
    }


def attack_with(
    battle: HeresyBattle, model: int, weapon: WeaponProfile, foe: Foe, attacks: int, facts: Facts = IN_MELEE
) -> Attack:
    """So many attacks with any of a model's `melee_weapons`."""
    if weapon in GRENADES:
        return replace(automatic_hit(battle, weapon, foe), shots=Dice(plus=attacks))
    return blow(battle, model, weapon, foe, facts, attacks)


def _can_strike(battle: HeresyBattle, model: int, weapon: WeaponProfile, facts: Facts) -> bool:
    is_able = battle.printed(model, Stat.A) and battle.stat(model, Stat.WS, facts, weapon)
    return bool(is_able) and not battle.forbids(model, AssaultAct.STRIKE, facts)


def _melee_modes(battle: HeresyBattle, model: int) -> list[WeaponProfile]:
    limbs, modes = limbs_of(battle, model), (mode for each in battle.profiles[model].weapons for mode in each.modes)
    return [mode for mode in modes if mode.type is WeaponType.MELEE and mode not in limbs]


def _is_a_bomb(battle: HeresyBattle, model: int, weapon: WeaponProfile) -> bool:
    return bool(battle.forbids(model, AssaultAct.STRIKE_FLESH, weapon=weapon))


def _in_hand(battle: HeresyBattle, model: int) -> list[WeaponProfile]:
    """The melee profiles that a model can use against any foe, one for each weapon and mode."""

    def is_handy(mode: WeaponProfile) -> bool:
        facts = about_weapon(mode)
        ruling = battle.forbids(model, AssaultAct.STRIKE, facts, mode)
        return not _is_a_bomb(battle, model, mode) and ruling == battle.forbids(model, AssaultAct.STRIKE)

    carried = battle.profiles[model].weapons
    pistols = sum(any(mode.type is WeaponType.PISTOL for mode in weapon.modes) for weapon in carried)
    return [*filter(is_handy, _melee_modes(battle, model)), *[CLOSE_COMBAT_WEAPON] * pistols] or [CLOSE_COMBAT_WEAPON]


def _for_other_weapons(battle: HeresyBattle, model: int, weapon: WeaponProfile) -> int:
    if battle.allows(model, AssaultAct.FIGHT_WITH_EVERY_WEAPON):
        carried = battle.profiles[model].weapons
        return max(0, sum(any(mode.type is WeaponType.MELEE for mode in each.modes) for each in carried) - 1)
    return _has_two_weapons(battle, model, weapon)


def _has_two_weapons(battle: HeresyBattle, model: int, weapon: WeaponProfile) -> bool:
    others = _in_hand(battle, model)
    if weapon not in others:
        return False
    others.remove(weapon)
    carried = battle.profiles[model].weapons
    same_weapon = next((each.modes for each in carried if weapon in each.modes and carried.count(each) == 1), ())

    def pairs(other: WeaponProfile) -> bool:
        if (other is not weapon and other in same_weapon) or battle.forbids(model, Act.PAIR_WEAPONS, weapon=other):
            return False
        choosy = battle.forbids(model, Act.PAIR_WITH_ANY_WEAPON, weapon=weapon)
        return not choosy or bool(battle.forbids(model, Act.PAIR_WITH_ANY_WEAPON, weapon=other))

    return not battle.forbids(model, Act.PAIR_WEAPONS, weapon=weapon) and any(map(pairs, others))
