"""The weapons that one upgrade in a roster stands for, with their modes, number and mounts."""

import re
from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass, replace

from wartable.armies import limits
from wartable.armies.army import WeaponMode
from wartable.armies.roster import Profile, Selection
from wartable.effects.rulebook import spelling
from wartable.rulesets.heresy.lists.rule_names import listed
from wartable.rulesets.heresy.lists.wording import is_combi_part, lists_several
from wartable.rulesets.hh2.lists.rosters.fittings import Fitting, is_master_crafted, without_mount
from wartable.rulesets.hh2.lists.rosters.rows import is_blank, is_weapon, weapon_row

MASTER_CRAFTED = "Master-crafted"
_ONE_USE = ("One Use", "One Shot")
_MODE = re.compile(r"(?P<weapon>.+?)(?: - (?P<after>.+)|: (?P<after_colon>.+)| \((?P<bracketed>[^()]+)\))")


@dataclass(frozen=True)
class Arm:
    """One weapon on one model."""

    name: str
    modes: tuple[WeaponMode, ...]
    mount: str = ""
    mode_of: str = ""
    """For a single line of a profile that has others, the weapon that they belong to."""

    def has(self, *rules: str) -> bool:
        """Whether one of its modes has one of some types or special rules."""
        items = (item for mode in self.modes for item in listed(str(mode.profile["Type"])))
        return any(spelling(item).startswith(tuple(map(spelling, rules))) for item in items)

    @property
    def is_gun(self) -> bool:
        """Whether it takes the place of a model's gun: it shoots, and is no pistol, grenade or psychic weapon."""
        is_extra = self.has("Pistol") or self.is_psychic or (self.has(*_ONE_USE) and not self.is_part_of_combi_weapon)
        return not is_extra and any(mode.profile["Range"] not in ("-", "Melee") for mode in self.modes)

    @property
    def is_psychic(self) -> bool:
        """Whether it comes with a Psychic Discipline."""
        return self.has("Psychic Focus") or spelling(self.name) == spelling("Aetheric Lightning")

    @property
    def is_part_of_combi_weapon(self) -> bool:
        """Whether it is the primary or the secondary weapon of a combi-weapon."""
        return is_combi_part(self.name)


@dataclass(frozen=True)
class _Line:
    """A line of a weapon's profile, with the weapon that it belongs to."""

    weapon: str
    mode: WeaponMode
    fitting: Fitting


def arms_of(upgrade: Selection) -> tuple[Arm, ...]:
    """The weapons that one of an upgrade gives, with those inside it."""
    offered_as = Fitting(mount=Fitting.named(upgrade.group).mount)
    return tuple(_arms(list(_lines(upgrade, offered_as, each_of=upgrade.number))))


def is_armed(upgrade: Selection) -> bool:
    """Whether there is a weapon on an upgrade or anywhere inside it."""
    return any(is_weapon(profile) for each in upgrade.walk() for profile in each.profiles)


def only_master_crafts(upgrade: Selection) -> bool:
    """Whether an upgrade is no weapon itself, and makes some weapon Master-crafted."""
    only_rule = len(upgrade.rules) == 1 and is_master_crafted(upgrade.rules[0].name)
    return (is_master_crafted(upgrade.name) or only_rule) and not upgrade.profiles and not is_armed(upgrade)


