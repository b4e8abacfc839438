"""The families of weapons that Legion rules name. Army lists do not print them, so they are told by name."""

from wartable.effects.conditions import Condition, all_of, any_of, unless
from wartable.rulesets.hh2.attack_terms import weapon_named


def _named(*names: str) -> Condition:
    return any_of(*map(weapon_named, names))


AUTO = _named(
    *("autocannon", "assault cannon", "accelerator cannon", "rotor cannon", "rotary cannon", "storm cannon"),
    *("Predator cannon", "Kratos battlecannon", "Skyreaper", "shotgun", "autopistol", "autorifle"),
)
BOLT = _named("bolt", "bolter", "boltgun")
FLAME = _named("Wrath (Flame)", "flamer", "flamestorm", "Dragon's Breath", "inferno gun", "alchem")
MELTA = _named("melta", "meltagun", "meltabomb", "inferno pistol")
PLASMA = _named("plasma", "Æther-fire", "Aether-fire")
VOLKITE = _named("volkite")
PHOSPHEX = _named("phosphex")
SWORD = _named(
    *("chainsword", "force sword", "power sword", "Terranic greatsword", "Calibanite warblade"),
    *("Charnabal sabre", "paragon blade"),
)

_SPECIAL_PATTERN = _named("heavy", "mega", "Nemesis", "Kraken", "Banestrike", "shrapnel", "Asphyx")
BOLT_SMALL_ARM = all_of(_named("bolter", "bolt pistol"), unless(_SPECIAL_PATTERN))
"""A bolter, a combi-bolter or a bolt pistol."""
BOLTER = all_of(_named("bolter"), unless(_SPECIAL_PATTERN, _named("combi", "twin-linked")))
