import pytest

from tests.rulesets.hh2.manoeuvres import (
    FAIL,
    alone,
    chasm,
    gap,
    in_coherency,
    melee,
    minefield,
    xs,
)
from tests.rulesets.hh2.troops import squad
from wartable.engine import events
from wartable.rulesets.hh2.movement.fall_back import fall_back
from wartable.rulesets.hh2.terms import PINNED
from wartable.table.measure import path_length


def flee(scene, piece, *dice):
    scene.dice(fall_back=dice).run(fall_back(scene.battle, piece.unit))


@pytest.mark.rule("hh2.morale.fall-back")
def test_each_side_falls_back_two_dice_straight_towards_its_own_edge(scene):
    west, east = scene.face_off(squad(2), squad(2), inches=9)

    flee(scene, west, 2, 3)
    flee(scene, east, 6, 1)

    assert [at.point for at in west.positions + east.positions] == [(15, 20), (15, 21.5), (37, 20), (37, 21.5)]


@pytest.mark.rule("hh2.morale.fall-back")
def test_terrain_does_not_slow_a_fall_back_but_is_still_dangerous(scene):
    unit = alone(scene, squad(2), terrain=[minefield(10, 15, 19, 25)])

    flee(scene.dice(dangerous=[1, 2]), unit, 3, 3)

    assert xs(unit) == [14]


@pytest.mark.rule("hh2.morale.fall-back")
@pytest.mark.parametrize(("x", "left"), [(5.5, 0), (5.6, 2)])
def test_the_whole_unit_is_lost_when_one_model_touches_the_edge(scene, x, left):
    unit = alone(scene, squad(2))
    scene.place(unit, (x, 20), (x + 2, 20))

    flee(scene, unit, 2, 3)

    assert len(unit) == left


@pytest.mark.rule("hh2.morale.fall-back")
def test_a_player_with_no_edge_falls_back_to_the_nearest(scene):
    unit = alone(scene, squad())
    scene.place(unit, (20, 10))
    scene.battle.state.players[0].zone = None

    flee(scene, unit, 2, 2)

    assert unit.positions[0].point == (20, 6)


@pytest.mark.rule("hh2.morale.fall-back")
def test_a_pinned_unit_that_falls_back_is_pinned_no_longer(scene):
    unit = alone(scene, squad())
    scene.battle.give(unit.unit, PINNED)

    flee(scene, unit, 2, 2)

    assert not unit.has(PINNED)


@pytest.mark.rule("hh2.unit-type.cavalry", "hh2.morale.fall-back")
@pytest.mark.parametrize(
    ("troops", "dice"), [(squad(2, kind="Cavalry"), 3), (squad(kind="Cavalry") + squad(), 2)], ids=["all", "mixed"]
)
def test_cavalry_falls_back_three_dice_unless_it_has_slower_company(scene, troops, dice):
    unit = alone(scene, troops)

    flee(scene, unit, *[2] * dice)

    assert xs(unit) == [20 - 2 * dice] * 2


def broken_on_the_wrong_side(scene, *dice):
    """A combat that the second player's unit loses with the winner between it and its own edge."""
    winner, loser = melee(scene, squad(), squad(W=2, Sv="-", A=0))
    scene.place(loser, (19, 20))
    scene.dice(hit=[6], wound=[6], leadership=FAIL, sweep=[1], escape=[6], fall_back=dice).fight()
    return winner, loser


@pytest.mark.rule("hh2.morale.falling-back-from-close-combat")
def test_a_unit_falls_back_through_the_enemies_that_it_fought(scene):
    _, loser = broken_on_the_wrong_side(scene, 3, 3)

    (moved,) = scene.events(events.Moved)
    assert [at.point for at in moved.steps[0].path] == [(19, 20), (25, 20)]
    assert len(loser) == 1


@pytest.mark.rule("hh2.morale.falling-back-from-close-combat")
def test_a_move_that_would_end_near_them_is_extended_until_it_is_clear(scene):
    winner, loser = broken_on_the_wrong_side(scene, 1, 1)

    assert loser.positions[0].point == pytest.approx((22.25, 20), abs=0.25)
    assert gap(scene, winner, loser) >= 1


@pytest.mark.rule("hh2.morale.falling-back-from-close-combat")
def test_a_move_that_swerves_is_extended_no_further_than_it_needs(scene):
    loser, winner = scene.muster([squad(2)], [squad(3)], terrain=[chasm(17, 18, 19, 23)])
    scene.line_up(loser, 25)
    scene.place(winner, (24, 20), (22.5, 20), (21, 20))

    scene.dice(fall_back=[1, 1]).run(fall_back(scene.battle, loser.unit, [loser.unit, winner.unit]))

    assert 1 <= gap(scene, winner, loser) < 1.5
    assert in_coherency(scene, loser)


@pytest.mark.rule("hh2.morale.falling-back-and-terrain")
def test_a_unit_goes_round_impassable_terrain_in_coherency(scene):
    unit = alone(scene, squad(4), terrain=[chasm(14, 19.5, 18, 25)])

    flee(scene, unit, 4, 4)

    assert len(unit) == 4
    assert in_coherency(scene, unit)
    assert max(at.x for at in unit.positions) < 18


@pytest.mark.rule("hh2.morale.falling-back-and-terrain")
def test_a_unit_goes_round_other_enemies_an_inch_away(scene):
    unit, enemy = scene.muster([squad()], [squad(3)])
    scene.place(unit, (20, 21.5))
    scene.line_up(enemy, 16)

    flee(scene, unit, 2, 2)

    (moved,) = scene.events(events.Moved)
    assert path_length(moved.steps[0].path) == pytest.approx(4, abs=0.3)
    assert gap(scene, unit, enemy) >= 1


POCKET = [chasm(16, 16, 18, 24), chasm(18, 16, 24, 18), chasm(18, 22, 24, 24)]


@pytest.mark.rule("hh2.morale.falling-back-and-terrain")
def test_a_unit_moves_away_from_its_edge_if_that_is_the_only_way(scene):
    unit = alone(scene, squad(), terrain=POCKET)

    flee(scene, unit, 3, 3)

    assert unit.positions[0].x > 22


@pytest.mark.rule("hh2.morale.falling-back-and-terrain")
@pytest.mark.parametrize(("dice", "left"), [((1, 1), 1), ((3, 4), 0)])
def test_a_unit_with_no_room_for_its_whole_move_is_destroyed(scene, dice, left):
    unit, _ = scene.face_off(squad(), squad(), inches=4, terrain=POCKET)

    flee(scene, unit, *dice)

    assert len(unit) == left


@pytest.mark.rule("hh2.morale.falling-back-and-terrain")
def test_a_unit_astride_an_obstacle_goes_one_way_round_it_and_makes_its_whole_move(scene):
    unit = alone(scene, squad(2), terrain=[chasm(17, 10, 19, 31.5)])

    flee(scene, unit, 5, 5)

    (moved,) = scene.events(events.Moved)
    assert in_coherency(scene, unit)
    assert [path_length(path) > 7.5 for _, path in moved.steps] == [True, True]


def test_models_that_flee_either_side_of_an_enemy_meet_up_again(scene):
    unit, enemy = scene.muster([squad(2)], [squad(4)])
    scene.place(unit, (20, 20), (20, 22.9))
    scene.place(enemy, (16.5, 25), (22, 22.5), (24, 18.5), (18.5, 21.5))

    flee(scene, unit, 3, 3)

    assert in_coherency(scene, unit)
    assert [path_length(path) > 5 for _, path in scene.events(events.Moved)[-1].steps] == [True, True]
