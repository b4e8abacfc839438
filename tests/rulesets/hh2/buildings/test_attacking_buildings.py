import pytest

from tests.rulesets.hh2.buildings.works import fortification, siege
from tests.rulesets.hh2.troops import blade, gun, squad
from wartable.engine.events import Noted, WeaponUsed
from wartable.rulesets.hh2.buildings.terms import BREACHED, SHAKEN
from wartable.rulesets.hh2.movement.phase import move_a_unit
from wartable.rulesets.hh2.routines import run_for_every_unit
from wartable.rulesets.hh2.terms import PINNED, Act, Phase, Timing
from wartable.rulesets.hh2.vehicles.transports import may_carry
from wartable.table.terrain import Kind

pytestmark = pytest.mark.rule("hh2.fortification.building-damage-table")


def penetrate(scene, result, garrison=None, **options):
    walls, ours, theirs = siege(scene, garrison or squad(5), **options)
    scene.next_turn()
    scene.dice(hit=[6], penetration=[6], damage_table=[result]).shoot(theirs, walls)
    return walls, ours


def test_a_shaken_building_and_its_garrison_fire_snap_shots_until_the_end_of_its_next_turn(scene):
    walls, ours = penetrate(scene, 3)
    assert walls.wounds == [3]
    assert scene.events(Noted, text="suffers a Building Shaken result", rule="Building Damage table")
    scene.next_turn()
    assert scene.battle.forbids(walls.unit, Act.AIM)
    assert scene.battle.forbids(ours.unit, Act.AIM)
    scene.next_turn()
    assert not scene.battle.forbids(ours.unit, Act.AIM)


@pytest.mark.rule("hh2.fortification.occupying-units")
def test_a_structural_tremor_hits_the_garrison_whose_player_allocates_the_wounds(scene):
    scene.dice(hits=[2], wound=[2, 1], save=[1])
    walls, ours = penetrate(scene, 4)
    assert len(ours) == 4
    assert SHAKEN.on(scene.battle.models[walls.models[0]])
    assert [decision.player for decision in scene.asked if decision.rule == "Allocate Wounds"] == [0]
    scene.assert_all_used()


def test_its_player_chooses_the_weapon_that_is_destroyed_from_all_of_them(scene):
    scene.answer("Weapon Destroyed", "Heavy bolter")
    penetrate(scene, 5, building=fortification("Imperial Bunker", "Icarus lascannon"))
    assert len(scene.offered("Weapon Destroyed")) == 5
    assert scene.events(Noted, text="loses its Heavy bolter")


@pytest.mark.parametrize(("name", "result"), [("Imperial Bunker", 6), ("Fortified Wall", 5)])
def test_a_breach_silences_and_seals_a_building(scene, name, result):
    scene.dice(hits=[1, 2], wound=[1, 1, 1])
    walls, ours = penetrate(scene, result, building=fortification(name))
    scene.assert_all_used()
    assert BREACHED.on(scene.battle.models[walls.models[0]])
    assert scene.battle.forbids(ours.unit, Act.SHOOT)
    assert not may_carry(scene.battle, walls.models[0], ours.unit)
    scene.next_turn()
    scene.enter(Phase.MOVEMENT)
    scene.run(run_for_every_unit(scene.battle, Timing.START_OF_PHASE))
    scene.perform(move_a_unit())
    assert ours.unit.inside is not None


def test_a_total_collapse_buries_the_garrison_and_leaves_ruins(scene):
    scene.dice(hits=[1, 1, 1, 1], wound=[6, 1, 1, 1], save=[1], leadership=[6, 6])
    walls, ours = penetrate(scene, 6, attackers=squad(1, gun("Heavy 1", s=10, ap=2)))
    scene.assert_all_used()
    assert (len(walls), len(ours)) == (0, 4)
    assert scene.battle.on_table(ours.unit)
    assert ours.has(PINNED)
    assert [(piece.kind, piece.floors) for piece in scene.battle.table.terrain] == [(Kind.RUINS, ())]


def test_those_on_the_battlements_fall_with_the_last_hull_point(scene):
    walls, ours, theirs = siege(scene, squad(3), building=fortification(HP=1))
    scene.answer("Disembarking", "battlements").move(ours)
    scene.next_turn()
    scene.dice(hit=[6], penetration=[4], hits=[1, 1], wound=[1, 1], leadership=[1, 1])
    scene.shoot(theirs, walls)
    scene.assert_all_used()
    assert [at.z for at in ours.positions] == [0, 0, 0]


@pytest.mark.rule("hh2.fortification.massive-and-multi-part")
def test_a_massive_building_takes_one_from_the_roll(scene):
    walls, ours = penetrate(scene, 4, building=fortification(kind="Building (Massive)"))
    assert scene.events(Noted, text="suffers a Building Shaken result")
    assert (walls.wounds, len(ours)) == ([3], 5)


@pytest.mark.rule("hh2.fortification.attacking-buildings")
def test_an_empty_building_is_charged_and_hit_without_a_roll(scene):
    walls, _, theirs = siege(scene, squad(1), squad(1, blade(s=10)), manned=False, at=26)
    scene.next_turn()
    scene.dice(charge=[6, 6]).charge(theirs, walls)
    scene.dice(penetration=[4, 4]).fight()
    scene.assert_all_used()
    assert walls.wounds == [2]
    assert not scene.events(WeaponUsed, unit=walls.id)
