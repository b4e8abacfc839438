import pytest

from wartable.effects.attack import FACES, Defence, build_check
from wartable.effects.rulebook import RuleEffect
from wartable.effects.vocabulary import ModifyRoll, Reroll, Roll, SucceedOn, Which

HIT = Roll.HIT


def check(need, *effects):
    return build_check(HIT, "To Hit", need, [RuleEffect(each, "Rule", "Rule") for each in effects], lambda _: True)


@pytest.mark.parametrize(
    ("need", "effects", "passing"),
    [
        (4, [], [4, 5, 6]),
        (4, [ModifyRoll(HIT, 2), ModifyRoll(HIT, -1)], [3, 4, 5, 6]),
        (4, [ModifyRoll(Roll.WOUND, 1)], [4, 5, 6]),
        (2, [ModifyRoll(HIT, 3)], [2, 3, 4, 5, 6]),
        (6, [ModifyRoll(HIT, -3)], [6]),
        (None, [ModifyRoll(HIT, 3)], []),
        (None, [SucceedOn(HIT, 5), ModifyRoll(HIT, 3)], [5, 6]),
        (6, [SucceedOn(HIT, 4), ModifyRoll(HIT, -1)], [4, 5, 6]),
        (3, [SucceedOn(HIT, 5)], [3, 4, 5, 6]),
    ],
)
def test_the_faces_that_pass(need, effects, passing):
    outcomes = check(need, *effects).outcomes

    assert [face for face in FACES if outcomes[face - 1]] == passing


@pytest.mark.parametrize(
    ("rerolls", "chance"),
    [
        ([Reroll(HIT)], 3 / 4),
        ([Reroll(HIT, Which.PASSED)], 1 / 4),
        ([Reroll(HIT, Which.ONES)], 7 / 12),
        ([Reroll(HIT), Reroll(HIT, Which.ONES)], 3 / 4),
        ([Reroll(HIT), Reroll(HIT, Which.PASSED)], 1 / 2),
    ],
)
def test_the_chance_counts_one_re_roll(rerolls, chance):
    assert check(4, *rerolls).chance == pytest.approx(chance)


def test_an_unlimited_re_roll_is_used_before_a_limited_one():
    assert check(4, Reroll(HIT, limit=1), Reroll(HIT)).second_try.limit is None


def test_checks_that_are_built_apart_and_alike_are_equal():
    assert len({check(4, Reroll(HIT)), check(4, Reroll(HIT)), check(4)}) == 2


def test_a_wound_must_get_past_both_the_save_and_the_mitigation():
    assert (Defence().unsaved, Defence(check(3), check(5)).unsaved) == pytest.approx((1, 2 / 9))
