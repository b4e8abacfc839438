import pytest

from tests.rulesets.hh2.firing_range import (
    ARROW,
    EAST,
    HIT,
    NORTH,
    flamer,
    unarmoured,
)
from tests.rulesets.hh2.troops import blade, gun, squad
from wartable.engine.events import AreaCovered, Rolled


def shoot(scene, weapon, *, firers=1, inches=10):
    firer, target = scene.face_off(squad(firers, weapon), unarmoured(W=5), inches=inches)
    scene.shoot(firer, target)
    return firer, target


@pytest.mark.rule("hh2.special.twin-linked")
def test_twin_linked_re_rolls_every_miss(scene):
    scene.dice(hit=[1, 2, 3]).dice(hit=[3, 2], wound=[4, 4])

    _, target = shoot(scene, gun("Assault 3, Twin-linked"))

    assert target.wounds == [3]


@pytest.mark.rule("hh2.special.twin-linked")
def test_twin_linked_does_not_re_roll_wounds(scene):
    scene.dice(hit=[3], wound=[1])

    _, target = shoot(scene, gun("Assault 1, Twin-linked"))

    assert target.wounds == [5]


@pytest.mark.rule("hh2.special.twin-linked")
def test_a_twin_linked_template_re_rolls_wounds_instead(scene):
    scene.dice(wound=[1, 4])

    _, target = shoot(scene, flamer("Assault 1, Twin-linked"), inches=4)

    assert target.wounds == [4]


@pytest.mark.rule("hh2.special.twin-linked")
def test_a_twin_linked_blast_may_roll_all_its_scatter_dice_again_once(scene):
    scene.answer("Twin-linked", "again").dice(scatter=[ARROW] * 2, direction=[NORTH, EAST], distance=[6, 6, 5, 4])

    shoot(scene, gun("Heavy 1, Blast, Twin-linked"))

    assert [covered.centre for covered in scene.events(AreaCovered)] == [(36, 20)]


@pytest.mark.rule("hh2.special.twin-linked")
def test_a_twin_linked_blast_may_keep_its_scatter(scene):
    scene.answer("Twin-linked", "Keep").dice(scatter=[ARROW], direction=[NORTH], distance=[6, 6])

    shoot(scene, gun("Heavy 1, Blast, Twin-linked"))

    assert [covered.centre for covered in scene.events(AreaCovered)] == [(31, 28)]


@pytest.mark.rule("hh2.special.master-crafted")
def test_master_crafted_re_rolls_one_miss(scene):
    scene.dice(hit=[1, 2, 2]).dice(hit=[3], wound=[4])

    _, target = shoot(scene, gun("Assault 3, Master-crafted"))

    assert target.wounds == [4]


@pytest.mark.rule("hh2.special.master-crafted")
def test_each_bearer_re_rolls_only_a_miss_of_its_own(scene):
    scene.dice(hit=[1, 1, 3, 3, 3, 2]).dice(hit=[1, 1], wound=[1] * 3)

    shoot(scene, gun("Assault 2, Master-crafted"), firers=3)

    assert scene.events(Rolled, purpose="hit")[0].rerolls == ((0, 1), (5, 1))


@pytest.mark.rule("hh2.special.master-crafted")
def test_the_re_roll_is_once_in_each_turn(scene):
    scene.dice(hit=[1, 1]).dice(hit=[1]).dice(hit=[1, 1])
    firer, target = shoot(scene, gun("Assault 1, Master-crafted"))

    scene.shoot(firer, target)
    scene.next_turn()
    scene.next_turn()
    scene.shoot(firer, target)

    assert [len(roll.rerolls) for roll in scene.events(Rolled, purpose="hit")] == [1, 0, 1]


@pytest.mark.rule("hh2.special.master-crafted")
def test_a_master_crafted_blast_may_re_roll_one_scatter(scene):
    scene.answer("Master-crafted", "again")
    scene.dice(scatter=[ARROW, HIT, ARROW], direction=[NORTH] * 2, distance=[6] * 4, wound=[4])

    shoot(scene, gun("Heavy 2, Blast, Master-crafted"))

    assert [covered.centre for covered in scene.events(AreaCovered)] == [(31, 20), (31, 28)]


@pytest.mark.rule("hh2.special.shred")
def test_shred_re_rolls_every_failure_to_wound(scene):
    scene.dice(hit=[3, 3, 3], wound=[1, 3, 4]).dice(wound=[4, 3])

    _, target = shoot(scene, gun("Assault 3, Shred"))

    assert target.wounds == [3]


@pytest.mark.rule("hh2.special.shred")
@pytest.mark.parametrize("shredder", [squad(1, blade("Shred")), squad(rules=["Shred"])], ids=["weapon", "model"])
def test_shred_works_in_close_combat(scene, shredder):
    charger, target = scene.face_off(shredder, unarmoured(A=0), inches=3)
    scene.dice(charge=[3, 3], hit=[4, 1], wound=[1, 4])
    scene.charge(charger, target)

    scene.fight()

    assert len(target) == 0
