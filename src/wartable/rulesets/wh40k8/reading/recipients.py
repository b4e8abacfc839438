"""Turns the words for who has an effect, and for whom it is used against, into qualifiers."""

import re

from wartable.rulesets.wh40k8.reading.clauses import UnreadableError
from wartable.rulesets.wh40k8.reading.names import keywords_in
from wartable.rulesets.wh40k8.reading.parts import Reach, Whom
from wartable.rulesets.wh40k8.reading.patterns import KEYWORDS

_KEYWORDS = re.compile(KEYWORDS)
_AT_LARGE = re.compile(r"friendly|enemy|\[")
_OF_OUR_FACTION = re.compile(r"(?:kin|own)\[")
_SHARED = re.compile(r"unit (?:that include|that contain|if it contain model with|with) this ability")


def recipients(subjects: list[str], reach: Reach | None, *, is_weapon: bool) -> list[str] | None:
    """The qualifiers that say who has an effect; None if that is another model of the bearer's unit."""
    if not is_weapon and any(words.startswith(("this weapon", "weapon")) for words in subjects):
        raise UnreadableError
    if reach:
        if is_weapon or len(subjects) != 1 or not _is_at_large(subjects[0]):
            raise UnreadableError
        return [_aura(subjects[0], reach)]
    theirs = [words.startswith("comrade") for words in subjects]
    if any(map(_is_at_large, subjects)) or len(set(theirs)) > 1:
        raise UnreadableError
    having = [f"if [{keywords}]" for keywords in map(_keywords, subjects) if keywords]
    is_shared = not is_weapon and any(map(_SHARED.search, subjects))
    return None if any(theirs) else having + ["for its unit"] * is_shared


def is_ours(target: Whom, reach: Reach | None) -> bool:
    """Whether the target of an attack is the bearer, or one of the friends that it shields."""
    is_shielded = "friendly" in target.words or (reach and "enemy" not in target.words and "kin[" in target.words)
    return bool(is_shielded) or not _is_at_large(target.words)


def attackers(subjects: list[str]) -> list[str]:
    """The qualifiers for the enemies whose attacks an effect is against."""
    if not all("enemy" in words for words in subjects):
        raise UnreadableError
    return [f"from [{keywords}]" for keywords in map(_keywords, subjects) if keywords]


def against(target: Whom) -> list[str]:
    """The qualifier for a target, if it has keywords."""
    keywords = _keywords(target.words)
    if target.negated and not keywords:
        raise UnreadableError
    return [f"{'not ' * target.negated}against [{keywords}]"] if keywords else []


def _keywords(words: str) -> str:
    found = _KEYWORDS.search(words)
    return keywords_in(found[0]) if found else ""


def _is_at_large(words: str) -> bool:
    """Whether words are about any units that fit them, and not about whoever has the ability."""
    return " this " not in f" {words}" and bool(_AT_LARGE.search(words))


def _aura(words: str, reach: Reach) -> str:
    sides = [side for side in ("friendly", "enemy") if side in f"{words} {reach.source}"]
    if len(sides) > 1 or not (sides or _OF_OUR_FACTION.search(words)):
        raise UnreadableError
    other = "other " * ("other " in words.partition("[")[0])
    keywords = f"[{_keywords(words)}] " if _keywords(words) else ""
    noun = "models" if words.endswith("model") and not reach.by_unit else "units"
    return f"for {other}{sides[0] if sides else 'friendly'} {keywords}{noun} within {reach.inches}"
