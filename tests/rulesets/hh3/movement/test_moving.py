import math

import pytest

from tests.rulesets.hh3.movement.moves import area, move, rules_broken
from tests.rulesets.hh3.troops import squad, together, vehicle
from wartable.engine.events import Moved
from wartable.engine.events import Tested as Checked
from wartable.engine.state import Marker
from wartable.rulesets.heresy.terms import LOCKED
from wartable.rulesets.hh3.movement.dangerous_terrain import make_move
from wartable.rulesets.hh3.movement.free_move import FreeMove
from wartable.rulesets.hh3.movement.gaits import normal_move
from wartable.rulesets.hh3.movement.move_sub_phase import HOW, RULE, move_a_unit
from wartable.rulesets.hh3.movement.speed import haste, movement, rush_distance
from wartable.rulesets.hh3.terms import PINNED, SUPPRESSED, Act, Phase
from wartable.table.measure import rectangle
from wartable.table.terrain import Floor, Kind, Solid


def alone(scene, sheet, *terrain):
    """One unit at x = 20, with no enemy on the table."""
    piece, _ = scene.muster([sheet], [squad()], terrain=terrain)
    scene.line_up(piece, 20)
    return piece


def broken(scene, piece, *paths):
    return rules_broken(scene, normal_move(scene.battle, piece.unit), piece, *paths)


@pytest.mark.rule("hh3.core.moving")
def test_a_model_goes_up_to_its_movement_and_is_then_not_stationary(scene):
    ours = alone(scene, squad())
    assert broken(scene, ours, [(27.1, 20)]) == ["Movement Distance"]
    move(scene, ours, [])
    assert scene.battle.is_stationary(ours.unit)
    move(scene, ours, [(27, 20)])
    assert ours.positions[0].x == 27
    assert not scene.battle.is_stationary(ours.unit)


@pytest.mark.rule("hh3.core.moving")
def test_a_model_passes_through_friends_but_not_hulls_combats_or_the_inch_round_an_enemy(scene):
    ours, friend, tank, enemy = scene.muster([squad(), squad(), vehicle()], [squad()])
    for piece, at in ((ours, (20, 20)), (friend, (23, 20)), (tank, (20, 23)), (enemy, (17, 18.1))):
        scene.place(piece, at)
    assert broken(scene, ours, [(26, 20)]) == []
    for blocked in ((23.5, 20), (20, 26), (14, 20)):
        assert broken(scene, ours, [blocked]) == ["Models in the Way"]
    scene.battle.give(friend.unit, LOCKED)
    assert broken(scene, ours, [(21.5, 20)]) == ["Models in the Way"]


@pytest.mark.rule("hh3.core.moving")
def test_a_model_crosses_an_objective_marker_and_cannot_stop_on_it(scene):
    ours = alone(scene, squad())
    scene.battle.state.markers.append(Marker(0, (24.0, 20.0)))
    assert broken(scene, ours, [(26, 20)]) == []
    assert broken(scene, ours, [(25, 20)]) == ["Objective Markers"]
    ((_, path),) = normal_move(scene.battle, ours.unit).toward((24, 20), 0.0)
    assert 1.12 < math.dist(path[-1].point, (24, 20)) < 1.6


@pytest.mark.rule("hh3.core.measuring")
def test_a_level_costs_three_inches_however_high_and_height_is_no_part_of_a_distance(scene):
    floor = Floor(rectangle(19, 10, 30, 30), 5.0)
    ours, theirs = scene.muster([squad(M=9)], [squad()], terrain=[area(19, 30, Kind.RUINS, floors=(floor,))])
    scene.place(ours, (20, 20))
    scene.place(theirs, (33, 20))
    assert broken(scene, ours, [(20, 20, 5), (24.1, 20, 5)]) == ["Difficult Terrain"]
    ((_, path),) = normal_move(scene.battle, ours.unit).toward((29, 20), 5.0)
    assert path[-1][::2] == pytest.approx((24, 5), abs=0.3)
    scene.run(
        make_move(scene.battle, ours.unit, scene.steps(ours, [[(20, 20, 5), (24, 20, 5)]]).steps, rule="", allowance=7)
    )
    assert scene.events(Moved)[0].inches == 7
    assert scene.battle.distance(ours.unit, theirs.unit) == pytest.approx(8)


def test_a_hill_is_open_ground_even_to_a_vehicle(scene):
    top = rectangle(24, 10, 40, 30)
    tank = alone(scene, vehicle(), area(24, 40, Kind.HILL, solids=(Solid(top, 2),), floors=(Floor(top, 2),)))
    ((_, path),) = normal_move(scene.battle, tank.unit).toward((40, 20), 0.0)
    assert path[-1][:3] == pytest.approx((32, 20, 2), abs=0.01)


