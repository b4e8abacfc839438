"""What a selection's name says of a weapon: 'Two Sponson Mounted Lascannons' gives a number and a mount."""

import re
from dataclasses import dataclass

from wartable.rulesets.heresy.lists.wording import leading_count, phrase_about
from wartable.rulesets.hh2.lists.mounts import LEFT_AND_RIGHT, is_mount
from wartable.rulesets.hh2.lists.rosters.misprints import mended

_MOUNT = re.compile(
    r"\bhull(?: mounted)? ?\((?P<arc>[^)]*)\)"
    r"|\b(?:(?P<side>left|right) )?(?P<anywhere>sponson|pintle|co-?axial)"
    r"|\b(?P<mounted>hull|turret|centreline|centerline|arm|carapace)(?: \([^)]*\))?[ -](?:mount|weapon)",
    re.IGNORECASE,
)
_BOTH_SIDES = re.compile(
    r"\bhull ?\(left\)? ?(?:&|and|/) ?(?:hull ?)?\(?right\)|\bside ?\(right ?/ ?left\)", re.IGNORECASE
)
_BOTH_CORNERS = re.compile(r"\bhull ?\(front,? (?:right/left\)|left\) and hull \(front,? right\))", re.IGNORECASE)
_UNNUMBERED_PAIR = re.compile(r"^sponson mounted .*s$|, pair$", re.IGNORECASE)
_MASTER_CRAFTED = re.compile(r"master.?craft", re.IGNORECASE)


@dataclass(frozen=True)
class Fitting:
    """How many of a weapon there are, where they are mounted, and whether they are Master-crafted."""

    copies: int = 1
    mount: str = ""
    master_crafted: bool = False

    @classmethod
    def named(cls, name: str) -> "Fitting":
        """What a name says."""
        return cls(_count(name) or 1, _mount(name), is_master_crafted(name))

    @classmethod
    def of(cls, weapon: str, name: str) -> "Fitting":
        """What a name that may list several weapons says of one. A weapon shares the first's number and mount."""
        phrase = phrase_about(weapon, name)
        copies = 1 if _count(weapon) else _count(phrase) or _count(name) or 1
        return cls(copies, _mount(phrase) or _mount(name), is_master_crafted(phrase))


def without_mount(name: str) -> str:
    """A name without the words that say where the weapon is mounted."""
    return re.sub(r"^.*\bmounted ", "", name, flags=re.IGNORECASE)


def is_master_crafted(name: str) -> bool:
    """Whether a name speaks of master-crafting."""
    return _MASTER_CRAFTED.search(name) is not None


def _count(name: str) -> int | None:
    if (count := leading_count(name)) is not None:
        return count
    return 2 if _UNNUMBERED_PAIR.search(name) or _BOTH_CORNERS.search(name) else None


def _mount(name: str) -> str:
    """The mount that a name gives; empty if it gives none that the rules know."""
    if _BOTH_SIDES.search(name):
        return LEFT_AND_RIGHT
    if _BOTH_CORNERS.search(name):
        return "Hull (Front)"
    mount = _written_mount(mended(name)).replace("Centerline", "Centreline")
    return mount if is_mount(mount) else ""


def _written_mount(name: str) -> str:
    match = _MOUNT.search(name)
    if match is None:
        return ""
    if match["arc"]:
        return f"Hull ({match['arc'].strip().title()})"
    mount = (match["anywhere"] or match["mounted"] or "hull").capitalize().replace("Coaxial", "Co-axial")
    return f"{mount} ({match['side'].capitalize()})" if match["side"] else mount
