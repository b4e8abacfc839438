"""Dice in words."""

from collections.abc import Iterable, Sequence
from typing import NamedTuple

from wartable.engine.events import Rolled
from wartable.engine.narration.lines import Phrase, Span, Tone, capitalised, cited, joined, say

ARROW = "\N{RIGHTWARDS ARROW}"


class _Die(NamedTuple):
    passed: bool
    face: int
    text: str


def is_check(roll: Rolled) -> bool:
    """Whether each die passes or fails by itself."""
    return roll.passed is not None


def checks(rolls: Iterable[Rolled]) -> Phrase:
    """Checks, with those that were made on the same terms told as one roll."""
    alike: dict[object, list[Rolled]] = {}
    for roll in rolls:
        alike.setdefault((roll.purpose, roll.rule, roll.need, roll.modifier, roll.because), []).append(roll)
    return joined((_check(batch) for batch in alike.values()), "; ")


def total(roll: Rolled) -> Phrase:
    """Dice that count together: '3 4 +1 = 8', or '4 (2D3: 2 6)'."""
    dice = joined((Span(_shown(roll, index), Tone.DIE) for index in range(len(roll.faces))), " ")
    if roll.as_d3:
        count, modifier = len(roll.faces), f"{roll.modifier:+}" if roll.modifier else ""
        return say(f"{roll.total} ({count if count > 1 else ''}D3{modifier}: ", dice, ")")
    if roll.total is None or (_final_faces(roll) == [roll.total] and not roll.modifier):
        return dice
    is_sum = sum(_final_faces(roll)) + roll.modifier == roll.total
    return say(dice, f" {roll.modifier:+}" if roll.modifier else "", " = " if is_sum else ", giving ", str(roll.total))


def faces(thrown: Iterable[int]) -> Phrase:
    """Dice as they lie."""
    return joined((Span(str(face), Tone.DIE) for face in thrown), " ")


def _check(rolls: Sequence[Rolled]) -> Phrase:
    """The terms, the dice that passed, those that failed, and the tally: 'To Hit 3+: 6 4 | 1, 2 of 3'."""
    first = rolls[0]
    dice = sorted((die for roll in rolls for die in _judged(roll)), reverse=True)
    passes = [Span(die.text, Tone.DIE) for die in dice if die.passed]
    failures = [Span(die.text, Tone.FAILED_DIE) for die in dice if not die.passed]
    return say(
        capitalised(first.rule or first.purpose),
        f" {first.need}+" if first.need is not None else "",
        f" at {first.modifier:+}" if first.modifier else "",
        ": ",
        joined((joined(group, " ") for group in (passes, failures) if group), " | "),
        f" ({len(passes)} of {len(dice)})",
        cited(*first.because, *(f"re-roll: {roll.reroll_rule}" for roll in rolls if roll.reroll_rule)),
    )


def _judged(roll: Rolled) -> list[_Die]:
    """An event says how many dice passed, and not which: first those that stood and were enough, then the highest."""
    rerolls = dict(roll.rerolls)
    final = _final_faces(roll)

    def merit(index: int) -> tuple[bool, int]:
        enough = roll.need is not None and final[index] + roll.modifier >= roll.need
        return enough and index not in rerolls, final[index]

    ranked = sorted(range(len(final)), key=merit, reverse=True)
    return [_Die(rank < (roll.passed or 0), final[index], _shown(roll, index)) for rank, index in enumerate(ranked)]


def _final_faces(roll: Rolled) -> list[int]:
    return [dict(roll.rerolls).get(index, face) for index, face in enumerate(roll.faces)]


def _shown(roll: Rolled, index: int) -> str:
    again = dict(roll.rerolls).get(index)
    return str(roll.faces[index]) if again is None else f"{roll.faces[index]}{ARROW}{again}"