def test_an_enemy_on_a_hill_cannot_be_passed_beneath(scene):
    top = rectangle(22, 10, 24, 30)
    hill = area(22, 24, Kind.HILL, solids=(Solid(top, 2),), floors=(Floor(top, 2),))
    ours, theirs = scene.muster([squad()], [squad()], terrain=[hill])
    scene.place(ours, (20, 20))
    scene.place(theirs, (23, 20, 2))
    assert broken(scene, ours, [(26, 20)]) == ["Models in the Way"]


def test_a_unit_that_its_own_move_breaks_up_is_not_suppressed_at_once(scene):
    ours = alone(scene, squad(3), area(22, 23, dangerous=True))
    scene.place(ours, (20, 20), (20, 22), (20, 24))
    scene.answer("Movement", scene.steps(ours, [[(24, 20)], [(24, 22)], [(24, 24)]]))
    scene.dice(dangerous=[2, 1, 2]).play(Phase.MOVEMENT)
    assert (len(ours), ours.has(SUPPRESSED)) == (2, False)


@pytest.mark.rule("hh3.core.rush")
def test_a_rush_adds_each_models_initiative_and_costs_shooting_and_charging(scene):
    ours = alone(scene, together(squad(I=5), squad(I=3)))
    assert list(movement(scene.battle, ours.unit, rushing=True).values()) == [12, 10]
    move(scene, ours, [(32, 20)], [(30, 21.5)], how="Rush")
    assert scene.offered(HOW) == ['Move up to 7"', 'Rush up to 12"']
    assert scene.battle.forbids(ours.unit, Act.SHOOT)
    assert scene.battle.forbids(ours.unit, Act.CHARGE)


@pytest.mark.rule("hh3.unit-type.light")
def test_a_wholly_light_unit_rushes_further_and_then_fires_snap_shots(scene):
    light = squad(kind="Infantry (Light)")
    ours, mixed, _ = scene.muster([light, together(light, squad())], [squad()])
    assert [rush_distance(scene.battle, each.unit) for each in (ours, mixed)] == [6, 4]
    assert max(movement(scene.battle, mixed.unit, rushing=True).values()) == 11
    scene.line_up(ours, 20)
    move(scene, ours, [(33, 20)], how="Rush")
    assert not scene.battle.forbids(ours.unit, Act.SHOOT)
    assert scene.battle.forbids(ours.unit, Act.AIM)


@pytest.mark.rule("hh3.special.fast")
def test_a_unit_is_as_fast_as_its_slowest_model(scene):
    swift, swifter = squad(rules=["Fast (2)"]), squad(rules=["Fast (3)"])
    ours, mixed, _ = scene.muster([together(swift, swifter), together(swift, squad())], [squad()])
    assert [haste(scene.battle, each.unit) for each in (ours, mixed)] == [2, 0]
    assert list(movement(scene.battle, ours.unit, rushing=True).values()) == [13, 13]


@pytest.mark.rule("hh3.core.pinned")
def test_a_unit_that_is_pinned_locked_or_immobile_is_not_offered_a_move(scene):
    *units, _ = scene.muster([squad(name="Free"), squad(), squad(), together(squad(), squad(M=0))], [squad()])
    for number, piece in enumerate(units):
        scene.line_up(piece, 10 + 5 * number)
    scene.battle.give(units[1].unit, PINNED)
    scene.battle.give(units[2].unit, LOCKED)
    scene.perform(move_a_unit())
    (decision,) = [each for each in scene.asked if each.rule == RULE]
    assert [option.label for option in decision.options] == ["Move Free", "End the Move sub-phase"]
    assert decision.barred(units[1].id, None).rule == "Pinned"


@pytest.mark.rule("hh3.core.terrain")
def test_difficult_terrain_slows_only_the_models_that_touch_it(scene):
    ours = alone(scene, squad(2), area(22, 24, top=20.2))
    assert broken(scene, ours, [(25, 20)], [(27, 21.5)]) == []
    assert broken(scene, ours, [(25.1, 20)], [(27, 21.5)]) == ["Difficult Terrain"]


@pytest.mark.rule("hh3.core.terrain")
def test_a_planned_move_goes_round_or_slowly_through(scene):
    ours = alone(scene, squad(5), area(22, 24, bottom=0, top=48))
    terms = normal_move(scene.battle, ours.unit)
    steps = terms.toward((40, 23), 0.0)
    assert not terms.faults(steps)
    assert all(24.5 < path[-1].x <= 25.01 for _, path in steps)


@pytest.mark.rule("hh3.core.terrain")
def test_impassable_terrain_and_terrain_pieces_cannot_be_crossed(scene):
    statue = area(17, 18, Kind.STATUARY, solids=(Solid(rectangle(17, 10, 18, 30), 5),))
    ours = alone(scene, squad(), area(22, 23, Kind.IMPASSABLE), statue)
    assert broken(scene, ours, [(25, 20)]) == ["Impassable Terrain"]
    assert broken(scene, ours, [(15.5, 20)]) == ["Moving through Terrain"]


