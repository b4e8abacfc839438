"""Activations: the procedures between which a battle can be forked, saved and re-entered.

A saved game names the activations that it has still to run, so a released name must keep its meaning.
"""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Any, TypeAlias

from wartable.engine.decisions import Procedure
from wartable.engine.state import Task

_Run: TypeAlias = Callable[..., Procedure[None] | None]
_ACTIVATIONS: dict[str, _Run] = {}
_CONTINUATIONS: set[str] = set()


@dataclass(frozen=True)
class Activation:
    """A procedure that takes a battle and whole numbers. Calling this gives the Task that will run it."""

    name: str

    def __call__(self, *arguments: int) -> Task:
        """The Task, to be put on a battle's agenda."""
        return Task(self.name, arguments)


def activation(name: str, *, continues: bool = False) -> Callable[[_Run], Activation]:
    """Register a procedure, or a plain function if it asks for no Decision, under a name.

    One that `continues` relies on the table being as it was when it was scheduled, so the umpire waits for it.
    """

    def register(run: _Run) -> Activation:
        if name in _ACTIVATIONS:
            raise ValueError(f"there are two activations named '{name}'")
        _ACTIVATIONS[name] = run
        if continues:
            _CONTINUATIONS.add(name)
        return Activation(name)

    return register


def is_known(task: Task) -> bool:
    """Whether a Task names an activation."""
    return task.name in _ACTIVATIONS


def is_continuation(task: Task) -> bool:
    """Whether a Task goes on with what an earlier one began."""
    return task.name in _CONTINUATIONS


def perform(task: Task, battle: Any) -> Procedure[None]:
    """Run a Task."""
    yield from _ACTIVATIONS[task.name](battle, *task.arguments) or ()
