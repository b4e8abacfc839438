import pytest

from tests.rulesets.hh2.firing_range import (
    ARROW,
    HIT,
    NORTH,
    WEST,
)
from tests.rulesets.hh2.troops import squad
from wartable.dice import D3, Dice
from wartable.engine.rolling import randomise, roll, roll_off, scatter


@pytest.fixture
def battle(scene):
    scene.muster([squad()], [squad()])
    return scene.battle


@pytest.mark.rule("hh2.core.dice")
@pytest.mark.parametrize(("face", "result"), [(1, 1), (2, 1), (3, 2), (4, 2), (5, 3), (6, 3)])
def test_a_d3_is_a_d6_halved_and_rounded_up(scene, battle, face, result):
    scene.dice(test=[face])

    assert scene.run(roll(battle, 0, D3, "test", rule="Dice")) == result


@pytest.mark.rule("hh2.core.dice")
def test_a_d66_is_tens_and_then_units(scene, battle):
    scene.dice(test=[3, 5])

    assert scene.run(roll(battle, 0, Dice.parse("D66"), "test", rule="Dice")) == 35


@pytest.mark.rule("hh2.core.dice")
def test_randomising_among_fewer_than_six_rolls_again_until_a_number_is_assigned(scene, battle):
    scene.dice(test=[5, 6, 4])

    assert scene.run(randomise(battle, 0, 4, "test")) == 3


@pytest.mark.rule("hh2.core.dice")
def test_randomising_among_more_than_six_picks_a_group_and_then_one_of_it(scene, battle):
    scene.dice(test=[3, 2, 6, 5])

    assert scene.run(randomise(battle, 0, 10, "test")) == 9


@pytest.mark.rule("hh2.core.modifying-dice-rolls")
@pytest.mark.parametrize(("written", "faces", "result"), [("D6+2", [6], 8), ("2D6", [3, 4], 7), ("D6x5", [4], 20)])
def test_a_roll_is_added_to_summed_or_multiplied(scene, battle, written, faces, result):
    scene.dice(test=faces)

    assert scene.run(roll(battle, 0, Dice.parse(written), "test", rule="Dice")) == result


@pytest.mark.rule("hh2.core.roll-off")
@pytest.mark.parametrize(("faces", "winner"), [([5, 2], 0), ([2, 5], 1), ([6, 6, 3, 3, 1, 2], 1)])
def test_the_highest_die_wins_a_roll_off_and_ties_are_rolled_again(scene, battle, faces, winner):
    scene.dice(roll_off=faces)

    assert scene.run(roll_off(battle, "the first turn")) == winner


@pytest.mark.rule("hh2.core.scatter")
def test_a_hit_on_the_scatter_die_leaves_the_object_in_place(scene, battle):
    scene.dice(scatter=[HIT])

    assert scene.run(scatter(battle, 0, (30, 20), Dice(2))) == (30, 20)


@pytest.mark.rule("hh2.core.scatter")
@pytest.mark.parametrize(("dice", "faces", "landed"), [(Dice(2), [3, 4], (30, 27)), (Dice(1, plus=2), [1], (30, 23))])
def test_an_arrow_moves_the_object_by_the_distance_rolled(scene, battle, dice, faces, landed):
    scene.dice(scatter=[ARROW], direction=[NORTH], distance=faces)

    assert scene.run(scatter(battle, 0, (30, 20), dice)) == landed


@pytest.mark.rule("hh2.core.scatter")
def test_two_faces_of_the_scatter_die_are_hits(scene, battle):
    scene.dice(scatter=range(1, 7), direction=[NORTH] * 4, distance=[1] * 8)

    landings = [scene.run(scatter(battle, 0, (30, 20), Dice(2))) for _ in range(6)]

    assert landings.count((30, 20)) == 2


@pytest.mark.rule("hh2.core.scatter")
def test_a_rule_may_have_every_hit_rolled_again(scene, battle):
    scene.dice(scatter=[HIT, HIT, ARROW], direction=[WEST], distance=[1, 1])

    assert scene.run(scatter(battle, 0, (30, 20), Dice(2), always=True)) == (28, 20)
