"""A rule whose condition the events do not show gives the benefit of the doubt, and no more."""

import pytest

from wartable.effects.conditions import all_of, any_of, unless
from wartable.effects.rulebook import RuleEffect
from wartable.effects.vocabulary import Modify
from wartable.engine.audit.bounds import Bounds

EVIDENCE = {"true": True, "false": False, "unknown": None}.get


def values(*modifiers):
    effects = [RuleEffect(each, f"Rule {number}", f"Rule {number}") for number, each in enumerate(modifiers)]
    return set(Bounds.of(effects, EVIDENCE).values(7))


@pytest.mark.parametrize(
    ("condition", "possible"),
    [
        (None, {8}),
        ("false", {7}),
        ("unknown", {7, 8}),
        (unless("unknown"), {7, 8}),
        (unless("false"), {8}),
        (all_of("true", "unknown"), {7, 8}),
        (all_of("false", "unknown"), {7}),
        (any_of("true", "unknown"), {8}),
        (any_of("false", "unknown"), {7, 8}),
    ],
)
def test_a_bonus_is_in_doubt_only_if_what_is_unknown_decides_it(condition, possible):
    assert values(Modify("M", add=1, when=condition)) == possible


def test_doubtful_gains_and_losses_do_not_cancel():
    assert values(Modify("M", add=2, when="unknown"), Modify("M", add=-1, when="unknown")) == {6, 9}


def test_a_doubtful_set_value_is_one_more_possibility():
    assert values(Modify("M", add=1), Modify("M", to=12, when="unknown")) == {8, 12}
