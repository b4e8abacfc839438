import pytest

from tests.rulesets.hh2.firing_range import HIT, area, flamer, may_charge, needed, saves, wall
from tests.rulesets.hh2.troops import gun, squad, vehicle
from wartable.rulesets.hh2.shooting.terms import MAY_ALSO_CHARGE
from wartable.rulesets.hh2.vehicles.damage_terms import PENETRATION
from wartable.table.terrain import Kind

facing = pytest.mark.rule("hh2.vehicle.facing")
cover = pytest.mark.rule("hh2.vehicle.cover")
CANNON = gun("Assault 1", s=8, name="Cannon")
FRONT, SIDE, REAR = 13, 12, 10
GLANCES = 5
"""What Strength 8 must roll to equal the Front."""


def stage(scene, arm, *points, others=(), hull_points=3, **options):
    """Firers at some points about a tank at (30, 20) that faces west."""
    target = vehicle(Front=FRONT, Side=SIDE, Rear=REAR, HP=hull_points)
    firers, tank, *rest = scene.muster([squad(len(points), arm)], [target, *others], **options)
    scene.place(firers, *points)
    scene.place(tank, (30, 20, 0, 180))
    return firers, tank, *rest


@facing
def test_each_firer_attacks_the_facing_that_it_stands_in(scene):
    firers, tank = stage(scene, CANNON, (20, 20), (30, 28), (38, 20))
    scene.dice(hit=[6] * 3, **{PENETRATION: [1] * 3})

    scene.shoot(firers, tank)

    assert needed(scene, PENETRATION) == [FRONT, SIDE, REAR]


@facing
def test_a_firer_astride_two_facings_takes_the_weaker(scene):
    firers, tank = stage(scene, CANNON, (22, 25.8))
    scene.dice(hit=[6], **{PENETRATION: [1]})

    scene.shoot(firers, tank)

    assert needed(scene, PENETRATION) == [SIDE]


@facing
@pytest.mark.parametrize(
    ("arm", "scatter", "need"),
    [
        (flamer(s=8), [], REAR),
        (gun("Assault 1, Blast", s=8), [HIT], REAR),
        (gun("Assault 1, Blast, Barrage", s=8), [HIT], SIDE),
        (gun("Assault 1, Apocalyptic Mega-blast", s=8), [HIT], SIDE),
    ],
)
def test_markers_hit_the_facing_that_the_firer_stands_in_and_barrages_the_side(scene, arm, scatter, need):
    firers, tank = stage(scene, arm, (38, 20))
    scene.dice(scatter=scatter, **{PENETRATION: [1]})

    scene.shoot(firers, tank)

    assert needed(scene, PENETRATION) == [need]


def glance(scene, firers, tank, *, saved):
    scene.dice(hit=[6], save=[6] * saved, **{PENETRATION: [GLANCES]})
    scene.shoot(firers, tank)
    return [need for _, need in saves(scene)], tank.wounds


@cover
def test_a_vehicle_has_no_cover_for_standing_in_terrain(scene):
    assert glance(scene, *stage(scene, CANNON, (15, 20), terrain=[area(Kind.RUINS, west=25)]), saved=False) == ([], [2])


@cover
@pytest.mark.parametrize(("height", "outcome"), [(1.0, ([5], [3])), (0.2, ([], [2]))])
def test_a_vehicle_has_cover_if_a_quarter_of_it_is_hidden(scene, height, outcome):
    pieces = stage(scene, CANNON, (15, 20), terrain=[wall(27, height=height, kind=Kind.BARRICADE)])

    assert glance(scene, *pieces, saved=bool(outcome[0])) == outcome


@cover
@pytest.mark.parametrize(
    ("screen", "at", "outcome"), [(squad(2), [(26, 17.5), (26, 22.5)], []), (vehicle(), [(24, 21.8)], [6])]
)
def test_other_models_must_hide_a_quarter_of_it_too(scene, screen, at, outcome):
    firers, tank, between = stage(scene, CANNON, (15, 20), others=[screen])
    scene.place(between, *at)

    assert glance(scene, firers, tank, saved=bool(outcome))[0] == outcome


def test_a_unit_that_destroys_a_transport_may_charge_its_passengers_alone(scene):
    firers, tank, riders, others = stage(scene, CANNON, (24, 20), others=[squad(), squad()], hull_points=1)
    scene.battle.withdraw(riders.unit, rule="Embarking", inside=tank.models[0])
    scene.place(others, (24, 26))
    scene.dice(hit=[6], leadership=[1, 1], **{PENETRATION: [GLANCES]})

    scene.shoot(firers, tank)

    assert MAY_ALSO_CHARGE.about(riders.id).on(firers.unit)
    assert not may_charge(scene, firers, others)


@pytest.mark.rule("hh2.weapon-type.destroyer")
def test_a_destroyer_keeps_two_of_three_dice_and_strips_d3_hull_points(scene):
    firers, tank = stage(scene, gun("Destroyer 1", s=8), (20, 20), hull_points=5)
    scene.dice(hit=[6], damage=[6], **{PENETRATION: [1, 2, 3]})

    scene.shoot(firers, tank)

    assert tank.wounds == [2]
