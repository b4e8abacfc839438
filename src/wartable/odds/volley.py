"""Attacks that are resolved together, and the arithmetic of their hit rolls."""

from collections import defaultdict
from collections.abc import Callable, Hashable, Iterator
from typing import Any, NamedTuple, TypeAlias

from numpy.typing import NDArray

from wartable.effects.attack import FACES, Attack, Check, Wound

Hits: TypeAlias = tuple[tuple[Check[Wound] | None, float], ...]
"""The chance that a shot leads to each wound roll, or with None misses."""
Beneath: TypeAlias = tuple[tuple[int, float], ...]
"""The chance of each number of hits from a shot that does not miss: the models under a marker."""
ONE_HIT: Beneath = ((1, 1.0),)
Landing: TypeAlias = tuple[Check[Wound] | None, Beneath]
"""The hits of one shot: their wound roll, and how many there are."""
WIDE: Landing = None, ((0, 1.0),)
_Array: TypeAlias = NDArray[Any]
Shoot: TypeAlias = Callable[[Hits, _Array, int], _Array]
"""Applies so many shots with these chances to an array. It is linear in the array and in the chances."""


class Strike(NamedTuple):
    """One attack, made by so many models."""

    attack: Attack
    bearers: int = 1
    hits: Beneath = ONE_HIT
    strays: Landing = WIDE
    """What a shot that misses still hits."""

    def landing(self, scored: Check[Wound] | None) -> Landing:
        """The hits of a shot that leads to a wound roll, or with None misses."""
        return (scored, self.hits) if scored else self.strays

    @property
    def most_hits(self) -> int:
        """The most hits that it can score."""
        return self.bearers * self.attack.shots.chances()[-1][0] * max(hits for hits, _ in self.hits + self.strays[1])

    def wound_rolls(self) -> Iterator[Check[Wound]]:
        """The rolls that its hits can lead to."""
        for _, attack in self.attack.ways:
            for roll in attack.first_roll.chances() if attack.first_roll else [attack.to_wound]:
                yield from (each for each, _ in with_bonus(roll))
        yield from filter(None, self.strays[:1])

    def fired(self, start: _Array, shoot: Shoot) -> _Array:
        """What all its shots make of an array."""
        if variants := self.attack.variants:
            for _ in range(self.bearers):
                start = sum((chance * Strike(each).fired(start, shoot) for chance, each in variants), 0 * start)
            return start
        shots, die = self.attack.shots, _Die.of(self.attack)
        if not (shots.count or die.limit):
            return shoot(die.whole, start, shots.plus * self.bearers)
        for _ in range(self.bearers):
            start = sum((chance * die.rolled(start, n, shoot) for n, chance in shots.chances()), 0 * start)
        return start


class Volley(NamedTuple):
    """The strikes whose wounds are pooled together: one weapon's shots, or the blows of one Initiative step."""

    name: str
    strikes: Callable[[Hashable], tuple[Strike, ...]]
    """Given the target's aspect when the volley's turn comes."""


class _Die(NamedTuple):
    """A shot's first roll. Where each bearer may re-roll only `limit` dice, it is split by whether it is picked up."""

    whole: Hits
    limit: int = 0
    kept: Hits = ()
    rolled_again: Hits = ()

    @classmethod
    def of(cls, attack: Attack) -> "_Die":
        check = attack.first_roll
        if check is None:
            return cls(((attack.to_wound, 1.0),))
        again = check.second_try
        if again is None or again.limit is None:
            return cls((*check.chances().items(), (None, 1 - check.chance)))
        kept = [check.outcomes[face - 1] for face in FACES if face not in again.faces]
        picked_up = len(again.faces) / len(FACES)
        return cls(_hits(list(check.outcomes)), again.limit, _hits(kept), _hits(list(again.outcomes), picked_up))

    def rolled(self, start: _Array, shots: int, shoot: Shoot) -> _Array:
        """What one bearer's shots make of an array."""
        if not self.limit:
            return shoot(self.whole, start, shots)
        by_rerolls_used = [start] + [0 * start] * self.limit
        for _ in range(shots):
            *spare, spent = by_rerolls_used
            by_rerolls_used = [*(shoot(self.kept, each, 1) for each in spare), shoot(self.whole, spent, 1)]
            for used, each in enumerate(spare, start=1):
                by_rerolls_used[used] = by_rerolls_used[used] + shoot(self.rolled_again, each, 1)
        return sum(by_rerolls_used, 0 * start)


def with_bonus(to_wound: Check[Wound]) -> Iterator[tuple[Check[Wound], float]]:
    """A hit's wound roll and those that its bonus leads to, each with the probability that it is made."""
    yield to_wound, 1.0
    if bonus := to_wound.bonus:
        yield from ((hit, 1.0) for hit in bonus.hits)
        for to_hit in bonus.attacks:
            for hit, chance in to_hit.chances().items():
                yield from ((each, chance * share) for each, share in with_bonus(hit))


def _hits(faces: list[Check[Wound] | None], share: float = 1.0) -> Hits:
    chances: dict[Check[Wound] | None, float] = defaultdict(float)
    for outcome in faces:
        chances[outcome] += share / len(FACES)
    return tuple(chances.items())
