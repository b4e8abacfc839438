"""A check that is passed or failed by the total of some dice."""

from collections import Counter
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from functools import cache
from itertools import product
from typing import NamedTuple

from wartable.dice import Dice
from wartable.effects.attack import FACES, Check, Outcome


class Throw(NamedTuple):
    """Some D6, of which the lowest are discarded and the rest added up."""

    kept: int = 1
    discarded: int = 0
    bonus_on: int | None = None
    """Each kept die that shows this or more adds a D3."""

    @property
    def totals(self) -> range:
        """From 1 to the greatest total."""
        return range(1, self.kept * (9 if self.bonus_on else 6) + 1)

    def keep(self, faces: Sequence[int]) -> list[int]:
        """The dice that count, highest first."""
        return sorted(faces, reverse=True)[: self.kept]

    def bonus(self, kept: Iterable[int]) -> Dice:
        """The further dice that the kept ones earn."""
        return Dice(sum(face >= self.bonus_on for face in kept) if self.bonus_on else 0, sides=3)


@dataclass(frozen=True)
class TotalCheck(Check[Outcome]):
    """`outcomes[total - 1]` is what a natural total leads to, and a second try picks up totals."""

    throw: Throw = Throw()  # noqa: RUF009
    gamble: str = ""
    """The rule by which the player may re-roll a total that only just succeeds. The odds assume that they do not."""

    __hash__ = Check.__hash__

    @property
    def dice(self) -> str:
        """What is thrown, if it is not one D6."""
        kept, discarded, bonus_on = self.throw
        dice = f"the best {kept} of {kept + discarded}D6" if discarded else f"{kept}D6" if kept > 1 else ""
        return f"{dice or 'D6'}, +D3 for a {bonus_on}+" if bonus_on else dice

    def naturals(self) -> tuple[float, ...]:
        """The probability of each natural total, from 1."""
        return _chances(self.throw)


@cache
def _chances(throw: Throw) -> tuple[float, ...]:
    hands = Counter(tuple(throw.keep(faces)) for faces in product(FACES, repeat=throw.kept + throw.discarded))
    chances = [0.0 for _ in throw.totals]
    for kept, ways in hands.items():
        for bonus, chance in throw.bonus(kept).chances():
            chances[sum(kept) + bonus - 1] += chance * ways / hands.total()
    return tuple(chances)
