import pytest

from tests.rulesets.wh40k8.missions.staging import end_battle, join, scored
from tests.rulesets.wh40k8.troops import squad
from wartable.rulesets.wh40k8.missions.control import Favour, holder
from wartable.rulesets.wh40k8.profiles import Role
from wartable.table.measure import rectangle
from wartable.table.terrain import Floor, Kind, Terrain

SECURED = ["Objective Secured"]
CENTRE = [(36, 24)]


def contested(scene, ours, theirs, mission="retrieval-mission"):
    join(scene, mission, [(ours, (34, 23))], [(theirs, (38, 23))], CENTRE)
    return lambda: holder(scene.battle, scene.battle.state.markers[0])


@pytest.mark.rule("wh40k8.objective.objective-markers")
@pytest.mark.parametrize(
    ("ours", "theirs", "winner"),
    [
        (squad(2), squad(1, W=20), 0),
        (squad(2), squad(2), None),
        (squad(3), squad(1, rules=SECURED), 1),
        (squad(2, rules=SECURED), squad(1, rules=SECURED), 0),
    ],
)
def test_more_models_control_a_marker_unless_only_one_side_has_objective_secured(scene, ours, theirs, winner):
    assert contested(scene, ours, theirs)() == winner


@pytest.mark.rule("wh40k8.objective.objective-markers")
@pytest.mark.parametrize(
    ("kind", "place", "winner"),
    [
        (Kind.RUINS, (39.5, 24), 0),
        (Kind.RUINS, (39.6, 24), None),
        (Kind.RUINS, (39, 24, 2), None),
        (Kind.HILL, (39.5, 24, 2), 0),
    ],
)
def test_three_inches_are_measured_to_the_centre_of_a_marker_on_the_ground(scene, kind, place, winner):
    base = rectangle(30, 20, 42, 28)
    terrain = [Terrain(kind, base, floors=(Floor(base, 2),))]
    ours, _ = join(scene, "retrieval-mission", [(squad(), None)], [(squad(), None)], CENTRE, terrain=terrain)
    scene.place(ours, place)

    assert holder(scene.battle, scene.battle.state.markers[0]) == winner


@pytest.mark.rule("wh40k8.matched-play.boots-on-the-ground")
@pytest.mark.parametrize(("mission", "winner"), [("retrieval-mission", 1), ("only-war", 0)])
def test_flyers_count_for_nothing_in_matched_play(scene, mission, winner):
    assert contested(scene, squad(2, role="Flyer"), squad(1), mission)() == winner


@pytest.mark.rule("wh40k8.mission.big-guns-never-tire")
@pytest.mark.parametrize(("role", "points"), [("Troops", [3, 0]), ("Heavy Support", [0, 3])])
def test_heavy_support_holds_key_positions_unless_the_enemy_has_some_there_too(scene, role, points):
    contested(scene, squad(1, role="Heavy Support"), squad(3, role=role, rules=SECURED), "big-guns-never-tire")
    assert Favour(Role.HEAVY_SUPPORT) in scene.battle.mission.set_up
    Favour(Role.HEAVY_SUPPORT)(scene.battle)

    end_battle(scene)

    assert scored(scene, "Key Positions") == points
