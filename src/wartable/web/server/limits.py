"""How much the server takes from any one client. `docs/limits.md` states these."""

import time
from collections.abc import Callable
from typing import NamedTuple

from wartable.files import MEGABYTE

LARGEST_UPLOAD = 21 * MEGABYTE
LARGEST_GUEST_UPLOAD = 64 * 1024
LARGEST_MESSAGE = 256 * 1024
MOST_PAGES_ON_A_LINK = 32
MOST_UPDATES_UNREAD = 256
MOST_BATTLES_IN_A_RUN = 10_000


class Rate(NamedTuple):
    """So many a second, after a first burst."""

    per_second: float
    burst: int


MESSAGES = Rate(40, 80)
"""On all the sockets of one link together."""
GUEST_REQUESTS = Rate(10, 100)
"""From one address, without the owner's secret. Scripts and styles do not count."""


class Allowance:
    """A token bucket."""

    def __init__(self, rate: Rate, clock: Callable[[], float] = time.monotonic) -> None:
        self._rate, self._clock = rate, clock
        self._left, self._counted = float(rate.burst), clock()

    def take(self) -> bool:
        """Spend one, if one is left."""
        now = self._clock()
        self._left = min(self._rate.burst, self._left + (now - self._counted) * self._rate.per_second)
        self._counted = now
        if self._left < 1:
            return False
        self._left -= 1
        return True
