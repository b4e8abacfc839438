"""Where the faces of dice come from: a seed and a counter, or a script."""

import hashlib
from collections import defaultdict, deque
from collections.abc import Iterable
from typing import Protocol

from msgspec import Struct

_MASK = 2**64 - 1


class Roller(Protocol):
    """A source of dice."""

    def throw(self, purpose: str, count: int, sides: int = 6) -> list[int]:
        """The faces of `count` dice, each from 1 to `sides`."""


class SeededDice(Struct):
    """Dice in which the nth face depends only on the seed and n, so that they are saved as two numbers."""

    seed: int
    thrown: int = 0

    def throw(self, purpose: str, count: int, sides: int = 6) -> list[int]:  # noqa: ARG002
        """The next faces. The purpose has no bearing on them."""
        first, self.thrown = self.thrown, self.thrown + count
        return [1 + _splitmix64(self.seed, position) % sides for position in range(first, self.thrown)]


class ScriptError(AssertionError):
    """The rules threw other dice than a script holds."""


class ScriptedDice:
    """Dice given beforehand, in one queue for each purpose."""

    def __init__(self) -> None:
        self._faces: dict[str, deque[int]] = defaultdict(deque)

    def add(self, purpose: str, faces: Iterable[int]) -> None:
        """Queue more faces."""
        self._faces[purpose].extend(faces)

    def throw(self, purpose: str, count: int, sides: int = 6) -> list[int]:
        """The next faces queued for this purpose."""
        queue = self._faces[purpose]
        if len(queue) < count:
            raise ScriptError(f"{count} '{purpose}' dice are thrown, and the script has {len(queue)} left")
        faces = [queue.popleft() for _ in range(count)]
        if not all(1 <= face <= sides for face in faces):
            raise ScriptError(f"the '{purpose}' dice have {sides} sides, and cannot show {faces}")
        return faces

    def assert_used_up(self) -> None:
        """Fail if any face was never thrown."""
        if left := {str(purpose): list(faces) for purpose, faces in self._faces.items() if faces}:
            raise ScriptError(f"dice left over: {left}")


def derive_seed(*parts: int | str) -> int:
    """A 63-bit seed that depends only on its parts, and is unrelated to the seed of any other parts."""
    digest = hashlib.blake2b("/".join(map(str, parts)).encode(), digest_size=8).digest()
    return int.from_bytes(digest, "big") >> 1


def _splitmix64(seed: int, position: int) -> int:
    """Steele, Lea and Flood's generator, which can be read at any position of its stream."""
    bits = (seed + (position + 1) * 0x9E3779B97F4A7C15) & _MASK
    bits = ((bits ^ bits >> 30) * 0xBF58476D1CE4E5B9) & _MASK
    bits = ((bits ^ bits >> 27) * 0x94D049BB133111EB) & _MASK
    return bits ^ bits >> 31
