"""Why an ability that was meant as phrases is not understood."""

from rapidfuzz import fuzz, process, utils

from wartable.effects.rulebook import name_and_argument, spelling
from wartable.rulesets.wh40k8.lists.abilities import clauses
from wartable.rulesets.wh40k8.phrasebook import NAMING
from wartable.rulesets.wh40k8.phrases import ABILITIES, PHRASES

_NEAR = 85


def misspelling(written: str) -> str:
    """The first fault in an ability, for its player. It is empty for a mere name that is like no phrase."""
    is_reading = NAMING in written
    for phrase, *qualifiers in clauses(written):
        if not PHRASES.knows(phrase):
            return _unknown_phrase(phrase, is_reading=is_reading)
        if lacks := PHRASES.lacks(phrase):
            return lacks
        for count, qualifier in enumerate(qualifiers, start=1):
            if not ABILITIES.is_applied(", ".join((phrase, *qualifiers[:count]))):
                return f"'{qualifier}' is not a qualifier that '{phrase}' can take"
    return ""


def _unknown_phrase(phrase: str, *, is_reading: bool) -> str:
    name, argument = name_and_argument(phrase)
    match = process.extractOne(
        name, PHRASES.names, scorer=fuzz.ratio, processor=utils.default_process, score_cutoff=_NEAR
    )
    if match is None:
        return f"there is no phrase '{name}'" if is_reading else ""
    if spelling(match[0]) != spelling(name):
        return f"there is no phrase '{name}'. Did you mean '{match[0]}'?"
    if argument:
        return f"'{match[0]}' cannot take ({argument})"
    return f"'{match[0]}' needs a value in brackets" if is_reading else ""
