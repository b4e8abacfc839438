"""A Fortification that has armour and a gun, and no inside."""

import pytest

from tests.rulesets.hh2.troops import gun, squad, vehicle
from wartable.rulesets.hh2.shooting.targeting import targets
from wartable.rulesets.hh2.terms import Phase

pytestmark = pytest.mark.rule("hh2.fortification.claiming")

TURRET = vehicle(gun("Heavy 1"), kind="Fortification", role="Fortification", name="Turret", M="-")
TOUCHING, APART = 2.5, 5


def emplace(scene, friend, enemy):
    """The first player's turret, with one model of each side so far from its centre."""
    turret, ours, theirs = scene.muster([TURRET, squad()], [squad()])
    for piece, x in ((turret, 20), (ours, 20 - friend), (theirs, 20 + enemy)):
        scene.place(piece, (x, 20))
    return turret


@pytest.mark.parametrize(("friend", "fires"), [(TOUCHING, True), (APART, False)])
def test_it_fires_only_while_a_friend_touches_it(scene, friend, fires):
    turret = emplace(scene, friend, 15)

    assert bool(targets(scene.battle, turret.unit)) == fires


@pytest.mark.parametrize(("friend", "owner"), [(TOUCHING, 0), (APART, 1)])
def test_it_goes_to_the_only_side_that_touches_it(scene, friend, owner):
    turret = emplace(scene, friend, TOUCHING)

    scene.enter(Phase.MOVEMENT)
    scene.end_phase()

    assert turret.unit.player == owner
