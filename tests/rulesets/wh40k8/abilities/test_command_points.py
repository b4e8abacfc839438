import pytest

from tests.rulesets.wh40k8.scene import MATCHED_PLAY, OPEN_PLAY
from tests.rulesets.wh40k8.troops import squad
from wartable.rulesets.wh40k8 import stratagems

PLOY = stratagems.Stratagem("Ploy", 3)
pytestmark = pytest.mark.rule("wh40k8.matched-play.tactical-restraint")


def muster(scene, ability, mission=MATCHED_PLAY):
    scene.face_off(squad(rules=[ability]), squad(), inches=12, mission=mission, command_points=(9, 9))


def spend(scene, *dice, player=0):
    stratagems.use(scene.battle, player, PLOY)
    scene.dice(refund=dice).run(None)
    return stratagems.command_points(scene.battle, 0)


@pytest.mark.parametrize(("mission", "dice", "left"), [(OPEN_PLAY, [4, 5, 6], 8), (MATCHED_PLAY, [4, 5], 7)])
def test_a_die_for_each_point_spent_wins_back_only_one_in_matched_play(scene, mission, dice, left):
    muster(scene, "Refunds Command Points (5+)", mission)

    assert spend(scene, *dice) == left


def test_the_limit_is_for_a_battle_round_whatever_the_source(scene):
    muster(scene, "Cunning = Refunds Command Points (5+); Steals Command Points (5+)")
    left = [spend(scene, 5, player=1)]
    scene.next_turn()
    left.append(spend(scene))
    scene.next_turn()

    assert [*left, spend(scene, 6)] == [10, 7, 5]


@pytest.mark.parametrize(("name", "left"), [("Foresight", 7), ("Player of the Twilight", 9)])
def test_a_few_named_abilities_may_win_back_a_whole_stratagem_once(scene, name, left):
    muster(scene, f"{name} = Refunds Stratagems (6+)")

    assert (spend(scene, 6), spend(scene)) == (left, left - 3)


def test_nothing_spent_before_the_battle_comes_back(scene):
    muster(scene, "Refunds Command Points (2+)")
    scene.battle.state.round = 0

    assert spend(scene) == 6
