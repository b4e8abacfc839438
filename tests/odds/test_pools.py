"""Wound Pools against a mixed target, beside a plain enumeration of every roll and every order."""

from collections import Counter
from functools import cache
from itertools import permutations, product

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from tests.odds.kernel import PLAIN, attack, models, volley, wounds_lost
from wartable.dice import Dice
from wartable.effects.attack import Wound
from wartable.odds import stage
from wartable.odds.answer import mean
from wartable.odds.exact import Butt
from wartable.odds.stage import Shortcut
from wartable.odds.target import Target

PIERCING, HEAVY = Wound(4, 2), Wound(4, 3, damage=Dice(plus=2))
FACES = st.lists(st.sampled_from([PLAIN, PIERCING, HEAVY]), min_size=3, max_size=3)
KINDS = st.tuples(st.integers(1, 2), st.integers(1, 3), st.sampled_from([2, 3, 5]))


@cache
def pools_of(dice, faces):
    """In how many ways some dice give each set of Wound Pools."""
    return Counter(
        frozenset(Counter(faces[face - 4] for face in throw if face >= 4).items())
        for throw in product(range(1, 7), repeat=dice)
    )


def enumerated(volleys, kinds):
    """The mean Wounds lost to some volleys in turn, each of so many dice that wound on 4+ as its faces say."""
    line = [(wounds, save) for count, wounds, save in kinds for _ in range(count)]

    @cache
    def to_come(number, left):
        if number == len(volleys):
            return sum(wounds for wounds, _ in line) - sum(left)
        dice, faces = volleys[number]
        orders = (
            (ways, (tuple(wound for wound, size in order for _ in range(size)) for order in permutations(each)))
            for each, ways in pools_of(dice, tuple(faces)).items()
        )
        return sum(ways * min(allocated(number, each, left) for each in own) for ways, own in orders) / 6**dice

    @cache
    def allocated(number, wounds, left):
        if not (wounds and any(left)):
            return to_come(number + 1, left)
        model, wound = next(each for each, alive in enumerate(left) if alive), wounds[0]
        save = line[model][1]
        fails = 1 if wound.ap and wound.ap <= save else (save - 1) / 6
        hurt = (*left[:model], max(0, left[model] - wound.damage.plus), *left[model + 1 :])
        return fails * allocated(number, wounds[1:], hurt) + (1 - fails) * allocated(number, wounds[1:], left)

    return to_come(0, tuple(wounds for wounds, _ in line))


def target_of(kinds):
    return Butt(Target(tuple(models(count, wounds, save=save) for count, wounds, save in kinds)))


def volley_of(dice, faces, name="Gun"):
    return volley(attack(dice, wound=lambda face: faces[face - 4]), name=name)


@settings(max_examples=60, derandomize=True, deadline=None)
@given(st.lists(st.tuples(st.integers(1, 4), FACES), min_size=1, max_size=3), st.lists(KINDS, min_size=1, max_size=3))
def test_the_attacker_orders_weapons_to_take_most_and_the_defender_pools_to_lose_least(volleys, kinds):
    outcome = target_of(kinds).outcome([volley_of(*each, name=str(n)) for n, each in enumerate(volleys)])

    assert not outcome.shortcuts
    assert sum(outcome.losses.wounds_lost) == pytest.approx(1)
    assert mean(outcome.losses.wounds_lost) == pytest.approx(
        max(enumerated(order, kinds) for order in permutations(volleys)), abs=1e-6
    )


def test_a_piercing_wound_is_given_to_the_man_whose_armour_is_least_missed():
    piercing, plain = attack(wounds_on=2, wound=PIERCING), attack(wounds_on=2)
    both, one = 25 / 36, 5 / 36

    lost = mean(wounds_lost([plain, piercing], models(save=6), models(save=2)))

    assert lost == pytest.approx(both * (1 + 1 / 6) + one * 1 + one * 5 / 6)


def test_the_funnel_accounts_for_every_unsaved_wound():
    (funnel,) = Butt(Target((models(9, 1, save=3),))).outcome([volley(attack(6, hit=3, wound=HEAVY))]).funnel

    assert (funnel.attacks, funnel.hits, funnel.wounds, funnel.unsaved) == pytest.approx((6, 4, 2, 2))
    assert (funnel.wounds_lost, funnel.wasted) == pytest.approx((2, 2))


def test_pools_too_many_to_order_are_said_to_be_approximate(monkeypatch):
    monkeypatch.setattr(stage, "MOST_WORK", 0)

    outcome = target_of([(2, 1, 5), (1, 2, 2)]).outcome([volley_of(4, [PLAIN, PIERCING, HEAVY])])

    assert outcome.shortcuts == {Shortcut.SHOT_BY_SHOT}
    assert sum(outcome.losses.slain) == pytest.approx(1)
