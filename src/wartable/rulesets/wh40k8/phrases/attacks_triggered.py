"""What particular hit and wound rolls set off."""

import re
from collections.abc import Callable

from wartable.effects.vocabulary import Effects, Roll
from wartable.rulesets.wh40k8.attacks.terms import OnHighRoll, Overheats, Result
from wartable.rulesets.wh40k8.phrases.attacks import amount
from wartable.rulesets.wh40k8.phrases.registry import phrase

_TRIGGER = re.compile(r"(?P<unmodified>unmodified )?(?P<least>[2-9])(?:\+|-(?P<most>[2-9]))?: (?P<results>.+)")
_OVERHEATING = re.compile(r"(?P<unmodified>unmodified 1: )?(?:slain|(?P<wounds>\S+) mortal wounds?)")
_Readers = dict[str, Callable[..., Result | None]]
_ON_EITHER: _Readers = {
    r"AP (-\d)": lambda ap: Result(ap=int(ap)),
    r"AP modifier (-\d)": lambda by: Result(ap_modifier=int(by)),
    r"damage (?:modifier )?\+(\d)": lambda by: Result(damage_modifier=int(by)),
    r"damage (\w\S*)": lambda written: Result(damage=dice) if (dice := amount(written)) else None,
    r"(\S+) mortal wounds?( instead)?": lambda written, instead: (
        Result(mortal_wounds=dice, instead=bool(instead)) if (dice := amount(written)) else None
    ),
}
_ON_A_HIT: _Readers = {
    r"([1-5]) extra attacks?": lambda attacks: Result(attacks=int(attacks)),
    r"([1-5]) extra hits?": lambda hits: Result(hits=int(hits)),
    r"wounds automatically": lambda: Result(wounds=True),
}


@phrase("On hit")
def on_hit(written: str) -> Effects | None:
    """'6+: 1 extra attack', 'unmodified 6: 2 extra hits', '6+: wounds automatically', or as for a wound roll."""
    return _on(Roll.HIT, written, _ON_A_HIT | _ON_EITHER)


@phrase("On wound")
def on_wound(written: str) -> Effects | None:
    """'6+: AP -4 and damage 3', '6+: AP modifier -1', '4-5: 1 mortal wound', '6+: D3 mortal wounds instead'."""
    return _on(Roll.WOUND, written, _ON_EITHER)


@phrase("Overheats")
def overheats(written: str) -> Effects | None:
    """'slain' or '1 mortal wound', for each hit roll of 1. It may begin 'unmodified 1: '."""
    return _overheating(written, once=False)


@phrase("Overheats once")
def overheats_once(written: str) -> Effects | None:
    """The same, however many of its hit rolls are 1."""
    return _overheating(written, once=True)


def _on(roll: Roll, written: str, readers: _Readers) -> Effects | None:
    match = _TRIGGER.fullmatch(written)
    if match is None:
        return None
    results = [_result(each, readers) for each in match["results"].split(" and ")]
    least, most, unmodified = int(match["least"]), int(match["most"] or 0) or None, bool(match["unmodified"])
    effects: Effects = [OnHighRoll(roll, least, result, most, unmodified) for result in results if result]
    return None if None in results else effects


def _result(written: str, readers: _Readers) -> Result | None:
    found = (read(*match.groups()) for pattern, read in readers.items() if (match := re.fullmatch(pattern, written)))
    return next(found, None)


def _overheating(written: str, *, once: bool) -> Effects | None:
    match = _OVERHEATING.fullmatch(written)
    if match is None or (match["wounds"] and amount(match["wounds"]) is None):
        return None
    return [Overheats(amount(match["wounds"]) if match["wounds"] else None, bool(match["unmodified"]), once)]
