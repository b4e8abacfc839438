"""The wings of the Dark Angels."""

import pytest

from tests.rulesets.hh2.legionaries import at, of, trait
from tests.rulesets.hh2.troops import BOLTER, blade, gun, squad, vehicle
from wartable.rulesets.hh2.movement.phase import run_distance
from wartable.rulesets.hh2.terms import Timing
from wartable.rulesets.hh2.vehicles.terms import CREW_SHAKEN

RIFLE = gun("Assault 1")
VICTIM = squad(Sv="-", A=0)


def angels(wing, *arms, **changes):
    return of("Dark Angels", 1, *arms, rules=[wing], **changes)


@pytest.mark.parametrize(
    ("unit", "hits"),
    [
        (angels("Stormwing", BOLTER), True),
        (angels("Stormwing Sub-type", BOLTER), True),
        (angels("Stormwing", gun("Heavy 1", name="Heavy bolter")), False),
        (angels("Firewing", BOLTER), False),
        (angels("Stormwing", BOLTER) + squad(), False),
    ],
)
def test_the_stormwing_adds_one_to_hit_with_bolters_in_a_unit_wholly_of_dark_angels(scene, unit, hits):
    firer, target = scene.face_off(unit, VICTIM, inches=20)

    scene.dice(hit=[2], wound=[4] * hits).shoot(firer, target)

    assert len(target) == (not hits)


@pytest.mark.parametrize(("name", "hits"), [("Power sword", True), ("Power axe", False)])
def test_the_deathwing_adds_one_to_hit_with_swords_and_only_once(scene, name, hits):
    knights = angels("Deathwing", blade(name=name), kind="Infantry (Deathwing)")
    ours, theirs = scene.face_off(knights, VICTIM, inches=3)

    scene.dice(charge=[6, 6]).charge(ours, theirs)
    scene.dice(hit=[3, 2], wound=[4] * hits).fight()

    assert len(theirs) == (not hits)


@pytest.mark.parametrize(("name", "left"), [("Plasma gun", 1), ("Lascannon", 0)])
def test_the_dreadwing_weakens_plasma_and_its_like(scene, name, left):
    firer, target = scene.face_off(squad(1, gun("Assault 1", name=name)), angels("Dreadwing", Sv="-"), inches=20)

    scene.dice(hit=[6], wound=[4]).shoot(firer, target)

    assert len(target) == left


def test_the_ironwing_rerolls_ones_to_hit_vehicles(scene):
    firer, tank = scene.face_off(angels("Ironwing", gun("Assault 1", s=8)), vehicle(Rear=11), inches=15)

    scene.dice(hit=[1, 3], penetration=[3]).shoot(firer, tank)

    assert tank.wounds == [2]


@pytest.mark.parametrize(("rules", "left"), [(["Independent Character"], 0), ([], 1)])
def test_the_firewing_adds_one_to_wound_a_unit_with_an_independent_character(scene, rules, left):
    firer, target = scene.face_off(angels("Firewing", RIFLE), squad(Sv="-", rules=rules), inches=20)

    scene.dice(hit=[6], wound=[3]).shoot(firer, target)

    assert len(target) == left


def test_the_ravenwing_runs_further_and_its_cavalry_reroll_shrouded(scene):
    riders = of("Dark Angels", rules=["Ravenwing", "Shrouded (5+)"], kind="Cavalry", Sv="-")
    firer, target = scene.face_off(squad(1, RIFLE), riders, inches=20)

    scene.dice(hit=[6], wound=[6], mitigation=[1, 5]).shoot(firer, target)

    assert len(target) == 1
    assert run_distance(scene.battle, target.unit) == 5


@pytest.mark.parametrize(("wing", "hits"), [("Stormwing", True), ("Firewing", False)])
def test_a_unit_of_two_wings_chooses_one_for_all_its_models(scene, wing, hits):
    firer, target = scene.face_off(angels("Firewing", BOLTER) + angels("Stormwing"), VICTIM, inches=20)
    scene.answer("The Hexagrammaton", wing)
    at(scene, Timing.START_OF_TURN)

    scene.dice(hit=[2], wound=[4] * hits).shoot(firer, target)

    assert len(target) == (not hits)


def test_an_ironwing_vehicle_snap_shoots_at_ballistic_skill_two(scene):
    tank, target = scene.face_off(vehicle(RIFLE, rules=[trait("Dark Angels"), "Ironwing"]), VICTIM, inches=15)
    scene.battle.give(scene.battle.models[tank.models[0]], CREW_SHAKEN)

    scene.dice(hit=[5], wound=[4]).shoot(tank, target)

    assert not target


def test_a_ravenwing_vehicle_cruises_two_inches_further(scene):
    tank, _ = scene.face_off(vehicle(rules=[trait("Dark Angels"), "Ravenwing"]), VICTIM, inches=40)

    scene.move(tank)

    assert scene.offered("Vehicle Speed") == ['Combat Speed, up to 7"', 'Cruising Speed, up to 16"']


@pytest.mark.parametrize(
    ("wing", "on", "face", "lost"),
    [("Dreadwing", 3, 3, 0), ("Dreadwing", 3, 4, 1), ("Dreadwing", 6, 6, 1), ("Firewing", 3, 3, 1)],
)
def test_poison_needs_one_more_to_wound_the_dreadwing(scene, wing, on, face, lost):
    poisoner = squad(1, gun(f"Assault 1, Poisoned ({on}+)", s=1))
    firer, angels = scene.face_off(poisoner, of("Dark Angels", rules=[wing], Sv="-"), inches=20)

    scene.dice(hit=[6], wound=[face]).shoot(firer, angels)

    assert len(angels) == 1 - lost


@pytest.mark.parametrize(("wing", "hits"), [("Deathwing", 1), ("Firewing", 0)])
def test_corswains_blade_is_a_sword_of_the_deathwing(scene, wing, hits):
    knight = squad(1, blade(name="The Blade"), rules=[trait("Dark Angels"), wing, "The Blade"])
    ours, theirs = scene.face_off(knight, VICTIM, inches=3)

    scene.dice(charge=[6, 6]).charge(ours, theirs)
    scene.dice(hit=[3, 2], wound=[4] * hits).fight()

    assert len(theirs) == (not hits)
