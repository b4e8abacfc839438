"""Where the rules of one phase, or of one kind of model, meet those of another."""

from dataclasses import replace

import pytest

from tests.rulesets.hh3.assault.melees import bystander, charges, fights, melee, resolves
from tests.rulesets.hh3.missions.fields import in_reserves, kill, mark
from tests.rulesets.hh3.shooting.gunnery import fire, fired
from tests.rulesets.hh3.titans.engines import ARMS, CANNON, DEFENSOR, cripple, hull_points, move, stage
from tests.rulesets.hh3.troops import blade, gun, mounted, ordinatus, squad, titan, vehicle
from wartable.dice import Dice
from wartable.engine.answers import IllegalAnswerError
from wartable.engine.events import Noted, WeaponUsed
from wartable.rulesets.hh3.movement.move_sub_phase import move_unit
from wartable.rulesets.hh3.profiles import Modifier
from wartable.rulesets.hh3.reactions.allotment import RULE as REACTIONS
from wartable.rulesets.hh3.statuses import afflict
from wartable.rulesets.hh3.terms import PINNED, ROUTED, SUPPRESSED, Phase
from wartable.rulesets.hh3.titans.emerging import emerge, set_marker
from wartable.rulesets.hh3.transports.holds import embark
from wartable.table.footprints import Footprint, Shape


def test_a_titan_may_not_stop_on_an_objective_marker(scene):
    engine, _ = stage(scene)
    mark(scene, (32, 24))

    with pytest.raises(IllegalAnswerError, match="Objective"):
        move(scene, engine, (30, 24))


def test_a_unit_that_repositions_into_a_titans_wake_is_not_trampled(scene):
    engine, slow, nimble = stage(scene, None, (squad(name="Slow"), (27, 24)), (squad(name="Nimble"), (27, 30)))
    scene.answer(REACTIONS, "Nimble").answer("Reposition", scene.steps(nimble, [[(27, 27)]]))
    scene.dice(cool=[1, 1], wound=[1])

    move(scene, engine, (35, 24))

    assert {each.unit for each in scene.events(Noted, rule="Trampling")} == {slow.id}


@pytest.mark.parametrize("y", [24, 21])
def test_a_titan_does_not_trample_those_that_it_walks_away_from(scene, y):
    engine, _ = stage(scene, None, (squad(), (16.5, y)))

    move(scene, engine, (35, 24))

    assert not scene.events(Noted, rule="Trampling")


def test_a_gun_that_return_fire_breaks_makes_no_later_attack(scene):
    tank = vehicle(gun(s=9, ap=2, d=6, traits=["Defensive"], name="Lance"))
    arms = mounted(DEFENSOR, "Front"), mounted(CANNON, "Arm (Left)")
    engine, *_ = stage(scene, titan(*arms), (tank, (35, 30)), (squad(), (40, 20)))
    cripple(scene, engine, ARMS)
    scene.answer("Multiple Shooting Attacks", "at Tank", "at Squad").answer("Targeting a Titan", "Arms")
    scene.dice(hit=[1, 6], penetration=[6], critical_damage=[2])

    fire(scene, engine, "Split", reaction="Return Fire")

    assert fired(scene, engine) == ["Defensor"]


@pytest.mark.parametrize(("strength", "may"), [(9, False), (10, True)])
def test_a_titan_may_fire_overwatch_at_chargers_whose_blows_have_strength_ten(scene, strength, may):
    maul = blade(sm=Modifier(Dice(plus=strength)))
    ours, engine = scene.muster([squad(1, maul)], [titan(mounted(DEFENSOR, "Front"))])
    scene.place(engine, (20, 24))
    scene.line_up(ours, 34, 24)
    scene.answer("Declare Charge", "Charge Titan").dice(hit=[1], cool=[1, 1])

    charges(scene)

    assert ("Overwatch with Titan" in scene.offered(REACTIONS)) is may


@pytest.mark.parametrize(("path", "shots"), [([(31, 21)], 1), ([], 2)])
def test_the_volley_of_a_charged_unit_is_stationary_only_if_it_stood_still_in_its_own_turn(scene, path, shots):
    _, guards = scene.face_off(squad(), squad(1, gun("Heavy (FP)", traits=["Assault"])), inches=10)
    scene.next_turn()
    scene.enter(Phase.MOVEMENT)
    scene.answer("Movement", scene.steps(guards, [path])).run(move_unit(scene.battle, guards.unit))
    scene.next_turn()
    scene.answer("Declare Charge", "Charge").dice(hit=[1] * shots, cool=[1, 1])

    charges(scene)

    assert [each.attacks for each in scene.events(WeaponUsed, unit=guards.id)] == [shots]


def massacre(scene, status):
    ours, theirs = melee(scene, bystander(), bystander())
    afflict(scene.battle, ours.unit, status, rule="Test")
    fights(scene)
    kill(scene, theirs)
    resolves(scene)
    return ours


def test_a_pinned_unit_does_not_consolidate(scene):
    massacre(scene, PINNED)

    assert not [each for each in scene.asked if each.rule == "Consolidate"]


def test_a_routed_unit_falls_back_although_no_enemy_is_left(scene):
    ours = massacre(scene.dice(fall_back=[3]), ROUTED)

    assert min(ours.positions[0].point) == pytest.approx(13, abs=0.1)


def test_a_macro_drill_wounds_no_vehicle_and_makes_room_beside_the_greatest_titan(scene):
    sheet = titan()
    giant = replace(sheet, models=(replace(sheet.models[0], footprint=Footprint(Shape.HULL, 9, 12, 22)),))
    carrier, engine = stage(scene, ordinatus(), (giant, (50, 24)))
    set_marker(scene.battle, carrier.unit, (50, 24))

    scene.run(emerge(scene.battle, carrier.unit))

    assert hull_points(engine) == [10, 12, 10, 12]
    assert scene.battle.field.gaps_to(((50, 24),), engine.models)[0] >= 2.5


def test_a_fire_group_says_why_it_makes_snap_shots(scene):
    ours, _ = scene.face_off(squad(1, gun()), squad(), inches=10)
    afflict(scene.battle, ours.unit, SUPPRESSED, rule="Test")

    fire(scene.dice(hit=[1]), ours)

    assert scene.events(WeaponUsed)[0].because == ("Snap Shots for Suppressed",)


def test_a_set_up_move_makes_for_the_nearest_point_of_a_hull_and_not_for_its_middle(scene):
    ours, engine = scene.muster([squad()], [titan()])
    scene.place(engine, (20, 24))
    scene.place(ours, (30.5, 28))
    scene.answer("Declare Charge", "Charge Titan").dice(charge=[4, 1])

    charges(scene)

    assert scene.battle.in_contact(ours.unit, engine.unit)


def test_a_full_drop_pod_loses_no_passenger_for_want_of_room(scene):
    rules = "Orbital Assault Vehicle", "Impact Reactive Doors"
    pod = vehicle(kind="Vehicle (Transport)", rules=rules, capacity=20, M=0)
    pod, troops, enemy = scene.muster([pod, squad(20)], [squad()])
    embark(scene.battle, troops.unit, pod.models[0])
    in_reserves(scene, pod)
    scene.line_up(enemy, 60)
    scene.battle.state.round = 2

    scene.dice(reserves=[6]).play(Phase.MOVEMENT)

    assert (len(troops), scene.battle.on_table(troops.unit)) == (20, True)
