"""The kernel against dyce, over random attacks on models that are alike."""

from dataclasses import replace

import pytest
from dyce import H
from hypothesis import given, settings
from hypothesis import strategies as st

from tests.odds.kernel import PLAIN, attack, models, wounds_lost
from wartable.dice import D3, D6, Dice
from wartable.effects.vocabulary import Reroll, Roll, Which

pytestmark = pytest.mark.filterwarnings("ignore::dyce.lifecycle.ExperimentalWarning")

NEEDS = st.integers(2, 6)
AMOUNTS = st.sampled_from([Dice(plus=1), Dice(plus=2), Dice(plus=5), D3, D6, Dice(2), Dice(1, plus=2)])


def histogram(dice):
    return dice.count @ H(dice.sides) + dice.plus if dice.count else H([dice.plus])


def passes(need):
    return H(6).ge(need) if need else H({False: 1})


def then(first, follow):
    """The histogram of `follow(outcome)` over the outcomes of another."""
    chances = {}
    for outcome, chance in first.probability_items():
        for result, share in follow(outcome).items():
            chances[result] = chances.get(result, 0) + chance * share
    return chances


def chances_of(dice):
    return dict(dice.probability_items())


@settings(max_examples=60, derandomize=True, deadline=None)
@given(
    shots=AMOUNTS,
    damage=AMOUNTS,
    hit=NEEDS,
    wound=NEEDS,
    reroll=st.sampled_from([None, Which.ONES, Which.FAILED]),
    save=st.none() | NEEDS,
    shrug=st.none() | NEEDS,
    count=st.integers(1, 5),
    wounds=st.integers(1, 4),
)
def test_any_attack_has_the_distribution_that_dyce_gives(shots, damage, hit, wound, reroll, save, shrug, count, wounds):
    picked_up = {None: 0, Which.ONES: 1, Which.FAILED: hit - 1}[reroll]
    hits = H(6).apply(lambda first, second: (second if first <= picked_up else first) >= hit, H(6))
    unsaved = hits * passes(wound) * (1 - passes(save))
    felt = H(6).lt(shrug or 7) * 1
    lost = [H([0])]
    for _ in range(max(histogram(shots))):
        taken = H.from_counts(
            *(
                {kept: ways * times * 6 ** (12 - rolled) for kept, ways in (rolled @ felt).items()}
                for rolled, times in histogram(damage).items()
            )
        )
        lost.append(
            lost[-1].apply(
                lambda so_far, more: min(count * wounds, so_far + min(more, wounds - so_far % wounds)), unsaved * taken
            )
        )
    expected = then(histogram(shots), lambda fired: chances_of(lost[fired]))

    made = attack(
        shots, hit=hit, wound=replace(PLAIN, damage=damage), wounds_on=wound, reroll=reroll and Reroll(Roll.HIT, reroll)
    )
    exact = wounds_lost([made], models(count, wounds, save=save, shrug=shrug))

    assert exact == pytest.approx([float(expected.get(k, 0)) for k in range(count * wounds + 1)], abs=1e-12)
