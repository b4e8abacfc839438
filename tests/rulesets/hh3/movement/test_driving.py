import pytest

from tests.rulesets.hh3.movement.moves import area, carrier, move, rules_broken
from tests.rulesets.hh3.troops import blade, gun, squad, together, vehicle
from wartable.engine.answers import Arranged
from wartable.rulesets.hh3.movement.gaits import gaits, normal_move
from wartable.rulesets.hh3.movement.move_sub_phase import move_unit
from wartable.rulesets.hh3.reactions.allotment import RULE as REACTIONS
from wartable.rulesets.hh3.shooting.terms import FiringAct
from wartable.rulesets.hh3.terms import PINNED, STUNNED, Act
from wartable.rulesets.hh3.transports.disembarking import may_disembark
from wartable.rulesets.hh3.transports.holds import embark
from wartable.table.marching import Step
from wartable.table.measure import rectangle
from wartable.table.terrain import Floor, Kind, Solid, Terrain

MELTA = gun("Limited (1)", fp=2, s=8, d=3, name="Melta")


def in_its_path(scene, tank, sheet):
    """A tank at x = 20, and a file of enemies at x = 26."""
    ours, theirs = scene.muster([tank], [sheet])
    scene.place(ours, (20, 20))
    scene.line_up(theirs, 26, 19)
    return ours, theirs


@pytest.mark.rule("hh3.core.vehicle-movement")
def test_a_vehicle_does_not_rush_and_is_stationary_if_it_only_pivots(scene):
    tank, _ = scene.face_off(vehicle(), squad(), inches=30)
    assert [option.label for option, _ in gaits(scene.battle, tank.unit)] == ['Move up to 12"']
    start = tank.positions[0]
    scene.answer("Movement", Arranged((Step(tank.models[0], (start, start._replace(facing=90.0))),)))
    scene.run(move_unit(scene.battle, tank.unit))
    assert tank.positions[0].facing == 90
    assert scene.battle.is_stationary(tank.unit)


@pytest.mark.rule("hh3.core.vehicle-movement")
def test_a_vehicle_cannot_climb_or_cross_another_or_stop_on_troops(scene):
    ruin = area(15, 22, Kind.RUINS, floors=(Floor(rectangle(15, 10, 22, 30), 3),))
    tank, other, troops = scene.muster([vehicle()], [vehicle(), squad()], terrain=[ruin])
    for piece, at in ((tank, (20, 20)), (other, (20, 25)), (troops, (26, 20))):
        scene.place(piece, at)
    terms = normal_move(scene.battle, tank.unit)
    assert rules_broken(scene, terms, tank, [(20, 20, 3)]) == ["Moving through Terrain"]
    assert rules_broken(scene, terms, tank, [(20, 30)]) == ["Models in the Way"]
    assert rules_broken(scene, terms, tank, [(27, 20)]) == ["Models in the Way"]
    assert rules_broken(scene, terms, tank, [(30, 20)]) == []


@pytest.mark.rule("hh3.core.vehicle-movement")
@pytest.mark.parametrize(("kind", "dice", "left"), [("Vehicle", [1], 4), ("Vehicle (Super-heavy)", [], 5)])
def test_a_failed_dangerous_terrain_test_costs_a_hull_point_with_no_save(scene, kind, dice, left):
    tank, _ = scene.muster([vehicle(kind=kind, inv=2)], [squad()], terrain=[area(23, 24, dangerous=True)])
    scene.place(tank, (20, 20))
    assert bool(rules_broken(scene, normal_move(scene.battle, tank.unit), tank, [(32, 20)])) is bool(dice)
    scene.dice(dangerous=dice)
    move(scene, tank, [(30, 20)])
    assert tank.wounds == [left]


@pytest.mark.rule("hh3.core.vehicle-movement", "hh3.special.shock-ram")
@pytest.mark.parametrize(("rules", "hits"), [([], 2), (["Shock Ram"], 5)])
def test_each_enemy_unit_that_is_driven_through_takes_hits_at_strength_six(scene, rules, hits):
    tank, theirs = in_its_path(scene, vehicle(rules=rules), squad(3))
    scene.dice(ram=[2], wound=[2] + [1] * (hits - 1), save=[2])
    move(scene, tank, [(32, 20)])
    assert len(theirs) == 2
    assert tank.positions[0].x == 32


def test_friends_that_are_driven_through_and_enemies_that_are_flown_over_take_no_hits(scene):
    tank, skimmer, friends, enemy = scene.muster([vehicle(), vehicle(kind="Vehicle (Antigrav)"), squad()], [squad()])
    for piece, at in ((tank, (20, 20)), (friends, (26, 20)), (skimmer, (20, 30)), (enemy, (26, 30))):
        scene.place(piece, at)
    move(scene, tank, [(32, 20)])
    move(scene, skimmer, [(32, 30)])
    assert friends.wounds == enemy.wounds == [1]


@pytest.mark.rule("hh3.reaction.death-or-glory")
def test_a_stand_that_destroys_the_vehicle_stops_it_there_and_spares_the_unit(scene):
    tank, theirs = in_its_path(scene, vehicle(), together(squad(2), squad(1, MELTA)))
    scene.answer(REACTIONS, "Death or Glory").dice(penetration=[5, 5])
    move(scene, tank, [(32, 20)])
    assert (len(tank), len(theirs)) == (0, 3)
    assert scene.battle.models[tank.models[0]].fell_at.x == pytest.approx(23.5, abs=0.11)


