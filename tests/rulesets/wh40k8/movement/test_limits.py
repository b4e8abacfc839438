import pytest

from tests.rulesets.wh40k8.movement.stagecraft import RUIN, jet, strip
from tests.rulesets.wh40k8.troops import squad
from wartable.rulesets.wh40k8.charge.charge import charge
from wartable.rulesets.wh40k8.movement.going import charge_terms, charge_ways
from wartable.rulesets.wh40k8.movement.limits import Gait, march, move_faults
from wartable.rulesets.wh40k8.terms import Phase
from wartable.table.measure import rectangle
from wartable.table.terrain import Kind, Terrain


def is_legal(scene, piece, path, gait, **terms):
    limits = march(scene.battle, piece.unit, 12, gait, **terms)
    return not move_faults(scene.battle, limits, scene.steps(piece, [path]).steps, rule="test")


@pytest.mark.rule("wh40k8.movement.fly")
@pytest.mark.parametrize(
    ("screen", "gait", "passes"),
    [("INFANTRY", Gait.CHARGE, True), ("BUILDING", Gait.CHARGE, False), ("INFANTRY", Gait.PILE_IN, False)],
)
def test_a_flyer_charges_over_models_but_not_buildings_and_piles_in_on_foot(scene, screen, gait, passes):
    ours, _ = scene.face_off(squad(keywords=["FLY"]), squad(keywords=[screen]), inches=2)

    assert is_legal(scene, ours, [(27, 20)], gait) == passes


@pytest.mark.rule("wh40k8.movement.fly")
@pytest.mark.parametrize(("rules", "passes"), [([], False), (["Moves over terrain"], True)])
def test_a_flyer_does_not_charge_through_walls(scene, rules, passes):
    ours, _ = scene.face_off(squad(keywords=["FLY"], rules=rules), squad(), inches=20, terrain=[RUIN])

    assert is_legal(scene, ours, [(25, 20)], Gait.CHARGE) == passes


def test_a_charge_nears_only_its_targets_and_a_pile_in_nears_anyone(scene):
    ours, theirs = scene.face_off(squad(), squad(), inches=3)

    assert not is_legal(scene, ours, [(22.5, 20)], Gait.CHARGE)
    assert is_legal(scene, ours, [(22.5, 20)], Gait.CHARGE, targets=[theirs.unit])
    assert is_legal(scene, ours, [(22.5, 20)], Gait.PILE_IN)


@pytest.mark.rule("wh40k8.movement.aircraft")
@pytest.mark.parametrize("gait", [Gait.NORMAL, Gait.CHARGE, Gait.PILE_IN])
def test_any_move_passes_under_an_aircraft_and_none_stops_on_it(scene, gait):
    ours, _ = scene.face_off(squad(), jet(), inches=2)

    assert is_legal(scene, ours, [(30, 20)], gait)
    assert not is_legal(scene, ours, [(25, 20)], gait)


@pytest.mark.rule("wh40k8.terrain.woods", "wh40k8.terrain.craters", "wh40k8.terrain.obstacles")
@pytest.mark.parametrize(
    ("kinds", "inches"),
    [
        ([Kind.WOODS], 7),
        ([Kind.CRATER], 7),
        ([Kind.BATTLESCAPE, Kind.WOODS], 7),
        ([Kind.WOODS, Kind.CRATER], 5),
        ([Kind.TANGLEWIRE, Kind.WOODS], 3),
        ([Kind.RUBBLE], 9),
    ],
)
def test_terrain_slows_a_charge_that_crosses_it(scene, kinds, inches):
    ours, theirs = scene.face_off(squad(), squad(), inches=6, terrain=map(strip, kinds))
    across, short_of_it = (scene.steps(ours, [[(x, 20)]]).steps for x in (25, 21))

    assert charge_terms(scene.battle, ours.unit, 9, [theirs.unit], across).allowances == {0: inches}
    assert charge_terms(scene.battle, ours.unit, 9, [theirs.unit], short_of_it).allowances == {0: 9}


def test_a_charge_may_go_round_a_wood_or_more_slowly_through_it(scene):
    ours, theirs = scene.face_off(squad(), squad(), inches=6, terrain=[Terrain(Kind.WOODS, rectangle(22, 19, 24, 21))])

    ways = charge_ways(scene.battle, ours.unit, 9, [theirs.unit])

    assert [(way.allowances[0], way.freedom.closed) for way in ways] == [(9, (0,)), (7, ())]


@pytest.mark.rule("wh40k8.terrain.battlescape")
def test_even_a_flyer_rolls_for_mines_when_it_charges(scene):
    ours, theirs = scene.face_off(squad(keywords=["FLY"], W=2), squad(), inches=5, terrain=[strip(Kind.BATTLESCAPE)])
    scene.enter(Phase.CHARGE)

    scene.dice(charge=[6, 6], mines=[1]).run(charge(scene.battle, ours.unit, [theirs.unit]))

    assert ours.wounds == [1]
