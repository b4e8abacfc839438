"""Changes to characteristics, and to the tests that are not part of an attack."""

import re

from wartable.effects.vocabulary import Allow, Effects, Modify, ModifyRoll
from wartable.rulesets.wh40k8.phrases.registry import phrase
from wartable.rulesets.wh40k8.profiles import Stat
from wartable.rulesets.wh40k8.terms import Act, DiceTest, Quantity, SecondThrow

_STATS = {stat.lower(): stat for stat in Stat if stat is not Stat.W}
_ROLLS_NEEDED = (Stat.WS, Stat.BS, Stat.SV)
_CHANGE = re.compile(r"(?P<how>[-+x=])(?P<by>\d{1,2}) (?P<stat>\w+)")
_SIGNED = re.compile(r"[-+]\d{1,2}")
_TESTS = {
    DiceTest.ADVANCE: "Advance",
    DiceTest.CHARGE: "Charge",
    DiceTest.PSYCHIC: "Psychic",
    DiceTest.DENY: "Deny",
    DiceTest.MORALE: "Morale",
}


def signed(written: str) -> int | None:
    """A modifier written with its sign."""
    return int(written) if _SIGNED.fullmatch(written) else None


@phrase("Characteristic")
def characteristic(change: str) -> Effects | None:
    """'+1 A', '-1 Ld', 'x2 S' or '=10 Ld'. A plus improves WS, BS and Sv."""
    match = _CHANGE.fullmatch(change)
    if match is None or (stat := _STATS.get(match["stat"].lower())) is None:
        return None
    by = int(match["by"])
    if match["how"] in "+-":
        return [Modify(stat, add=by if (match["how"] == "+") != (stat in _ROLLS_NEEDED) else -by)]
    return [Modify(stat, times=by) if match["how"] == "x" else Modify(stat, to=by)]


@phrase("Pass Morale tests")
def pass_morale_tests() -> Effects:
    return [Allow(Act.PASS_MORALE)]


@phrase("Most that flee")
def most_that_flee(models: int) -> Effects:
    return [Modify(Quantity.MOST_FLEEING, to=models)]


def _declare_for(test: DiceTest, name: str) -> None:
    @phrase(f"{name} modifier")
    def modifier(by: str) -> Effects | None:
        return None if (number := signed(by)) is None else [ModifyRoll(test, number)]

    @phrase(f"Re-roll {name}")
    def reroll(which: str = "any") -> Effects | None:
        known = which in ("any", "failed", "any dice")
        return [SecondThrow(test, only_if_failed=which == "failed", any_dice=which == "any dice")] if known else None


for _test, _name in _TESTS.items():
    _declare_for(_test, _name)
