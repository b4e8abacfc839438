import pytest

from tests.rulesets.hh2.buildings.works import fortification, siege
from tests.rulesets.hh2.troops import BOLTER, gun, squad, tactical_squad
from wartable.engine import agenda
from wartable.engine.events import Declared, Scored, WeaponUsed
from wartable.engine.state import Marker
from wartable.rulesets.hh2.missions.deployment import deploy_in_zone
from wartable.rulesets.hh2.missions.secondary_objectives import BreakTheirRanks, LastManStanding
from wartable.rulesets.hh2.shooting.phase import shoot_with_a_unit
from wartable.rulesets.hh2.terms import Act, Phase
from wartable.rulesets.hh2.turn import end_of_game_turn
from wartable.rulesets.hh2.vehicles.transports import board, may_carry


def shoot_from_inside(scene):
    scene.enter(Phase.SHOOTING)
    scene.answer("The Shooting Sequence", "Shoot with Squad", "End").perform(shoot_with_a_unit())


@pytest.mark.rule("hh2.fortification.entering-and-exiting-buildings", "hh2.fortification.repel-the-enemy")
def test_a_unit_enters_a_building_and_may_charge_when_it_leaves(scene):
    walls, ours, _ = siege(scene, squad(3), manned=False)
    scene.answer("Running", "Embark").move(ours)
    assert ours.unit.inside == walls.models[0]
    scene.next_turn()
    scene.next_turn()
    scene.move(ours)
    assert scene.battle.on_table(ours.unit)
    assert not scene.battle.forbids(ours.unit, Act.CHARGE)


@pytest.mark.parametrize(("count", "fits"), [(12, True), (13, False)])
def test_a_building_holds_as_many_as_its_profile_says(scene, count, fits):
    walls, ours, _ = siege(scene, squad(count), manned=False)
    assert may_carry(scene.battle, walls.models[0], ours.unit) == fits


@pytest.mark.rule("hh2.fortification.claiming")
def test_an_enemy_claims_an_empty_building_and_turns_its_guns(scene):
    walls, ours, theirs = siege(scene, squad(1), squad(2), manned=False, at=27)
    assert scene.battle.forbids(walls.unit, Act.SHOOT)
    scene.next_turn()
    scene.answer("Running", "Claim").move(theirs)
    assert walls.unit.player == scene.battle.field.teams[walls.models[0]] == 1
    scene.dice(hit=[4, 3, 3, 3], wound=[6], save=[1]).shoot(walls, ours)
    assert len(ours) == 0


def test_an_occupied_building_cannot_be_entered_by_the_enemy(scene):
    _, _, theirs = siege(scene, squad(1), squad(2), at=27)
    scene.next_turn()
    scene.move(theirs)
    assert not any("Claim" in label for label in scene.offered("Running"))


@pytest.mark.rule("hh2.fortification.firing-from-buildings")
def test_two_models_fire_from_a_fire_point_and_measure_from_the_wall(scene):
    _, _, theirs = siege(scene, squad(5, BOLTER), squad(3), at=34.5)
    scene.dice(hit=[3, 1, 1, 1], wound=[4], save=[1])
    shoot_from_inside(scene)
    scene.assert_all_used()
    assert scene.events(Declared)[0].inches == pytest.approx(11.5)
    assert len(theirs) == 2


def test_a_blast_is_placed_within_range_of_the_wall(scene):
    _, _, theirs = siege(scene, squad(1, gun('Heavy 1, Blast (3")', inches=18, s=8, ap=2)), squad(1))
    scene.dice(scatter=[1], direction=[1], distance=[1, 1], wound=[2])
    shoot_from_inside(scene)
    scene.assert_all_used()
    assert len(theirs) == 0


def test_a_template_is_laid_from_the_wall(scene):
    siege(scene, squad(1, gun("Assault 1", inches="Template")), squad(1), at=27)
    scene.dice(wound=[1])
    shoot_from_inside(scene)
    scene.assert_all_used()
    assert scene.events(WeaponUsed)