@pytest.mark.rule("hh3.reaction.death-or-glory")
def test_a_stand_that_fails_costs_the_model_and_the_vehicle_drives_on(scene):
    tank, theirs = in_its_path(scene, vehicle(), together(squad(2), squad(1, blade(sm=4, am=1), W=3, inv=2)))
    scene.answer(REACTIONS, "Death or Glory").answer("Death or Glory", "blade")
    scene.dice(penetration=[3, 3], ram=[1], wound=[1])
    move(scene, tank, [(32, 20)])
    assert theirs.wounds == [1, 1, 0]
    assert (tank.wounds, tank.positions[0].x) == ([5], 32)


@pytest.mark.rule("hh3.reaction.death-or-glory")
def test_a_stand_that_pins_the_vehicle_saves_the_model_but_not_from_the_hits(scene):
    tank, theirs = in_its_path(scene, vehicle(), squad(1, MELTA))
    scene.answer(REACTIONS, "Death or Glory").dice(penetration=[4, 1], vehicle_damage=[3], ram=[1], wound=[1])
    move(scene, tank, [(32, 20)])
    assert tank.has(PINNED)
    assert tank.positions[0].x < 24
    assert len(theirs) == 1


@pytest.mark.rule("hh3.special.shock-ram")
def test_a_shock_ram_saves_against_death_or_glory_on_a_six(scene):
    tank, _ = in_its_path(scene, vehicle(rules=["Shock Ram"]), squad(1, MELTA))
    scene.answer(REACTIONS, "Death or Glory").dice(penetration=[6, 6], save=[6, 5])
    move(scene, tank, [(32, 20)])
    assert tank.wounds == [2]


@pytest.mark.rule("hh3.unit-type.rapid")
def test_a_rapid_vehicle_rushes_six_inches_and_then_snaps_at_one_target_and_keeps_its_passengers(scene):
    tank, riders, _ = scene.muster([carrier(kind="Vehicle (Transport, Rapid)"), squad()], [squad()])
    scene.place(tank, (20, 20))
    embark(scene.battle, riders.unit, tank.models[0])
    move(scene, tank, [(38, 20)], how="Rush")
    assert scene.offered("Move or Rush")[1] == 'Rush up to 18"'
    forbidden = [bool(scene.battle.forbids(tank.unit, act)) for act in (Act.SHOOT, Act.AIM, FiringAct.SPLIT)]
    assert forbidden == [False, True, True]
    assert not may_disembark(scene.battle, riders.unit)


def smithy(scene, patient, inches=6, skill=2):
    smith, machine, _ = scene.muster([squad(rules=[f"Battlesmith ({skill})"]), patient], [squad()])
    scene.place(machine, (20, 20))
    scene.place(smith, (22.5 + inches, 20))
    scene.battle.models[machine.models[0]].wounds = 2
    return smith, machine


@pytest.mark.rule("hh3.special.battlesmith")
@pytest.mark.parametrize(("dice", "skill", "left"), [([3, 4], 2, 4), ([4, 4], 2, 2), ([1, 2], 4, 5)])
def test_a_battlesmith_repairs_on_one_intelligence_check_and_still_moves(scene, dice, skill, left):
    smith, tank = smithy(scene, vehicle(), skill=skill)
    scene.dice(intelligence=dice)
    move(scene, smith, [(25, 20)])
    assert tank.wounds == [left]


@pytest.mark.rule("hh3.special.battlesmith")
def test_a_battlesmith_may_move_into_reach_and_end_statuses_instead(scene):
    smith, tank = smithy(scene, vehicle(), inches=6.1, skill=1)
    scene.battle.give(tank.unit, PINNED)
    scene.battle.give(tank.unit, STUNNED)
    scene.dice(intelligence=[3, 3]).answer("Battlesmith", "Restore", "Stunned")
    move(scene, smith, [(25, 20)])
    assert (tank.has(PINNED), tank.has(STUNNED), tank.wounds) == (True, False, [2])
    assert [each.rule for each in scene.asked].index("Movement") == 1


@pytest.mark.rule("hh3.special.battlesmith")
def test_a_battlesmith_cannot_mend_infantry(scene):
    smith, troops = smithy(scene, squad(W=3), inches=1)
    move(scene, smith, [])
    assert troops.wounds == [2]


def test_a_stand_does_not_halt_a_vehicle_on_top_of_a_barricade(scene):
    wall = rectangle(24.5, 10, 25, 30)
    barricade = Terrain(Kind.BARRICADE, wall, solids=(Solid(wall, 1),))
    tank, theirs = scene.muster([vehicle()], [squad(1, MELTA)], terrain=[barricade])
    scene.place(tank, (20, 20))
    scene.place(theirs, (26, 20))
    scene.answer(REACTIONS, "Death or Glory").dice(penetration=[5, 5])
    move(scene, tank, [(30, 20)])
    assert scene.battle.models[tank.models[0]].fell_at.x == pytest.approx(22.5, abs=0.11)
