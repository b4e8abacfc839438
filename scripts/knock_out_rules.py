"""Takes the effects of each rule of a Heresy ruleset away in turn, and lists the rules whose loss no test notices.

Run it with the project's Python, on a system that can fork.
"""

import argparse
import multiprocessing
import sys
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from importlib import import_module
from multiprocessing.connection import Connection
from pathlib import Path
from typing import NamedTuple
from unittest.mock import patch

import pytest
from _pytest.runner import runtestprotocol

from wartable.effects.rulebook import Rulebook
from wartable.effects.vocabulary import Effect, Effects, Grant, Ignore

TESTS = Path(__file__).resolve().parent.parent / "tests" / "rulesets"
RULESETS = "hh2", "hh3"
MOST_RULES = 60
"""A test that reads more rules than this is about a whole army or the whole rulebook, and is no witness for one."""
PATIENCE = 120
"""The seconds that the tests of one loss may take. Without some rules a procedure might never end."""


class Loss(NamedTuple):
    """What is taken away: a whole rule, or one part of it."""

    rule: str
    part: str = ""

    def __str__(self) -> str:
        return f"{self.rule} [{self.part}]" if self.part else self.rule

    def spares(self, rule: str, effect: Effect) -> bool:
        """Whether an effect of some rule is left in force."""
        return rule != self.rule or self.part not in ("", _part(effect))


class Trial:
    """A pytest plugin that runs the tests once to learn which rules each reads, and then again after each loss."""

    def __init__(self, rulebook: Rulebook, losses: list[Loss]) -> None:
        self.rulebook, self.losses = rulebook, losses

    def pytest_runtestloop(self, session: pytest.Session) -> bool:
        """Take the place of the usual run. Each loss that goes unnoticed counts as a failure."""
        if session.testsfailed:
            raise session.Interrupted("some tests could not be collected")
        witnesses = sorted(_witnesses(self.rulebook, session.items), key=lambda witness: len(witness[1]))
        unnoticed = []
        for loss in self.losses:
            noticed_by = _first_to_notice(
                self.rulebook, loss, [test for test, rules in witnesses if loss.rule in rules]
            )
            print(f"{loss}: {noticed_by or 'UNNOTICED'}", flush=True)
            if not noticed_by:
                unnoticed.append(loss)
        print(f"\n{len(unnoticed)} of {len(self.losses)} go unnoticed", *unnoticed, sep="\n  ")
        session.testsfailed = len(unnoticed)
        return True


def _witnesses(rulebook: Rulebook, tests: list[pytest.Item]) -> Iterator[tuple[pytest.Item, set[str]]]:
    """The small tests that pass, each with the rules that it reads."""
    for test in tests:
        with _after(rulebook, Loss("")) as read:
            if not _passes(test):
                print(f"Left out, since it fails with every rule in place: {test.nodeid}")
            elif len(read) <= MOST_RULES:
                yield test, read


def _first_to_notice(rulebook: Rulebook, loss: Loss, tests: list[pytest.Item]) -> str:
    """The first test to fail after a loss, if any does. They run in a fork, so that they leave nothing behind."""

    def run(answer: Connection) -> None:
        with _after(rulebook, loss):
            answer.send(next((test.nodeid for test in tests if not _passes(test)), ""))

    answered, answer = multiprocessing.Pipe(duplex=False)
    fork = multiprocessing.get_context("fork").Process(target=run, args=(answer,))
    fork.start()
    noticed_by = answered.recv() if answered.poll(PATIENCE) else ""
    fork.kill()
    fork.join()
    return noticed_by


def _passes(test: pytest.Item) -> bool:
    return not any(report.failed for report in runtestprotocol(test, log=False))


@contextmanager
def _after(rulebook: Rulebook, loss: Loss) -> Iterator[set[str]]:
    """The rule stays declared, so only an outcome can differ. Yields a set that gathers the rules that are read."""
    read: set[str] = set()
    find = rulebook._find

    def find_what_is_left(written: str) -> object:
        if (found := find(written)) is None:
            return None
        declaration, effects = found
        read.add(declaration.name)
        return declaration, [effect for effect in effects if loss.spares(declaration.name, effect)]

    for clear in _cache_clearers():
        clear()
    with patch.multiple(rulebook, _find=find_what_is_left, _effects={}):
        yield read


def _cache_clearers() -> list[Callable[[], None]]:
    modules = [module for name, module in sys.modules.items() if name.startswith("wartable.rulesets")]
    return [each.cache_clear for module in modules for each in vars(module).values() if hasattr(each, "cache_clear")]


def _declared(rulebook: Rulebook, rule: str) -> Effects:
    found = rulebook._find(rule) or rulebook._find(f"{rule} (4)")
    return found[1] if found else []


def _part(effect: Effect) -> str:
    """Effects of one kind about one thing are one part of their rule."""
    return f"{type(effect).__name__} {effect.rule if isinstance(effect, Grant | Ignore) else effect.timing}"


def _parts(rulebook: Rulebook, rule: str) -> list[Loss]:
    return [Loss(rule, part) for part in dict.fromkeys(map(_part, _declared(rulebook, rule)))]


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("rules", nargs="*", metavar="RULE", help="try only these; give no argument in brackets")
    parser.add_argument("--parts", action="store_true", help="take away one part of a rule at a time")
    parser.add_argument("--ruleset", choices=RULESETS, default=RULESETS[0])
    arguments = parser.parse_args()
    rulebook = import_module(f"wartable.rulesets.{arguments.ruleset}.special_rules").RULEBOOK
    chosen = arguments.rules or [
        rule for rule in rulebook.names if _declared(rulebook, rule) or not rulebook.lacks(rule)
    ]
    if unknown := set(chosen) - set(rulebook.names):
        parser.error(f"no rule is declared as {', '.join(sorted(unknown))}")
    if empty := [rule for rule in chosen if not _declared(rulebook, rule)]:
        print("These have no effects to take away", *empty, sep="\n  ")
    rules = [rule for rule in chosen if rule not in empty]
    losses = [part for rule in rules for part in _parts(rulebook, rule)] if arguments.parts else list(map(Loss, rules))
    tests = TESTS / arguments.ruleset
    options = [str(tests), f"--ignore={tests / 'audit'}", "-qq", "--tb=line"]  # whole battles are no witnesses
    sys.exit(pytest.main(options, plugins=[Trial(rulebook, losses)]))
