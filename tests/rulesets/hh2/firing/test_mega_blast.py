import pytest

from tests.rulesets.hh2.firing_range import HIT, WAIST_HIGH, needed, saves, unarmoured, wall
from tests.rulesets.hh2.troops import gun, squad
from wartable.engine.answers import Pointed
from wartable.rulesets.hh2.lists.weapons import weapon_profile
from wartable.table.terrain import Kind

pytestmark = pytest.mark.rule("hh2.special.apocalyptic-mega-blast")
MEGA = "Heavy 1, Apocalyptic Mega-blast"


def bombard(scene, arm, target, *places, terrain=()):
    """The marker is centred on a model of its own unit at (40, 20), which is too tough to be wounded."""
    firer, bullseye, victim = scene.muster([squad(1, arm)], [squad(T=14), target], terrain=terrain)
    scene.place(firer, (20, 20))
    scene.place(bullseye, (40, 20))
    scene.place(victim, *places)
    scene.answer("Blast", Pointed((40, 20))).dice(scatter=[HIT]).shoot(firer, bullseye)


@pytest.mark.parametrize(("inches", "needs"), [(2.9, [2]), (3.1, [3]), (3.9, [3]), (4.1, [5]), (5.4, [5]), (5.6, [])])
def test_a_model_takes_the_strength_of_the_innermost_zone_that_it_touches(scene, inches, needs):
    scene.dice(wound=[1] * len(needs))
    bombard(scene, gun(MEGA, s="10/8/6"), squad(T=7), (40, 20 + inches))
    assert needed(scene, "wound") == needs


def test_each_zone_has_its_own_armour_piercing(scene):
    scene.dice(wound=[6, 6, 6], save=[3])
    bombard(scene, gun(f"{MEGA}, Ignores Cover", s=8, ap="2/3/4"), squad(3), (40, 22), (40, 23.5), (40, 25))
    assert saves(scene) == [("Armour Save", 3)]


@pytest.mark.parametrize(("barricade", "covered"), [(41.5, True), (38.5, False)])
def test_cover_is_judged_from_the_centre_of_the_marker(scene, barricade, covered):
    scene.dice(wound=[6], save=[1] * covered)
    low_wall = wall(barricade, height=WAIST_HIGH, kind=Kind.BARRICADE)
    bombard(scene, gun(MEGA, s=8), unarmoured(), (42.5, 20), terrain=[low_wall])
    assert [need for _, need in saves(scene)] == [5] * covered


def test_one_value_serves_all_three_zones():
    inner = weapon_profile("Quake cannon", {"Range": 72, "S": "10/8/6", "AP": 3, "Type": MEGA})
    assert [(each.strength.fixed, each.ap) for each in (inner, *inner.outer_zones)] == [(10, 3), (8, 3), (6, 3)]
