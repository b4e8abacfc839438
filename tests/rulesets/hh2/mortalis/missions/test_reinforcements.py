import math

import pytest

from tests.rulesets.hh2.mortalis.missions.operations import (
    BELOW,
    CORRUPTION,
    commander,
    end_game_turn,
    prepare,
    purses,
    reinforce,
    stage,
    take_turn,
    troops,
)
from wartable.engine import events
from wartable.engine.answers import Arranged, IllegalAnswerError, Pointed
from wartable.engine.events import Deployed, Reacted
from wartable.rulesets.hh2.mortalis.missions import tunnel
from wartable.rulesets.hh2.mortalis.missions.access import access_points, designate_access_points, threshold
from wartable.rulesets.hh2.terms import PINNED, Act
from wartable.table.bulkheads import door, opened, wall
from wartable.table.marching import Step
from wartable.table.measure import Position, rectangle
from wartable.table.terrain import Kind, Table, Terrain
from wartable.table.zones import Edge

RULE, COUNTER_ASSAULT = "Reinforcements", "Counter Assault"
ACROSS = [wall((0, 3), (20, 3)), wall((24, 3), (48, 3))]
"""A wall along the south edge and 2" from it, with a gap."""


def arrive_at(scene, piece, point, gait="Move on"):
    scene.answer(RULE, "Bring on", gait, Arranged((Step(piece.models[0], (Position(*map(float, point)),)),)))
    reinforce(scene)


def prices(scene):
    """What each way on that was offered adds to the cost."""
    decision = next(each for each in scene.asked if each.rule == COUNTER_ASSAULT)
    return {option.label.split(",")[0].removeprefix("By "): option.cost for option in decision.options}


@pytest.mark.rule("hh2.zone-mortalis.reinforcements")
def test_from_the_second_turn_units_come_on_for_as_long_as_they_are_paid_for(scene):
    elite, chief, squad, _ = stage(scene, [troops(role="Elites"), commander("Warlord"), troops()], [troops()], points=3)
    take_turn(scene, 0, game_turn=1)
    reinforce(scene)
    assert not scene.events(Deployed)

    take_turn(scene, 0)
    reinforce(scene)

    assert [event.unit for event in scene.events(Deployed)] == [elite.id, squad.id]
    assert purses(scene) == [0, 3]
    assert scene.battle.forbids(elite.unit, Act.CHARGE)
    assert not scene.battle.on_table(chief.unit), "a Warlord pays in full once the battle has begun"


@pytest.mark.rule("hh2.zone-mortalis.reinforcements")
def test_a_character_joins_a_unit_as_it_comes_on_and_both_are_paid_for(scene):
    squad, chief, second, _ = stage(scene, [troops(), commander(), commander(name="Second")], [troops()], points=8)
    scene.answer("Independent Character", "Commander, for 4 RP more")

    reinforce(scene)

    (arrival,) = scene.events(Deployed)
    assert (arrival.unit, len(arrival.steps), purses(scene)[0]) == (squad.id, 2, 3)
    assert [(event.unit, event.target) for event in scene.events(events.Joined)] == [(chief.id, squad.id)]
    assert sum(each.rule == "Independent Character" for each in scene.asked) == 1, "the second is too dear"
    assert not scene.battle.on_table(second.unit)


def test_a_character_is_his_own_again_if_the_unit_that_he_joined_has_no_room(scene):
    giant = troops("Commander", kind="Infantry (Character)", rules=["Independent Character"], base="60mm")
    squad, chief, _ = stage(scene, [troops(), giant], [troops()], points=2, terrain=[wall((0, 2.5), (48, 2.5))])
    scene.answer(RULE, "Bring on Squad", "Bring on no more").answer("Independent Character", "Commander")

    reinforce(scene)

    assert [(event.unit, event.target) for event in scene.events(events.Parted)] == [(chief.id, squad.id)]
    assert purses(scene)[0] == 2


@pytest.mark.rule("hh2.zone-mortalis.reinforcements")
@pytest.mark.parametrize(("gait", "furthest"), [("Move on", 6.45), ("Run on", 10.45)])
def test_a_unit_moves_or_runs_on_from_its_own_edge(scene, gait, furthest):
    ours, _ = stage(scene, [troops()], [troops()], points=1)
    with pytest.raises(IllegalAnswerError):
        arrive_at(scene, ours, (30, furthest + 0.2), gait)

    arrive_at(scene, ours, (30, furthest), gait)

    assert ours.positions[0].y == furthest


@pytest.mark.rule("hh2.zone-mortalis.access-points")
@pytest.mark.parametrize(
    ("terrain", "point", "is_legal"),
    [
        (ACROSS, (22, 6), True),
        (ACROSS, (19, 4.6), True),
        (ACROSS, (10, 5), False),
        ([*ACROSS, door((20, 3), (24, 3))], (22, 6), False),
        ([*ACROSS, opened(door((20, 3), (24, 3)))], (22, 6), True),
        ([wall((0, 1), (20, 1))], (5, 3), False),
        ([Terrain(Kind.DEBRIS, rectangle(10, 1, 34, 3))], (22, 6), False),
    ],
)
def test_the_move_on_goes_round_walls_and_is_slowed_by_debris(scene, terrain, point, is_legal):
    ours, _ = stage(scene, [troops()], [troops()], points=1, terrain=terrain)

    if is_legal:
        arrive_at(scene, ours, point)
        assert ours.positions[0].point == point
    else:
        with pytest.raises(IllegalAnswerError, match=r"no way there|not be wholly within"):
            arrive_at(scene, ours, point)


