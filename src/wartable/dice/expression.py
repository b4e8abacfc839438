"""Values that a rulebook writes with dice: 3, D3, 2D6+1, D6x5, D66."""

import re
from collections import defaultdict
from collections.abc import Sequence
from functools import cache

from msgspec import Struct

from wartable.errors import BadInputError

MOST_DICE = 100
MOST_D66 = 10
_LONGEST = 20
_WRITTEN = re.compile(r"(?:(?P<before>\d+)\+)?(?P<count>\d*)D(?P<sides>66|6|3)(?:X(?P<times>\d+))?(?P<after>[+-]\d+)?")


class Dice(Struct, frozen=True, omit_defaults=True, cache_hash=True):
    """`count` dice of `sides` (3, 6 or 66), multiplied by `times`, plus `plus`. With no dice it is a plain number."""

    count: int = 0
    sides: int = 6
    times: int = 1
    plus: int = 0

    @classmethod
    def parse(cls, text: str) -> "Dice":
        """Read a value as printed."""
        written = "".join(text.upper().split())
        if len(written) > _LONGEST:
            raise BadInputError(f"'{written[:_LONGEST]}...' is too long for a number or a roll.")
        if written.isdecimal():
            return cls(plus=int(written))
        match = _WRITTEN.fullmatch(written)
        if match is None:
            raise BadInputError(f"'{text}' is not a number or a roll such as D3, 2D6 or D6+1.")
        count = int(match["count"] or 1)
        if count > (most := MOST_D66 if match["sides"] == "66" else MOST_DICE):
            raise BadInputError(f"'{text}' is more than {most} dice.")
        plus = int(match["before"] or 0) + int(match["after"] or 0)
        return cls(count, int(match["sides"]), int(match["times"] or 1), plus)

    @property
    def thrown(self) -> int:
        """How many six-sided dice are thrown for it."""
        return self.count * (2 if self.sides == 66 else 1)

    @property
    def is_d3(self) -> bool:
        """Whether each die counts for half its face."""
        return self.sides == 3

    @property
    def mean(self) -> float:
        """The average result."""
        return sum(result * chance for result, chance in self.chances())

    def total(self, faces: Sequence[int]) -> int:
        """The result, given the faces of the six-sided dice."""
        if self.sides == 66:
            rolled = 10 * sum(faces[::2]) + sum(faces[1::2])
        elif self.is_d3:
            rolled = sum(halved(face) for face in faces)
        else:
            rolled = sum(faces)
        return rolled * self.times + self.plus

    def chances(self) -> tuple[tuple[int, float], ...]:
        """Each possible result with its probability, lowest first."""
        return _chances(self)

    def __str__(self) -> str:
        if not self.count:
            return str(self.plus)
        count = self.count if self.count > 1 else ""
        times = f"x{self.times}" if self.times != 1 else ""
        plus = f"{self.plus:+}" if self.plus else ""
        return f"{count}D{self.sides}{times}{plus}"


D3 = Dice(1, 3)
D6 = Dice(1, 6)


def halved(value: int) -> int:
    """Half a value, rounded up."""
    return -(-value // 2)


@cache
def _chances(dice: Dice) -> tuple[tuple[int, float], ...]:
    six = range(1, 7)
    faces = [10 * tens + units for tens in six for units in six] if dice.sides == 66 else range(1, dice.sides + 1)
    totals = {dice.plus: 1.0}
    for _ in range(dice.count):
        with_one_more: dict[int, float] = defaultdict(float)
        for total, chance in totals.items():
            for face in faces:
                with_one_more[total + face * dice.times] += chance / len(faces)
        totals = with_one_more
    return tuple(sorted(totals.items()))
