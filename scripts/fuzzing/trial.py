"""What the fuzzer asks of the things that it tries."""

from collections.abc import Callable
from random import Random
from typing import NamedTuple, TypeAlias


class Trial(NamedTuple):
    """One input, and the giving of it. That may return or raise a WartableError; anything else is a find."""

    given: bytes
    attempt: Callable[[], object]


Target: TypeAlias = Callable[[Random], Trial]
