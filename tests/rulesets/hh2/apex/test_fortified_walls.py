import pytest

from tests.rulesets.hh2.apex.field import PYRE, in_reserve, mapped
from tests.rulesets.hh2.buildings.works import fortification
from tests.rulesets.hh2.troops import squad
from wartable.engine.events import NotApplied
from wartable.rulesets.hh2.apex.pyre_deployment import deploy_vanguards
from wartable.rulesets.hh2.apex.sections import divide_army
from wartable.rulesets.hh2.missions.terms import HELD_BACK

WALL = fortification("Fortified Wall", count=3)


def in_the_west(piece):
    return piece.positions[0].x < 36


@pytest.mark.rule("hh2.mission.pyre-of-ambition")
def test_the_strongpoints_of_a_wall_stand_in_one_zone(scene):
    *wall, theirs = mapped(scene, PYRE, [WALL], [squad()])
    in_reserve(scene, theirs)

    scene.run(deploy_vanguards(scene.battle))

    assert scene.events(NotApplied) == []
    assert [in_the_west(part) for part in wall] in ([True] * 3, [False] * 3)


@pytest.mark.rule("hh2.mission.pyre-of-ambition")
@pytest.mark.parametrize("wall_is_first", [True, False])
def test_a_wall_and_a_squad_cannot_share_a_zone_and_leave_the_other_empty(scene, wall_is_first):
    first, second, *_, theirs = mapped(scene, PYRE, [WALL, squad()] if wall_is_first else [squad(), WALL], [squad()])
    in_reserve(scene, theirs)

    scene.run(deploy_vanguards(scene.battle))

    assert len([each for each in scene.asked if each.prompt.startswith("Where does") and len(each.options) > 1]) == 1
    assert in_the_west(first) != in_the_west(second)


@pytest.mark.rule("hh2.mission-rule.vanguard-and-rearguard")
@pytest.mark.parametrize(("squads", "left_behind"), [(4, 4), (5, 4)])
def test_a_wall_goes_into_the_vanguard_whole_and_counts_as_one_unit(scene, squads, left_behind):
    *ours, _ = mapped(scene, PYRE, [WALL, *[squad()] * squads], [squad()])

    scene.run(divide_army(scene.battle, 0, 3))

    rearguard = [scene.battle.name(each.unit) for each in ours if HELD_BACK.on(each.unit)]
    assert (len(rearguard), "Fortified Wall" in rearguard) == (left_behind, False)
