"""One model's weapons taken together, once all of its upgrades are issued."""

from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import cycle

from wartable.armies.army import WeaponMode
from wartable.armies.printed import mentions
from wartable.rulesets.hh2.lists.rosters.arms import Arm, master_crafted
from wartable.rulesets.hh2.lists.rosters.gear import UNPLACED_MASTER_CRAFTING
from wartable.rulesets.hh2.lists.rosters.issuing import Recruit

_PAIRS = {"Lightning Claw": "Pair of Lightning Claws", "Raven's Talon": "Pair of Raven's Talons"}
"""The weapons of which two together give a rule."""


def pairs_among(arms: Sequence[Arm]) -> list[str]:
    """The rules that a model has for carrying two of a weapon."""
    return [rule for weapon, rule in _PAIRS.items() if sum(mentions(arm.name, [weapon]) for arm in arms) > 1]


def master_craft_one(model: Recruit) -> Iterator[str]:
    """Put Master-crafting that names no weapon on the melee weapon with the best AP, or else on a gun, and say so."""
    usable = [arm for arm in model.arms if not (arm.is_psychic or arm.has("Detonation"))]
    if UNPLACED_MASTER_CRAFTING in model.rules and usable:
        best = min(usable, key=_rank)
        model.arms[model.arms.index(best)] = master_crafted(best)
        model.rules = [rule for rule in model.rules if rule != UNPLACED_MASTER_CRAFTING]
        yield f"The roster names no weapon for the {model.name}'s Master-crafting. It goes on the {best.name}."


def _rank(arm: Arm) -> tuple[bool, str]:
    """Melee weapons come first, and then the lower AP."""
    return not arm.has("Melee"), min(str(mode.profile["AP"]).replace("-", "7") for mode in arm.modes)


def with_modes_joined(arms: Sequence[Arm]) -> list[Arm]:
    """A model's weapons, with ammunition that was bought separately put in its gun, and each psychic weapon once."""
    joined: list[Arm] = []
    for arm in arms:
        gun = next((each for each in joined if _can_load(each, arm)), None)
        if gun:
            joined[joined.index(gun)] = Arm(arm.mode_of, (*_named_modes(gun), *_named_modes(arm)), gun.mount)
        elif not (arm.is_psychic and arm in joined):
            joined.append(arm)
    return joined


def _can_load(gun: Arm, ammunition: Arm) -> bool:
    loaded = {mode.name for mode in _named_modes(gun)}
    is_its_gun = bool(ammunition.mode_of) and ammunition.mode_of == (gun.mode_of or gun.name) and "" not in loaded
    return is_its_gun and _named_modes(ammunition)[0].name not in loaded


def _named_modes(arm: Arm) -> tuple[WeaponMode, ...]:
    if not arm.mode_of:
        return arm.modes
    return (WeaponMode(arm.modes[0].profile, arm.name.rpartition(" (")[2].removesuffix(")")),)


def with_sponsons_paired(arms: Sequence[Arm]) -> Iterator[Arm]:
    """A model's weapons, with those that come in pairs of sponsons put on the left and on the right."""
    in_sponsons = Counter(arm.name for arm in arms if arm.mount == "Sponson")
    sides = {name: cycle(("Left", "Right")) for name, copies in in_sponsons.items() if copies % 2 == 0}
    for arm in arms:
        paired = arm.mount == "Sponson" and arm.name in sides
        yield replace(arm, mount=f"Sponson ({next(sides[arm.name])})") if paired else arm
