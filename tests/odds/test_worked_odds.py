"""The odds against values worked by hand."""

from dataclasses import replace
from math import comb

import pytest

from tests.odds.kernel import PLAIN, attack, models, wounds_lost
from wartable.dice import D3, Dice
from wartable.effects.vocabulary import Reroll, Roll
from wartable.odds.answer import mean
from wartable.odds.expected import expected_wounds


def assert_odds(made, against, distribution):
    assert wounds_lost([made], against) == pytest.approx(distribution)
    assert expected_wounds(made, against) == pytest.approx(mean(distribution))


def test_no_attacks_take_no_wounds():
    assert wounds_lost([], models(2)) == [1, 0, 0]


def test_independent_shots_are_binomial():
    kills = 2 / 3 * 1 / 2 * 1 / 3 * 2 / 3
    binomial = [comb(4, n) * kills**n * (1 - kills) ** (4 - n) for n in range(5)]

    assert_odds(attack(4, hit=3), models(4, save=3, mitigation=5), binomial)


def test_several_models_attacks_add_up_and_stop_at_the_last_wound():
    assert wounds_lost([attack(2), attack(1)], models(2)) == pytest.approx([1 / 8, 3 / 8, 4 / 8])


def test_a_random_number_of_shots_is_a_mixture():
    assert_odds(attack(D3), models(3), [7 / 24, 11 / 24, 5 / 24, 1 / 24])


def test_a_fatal_wound_takes_a_whole_model():
    assert_odds(attack(2), models(2, 2, fatal=True), [1 / 4, 0, 1 / 2, 0, 1 / 4])


def test_damage_beyond_a_models_wounds_is_lost():
    assert_odds(attack(wound=replace(PLAIN, damage=D3)), models(2, 2), [1 / 2, 1 / 6, 1 / 3, 0, 0])


def test_damage_is_wasted_on_a_model_that_is_already_hurt():
    two_each = attack(2, wound=replace(PLAIN, damage=Dice(plus=2)))

    assert wounds_lost([two_each], models(2, 3)) == pytest.approx([1 / 4, 0, 1 / 2, 1 / 4, 0, 0, 0])


def test_a_repeated_wound_is_saved_each_time_and_stays_on_one_model():
    assert_odds(attack(wound=replace(PLAIN, repeats=3)), models(2, 2, save=4), [9 / 16, 3 / 16, 4 / 16, 0, 0])


def test_an_extra_hit_brings_no_more():
    made = attack(wound=replace(PLAIN, traits=frozenset({"Spreading"})))
    spreading = replace(made, extra_hit=made.to_wound, extra_hit_rule="Spreading")

    assert_odds(spreading, models(3), [1 / 2, 1 / 4, 1 / 4, 0])


def test_a_roll_to_fire_thins_the_shots():
    made = attack(hit=2)

    assert_odds(replace(made, to_hit=None, to_fire=made.to_hit), models(), [7 / 12, 5 / 12])


@pytest.mark.parametrize(
    ("limit", "hits"),
    [(1, [1 / 8, 3 / 8, 4 / 8]), (2, [1 / 16, 6 / 16, 9 / 16]), (5, [1 / 16, 6 / 16, 9 / 16])],
)
def test_a_limited_re_roll_is_spent_on_the_first_misses(limit, hits):
    none, one, two = hits
    wounds = [none + one / 2 + two / 4, one / 2 + two / 2, two / 4]

    assert_odds(attack(2, hit=4, reroll=Reroll(Roll.HIT, limit=limit)), models(2), wounds)
