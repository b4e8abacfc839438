"""Psychic powers, and abilities that happen at a set time: when, to whom, on what roll, and with what result."""

import re
from collections.abc import Callable
from typing import NamedTuple

from wartable.rulesets.wh40k8.reading.names import keywords_in
from wartable.rulesets.wh40k8.reading.patterns import KEYWORDS, Grammar, Pattern, at_least, counted, values
from wartable.rulesets.wh40k8.reading.phrasing import Bearer
from wartable.rulesets.wh40k8.reading.prose import read_prose


class _Slot(NamedTuple):
    name: str
    words: str


_GRAMMAR = Grammar[_Slot]()
_PHASE = "(movement|psychic|shooting|fight) phase"
_SOMEBODY = rf"(visible )?(friendly |enemy )?(?:({KEYWORDS}) )?(unit |model )?(?:that is )?within (\d{{1,2}}\")"
_OF_US = r"(?: of (?:<source>|psyker|it))?"
_SEEN = r"( (?:that is|and) visible to (?:<source>|psyker|it))?"
_THEM = r"(?:that (?:enemy )?(?:unit|model)|it|target)"
_LASTING = Pattern(r"until (?:start of )?(?:next (psychic phase|turn)|end of (?:this |that )?(turn|phase)) ")
_THIS_TURN = Pattern(r"()this (turn) (?=even if)")
_CHOSEN = Pattern(r"that (unit|model)")
_EITHER_SIDE = "friendly or enemy "
_OWN_PHASES = ("movement", "psychic", "shooting")
"""A text that names one of these means the bearer's own, unless it says otherwise."""


def _slot(name: str, pattern: str, words: str | Callable[..., str] = "") -> None:
    fill = words.format if isinstance(words, str) else words
    _GRAMMAR.add(pattern, lambda found: [_Slot(name, fill(*values(found)))])


def _somebody(article: str) -> Callable[..., str]:
    def write(visible: str, side: str, keywords: str, noun: str, inches: str, seen: str = "") -> str:
        side = side or ("friendly " if keywords.startswith(("kin", "own")) else "")
        having = f"[{keywords_in(keywords)}] " if keywords else ""
        words = (
            f"{'visible ' if visible or seen else ''}{side or _EITHER_SIDE}{having}{noun or 'model '}within {inches}"
        )
        return f"{'an' if article == 'a' and words.startswith('e') else article} {words}"

    return write


def _moment(edge: str, phase: str) -> str:
    return f"{edge} of {'its' if phase in _OWN_PHASES else 'each'} {phase.title()} phase"


_slot("", r"\.|if manifested|(?:and )?roll d6|(?:[a-z]+ ){1,4}have warp charge value of \d+ \.")
_slot("when", r"at (start|end) of (?:each of )?own turn", "{0} of its turn")
_slot("when", rf"at (start|end) of (?:each of )?{_PHASE}", _moment)
_slot("when", r"(?:if|after) <it> (?:successfully )?(?:finish|complete|end) charge move", "after charging")
_slot(
    "chosen",
    rf"(?:select|<it> (?:repair|heal|attempt surgery on|attempt to heal)) (?:1 )?{_SOMEBODY}{_OF_US}{_SEEN}",
    _somebody("a"),
)
_slot("all", rf"(?:for )?each {_SOMEBODY}{_OF_US}", _somebody("each"))
_slot("all", rf"closest {_SOMEBODY}{_OF_US}", _somebody("the closest"))
_slot("test", r"(?:on|for each) (?:roll of |result of )?<score>", lambda score: f" on {at_least(score)}")
_slot("result", rf"(?:{_THEM} )?suffer (?:<amount> )?mortal wound", lambda amount: counted(amount, "mortal wound"))
_slot(
    "result", rf"{_THEM} (?:regain|heal) <amount> (?:lost )?wound", lambda amount: f"regains {counted(amount, 'wound')}"
)
_slot(
    "result",
    r"roll d6 for each model in (?:that )?unit (?:that )?unit suffer (?:1 )?mortal wound for each roll of <score>",
    lambda score: f"1 mortal wound on {at_least(score)} for each of its models",
)
_slot(
    "result",
    r"remove that unit from battlefield and set it up anywhere on battlefield more than <inches> from enemy unit \."
    r" that unit count as having moved (?:for rule purpose )?such as shooting heavy weapon",
    "is set up again {0} from the enemy",
)
_slot(
    "own",
    r"(?:this model|warlord|bearer) (?:regain|heal) <amount> (?:lost )?wound",
    lambda amount: f"regains {counted(amount, 'wound')}",
)
_slot(
    "result",
    r"on 1 (?:surgery fail (?:and )?)?(?:that friendly model|model were attempting to heal) lose (?:1 )?wound"
    r" (?:otherwise|but on other result|\. on 2\+ surgery succeed and) (?:it|that model) regain <amount> lost wound",
    lambda amount: f"regains {counted(amount, 'wound')} on 2+ and 1 mortal wound on 1",
)
_slot("", r"if it do(?: so)? roll d6(?: to determine if surgery is successful)?")
_slot(
    "",
    r"(?:each )?model only (?:be (?:repaired|healed|target of surgery attempt)|have surgery attempted on it)"
    r" once (?:per|each) turn",
)


def read_timed(text: str) -> str | None:
    """An ability that happens at a set time, or that its player may use then."""
    slots = _slots(text)
    if slots is None or "when" not in slots or (event := _event(slots)) is None:
        return None
    return f"{'May' if 'chosen' in slots else 'At'} ({slots['when']}: {event})"


def read_power(text: str, warp_charge: str) -> str | None:
    """A psychic power."""
    slots = _slots(text)
    event = None if slots is None or "when" in slots else _event(slots)
    return event and f"Power ({warp_charge}: {event})"


def _event(slots: dict[str, str]) -> str | None:
    targets = [slots[name] for name in ("chosen", "all") if name in slots]
    if "own" in slots:
        return None if targets or "result" in slots else f"itself: {slots['own']}{slots.get('test', '')}"
    if len(targets) != 1 or "result" not in slots:
        return None
    is_a_curse = "[" not in targets[0] and "(-" in slots["result"] and "(+" not in slots["result"]
    whom = targets[0].replace(_EITHER_SIDE, "enemy ") if is_a_curse else targets[0]
    return f"{whom}: {slots['result']}{slots.get('test', '')}"


def _slots(text: str) -> dict[str, str] | None:
    """What a text says for each slot. Whatever follows the last that is recognised must be a lasting gain."""
    parts, rest = _GRAMMAR.parse(text)
    found = [slot for slot in parts if slot.name]
    if rest:
        found.append(_Slot("result", _gain(rest)))
    slots = dict(found)
    return slots if len(slots) == len(found) and all(slots.values()) else None


def _gain(text: str) -> str:
    """Abilities that the chosen unit has for a while, as if they were its own."""
    lasting = _LASTING.regex.search(text) or _THIS_TURN.regex.search(text)
    if lasting is None or re.search(r"\bthis (?:model|unit)|psyker|bearer|within", text):
        return ""
    phrases = read_prose(_CHOSEN.regex.sub(r"this \1", text.replace(lasting[0], "", 1)), Bearer())
    duration = f"this {lasting[2]}" if lasting[2] else f"until its next {lasting[1].replace('psychic', 'Psychic')}"
    return f"gains ({phrases}) {duration}" if phrases else ""