def test_an_enemy_in_a_gap_bars_the_way_on(scene):
    ours, theirs = stage(
        scene, [troops()], [troops()], points=1, terrain=[wall((0, 1), (20, 1)), wall((23, 1), (48, 1))]
    )
    scene.place(theirs, (21.5, 1))

    reinforce(scene)

    assert (scene.battle.on_table(ours.unit), purses(scene)) == (False, [1, 1])


def test_a_squad_fills_a_corridor_that_is_too_narrow_for_its_ranks(scene):
    sides = [wall((20, 0), (20, 12)), wall((26, 0), (26, 12)), wall((0, 1), (19, 1)), wall((27, 1), (48, 1))]
    ours, _ = stage(scene, [troops(count=14)], [troops()], points=1, terrain=sides)

    reinforce(scene)

    assert all(21 < at.x < 25 for at in ours.positions)


@pytest.mark.rule("hh2.zone-mortalis.reinforcements")
def test_only_interceptor_answers_an_arrival(scene):
    ours, theirs = stage(scene, [troops()], [troops()], points=1)
    scene.place(theirs, (30, 14))
    scene.dice(hit=[1, 1]).answer("Reactions", "Interceptor")

    arrive_at(scene, ours, (30, 5))

    assert [event.rule for event in scene.events(Reacted)] == ["Interceptor"]
    assert not any("Suppress" in label for label in scene.offered("Reactions"))


@pytest.mark.rule("hh2.zone-mortalis.access-points")
def test_an_edge_that_is_walled_off_has_a_marked_access_point(scene):
    ours, _ = stage(scene, [troops()], [troops()], points=1, terrain=[wall((0, 1), (48, 1))])
    scene.answer("Access Points", Pointed((10, 0)))
    scene.run(designate_access_points(scene.battle))
    with pytest.raises(IllegalAnswerError):
        arrive_at(scene, ours, (24, 4))

    arrive_at(scene, ours, (15.5, 8))

    assert [token.point for token in scene.battle.state.tokens.values()] == [pytest.approx((10, 2), abs=0.5)]
    assert min(haven.distance((40, 3)) for haven in access_points(scene.battle, ours.unit)) == 8


@pytest.mark.rule("hh2.zone-mortalis.access-points")
def test_a_marked_access_point_serves_six_inches_of_the_edge_to_either_side():
    stretch = threshold(Table(48, 48), Edge.SOUTH, 0.5, by=(20, 0))

    assert stretch.bounds == pytest.approx((20 - 6, 0, 20 + 6, 0))


@pytest.mark.rule("hh2.zone-mortalis.counter-assault")
@pytest.mark.parametrize(
    ("mission", "player", "flank", "opposing"),
    [
        ("sector-control", 0, 1, 3),
        ("sector-control", 1, 1, 3),
        ("sweep-and-clear", 0, 2, 2),
        ("sweep-and-clear", 1, 2, 2),
        ("strategium-assault", 0, 1, 3),
        ("strategium-assault", 1, 2, None),
        (CORRUPTION, 0, 1, None),
        (CORRUPTION, 1, 1, 3),
    ],
)
def test_each_mission_prices_the_other_edges(scene, mission, player, flank, opposing):
    stage(scene, [troops()], [troops()], mission=mission, points=9)
    take_turn(scene, player)
    own, other = ("the south edge", "the north edge")[:: -1 if player else 1]

    reinforce(scene)

    expected = {own: 0, "the west edge": flank, "the east edge": flank, other: opposing}
    assert prices(scene) == {edge: cost for edge, cost in expected.items() if cost is not None}


@pytest.mark.rule("hh2.zone-mortalis.counter-assault")
def test_a_counter_assault_is_paid_on_top_and_only_what_is_affordable_is_offered(scene):
    ours, _ = stage(scene, [troops(role="Elites")], [troops()], points=4)
    scene.answer(COUNTER_ASSAULT, "west")

    reinforce(scene)

    assert "the north edge" not in prices(scene)
    assert (ours.positions[0].x < 7, purses(scene)[0]) == (True, 1)


@pytest.mark.rule("hh2.zone-mortalis.deep-strike")
def test_deep_strike_takes_one_from_the_extra_cost_alone(scene):
    stage(scene, [troops(role="Elites", rules=["Deep Strike"])], [troops()], points=4)

    reinforce(scene)

    assert prices(scene) == {"the south edge": 0, "the west edge": 0, "the east edge": 0, "the north edge": 2}
    assert purses(scene)[0] == 2


