import msgspec
import pytest

from wartable.effects.conditions import Condition, Near, all_of, any_of, barred_by, holds, unless

NEAR = Near(6, "Banner", enemy=False)


@pytest.mark.parametrize(
    ("condition", "met"),
    [
        (None, True),
        ("wet", True),
        ("dark", False),
        (NEAR, True),
        (all_of("wet", "cold"), True),
        (all_of("wet", "dark"), False),
        (any_of("dark", "cold"), True),
        (any_of(), False),
        (unless("dark", "windy"), True),
        (unless("dark", "cold"), False),
    ],
)
def test_a_condition_is_met_by_the_facts(condition, met):
    assert holds(condition, {"wet", "cold", NEAR}.__contains__) is met


def test_all_of_leaves_out_what_always_holds():
    assert (all_of(None, None), all_of(None, "wet")) == (None, "wet")


def test_no_more_facts_are_asked_for_than_are_needed():
    asked = []

    holds(all_of("cheap", "dear"), lambda fact: bool(asked.append(fact)))

    assert asked == ["cheap"]


@pytest.mark.parametrize(
    ("condition", "bar"),
    [
        (unless("dark", "wet"), "wet"),
        (all_of(unless("dark"), unless("wet")), "wet"),
        (all_of("dark", unless("wet")), None),
        (unless("dark"), None),
        ("dark", None),
    ],
)
def test_the_fact_that_bars_a_condition_is_named(condition, bar):
    assert barred_by(condition, {"wet"}.__contains__) == bar


def test_a_condition_is_plain_data():
    condition = all_of(NEAR, unless("dark"), any_of("wet", "cold"))

    assert msgspec.json.decode(msgspec.json.encode(condition), type=Condition) == condition
