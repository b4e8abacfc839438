"""What a selection's name says of a weapon: 'Two Sponson Mounted lascannon arrays' gives two mounts."""

import re

from wartable.rulesets.heresy.lists.wording import leading_count, phrase_about

_MOUNT = re.compile(
    r"(?:(?P<count>\w+) )?(?:"
    r"\b(?P<sided>hull|sponson|dorsal|cent(?:re|er)line) ?\((?P<side>front|rear|left|right|side)"
    r"|\b(?P<anywhere>sponson|pintle|turret|boresight|cent(?:re|er)line|co-?axial)"
    r"|\b(?P<mounted>hull|arm|carapace|front|rear)[ -](?:mount|weapon))",
    re.IGNORECASE,
)
_BOTH = re.compile(r"\b(?:both|two)\b", re.IGNORECASE)
_USUAL_NAMES = {
    "Centerline": "Centreline",
    "Coaxial": "Co-axial",
    "Centreline (Front)": "Centreline",
    "Centreline (Rear)": "Hull (Rear)",
    "Dorsal (Front)": "Hull (Front)",
}


def mounts_of(weapon: str, name: str, heading: str = "") -> list[str]:
    """A mount, which may be empty, for each copy of a weapon that one of a selection gives."""
    phrase = phrase_about(weapon, name)
    named = list(_MOUNT.finditer(name))
    if len(named) > 1 and all(match["sided"] for match in named):
        return [_mount(match) for match in named for _ in range(_count(match) or 1)]
    match = _MOUNT.search(phrase) or _MOUNT.match(name)
    copies = 1 if leading_count(weapon) else count_in(phrase) or (match and _count(match))
    mount = _mount(match) if match else _mount_under(heading)
    return [mount] * (copies or (2 if mount == "Sponson" and not match and _BOTH.search(heading) else 1))


def count_in(name: str) -> int | None:
    """The number of weapons that a name gives, at its start or before their mount."""
    match = _MOUNT.search(name)
    return (match and _count(match)) or leading_count(name)


def _mount_under(heading: str) -> str:
    """The mount that the innermost of some nested headings gives."""
    matches = filter(None, map(_MOUNT.search, reversed(heading.split("::"))))
    return next(map(_mount, matches), "")


def _count(match: re.Match[str]) -> int | None:
    return leading_count(f"{match['count']} ")


def _mount(match: re.Match[str]) -> str:
    kind = (match["sided"] or match["anywhere"] or match["mounted"]).capitalize()
    kind = _USUAL_NAMES.get(kind, kind)
    mount = f"{kind} ({match['side'].capitalize()})" if match["side"] else kind
    return _USUAL_NAMES.get(mount, mount)