@pytest.mark.rule("hh3.core.terrain")
def test_dangerous_terrain_wounds_on_a_one_through_armour_and_tests_once_a_phase(scene):
    ours = alone(scene, together(squad(2, sav=2), squad(inv=5)), area(22, 23, dangerous=True))
    scene.dice(dangerous=[1, 2, 1], save=[5])
    move(scene, ours, [(24, 20)], [(24, 21.5)], [(24, 23)])
    assert ours.wounds == [0, 1, 1]
    scene.answer("Back", scene.steps(ours, [[(21, 21.5)], [(21, 23)]]))
    scene.run(FreeMove(scene.battle, ours.unit, "Back", dict.fromkeys(ours.unit.models, 3.0)).make())
    assert ours.positions[0].x == 21


@pytest.mark.rule("hh3.special.move-through-cover")
def test_one_model_that_moves_through_cover_spares_its_unit(scene):
    ours = alone(scene, together(squad(rules=["Move Through Cover"]), squad()), area(22, 23, dangerous=True))
    move(scene, ours, [(27, 20)], [(27, 21.5)])
    assert [at.x for at in ours.positions] == [27, 27]


@pytest.mark.rule("hh3.unit-type.antigrav")
def test_antigrav_passes_over_everything_and_tests_only_where_it_stops(scene):
    terrain = area(21, 22, Kind.IMPASSABLE), area(22, 23, dangerous=True), area(31, 34, dangerous=True)
    ours, theirs = scene.muster([squad(kind="Infantry (Antigrav)", M=12)], [vehicle()], terrain=terrain)
    scene.place(ours, (20, 20))
    scene.place(theirs, (26, 20))
    assert broken(scene, ours, [(21.5, 20)]) == ["Impassable Terrain"]
    assert broken(scene, ours, [(29, 20)]) == ["Models in the Way"]
    move(scene, ours, [(30, 20)])
    scene.dice(dangerous=[1])
    move(scene, ours, [(32, 20)])
    assert not ours


@pytest.mark.rule("hh3.unit-type.antigrav")
def test_antigrav_that_passes_over_friends_stops_an_inch_from_them(scene):
    jumpers = squad(kind="Infantry (Antigrav)")
    ours, friend, mixed, _ = scene.muster([jumpers, vehicle(), together(jumpers, squad())], [squad()])
    scene.place(ours, (20, 20))
    scene.place(friend, (23.5, 20))
    scene.place(mixed, (23.5, 17), (22, 17))
    assert broken(scene, ours, [(20.9, 20)]) == []
    assert broken(scene, ours, [(26.5, 20)]) == ["Antigrav Sub-type"]
    assert broken(scene, ours, [(27, 20)]) == []
    assert broken(scene, mixed, [(23.5, 23)], []) == ["Models in the Way"]


@pytest.mark.rule("hh3.core.unit-coherency", "hh3.unit-type.skirmish")
@pytest.mark.parametrize(("kind", "inches"), [("Infantry", 2), ("Infantry (Skirmish)", 3)])
def test_a_move_must_end_in_coherency(scene, kind, inches):
    ours = alone(scene, squad(2, kind=kind))
    assert broken(scene, ours, [], [(20, 21 + inches)]) == []
    assert broken(scene, ours, [], [(20, 21.1 + inches)]) == ["Unit Coherency"]


@pytest.mark.rule("hh3.core.unit-coherency")
@pytest.mark.parametrize(("height", "rules"), [(6, []), (6.1, ["Unit Coherency"])])
def test_coherency_reaches_six_inches_up(scene, height, rules):
    ruin = area(19, 30, Kind.RUINS, floors=(Floor(rectangle(19, 10, 30, 30), height),))
    ours = alone(scene, squad(2, M=9), ruin)
    assert broken(scene, ours, [], [(20, 21.5, height)]) == rules


@pytest.mark.rule("hh3.core.unit-coherency")
def test_a_unit_may_be_a_chain_but_not_two_groups(scene):
    ours = alone(scene, squad(4))
    assert broken(scene, ours, [], [], [(23, 21.5)], [(26, 21.5)]) == []
    assert broken(scene, ours, [], [], [(23.1, 21.5)], [(26, 21.5)]) == ["Unit Coherency"]


@pytest.mark.rule("hh3.core.unit-coherency")
@pytest.mark.parametrize(("apart", "suppressed"), [(8, False), (20, True)])
def test_a_broken_unit_re_forms_or_is_suppressed(scene, apart, suppressed):
    ours = alone(scene, squad(2))
    scene.place(ours, (20, 20), (20 + apart, 20))
    scene.play(Phase.MOVEMENT)
    assert ours.has(SUPPRESSED) is suppressed


@pytest.mark.rule("hh3.core.unit-coherency")
@pytest.mark.parametrize("phase", [Phase.SHOOTING, Phase.ASSAULT])
def test_a_broken_unit_checks_its_cool_as_these_phases_start(scene, phase):
    ours = alone(scene, squad(2))
    scene.place(ours, (20, 20), (24, 20))
    scene.dice(cool=[4, 4]).play(phase)
    assert ours.has(SUPPRESSED)
    assert len(scene.events(Checked)) == 1
