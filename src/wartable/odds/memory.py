"""The estimates that every battle in a process shares."""

from collections.abc import Callable
from typing import Any, TypeVar

_MOST_REMEMBERED = 100_000

_Estimate = TypeVar("_Estimate")
_estimates: dict[object, Any] = {}


def remembered(key: object, work_out: Callable[[], _Estimate]) -> _Estimate:
    """An estimate that all battles share. Its key must hold all that it depends on, or a seed would not repeat."""
    estimate: _Estimate | None = _estimates.get(key)
    if estimate is None:
        if len(_estimates) >= _MOST_REMEMBERED:
            forget()
        estimate = _estimates[key] = work_out()
    return estimate


def forget() -> None:
    """Drop every estimate. It changes no result."""
    _estimates.clear()
