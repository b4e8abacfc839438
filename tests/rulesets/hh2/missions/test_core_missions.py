import math

import pytest

from tests.rulesets.hh2.missions.stage import PLACING, array, marker_points, scores, set_up, skip_to
from tests.rulesets.hh2.troops import squad, tactical_squad
from wartable.engine.answers import IllegalAnswerError, Picked, Pointed
from wartable.engine.events import MarkerPlaced, Noted
from wartable.table.measure import rectangle
from wartable.table.terrain import Kind, Terrain

SPOTS = [(30, 10), (36, 24), (42, 38)]
EAST = 360


def rock(*sides):
    return Terrain(Kind.IMPASSABLE, rectangle(*sides))


def holding(scene, mission, held, markers=SPOTS):
    """The first player has a Scoring unit on each of so many markers."""
    pieces = array(scene, [tactical_squad()] * 3, [squad()], mission=mission, markers=markers)
    for piece, point in zip(pieces, markers[:held], strict=False):
        scene.place(piece, point)


def refusing(*points, then):
    """An answer that first sees some points refused, each for its reason."""

    def answer(decision):
        for point, reason in points:
            assert [reason in fault.reason for fault in decision.faults(Pointed(point))] == [True], point
        return Pointed(then)

    return answer


@pytest.mark.rule("hh2.mission.crucible-of-war")
@pytest.mark.parametrize("held", [1, 2, 3])
def test_the_crucible_pays_a_point_a_marker_in_their_holders_own_turns(scene, held):
    holding(scene, "crucible-of-war", held)

    for _ in range(4):
        scene.next_turn()

    assert scores(scene, "Control the Field") == [(0, held)] * 2


@pytest.mark.rule("hh2.objective.placing-objective-markers", "hh2.mission.crucible-of-war", "hh2.mission.sudden-strike")
@pytest.mark.parametrize(("mission", "count"), [("crucible-of-war", 3), ("sudden-strike", 6)])
def test_the_players_take_turns_to_place_the_markers(scene, mission, count):
    points = [(x, y) for x in (30, 42) for y in (6, 24, 42)][:count]

    set_up(scene, mission, advantage=1, markers=points)

    assert [(each.player, each.point) for each in scene.events(MarkerPlaced)] == list(
        zip([1, 0] * 3, points, strict=False)
    )


@pytest.mark.rule("hh2.objective.placing-objective-markers")
def test_a_marker_keeps_clear_of_edges_zones_other_markers_and_impassable_terrain(scene):
    second = refusing(
        ((44, 5.9), "edge"),
        ((23, 40), "Deployment Zone"),
        ((49, 40), "Deployment Zone"),
        ((30, 17.9), "other marker"),
        ((42, 32), "Impassable"),
        then=(30, 18),
    )

    set_up(scene, "crucible-of-war", terrain=[rock(40, 30, 44, 34)], markers=[(30, 6), second, (44, 42)])

    assert marker_points(scene) == [(30, 6), (30, 18), (44, 42)]


@pytest.mark.rule("hh2.objective.placing-objective-markers")
def test_the_last_markers_are_placed_even_when_the_first_have_left_them_no_room(scene):
    set_up(
        scene,
        "sudden-strike",
        markers=[(36, 12), (36, 24), (36, 36)],
        terrain=[rock(23, 0, 32, 48), rock(40, 0, 49, 48)],
    )

    assert len(marker_points(scene)) == 6
    assert scene.events(Noted, rule=PLACING)


@pytest.mark.rule("hh2.mission.heart-of-battle")
def test_the_heart_of_battle_has_one_central_marker(scene):
    set_up(scene, "heart-of-battle")

    assert marker_points(scene) == [(36, 24)]


@pytest.mark.rule("hh2.mission.heart-of-battle")
def test_a_blocked_centre_puts_it_as_near_as_can_be_where_the_advantaged_player_likes(scene):
    choice = refusing(((36, 24), "Impassable"), ((36, 28), "may move only"), then=(38.01, 24))

    set_up(scene, "heart-of-battle", advantage=1, terrain=[rock(34, 21, 38, 27)], markers=[choice])

    assert [(each.player, each.point) for each in scene.events(MarkerPlaced)] == [(1, (38.01, 24))]


@pytest.mark.rule("hh2.mission.heart-of-battle")
def test_the_heart_of_battle_pays_three_a_turn(scene):
    holding(scene, "heart-of-battle", 1, [(36, 24)])

    for _ in range(3):
        scene.next_turn()

    assert scores(scene, "The Storm's Centre") == [(0, 3), (0, 3)]