@pytest.mark.rule("hh2.zone-mortalis.reinforcement-points")
def test_each_player_gains_two_points_a_game_turn_and_keeps_the_rest(scene):
    for piece, x in zip(stage(scene, [troops()], [troops()], points=1), (10, 30), strict=True):
        scene.line_up(piece, x)

    end_game_turn(scene)

    assert purses(scene) == [3, 3]


@pytest.mark.rule("hh2.mission.that-which-waits-below")
def test_the_flood_comes_by_open_access_points_and_loses_what_it_does_not_spend(scene):
    stage(scene, [troops()], [troops()], mission=BELOW, points=5)
    del scene.battle.state.tokens["Access Point 3"]

    reinforce(scene)
    assert (prices(scene), purses(scene)) == ({"Access Point 1": 0, "Access Point 2": 1}, [0, 5])

    scene.asked.clear()
    take_turn(scene, 1)
    reinforce(scene)
    assert (scene.offered(COUNTER_ASSAULT), purses(scene)) == ([], [0, 4])

    scene.dice(reinforcement_points=[6, 3])
    end_game_turn(scene)
    assert purses(scene) == [3 + 2, 4 + 2]


@pytest.mark.rule("hh2.mission.that-which-waits-below")
def test_the_flood_deploys_by_the_access_points(scene):
    _, _, *flood = prepare(scene, [troops(), troops()], [troops(), troops(), troops()], mission=BELOW)

    points = [token.point for token in scene.battle.state.tokens.values()]
    assert points == [(24, 0), (0, 24), (48, 24)]
    assert all(math.dist(piece.positions[0].point, at) < 6 for piece, at in zip(flood, points, strict=True))


def set_down_at(model, x, y):
    return Arranged((Step(model, (Position(float(x), float(y)),)),))


@pytest.mark.rule("hh2.mission.that-which-waits-below")
def test_the_flood_deploys_no_further_than_six_inches_from_an_access_point(scene):
    _, flood = prepare(scene, [troops()], [troops()], mission=BELOW)

    placing = next(each for each in scene.asked if each.player == 1 and isinstance(each.suggest(), Arranged))
    assert not placing.faults(set_down_at(flood.models[0], 24, 6 - 0.6))
    assert placing.faults(set_down_at(flood.models[0], 24, 6 + 0.1))


def dig(scene, first, second, **options):
    pieces = stage(scene, first, second, mission=CORRUPTION, **options)
    scene.battle.note(scene.battle.state, tunnel.CHOSEN)
    scene.answer(tunnel.RULE, "Squad", Pointed((24, 24)))
    scene.run(tunnel.dig_tunnel(scene.battle))
    return pieces


@pytest.mark.rule("hh2.zone-mortalis.subterranean-tunnel")
def test_a_unit_comes_out_of_the_tunnel_free_on_a_four_and_pins_those_who_see_it(scene):
    ours, near, far, blind = dig(scene, [troops(count=3)], [troops()] * 3, terrain=[wall((15, 18), (15, 30))])
    for piece, at in ((near, (35, 24)), (far, (24, 38)), (blind, (13, 24))):
        scene.place(piece, at)
    scene.dice(tunnel=[3, 4], leadership=[6, 5])
    reinforce(scene)
    assert not scene.battle.on_table(ours.unit)

    take_turn(scene, 0, game_turn=3)
    reinforce(scene)

    assert all(math.dist(at.point, (24, 24)) < 7 for at in ours.positions)
    assert scene.battle.forbids(ours.unit, Act.CHARGE)
    assert ([event.unit for event in scene.events(events.Tested)], near.has(PINNED)) == ([near.id], True)


@pytest.mark.rule("hh2.zone-mortalis.subterranean-tunnel")
def test_a_unit_comes_up_no_further_than_six_inches_from_the_rim_of_the_opening(scene):
    ours, _ = dig(scene, [troops()], [troops()])
    scene.dice(tunnel=[6])

    reinforce(scene)

    placing, rim = [each for each in scene.asked if each.rule == tunnel.RULE][-1], 25
    assert not placing.faults(set_down_at(ours.models[0], rim + 6 - 0.6, 24))
    assert placing.faults(set_down_at(ours.models[0], rim + 6 + 0.1, 24))


@pytest.mark.rule("hh2.zone-mortalis.subterranean-tunnel")
def test_models_with_no_room_by_the_opening_are_destroyed(scene):
    cell = [wall((20, y), (28, y)) for y in (21.7, 26.3)] + [wall((x, 22.7), (x, 25.3)) for x in (21.7, 26.3)]
    ours, _ = dig(scene, [troops(count=10)], [troops()], terrain=cell)
    scene.dice(tunnel=[6])

    reinforce(scene)

    assert 3 <= len(ours) <= 6
    assert all(math.dist(at.point, (24, 24)) < 2 for at in ours.positions)


@pytest.mark.rule("hh2.zone-mortalis.subterranean-tunnel")
def test_the_tunnel_opens_in_neither_zone(scene):
    dig(scene, [troops()], [troops()])

    placing = scene.asked[-1]
    assert [bool(placing.faults(Pointed((24, y)))) for y in (5, 8, 35, 37)] == [True, False, False, True]
