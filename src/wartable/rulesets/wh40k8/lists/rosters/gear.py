"""The weapons, abilities and keywords that one selection gives."""

import re
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from typing import NamedTuple

from wartable.armies.roster import Profile, Selection
from wartable.effects.rulebook import spelling
from wartable.rulesets.wh40k8.lists.rosters import names, rows
from wartable.rulesets.wh40k8.lists.rosters.heraldry import categories
from wartable.typography import plain

ABILITIES, KEYWORDS = "Abilities", "Keywords"
_MODE = re.compile(r"(?P<weapon>.+?)(?: ?\((?P<bracketed>[^()]{2,})\)|(?:,| -|:) (?P<listed>.+))")
_CHOICE = re.compile(
    r"(?:in addition, )?(?:when|before|each time)[^.]*\b(?:choose|select)(?: one of| either)[^.]*profiles?\b[^.]*\.?",
    re.IGNORECASE,
)
_BOTH = re.compile(r"[^.]*\b(?:choose|select) one or both\b[^.]*\.[^.]*\bboth\b[^.]*subtract 1 [^.]*\.?", re.IGNORECASE)
_NOT_ABILITIES = (rows.is_stat_line, rows.is_weapon, rows.is_track_row)
_SEVERAL = re.compile(r"&|/|\band\b", re.IGNORECASE)


class Text(NamedTuple):
    """An ability, a rule or a psychic power as the roster prints it."""

    name: str
    text: str = ""
    kind: str = ABILITIES
    columns: tuple[tuple[str, str], ...] = ()


class Mode(NamedTuple):
    """One line of a weapon, and the text that the weapon has for all its lines."""

    name: str
    profile: Profile
    shared_text: str = ""


class Arm(NamedTuple):
    """A weapon as the roster prints it."""

    name: str
    modes: tuple[Mode, ...]
    fires_all: bool = False
    """Whether it is a combi-weapon."""

    @property
    def is_gun(self) -> bool:
        """Whether it is the kind of ranged weapon that a model has one of."""
        return any(re.match("assault|heavy|rapid", mode.profile.values["Type"].casefold()) for mode in self.modes)


@dataclass
class Gear:
    """What a model has from its selections."""

    arms: list[Arm] = field(default_factory=list)
    texts: list[Text] = field(default_factory=list)
    categories: list[str] = field(default_factory=list)
    track: list[Profile] = field(default_factory=list)

    def add(self, other: "Gear") -> None:
        """Take in more."""
        self.arms += other.arms
        self.texts += other.texts
        self.categories += other.categories
        self.track += other.track


def own_gear(selection: Selection) -> Gear:
    """What one of a selection gives, without its categories or what is inside it."""
    texts = list(texts_on(selection))
    arms = _arms(selection, texts)
    if any(len(arm.modes) > 1 for arm in arms):
        texts = [each for each in texts if _without_the_choice(each.text) or not each.text]
    return Gear(arms, texts, track=list(filter(rows.is_track_row, selection.profiles)))


def parts(upgrade: Selection, armoury: Mapping[str, Selection]) -> Iterator[tuple[int, Gear]]:
    """Each part of an upgrade, with how many of it there are in all.

    A weapon that is named but has no profile takes that of its namesake in `armoury`.
    """
    if _is_one_weapon_in_parts(upgrade):
        profiles = tuple(profile for each in upgrade.walk() for profile in each.profiles)
        upgrade = Selection(upgrade.name, number=upgrade.number, profiles=profiles, rules=upgrade.rules)
    is_bare = not (upgrade.profiles or upgrade.rules or upgrade.selections or categories(upgrade))
    gear = own_gear(armoury.get(spelling(upgrade.name), upgrade) if is_bare else upgrade)
    gear.categories += categories(upgrade)
    if is_bare and not gear.arms and not rows.cost(upgrade, rows.COMMAND_POINTS):
        gear.texts.append(Text(names.unnumbered(upgrade.name)))
    if len(gear.arms) == 1 and names.counted(gear.arms[0].name)[0] == 1:
        gear.arms *= names.counted(upgrade.name)[0]
    yield upgrade.number, gear
    for each in upgrade.selections:
        yield from parts(each, armoury)


def texts_on(selection: Selection) -> Iterator[Text]:
    """A selection's own rules, and its profiles that are not of models, weapons, damage tracks or keywords."""
    for profile in selection.profiles:
        if profile.kind != KEYWORDS and not any(is_a(profile) for is_a in _NOT_ABILITIES):
            text = max(profile.values.values(), key=len, default="")
            yield Text(names.unnumbered(profile.name), text, profile.kind, tuple(profile.values.items()))
    yield from (Text(names.unnumbered(rule.name), rule.text) for rule in selection.rules)


def weapon_text(mode: Mode) -> str:
    """The text of a weapon's line, less any sentence that only tells its player to choose a line."""
    texts = (_without_the_choice(text) for text in (mode.shared_text, mode.profile.values.get(ABILITIES, "")))
    return " ".join(filter(None, texts))


def _without_the_choice(text: str) -> str:
    rest = _CHOICE.sub("", _BOTH.sub("", text)).strip()
    return rest if re.search(r"\w", rest) and rest.casefold() not in ("n/a", "none") else ""


def _is_one_weapon_in_parts(upgrade: Selection) -> bool:
    """Whether an upgrade says to choose a profile, and has those profiles as selections inside it."""
    is_choice = any(_CHOICE.search(each.text) for each in texts_on(upgrade))
    return is_choice and len(upgrade.selections) > 1 and not any(map(rows.is_weapon, upgrade.profiles))


def _arms(selection: Selection, texts: Sequence[Text]) -> list[Arm]:
    weapons = list(filter(rows.is_weapon, selection.profiles))
    lines = [each for each in weapons if re.search(r"\w", each.values["Type"])] or weapons
    shared = " ".join(each.values.get(ABILITIES, "") for each in weapons if each not in lines)
    groups: dict[str, list[Profile]] = {}
    for line in lines:
        groups.setdefault(_weapon_and_mode(line.name)[0].casefold(), []).append(line)
    all_text = " ".join((*(each.text for each in texts), *(each.values.get(ABILITIES, "") for each in weapons)))
    if len(groups) > 1 and _are_modes(selection, lines, all_text):
        modes = tuple(Mode(plain(line.name), line, shared) for line in lines)
        is_combi = bool(_BOTH.search(all_text)) or "combi" in selection.name.casefold()
        return [Arm(names.counted(plain(selection.name))[1], modes, fires_all=is_combi)]
    return [_arm(group, shared) for group in groups.values()]


def _are_modes(selection: Selection, lines: Sequence[Profile], text: str) -> bool:
    """Whether lines with different names are those of one weapon, rather than weapons that are bought together."""
    if rows.stat_lines(selection) or selection.type != "upgrade":
        return False
    all_shoot = not any(re.match("melee|grenade", line.values["Type"].casefold()) for line in lines)
    return bool(_BOTH.search(text)) or (all_shoot and not _SEVERAL.search(selection.name))


def _arm(lines: Sequence[Profile], shared: str) -> Arm:
    if len(lines) == 1:
        return Arm(plain(lines[0].name), (Mode("", lines[0], shared),))
    modes = {_weapon_and_mode(line.name)[1] or line.values["Type"]: line for line in lines}
    return Arm(_weapon_and_mode(lines[0].name)[0], tuple(Mode(name, line, shared) for name, line in modes.items()))


def _weapon_and_mode(name: str) -> tuple[str, str]:
    match = _MODE.fullmatch(plain(name))
    return (match["weapon"], match["bracketed"] or match["listed"]) if match else (plain(name), "")
