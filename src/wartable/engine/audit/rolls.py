"""Dice show faces that they have, and their results follow from them."""

from collections.abc import Collection, Iterator, Mapping

from wartable.effects.vocabulary import Roll
from wartable.engine.answers import Fault
from wartable.engine.audit.witness import Check, Witness
from wartable.engine.events import Event, Rolled, Tested

RULE = "Dice"
_FACES = range(1, 7)
_AS_PRINTED = (Roll.SHOTS, Roll.DAMAGE)
"""The rolls that a profile may write as D6x5 or D66."""


class Rolls(Check[Witness]):
    """`limits` has the least and the greatest total of each purpose whose roll is kept within some.

    `best_of` has the purposes for which only the highest die counts, and `one_of` those for which any one may.
    """

    def __init__(
        self,
        witness: Witness,
        limits: Mapping[str, tuple[int, int]],
        best_of: Collection[str] = (),
        one_of: Collection[str] = (),
    ) -> None:
        super().__init__(witness)
        self._limits, self._best_of, self._one_of = limits, best_of, one_of

    def faults(self, event: Event) -> Iterator[Fault]:
        """Judge a roll, or the faces of a test."""
        if not isinstance(event, Rolled | Tested):
            return
        rerolls = event.rerolls if isinstance(event, Rolled) else ()
        if not all(face in _FACES for face in (*event.faces, *(face for _, face in rerolls))):
            yield Fault(RULE, "a die shows a face that it does not have")
        elif len(dict(rerolls).keys() & range(len(event.faces))) < len(rerolls):
            yield Fault(RULE, "a die is re-rolled twice, or was never thrown")
        elif isinstance(event, Rolled):
            yield from self._result(event)

    def _result(self, roll: Rolled) -> Iterator[Fault]:
        faces = [dict(roll.rerolls).get(index, face) for index, face in enumerate(roll.faces)]
        if roll.passed is not None and roll.passed not in _passes(roll, faces):
            yield Fault(RULE, f"{roll.passed} of the {roll.purpose} dice {faces} cannot pass, needing {roll.need}")
        if roll.total is not None and not self._adds_up(roll, faces, roll.total):
            yield Fault(RULE, f"the {roll.purpose} dice {faces}, with {roll.modifier:+}, do not give {roll.total}")

    def _adds_up(self, roll: Rolled, faces: list[int], total: int) -> bool:
        """An event does not say whether its dice were D6 or D3, so either will do."""
        if roll.purpose in self._one_of:
            return total - roll.modifier in faces
        counted = max(faces, default=0) if roll.purpose in self._best_of else sum(faces)
        if roll.purpose in self._limits:
            least, most = self._limits[roll.purpose]
            return total == min(most, max(least, counted + roll.modifier))
        if roll.purpose in self._best_of:
            return total == counted + roll.modifier
        sums = sum(faces), sum((face + 1) // 2 for face in faces)
        if roll.purpose in _AS_PRINTED and faces:
            sums_or_d66 = *sums, 10 * sum(faces[::2]) + sum(faces[1::2])
            return total > roll.modifier and any((total - roll.modifier) % each == 0 for each in sums_or_d66)
        return any(total == max(0, each + roll.modifier) for each in sums)


def _passes(roll: Rolled, faces: list[int]) -> range:
    """How many dice may have passed. A natural 1 or 6 may overrule the sum, and a re-rolled 1 may need more."""
    if roll.need is None:
        return range(1)
    enough = [face + roll.modifier >= roll.need for face in faces]
    certain = sum(
        passes and first > 1 and face > 1 for passes, first, face in zip(enough, roll.faces, faces, strict=True)
    )
    possible = sum(passes or face == 6 for passes, face in zip(enough, faces, strict=True))
    return range(certain, possible + 1)
