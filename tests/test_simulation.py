import pytest

import wartable
from tests.engine.battles import TABLE, small_setup
from wartable.lab.batch import Batch

ARMIES = small_setup().armies


def test_it_counts_the_battles_of_the_batch_with_that_seed():
    batch = Batch(ARMIES, ("greedy", "random"), 4, "heart-of-battle", TABLE)

    result = wartable.simulate(*ARMIES, seed=4, games=2, bots="greedy,random", mission="heart-of-battle", table=TABLE)

    battles = [batch.play(number) for number in range(2)]
    assert result.wins == tuple(sum(army in battle.winners for battle in battles) for army in (0, 1))
    assert result.interval[0] < result.win_rate == sum(battle.share(0) for battle in battles) / 2 <= result.interval[1]


def test_a_worker_finds_a_bot_in_the_current_folder_and_its_failures_are_told_by_seed(bot_file):
    bot_file("class Mine:\n    def decide(self, view, decision):\n        return 1 / 0\n")

    result = wartable.simulate(*ARMIES, seed=1, games=2, bots="my_bot:Mine", jobs=2)

    assert (result.games, result.failed, result.wins) == (2, 2, (0, 0))
    assert list(result.failures) == [Batch(ARMIES, ("greedy",) * 2, 1).setup(number).seed for number in range(2)]
    assert all("ZeroDivisionError" in why and "my_bot.py, line 3" in why for why in result.failures.values())


@pytest.mark.parametrize(
    ("options", "message"),
    [({"games": 0}, "at least 1 game"), ({"bots": "clever"}, "no bot 'clever'"), ({"mission": "x"}, "no mission 'x'")],
)
def test_a_batch_that_cannot_be_played_is_refused_before_any_battle(options, message):
    with pytest.raises(wartable.BadInputError, match=message):
        wartable.simulate(*ARMIES, seed=1, **options)
