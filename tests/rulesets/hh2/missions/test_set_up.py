from collections import Counter

import pytest
import shapely

from tests.rulesets.hh2.missions.stage import set_up
from tests.rulesets.hh2.troops import squad
from wartable.engine import events
from wartable.engine.answers import Arranged
from wartable.engine.decisions import MoveModels
from wartable.rulesets.hh2.ruleset import HorusHeresy2
from wartable.table.marching import Step
from wartable.table.measure import Position, rectangle
from wartable.table.terrain import Kind, Terrain

MAPS = "hh2.mission-rule.core-deployment-maps"
SEQUENCE = "hh2.mission-rule.core-mission-sequence"
ADVANTAGE = "hh2.mission-rule.strategic-advantage"
SEIZE = "Seize the Initiative"


@pytest.mark.rule(SEQUENCE)
def test_a_d6_picks_the_mission_and_two_of_its_faces_are_the_crucible():
    rolled = Counter(HorusHeresy2().roll_for_mission(seed) for seed in range(3000))

    assert {mission: round(count / 500) for mission, count in rolled.items()} == {
        "crucible-of-war": 2,
        "heart-of-battle": 1,
        "sudden-strike": 1,
        "take-and-hold": 1,
        "strike-and-fade": 1,
    }


@pytest.mark.rule(SEQUENCE)
def test_the_map_comes_first_then_the_markers_then_the_zones_then_the_armies(scene):
    steps = [events.ZonesDrawn, events.MarkerPlaced, events.ZoneClaimed, events.Deployed]

    battle = set_up(scene, "crucible-of-war")

    told = [steps.index(type(event)) for event in battle.events if type(event) in steps]
    assert told == [0, 1, 1, 1, 2, 2, 3, 3, 3, 3]


@pytest.mark.rule(MAPS)
@pytest.mark.parametrize(
    ("roll", "name", "bounds", "edges"),
    [
        (2, "Hammer and Anvil", [(0, 0, 24, 48), (48, 0, 72, 48)], [("west",), ("east",)]),
        (3, "Dawn of War", [(0, 0, 72, 12), (0, 36, 72, 48)], [("south",), ("north",)]),
        (5, "Search and Destroy", [(0, 0, 36, 24), (36, 24, 72, 48)], [("south", "west"), ("north", "east")]),
    ],
)
def test_each_map_has_its_zones_and_its_players_edges(scene, roll, name, bounds, edges):
    zones = set_up(scene, map_roll=roll).state.zones

    assert scene.events(events.ZonesDrawn)[0].map == name
    assert [shapely.Polygon(zone.outline).bounds for zone in zones] == bounds
    assert [zone.edges for zone in zones] == edges


@pytest.mark.rule(MAPS)
def test_search_and_destroy_bars_the_eighteen_inch_circle_at_the_centre(scene):
    zones = set_up(scene, map_roll=6).state.zones

    from_centre = [shapely.Polygon(zone.outline).distance(shapely.Point(36, 24)) for zone in zones]
    assert from_centre == pytest.approx([9, 9], abs=0.002)


@pytest.mark.rule(MAPS)
def test_a_unit_deploys_whole_in_coherency_and_wholly_in_its_zone(scene):
    def at(*xs):
        return Arranged(tuple(Step(model, (Position(x, 20),)) for model, x in enumerate(xs)))

    def deploy(decision):
        assert "wholly in" in decision.faults(at(22, 23.6))[0].reason
        assert "coherency" in decision.faults(at(20, 23.5))[0].reason
        assert "every model" in decision.faults(at(20))[0].reason
        assert "Impassable" in decision.faults(at(9, 11))[0].reason
        return at(22, 23.5)

    scene.answer("Deployment", "west", deploy)

    battle = set_up(
        scene, armies=[[squad(2)], [squad()]], terrain=[Terrain(Kind.IMPASSABLE, rectangle(10, 18, 12, 22))]
    )

    assert [battle.field.position(model).x for model in (0, 1)] == [22, 23.5]


@pytest.mark.rule(ADVANTAGE)
@pytest.mark.parametrize("winner", [0, 1])
def test_the_winner_of_the_roll_off_picks_a_zone_deploys_everything_first_and_goes_first(scene, winner):
    scene.answer("Deployment", "east")

    battle = set_up(scene, advantage=winner)

    assert (battle.zone_of(winner).name, battle.zone_of(1 - winner).name) == ("east", "west")
    assert [each.player for each in scene.asked if isinstance(each, MoveModels)] == [winner] * 2 + [1 - winner] * 2
    assert battle.state.order == [winner, 1 - winner]


def test_a_unit_with_no_room_in_its_zone_stays_off_the_table_and_says_so(scene):
    crags = Terrain(Kind.IMPASSABLE, ((0, 0), (24, 0), (24, 46), (22, 46), (22, 48), (0, 48)))

    battle = set_up(scene, armies=[[squad(), squad(5)], [squad()]], terrain=[crags])

    assert [battle.on_table(unit) for unit in battle.units] == [True, False, True]
    assert [note.unit for note in scene.events(events.Noted, rule="Deployment")] == [1]


@pytest.mark.rule("hh2.mission-rule.seize-the-initiative")
@pytest.mark.parametrize(("roll", "order"), [(5, [0, 1]), (6, [1, 0])])
def test_the_second_player_seizes_the_first_turn_on_a_six_once_both_have_deployed(scene, roll, order):
    battle = set_up(scene, seize=roll)

    assert (scene.asked[-1].rule, scene.asked[-1].player) == (SEIZE, 1)
    assert battle.state.order == order


@pytest.mark.rule("hh2.mission-rule.seize-the-initiative")
def test_a_player_need_not_try_to_seize_it(scene):
    scene.answer(SEIZE, "Go second")

    assert set_up(scene, seize=None).state.order == [0, 1]
