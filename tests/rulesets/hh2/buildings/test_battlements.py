import pytest

from tests.rulesets.hh2.buildings.works import siege
from tests.rulesets.hh2.firing_range import HIT, needed
from tests.rulesets.hh2.manoeuvres import in_coherency, in_contact, refused
from tests.rulesets.hh2.troops import gun, squad
from wartable.engine.answers import Pointed
from wartable.engine.audit.paths import Paths
from wartable.engine.events import Moved
from wartable.rulesets.hh2.audit.witness import HeresyWitness
from wartable.rulesets.hh2.movement.fall_back import fall_back

pytestmark = pytest.mark.rule("hh2.fortification.battlements")
ROOF = 3.1


def on_the_roof(scene, garrison, attackers=None, **options):
    """The Building spans from 17.5 to 22.5 each way."""
    walls, ours, theirs = siege(scene, garrison, attackers, manned=False, **options)
    scene.place(ours, *((22, 19 + 1.5 * file, ROOF) for file in range(len(ours))))
    return walls, ours, theirs


def head_for(scene, piece, point, level):
    scene.answer("Movement", lambda asked: asked.toward(point, level)).move(piece)


def unsound_paths(scene):
    witness = HeresyWitness(scene.battle.setup, scene.battle.events[0])
    check, faults = Paths(witness), []
    for event in scene.battle.events:
        faults += check.faults(event) if isinstance(event, Moved) else ()
        witness.follow(event)
    return faults


def test_a_unit_climbs_the_wall_to_the_battlements(scene):
    _, ours, _ = siege(scene, squad(2, M=9), manned=False)
    head_for(scene, ours, (19, 20.5), ROOF)
    assert {at.z for at in ours.positions} == {ROOF}
    assert not unsound_paths(scene)


def test_a_unit_climbs_down_the_wall(scene):
    _, ours, _ = on_the_roof(scene, squad(2))
    head_for(scene, ours, (30, 20), 0.0)
    assert all(at.z == 0 and 23 < at.x < 24 for at in ours.positions)
    assert not unsound_paths(scene)


@pytest.mark.parametrize(
    "path",
    [[(16.9, 20), (16.9, 20, ROOF)], [(15.5, 20), (15.5, 20, ROOF), (18, 20, ROOF)]],
    ids=["stopping on the wall", "climbing away from it"],
)
def test_a_climber_keeps_to_the_wall_and_ends_on_the_roof(scene, path):
    _, ours, _ = siege(scene, squad(M=12), manned=False)
    with refused("Moving through Terrain"):
        scene.move(ours, paths=[path])


def test_an_enemy_charges_up_the_wall(scene):
    _, ours, theirs = on_the_roof(scene, squad(), squad(), at=25)
    scene.next_turn()
    scene.dice(charge=[5, 5]).charge(theirs, ours)
    assert (in_contact(scene, theirs, ours), theirs.positions[0].z) == (1, ROOF)


def test_a_unit_falls_back_off_the_battlements(scene):
    _, ours, _ = on_the_roof(scene, squad(2))
    scene.dice(fall_back=[6, 6]).run(fall_back(scene.battle, ours.unit))
    assert [at.z for at in ours.positions] == [0, 0]
    assert in_coherency(scene, ours)


def test_cavalry_take_no_dangerous_terrain_test_there(scene):
    _, ours, _ = on_the_roof(scene, squad(kind="Cavalry"))
    scene.move(ours, by=(-2, 0))
    assert (ours.positions[0].x, needed(scene, "dangerous")) == (20, [])


def test_a_blast_that_hits_a_unit_there_hits_the_building_once_though_it_misses_the_walls(scene):
    walls, ours, theirs = on_the_roof(scene, squad(), squad(1, gun("Heavy 1, Blast", s=10)))
    scene.place(ours, (22.44, 20, ROOF))
    scene.next_turn()
    scene.answer("Blast", Pointed((22.3, 20)))
    scene.dice(scatter=[1], direction=[360], distance=[3, 3], wound=[1], penetration=[4]).shoot(theirs, ours)
    scene.assert_all_used()
    assert walls.wounds == [3]


def test_a_blast_over_both_hits_it_only_once(scene):
    walls, ours, theirs = on_the_roof(scene, squad(), squad(1, gun("Heavy 1, Blast", s=10)))
    scene.next_turn()
    scene.dice(scatter=[HIT], wound=[1], penetration=[4]).shoot(theirs, ours)
    assert walls.wounds == [3]