@pytest.mark.parametrize(("at", "dice"), [(40, [6]), (2, [])])
def test_a_walls_fire_points_face_the_front(scene, at, dice):
    siege(scene, squad(6, BOLTER), squad(1), building=fortification("Fortified Wall"), at=at)
    scene.dice(hit=[1] * sum(dice)).enter(Phase.SHOOTING)
    scene.perform(shoot_with_a_unit())
    assert [len(used.models) for used in scene.events(WeaponUsed)] == dice


@pytest.mark.rule("hh2.fortification.emplacement-mounted", "hh2.profile.imperial-bunker")
def test_an_emplaced_gun_uses_the_skill_of_its_crew(scene):
    walls, _, _ = siege(scene, squad(1, BS=5), building=fortification("Imperial Bunker", "Icarus lascannon"))
    battle, bunker = scene.battle, walls.models[0]
    *bolters, icarus = battle.profiles[bunker].weapons
    assert [battle.stat(bunker, "BS", weapon=each.modes[0]) for each in (*bolters, icarus)] == [3, 3, 3, 3, 5]
    assert len({each.mount for each in bolters}) == 4
    assert (walls.wounds, battle.stat(bunker, "Rear"), icarus.modes[0].strength.fixed) == ([4], 14, 9)


def test_a_garrison_goes_up_to_the_battlements_where_it_has_cover_and_comes_down(scene):
    walls, ours, theirs = siege(scene, squad(10), squad(1, gun("Heavy 1", s=8, ap=2)))
    scene.answer("Disembarking", "battlements").move(ours)
    assert {at.z for at in ours.positions} == {3.1}
    scene.next_turn()
    scene.dice(hit=[6], wound=[6], save=[5]).shoot(theirs, ours)
    assert len(ours) == 10
    scene.next_turn()
    scene.answer("Running", "Go down").move(ours)
    assert ours.unit.inside == walls.models[0]


@pytest.mark.rule("hh2.fortification.massive-and-multi-part", "hh2.profile.fortified-wall")
def test_strongpoints_stand_in_contact_and_a_unit_moves_between_them(scene):
    first, ours, second, _ = scene.muster([fortification("Fortified Wall", count=2), squad(6)], [squad(1)])
    for part in (first, second):
        scene.run(deploy_in_zone(scene.battle, part.unit))
    assert scene.battle.distance(first.unit, second.unit) < 0.1
    placing = scene.asked[-1]
    apart = scene.steps(second, [[(4, 4)]])
    assert "must touch" in str(placing.check(tuple(step._replace(path=step.path[1:]) for step in apart.steps)))
    board(scene.battle, ours.unit, first.models[0])
    scene.answer("Disembarking", "Move through").move(ours)
    assert ours.unit.inside == second.models[0]
    assert (first.wounds, scene.battle.stat(first.models[0], "Front")) == ([4], 13)


@pytest.mark.parametrize(("x", "holder"), [(25.4, 0), (25.6, None)])
def test_a_garrison_holds_a_marker_within_three_inches_of_its_building(scene, x, holder):
    siege(scene, tactical_squad(2))
    assert scene.battle.holder(Marker(0, (x, 20))) == holder


@pytest.mark.rule("hh2.fortification.victory-conditions")
def test_a_building_is_no_unit_for_victory_points(scene):
    walls, _, _ = siege(scene, squad(1))
    LastManStanding().after_battle(scene.battle)
    scene.next_turn()
    scene.battle.slay(scene.battle.models[walls.models[0]], rule="test")
    BreakTheirRanks().after_turn(scene.battle)
    assert not scene.events(Scored)


@pytest.mark.rule("hh2.fortification.victory-conditions")
@pytest.mark.parametrize("survives", [True, False])
def test_a_garrison_staves_off_sudden_death_and_an_empty_building_does_not(scene, survives):
    _, ours, _ = siege(scene, squad(1))
    if not survives:
        scene.battle.slay(scene.battle.models[ours.models[0]], rule="test")
    list(agenda.perform(end_of_game_turn(), scene.battle))
    assert bool(scene.events(Scored, rule="Sudden Death")) != survives
