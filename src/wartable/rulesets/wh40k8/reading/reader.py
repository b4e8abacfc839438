"""From an ability's name and text to the phrases that say the same."""

import re
from collections.abc import Iterator

from wartable.effects.rulebook import spelling
from wartable.rulesets.wh40k8.phrasebook import LACKS, NAMING
from wartable.rulesets.wh40k8.phrases import ABILITIES
from wartable.rulesets.wh40k8.phrases.composed import NOBODY
from wartable.rulesets.wh40k8.reading.army_wide import known_by_name, of_weapons
from wartable.rulesets.wh40k8.reading.context import Context
from wartable.rulesets.wh40k8.reading.familiar import read_familiar
from wartable.rulesets.wh40k8.reading.grants import granted
from wartable.rulesets.wh40k8.reading.names import mark_names
from wartable.rulesets.wh40k8.reading.patterns import VOCABULARY
from wartable.rulesets.wh40k8.reading.phrasing import Bearer
from wartable.rulesets.wh40k8.reading.prose import read_prose
from wartable.rulesets.wh40k8.reading.tables import read_explosion, read_psychic_power, read_psyker
from wartable.rulesets.wh40k8.reading.timed import read_timed
from wartable.rulesets.wh40k8.reading.transports import read_transport
from wartable.rulesets.wh40k8.reading.turrets import read_turrets
from wartable.rulesets.wh40k8.reading.words import boil_down, tidy

LONGEST_TEXT = 2000
"""A longer ability can be known only by its name, so the work on any text is bounded."""
_UNREAD = "?"


def read(name: str, text: str, context: Context) -> str:
    """An ability as `Name = phrases` for one model, or its bare name if any of its text is not understood.

    An army-wide ability is its bare name too. A weapon's, or a name that would pass for a phrase, is `Name = ?`.
    """
    name = " ".join(name.split())
    is_short = all(len(each) <= LONGEST_TEXT for each in (name, text, *context.columns.values()))
    opening = tidy(text[:LONGEST_TEXT])
    readings = _readings(name, opening, context) if is_short else [known_by_name(name, opening, context)]
    for phrases in filter(None, readings):
        written = phrases if spelling(phrases) == spelling(name) else f"{name}{NAMING}{phrases}"
        if ABILITIES.is_understood(written):
            return written
    return f"{name}{NAMING}{_UNREAD}" if context.weapon or ABILITIES.is_understood(name) else name


def _readings(name: str, text: str, context: Context) -> Iterator[str | None]:
    """The ways to read an ability, the likeliest first."""
    kind = context.kind.strip().lower()
    columns = {heading.strip().lower(): tidy(value) for heading, value in context.columns.items()}
    if kind == "weapon":
        yield _read_weapon(name, text, context)
    elif kind == "psyker":
        yield read_psyker(columns, _boiled(columns.get("other", ""), name, context))
    elif kind == "psychic power":
        yield read_psychic_power(name, columns, _boiled(columns.get("details", text), name, context))
        yield read_familiar(name, columns.get("details", text), context, columns.get("warp charge", "").strip())
    elif "dice roll" in columns:
        yield read_explosion(columns)
    else:
        yield known_by_name(name, text, context)
        yield read_turrets(name, text, context)
        yield from _read_ability(name, text.removeprefix(f"{name}:"), context)
        yield read_familiar(name, text, context)


def _boiled(text: str, name: str, context: Context) -> str:
    return boil_down(mark_names(text, name, context), VOCABULARY)


def _read_ability(name: str, text: str, context: Context) -> Iterator[str | None]:
    match granted(text, context):
        case (False, _):
            yield NOBODY
        case (True, rest):
            plain = _boiled(rest, name, context)
            yield _with_its_volleys(read_prose(plain, Bearer()), plain)
            yield read_timed(plain)
            yield read_transport(plain)


def _with_its_volleys(phrases: str | None, text: str) -> str | None:
    """A model that shoots twice may pick a new target, and in the enemy's turn it has not moved "this turn"."""
    if phrases is None or "Shoots twice" not in phrases:
        return phrases
    in_overwatch = ["Shoots twice, in overwatch"] * ("overwatch" in text and "move this turn" in text)
    return "; ".join([phrases, *in_overwatch, f"{LACKS} (a choice of target for the second volley)"])


def _read_weapon(name: str, text: str, context: Context) -> str | None:
    """A weapon's abilities, which may begin with the name of a rule that is printed elsewhere."""
    first, *rest = re.split(r"[.,]", text, maxsplit=1)
    reference, more = first.removeprefix("See "), "".join(rest).strip()
    bearer = Bearer(is_weapon=True, count=sum(spelling(each) == spelling(context.weapon) for each in context.weapons))
    if known := of_weapons(reference, context):
        others = read_prose(_boiled(more, name, context), bearer) if more else None
        return known if not more else others and f"{known}; {others}"
    printed = next((each for title, each in context.rules.items() if spelling(title) == spelling(reference)), "")
    if 0 < len(printed) <= LONGEST_TEXT:
        text = f"{tidy(printed).rstrip('.')}. {more}"
    return read_prose(_boiled(text, name, context), bearer)
