"""A roll for damage, with the rules that change what it comes to."""

from collections import defaultdict
from functools import cache
from typing import NamedTuple

from wartable.dice import Dice
from wartable.dice.expression import halved


class DamageRoll(NamedTuple):
    """What is rolled is raised to `least`, then halved, then added to. No change takes it below 1."""

    dice: Dice
    best_of_two: str = ""
    """The rule by which it is rolled twice, and the higher kept."""
    reroll: str = ""
    """The rule by which it may be re-rolled."""
    least: int = 0
    halved: bool = False
    add: int = 0
    rules: tuple[str, ...] = ()
    """The rules behind `least`, `halved` and `add`."""
    worse_on: int = 0
    """If not 0, a further D6 of this or more adds 1 to what is rolled."""

    def is_poor(self, rolled: int) -> bool:
        """Whether a re-roll would do better on average. The odds take it that such a roll is re-rolled."""
        return self.settled(rolled) < sum(self.settled(total) * chance for total, chance in self.dice.chances())

    def settled(self, rolled: int) -> int:
        """The damage that a roll does."""
        damage = max(rolled, self.least)
        return damage and max(1, (halved(damage) if self.halved else damage) + self.add)

    def chances(self) -> tuple[tuple[int, float], ...]:
        """Each possible damage with its probability, lowest first."""
        return _chances(self)


@cache
def _chances(roll: DamageRoll) -> tuple[tuple[int, float], ...]:
    once = roll.dice.chances()
    rolled = list(once)
    if roll.reroll:
        again = sum(chance for total, chance in once if roll.is_poor(total))
        rolled = [(total, chance * (again + (not roll.is_poor(total)))) for total, chance in once]
    if roll.best_of_two:
        rolled = [(max(one, other), chance * share) for one, chance in rolled for other, share in rolled]
    if roll.worse_on:
        worse = max(0, 7 - roll.worse_on) / 6
        rolled = [
            (total + more, chance * share) for total, chance in rolled for more, share in enumerate((1 - worse, worse))
        ]
    chances: dict[int, float] = defaultdict(float)
    for total, chance in rolled:
        chances[roll.settled(total)] += chance
    return tuple(sorted(chances.items()))
