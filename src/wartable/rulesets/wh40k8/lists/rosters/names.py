"""What the names of a roster's selections give away."""

import re

from wartable.typography import plain

_NUMBERS = {"two": 2, "three": 3, "four": 4, "five": 5, "six": 6}
_COUNT = re.compile(rf"(?:(?P<digits>\d{{1,2}}) ?x?|(?P<word>{'|'.join(_NUMBERS)})) (?P<name>.+)", re.IGNORECASE)
_ASIDE = re.compile(r"\(.*?\)|\[.*?\]|\b(?:w/|with\b).*| - .*", re.IGNORECASE)
_NUMBERING = re.compile(r"^(?:\d{1,2}[.)] |(?:power|warlord trait|heirloom|relic): )", re.IGNORECASE)


def counted(name: str) -> tuple[int, str]:
    """The count that hides in a name such as '2x Flamer' or 'Two Bright Lances', and the rest of the name."""
    match = _COUNT.fullmatch(name)
    if match is None:
        return 1, name
    return int(match["digits"]) if match["digits"] else _NUMBERS[match["word"].casefold()], match["name"]


def unnumbered(name: str) -> str:
    """A name without the number or heading under which a table lists it."""
    return _NUMBERING.sub("", plain(name))


def unarmed(name: str) -> str:
    """A model's name without what it carries: 'Havoc' for 'Havoc w/ lascannon'."""
    return re.sub(r"(?i) w/.*", "", name)


def words(name: str) -> list[str]:
    """The words that say what a model is, in the singular, without those that say what it carries."""
    return [word.removesuffix("s") for word in re.findall(r"\w+", _ASIDE.sub("", counted(name)[1]).casefold())]


def likeness(one: str, other: str) -> float:
    """The share of their words that two names have in common."""
    first, second = set(words(one)), set(words(other))
    return len(first & second) / max(len(first | second), 1)
