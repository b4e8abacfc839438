import pytest

from tests.rulesets.hh2.firing_range import fired
from tests.rulesets.hh2.manoeuvres import needed
from tests.rulesets.hh2.troops import BOLT_PISTOL, BOLTER, gun, squad

PLASMA = gun("Assault 1", s=7, ap=2)
BIKES = [
    pytest.param("Spatha Combat Bike", marks=pytest.mark.rule("hh2.wargear.legion-spatha-combat-bike")),
    pytest.param("Scimitar Jetbike", marks=pytest.mark.rule("hh2.wargear.legion-scimitar-jetbike")),
]


def rider_and_foe(scene, bike, *arms):
    return scene.face_off(squad(1, *arms, kind="Cavalry", W=3, rules=[bike]), squad(1, PLASMA), inches=10)


@pytest.mark.parametrize("bike", [*BIKES, "Spatha Attack Bike", "Shamshir Jetbike", "Gyrfalcon Jetbike"])
def test_a_rider_that_runs_is_shrouded_until_its_next_turn(scene, bike):
    rider, foe = rider_and_foe(scene, bike)
    scene.move(rider, by=(-1, 0), run=True)
    scene.next_turn()
    scene.dice(hit=[6], wound=[6], mitigation=[5]).shoot(foe, rider)
    assert (rider.wounds, needed(scene, "mitigation")) == ([3], [5])

    scene.next_turn()
    scene.move(rider, by=(-1, 0))
    scene.next_turn()
    scene.dice(hit=[6], wound=[6]).shoot(foe, rider)

    assert rider.wounds == [2]


@pytest.mark.parametrize("bike", [*BIKES, "Shamshir Jetbike"])
def test_a_rider_fires_two_weapons(scene, bike):
    rider, foe = rider_and_foe(scene, bike, BOLTER, BOLT_PISTOL)

    scene.dice(hit=[1, 1, 1]).shoot(rider, foe)

    assert sorted(fired(scene)) == [("Bolt pistol", 1), ("Bolter", 2)]