@pytest.mark.rule("hh2.mission.sudden-strike")
@pytest.mark.parametrize(("game_turn", "taken"), [(1, 0), (2, 1), (3, 2), (4, 2)])
def test_sudden_strike_scores_and_removes_none_then_one_then_two(scene, game_turn, taken):
    holding(scene, "sudden-strike", 3)
    skip_to(scene, game_turn)

    scene.next_turn()

    assert scene.battle.state.players[0].vp == taken
    assert marker_points(scene) == SPOTS[taken:]


@pytest.mark.rule("hh2.mission.sudden-strike")
@pytest.mark.parametrize("picked", [(), (1,)])
def test_the_player_chooses_which_markers_to_take_if_any(scene, picked):
    holding(scene, "sudden-strike", 2)
    skip_to(scene, 3)
    scene.answer("Shifting Priorities", Picked(picked))

    scene.next_turn()

    assert scene.offered("Shifting Priorities") == ["Objective 1", "Objective 2"]
    assert scene.battle.state.players[0].vp == len(picked)
    assert marker_points(scene) == [spot for index, spot in enumerate(SPOTS) if index not in picked]


@pytest.mark.rule("hh2.mission.sudden-strike")
def test_two_may_not_be_taken_in_the_second_game_turn(scene):
    holding(scene, "sudden-strike", 2)
    skip_to(scene, 2)
    scene.answer("Shifting Priorities", Picked((0, 1)))

    with pytest.raises(IllegalAnswerError, match="from 0 to 1"):
        scene.next_turn()


@pytest.mark.rule("hh2.mission.take-and-hold")
def test_each_player_places_a_marker_in_the_enemys_zone(scene):
    first = refusing(((10, 24), "Deployment Zone"), ((36, 24), "Deployment Zone"), ((67, 24), "edge"), then=(66, 24))
    second = refusing(((50, 10), "Deployment Zone"), then=(6, 6))

    set_up(scene, "take-and-hold", markers=[first, second])

    assert [(each.player, each.point) for each in scene.events(MarkerPlaced)] == [(0, (66, 24)), (1, (6, 6))]


@pytest.mark.rule("hh2.mission.take-and-hold")
@pytest.mark.parametrize(("held", "points"), [(0, 0), (1, 1), (2, 3)])
def test_take_and_hold_pays_one_for_a_marker_and_three_for_both(scene, held, points):
    holding(scene, "take-and-hold", held, [(12, 24), (60, 24)])

    scene.next_turn()

    assert scene.battle.state.players[0].vp == points


@pytest.mark.rule("hh2.mission.strike-and-fade")
def test_the_fading_marker_starts_d6_plus_2_from_the_centre_and_a_hit_is_rolled_again(scene):
    scene.dice(scatter=[5, 6, 1], direction=[EAST], distance=[3])

    set_up(scene, "strike-and-fade")

    assert marker_points(scene) == [(41, 24)]


@pytest.mark.rule("hh2.mission.strike-and-fade")
@pytest.mark.parametrize("game_turn", [1, 2, 3, 4])
def test_it_pays_the_game_turns_number_and_then_scatters_d6_plus_6(scene, game_turn):
    holding(scene, "strike-and-fade", 1, [(36, 24)])
    skip_to(scene, game_turn)
    scene.dice(scatter=[6, 2], direction=[90], distance=[4])

    scene.next_turn()

    assert scores(scene, "Tides of War") == [(0, game_turn)]
    assert marker_points(scene) == [(36, 34)]


@pytest.mark.rule("hh2.mission.strike-and-fade")
def test_it_stays_put_until_it_is_scored(scene):
    holding(scene, "strike-and-fade", 0, [(36, 24)])

    scene.next_turn()

    assert marker_points(scene) == [(36, 24)]


@pytest.mark.rule("hh2.mission.strike-and-fade")
def test_a_scatter_off_the_table_is_moved_back_the_least_distance(scene):
    holding(scene, "strike-and-fade", 1, [(36, 44)])
    scene.dice(scatter=[1], direction=[90], distance=[4])

    scene.next_turn()

    assert marker_points(scene) == [(36, 48)]


@pytest.mark.rule("hh2.mission.strike-and-fade")
def test_a_scatter_into_impassable_terrain_is_moved_out_by_the_advantaged_player(scene):
    scene.dice(scatter=[1], direction=[EAST], distance=[3])

    set_up(scene, "strike-and-fade", advantage=1, terrain=[rock(40, 20, 46, 28)])

    assert math.dist(marker_points(scene)[0], (40, 24)) < 0.02
    assert scene.events(MarkerPlaced)[-1].player == 1
