"""Psykers and their powers."""

import re

from wartable.effects.vocabulary import Allow, Effects, Modify
from wartable.rulesets.wh40k8.phrasebook import split_outside_brackets
from wartable.rulesets.wh40k8.phrases.characteristics import signed
from wartable.rulesets.wh40k8.phrases.deed_grammar import DICE, auras_of, read_deeds
from wartable.rulesets.wh40k8.phrases.registry import phrase
from wartable.rulesets.wh40k8.psychic.terms import Aftermath, Gift, Limit, Power

_PSYKER = re.compile(r"manifest (\d), deny (\d)")
_SMITE = re.compile(rf'(?P<inches>\d{{1,2}})": (?P<usual>{DICE})(?:, (?P<strong>{DICE})(?: over (?P<over>\d\d))?)?')
_PLAIN_SMITE = '18": D3, D6'


@phrase("Psyker")
def psyker(limits: str) -> Effects | None:
    """'manifest 2, deny 1': how many powers it may attempt in a phase. Two with different names add up."""
    if (match := _PSYKER.fullmatch(limits)) is None:
        return None
    return [Modify(Limit.MANIFEST, add=int(match[1])), Modify(Limit.DENY, add=int(match[2]))]


@phrase("Power")
def power(terms: str) -> Effects | None:
    """'warp charge: targets: result': a psychic power."""
    match split_outside_brackets(terms, ":"):
        case [charge, targets, result] if charge.isdecimal() and len(found := read_deeds(targets, result) or []) == 1:
            return [Power(int(charge), found[0]), *auras_of(found)]
    return None


@phrase("After manifesting")
def after_manifesting(terms: str) -> Effects | None:
    """'7+: targets: result': it follows each power that is manifested with such a test, and is not denied."""
    match split_outside_brackets(terms, ":"):
        case [test, targets, result] if re.fullmatch(r"\d{1,2}\+", test):
            found = read_deeds(targets, result) or []
            return [Aftermath(int(test[:-1]), found[0]), *auras_of(found)] if len(found) == 1 else None
    return None


@phrase("Smite")
def smite(terms: str = _PLAIN_SMITE) -> Effects | None:
    """The power. '24": 1, D3' or '18": D6, 2D6 over 11' changes its range and its mortal wounds."""
    if (match := _SMITE.fullmatch(terms)) is None:
        return None
    result, over = f"{match['usual']} mortal wounds", match["over"] or 10
    if match["strong"]:
        result += f" on {over} or less and {match['strong']} mortal wounds on more than {over}"
    found = read_deeds(f'the closest visible enemy unit within {match["inches"]}"', result) or []
    return [Power(5, deed, is_smite=True, is_variant=terms != _PLAIN_SMITE) for deed in found]


@phrase("Psychic range", "Psychic range modifier")
def psychic_range(by: str) -> Effects | None:
    """'+6': inches added to the range of its powers."""
    return None if (inches := signed(by)) is None else [Modify(Limit.RANGE, add=inches)]


@phrase("Brotherhood of Psykers")
def brotherhood_of_psykers() -> Effects:
    """Its Smite's warp charge does not rise in matched play."""
    return [Allow(Gift.STEADY_SMITE)]


@phrase("Brotherhood of Sorcerers", "Brotherhood of Sorcerors")
def brotherhood_of_sorcerers() -> Effects:
    """Its powers reach 6" further, and its Smite's warp charge does not rise in matched play."""
    return [Allow(Gift.STEADY_SMITE), Modify(Limit.RANGE, add=6)]


@phrase("Ignores Perils")
def ignores_perils() -> Effects:
    """It never suffers Perils of the Warp."""
    return [Allow(Gift.NO_PERILS)]


@phrase("Halve Psychic tests")
def halve_psychic_tests() -> Effects:
    """The results of its Psychic tests are halved, rounding up."""
    return [Allow(Gift.HALVED_TESTS)]
