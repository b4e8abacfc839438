"""The mechanical limbs with which a model strikes as well as with its weapon, and never instead of it."""

from wartable.effects.rulebook import spelling
from wartable.rulesets.hh2.assault.terms import AssaultQuantity
from wartable.rulesets.hh2.battle import HeresyBattle
from wartable.rulesets.hh2.profiles import Strength, WeaponProfile, WeaponType

_USUAL_PROFILES = {
    AssaultQuantity.SERVO_ARM: WeaponProfile(
        "Servo-arm", WeaponType.MELEE, Strength(8), 2, special_rules=("Unwieldy",)
    ),
    AssaultQuantity.MACHINATOR_ARRAY: WeaponProfile(
        "Machinator array",
        WeaponType.MELEE,
        Strength(add=1),
        2,
        special_rules=("Unwieldy", "Shred", "Armourbane (Melee)"),
    ),
}


def limbs_of(battle: HeresyBattle, model: int) -> dict[WeaponProfile, int]:
    """Each limb with its number of attacks. A melee weapon of its name is that limb, and gives its profile."""
    limbs: dict[WeaponProfile, int] = {}
    for quantity, usual in _USUAL_PROFILES.items():
        if attacks := battle.value(model, quantity, 0):
            modes = (mode for weapon in battle.profiles[model].weapons for mode in weapon.modes if not mode.max_range)
            for limb in [mode for mode in modes if spelling(usual.name) in spelling(mode.name)] or [usual]:
                limbs[limb] = limbs.get(limb, 0) + attacks
    return limbs
