"""The wargear and rules that one upgrade in a roster stands for, together with its weapons."""

import re
from collections.abc import Iterator
from dataclasses import dataclass

from wartable.armies.roster import Selection
from wartable.effects.rulebook import name_and_argument, spelling
from wartable.rulesets.heresy.lists.rule_names import distinct, listed
from wartable.rulesets.hh2.lists.rosters.arms import Arm, arms_of, is_armed, only_master_crafts
from wartable.rulesets.hh2.lists.rosters.rows import is_weapon

WARLORD = "Warlord"
COMBI_WEAPON = "Combi-weapon"
UNPLACED_MASTER_CRAFTING = "Master-crafting of a weapon that the roster does not name"
_NUMBERING = re.compile(r"^\d+\) | \(Warlord Trait\)$")


@dataclass(frozen=True)
class Gear:
    """What one model gains from one of an upgrade."""

    arms: tuple[Arm, ...]
    rules: tuple[str, ...]


def gear_of(upgrade: Selection) -> Gear:
    """What one of an upgrade gives, with all that is inside it."""
    arms = arms_of(upgrade)
    combi = [COMBI_WEAPON for arm in arms if arm.is_part_of_combi_weapon]
    return Gear(arms, distinct((*rules_of(upgrade), *combi)))


def rules_of(upgrade: Selection) -> Iterator[str]:
    """The wargear and rules that an upgrade gives, without those that it only links to for reference."""
    if only_master_crafts(upgrade):
        yield UNPLACED_MASTER_CRAFTING
        return
    armed = is_armed(upgrade)
    items = [_NUMBERING.sub("", profile.name) for profile in upgrade.profiles if not is_weapon(profile)]
    own_name = spelling(upgrade.name)
    if own_name == spelling(WARLORD) or not (upgrade.profiles or upgrade.rules or upgrade.selections):
        yield upgrade.name.rstrip(":")
    yield from items
    if any(map(is_weapon, upgrade.profiles)) or any(spelling(item) in own_name for item in items):
        yield from (rule.name for rule in upgrade.rules if _is_no_mere_link(rule.name, upgrade))
    else:
        yield from _rules_not_of_weapons(upgrade)
    for inside in upgrade.selections:
        if not (armed and only_master_crafts(inside)):
            yield from rules_of(inside)


def _is_no_mere_link(rule: str, upgrade: Selection) -> bool:
    """Whether a rule is a discipline, or is named for a weapon because there is more to it than its profile."""
    weapons = (spelling(profile.name) for profile in upgrade.profiles if is_weapon(profile))
    return rule.startswith("Psychic Discipline") or spelling(rule) in weapons


def _rules_not_of_weapons(upgrade: Selection) -> Iterator[str]:
    weapons = (profile for each in upgrade.walk() for profile in each.profiles if is_weapon(profile))
    of_weapons = {_bare(item) for profile in weapons for item in listed(profile.values.get("Type", ""))}
    return (rule.name for rule in upgrade.rules if _bare(rule.name) not in of_weapons)


def _bare(rule: str) -> str:
    return spelling(name_and_argument(rule)[0])
