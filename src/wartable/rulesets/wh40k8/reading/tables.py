"""The profiles whose meaning is in their columns: psykers, their powers, and explosions."""

import re
from collections.abc import Mapping

from wartable.rulesets.wh40k8.phrasebook import LACKS
from wartable.rulesets.wh40k8.reading.patterns import Pattern, at_least, values
from wartable.rulesets.wh40k8.reading.timed import read_power

_BLANK = ("", "-", "n/a", "none")
_SAID_ELSEWHERE = Pattern(r"see (?:[a-z]+ ){1,4}\. ")
_SMITE = Pattern(
    r"(?:smite have warp charge value of 5 \. )?(?:if manifested )?closest visible enemy unit within <inches> of psyker"
    r" suffer (?:<amount> )?mortal wound \."
    r"(?: if result of psychic test (?:was|is) more than (1[01]) target suffer <amount> mortal wound instead \.)? "
)
_OWN_SMITE = Pattern(
    r"if <it> manifest smite psychic power it inflict <amount> mortal wound instead of d3 (?:or|and) <amount> mortal"
    r" wound instead of d6 if psychic test is more than 10 \. "
)


def is_blank(text: str) -> bool:
    """Whether a column says nothing."""
    return text.strip().lower() in _BLANK


def read_psyker(columns: Mapping[str, str], other: str) -> str | None:
    """A Psyker profile, whose Other column has been boiled down. Its powers have profiles of their own."""
    cast, deny = (columns.get(each, "").strip() for each in ("cast", "deny"))
    if not (cast.isdecimal() and deny.isdecimal()):
        return None
    psyker = f"Psyker (manifest {cast}, deny {deny})"
    if is_blank(columns.get("other", "")) or _SAID_ELSEWHERE.regex.fullmatch(other):
        return psyker
    if found := _OWN_SMITE.regex.fullmatch(other):
        return '{}; Smite (18": {}, {})'.format(psyker, *values(found))
    return f"{psyker}; {LACKS} (what its profile says under Other)"


def read_psychic_power(name: str, columns: Mapping[str, str], text: str) -> str | None:
    """A Psychic Power profile, whose details have been boiled down."""
    charge = columns.get("warp charge", "").strip()
    if name.lower() != "smite":
        return read_power(text, charge) if charge.isdecimal() else None
    if charge != "5" or (found := _SMITE.regex.fullmatch(text)) is None:
        return None
    inches, wounds, over, more = values(found)
    argument = f"{inches}: {wounds or 1}" + (f", {more} over {over}".removesuffix(" over 10") if more else "")
    return "Smite" if argument == '18": D3, D6' else f"Smite ({argument})"


def read_explosion(columns: Mapping[str, str]) -> str | None:
    """An Explosion profile with no more to it than its three figures."""
    score, inches, wounds = (columns.get(each, "").strip() for each in ("dice roll", "distance", "mortal wounds"))
    is_plain = re.fullmatch(r"\d\+?", score) and sum(not is_blank(each) for each in columns.values()) == 3
    return f"Explodes ({at_least(score)}, {inches}, {wounds})" if is_plain else None
