import pytest

from tests.rulesets.hh3.movement.moves import area
from tests.rulesets.hh3.troops import squad, together
from wartable.engine.events import Moved
from wartable.rulesets.heresy.terms import LOCKED
from wartable.rulesets.hh3.movement.fall_back import fall_back
from wartable.rulesets.hh3.terms import PINNED, ROUTED, SUPPRESSED, Phase
from wartable.table.terrain import Kind


def routed(scene, sheet, x, y=20, terrain=()):
    ours, _ = scene.muster([sheet], [squad()], terrain=terrain)
    scene.line_up(ours, x, y)
    scene.battle.give(ours.unit, ROUTED)
    return ours


def eastings(piece):
    return pytest.approx([at.x for at in piece.positions], abs=0.01)


@pytest.mark.rule("hh3.core.rout")
def test_each_model_falls_back_its_initiative_and_one_die_and_coherency_costs_nothing(scene):
    ours = routed(scene, together(squad(I=2), squad(I=6)), 20, y=22)
    scene.dice(fall_back=[3]).play(Phase.MOVEMENT)
    assert eastings(ours) == [15, 11]
    assert ours.has(ROUTED)
    assert not ours.has(SUPPRESSED)
    assert not scene.battle.is_stationary(ours.unit)


@pytest.mark.rule("hh3.unit-type.cavalry")
def test_cavalry_falls_back_on_two_dice(scene):
    ours = routed(scene, squad(kind="Cavalry"), 20, y=24)
    scene.dice(fall_back=[3, 5]).play(Phase.MOVEMENT)
    assert eastings(ours) == [8]


@pytest.mark.rule("hh3.core.rout")
def test_it_makes_for_the_nearest_edge_that_is_in_its_own_zone(scene):
    ours = routed(scene, squad(), 10, y=9)
    scene.dice(fall_back=[1]).play(Phase.MOVEMENT)
    assert ours.positions[0].point == pytest.approx((10, 4), abs=0.01)


@pytest.mark.rule("hh3.core.rout")
def test_terrain_slows_it(scene):
    ours = routed(scene, squad(), 20, y=24, terrain=[area(17, 18)])
    scene.dice(fall_back=[3]).play(Phase.MOVEMENT)
    assert eastings(ours) == [15]


@pytest.mark.rule("hh3.core.rout")
def test_it_goes_round_what_it_cannot_cross(scene):
    ours = routed(scene, squad(), 20, y=24, terrain=[area(17, 19, Kind.IMPASSABLE, bottom=18, top=29)])
    scene.dice(fall_back=[6]).play(Phase.MOVEMENT)
    assert ours.positions[0].x < 17


@pytest.mark.rule("hh3.core.rout")
@pytest.mark.parametrize(("dice", "left"), [([3, 4], 2), ([4, 4], 0)])
def test_at_the_edge_it_stops_and_is_suppressed_or_is_destroyed(scene, dice, left):
    ours = routed(scene, squad(2), 4)
    scene.dice(fall_back=[6], leadership=dice).play(Phase.MOVEMENT)
    assert eastings(ours) == [0.5] * left
    assert ours.has(SUPPRESSED) is bool(left)
    assert not ours.has(ROUTED)


@pytest.mark.rule("hh3.core.rout")
def test_it_leaves_a_combat_through_the_enemy_and_stops_clear_of_them(scene):
    ours, theirs = scene.muster([squad()], [squad()])
    scene.place(ours, (21, 24))
    scene.place(theirs, (20, 24))
    for piece in (ours, theirs):
        scene.battle.give(piece.unit, LOCKED)
    scene.dice(fall_back=[1]).run(fall_back(scene.battle, ours.unit, [ours.unit, theirs.unit]))
    assert eastings(ours) == [16]
    assert not ours.has(LOCKED)


@pytest.mark.rule("hh3.core.pinned")
def test_nothing_can_force_a_pinned_unit_to_move(scene):
    ours, _ = scene.face_off(squad(), squad(), inches=20)
    scene.battle.give(ours.unit, PINNED)
    scene.run(fall_back(scene.battle, ours.unit))
    assert not scene.events(Moved)