def _lines(selection: Selection, around: Fitting, each_of: int) -> Iterator[_Line]:
    """The weapon lines on and inside a selection. `around` is what the selections that hold it say of them."""
    number = max(1, selection.number // max(1, each_of))
    master_crafted = around.master_crafted or any(map(only_master_crafts, selection.selections))

    def fitted(said: Fitting) -> Fitting:
        copies = max(around.copies, said.copies * number)
        limits.at_most(limits.MOST_WEAPONS_ON_A_MODEL, copies, f"of '{selection.name}' on one model")
        return Fitting(copies, said.mount or around.mount, said.master_crafted or master_crafted)

    for weapon, mode in _modes(selection):
        yield _Line(weapon, mode, fitted(Fitting.of(weapon, selection.name)))
    armed = [inside for inside in selection.selections if is_armed(inside)]
    passed_on = fitted(Fitting.named(selection.name))
    if len(armed) > 1:
        passed_on = replace(passed_on, copies=1)
    lines = [line for inside in armed for line in _lines(inside, passed_on, each_of)]
    yield from _loaded(lines, selection.name) if len(armed) > 1 else lines


def _loaded(lines: list[_Line], launcher: str) -> list[_Line]:
    """The lines under a selection. If they are the missiles of a launcher that it names, they are its modes."""
    name = without_mount(launcher)
    if not (name.casefold().endswith("launcher") and all(line.weapon.casefold().endswith("missile") for line in lines)):
        return lines
    return [_Line(name, WeaponMode(line.mode.profile, line.weapon), line.fitting) for line in lines]


def _modes(selection: Selection) -> Iterator[tuple[str, WeaponMode]]:
    """A selection's own weapon lines, each with the name of its weapon."""
    profiles = [profile for profile in selection.profiles if is_weapon(profile)]
    if any(map(is_armed, selection.selections)):
        profiles = [profile for profile in profiles if not is_blank(profile)]
    split = [_weapon_and_mode(profile) for profile in profiles]
    one_weapon = not lists_several(selection.name) and not any(map(_stands_alone, profiles))
    if one_weapon and len({spelling(weapon) for weapon, _ in split}) > 1:
        split = [(selection.name, mode or weapon) for weapon, mode in split]
    for profile, (weapon, mode) in zip(profiles, split, strict=True):
        yield weapon, WeaponMode(weapon_row(profile), mode)


def _stands_alone(profile: Profile) -> bool:
    return "Psychic" in profile.kind or is_combi_part(profile.name)


def _weapon_and_mode(profile: Profile) -> tuple[str, str]:
    name = profile.name.strip("*† ")
    match = None if _stands_alone(profile) else _MODE.fullmatch(name)
    return (match["weapon"], match["after"] or match["after_colon"] or match["bracketed"]) if match else (name, "")


def _arms(lines: list[_Line]) -> Iterator[Arm]:
    """Lines with the same weapon's name are its modes, unless the mode comes again: then it is another weapon."""
    weapons: defaultdict[str, list[list[_Line]]] = defaultdict(list)
    for line in lines:
        alike = weapons[spelling(line.weapon)]
        if not alike or any(other.mode.name == line.mode.name for other in alike[-1]):
            alike.append([])
        alike[-1].append(line)
    for alike in weapons.values():
        for modes in alike:
            yield from _copies(modes)


def _copies(lines: list[_Line]) -> list[Arm]:
    name, fitting = lines[0].weapon, lines[0].fitting
    modes = tuple(WeaponMode(line.mode.profile, line.mode.name or name) for line in lines)
    mode_of = name if len(lines) == 1 and lines[0].mode.name else ""
    if len(lines) == 1:
        name = f"{name} ({lines[0].mode.name})" if mode_of else name
        modes = (WeaponMode(modes[0].profile),)
    arm = Arm(name, modes, fitting.mount, mode_of)
    return [master_crafted(arm) if fitting.master_crafted else arm] * fitting.copies


def master_crafted(arm: Arm) -> Arm:
    """A weapon with Master-crafted in its name and in each of its modes."""
    if any(is_master_crafted(str(mode.profile["Type"])) for mode in arm.modes):
        return arm
    modes = (WeaponMode(it.profile | {"Type": f"{it.profile['Type']}, {MASTER_CRAFTED}"}, it.name) for it in arm.modes)
    name = arm.name if is_master_crafted(arm.name) else f"{MASTER_CRAFTED} {arm.name}"
    return replace(arm, name=name, modes=tuple(modes))
