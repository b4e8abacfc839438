import pytest

from tests.rulesets.hh2.firing_range import (
    HIT,
    RIFLE,
    Sixes,
    area,
    fired,
    flamer,
    may_charge,
    may_target,
    needed,
    refusals,
    unarmoured,
)
from tests.rulesets.hh2.troops import BOLT_PISTOL, BOLTER, gun, squad
from wartable.engine.events import WeaponUsed
from wartable.rulesets.hh2.terms import PINNED
from wartable.table.terrain import Kind

AUTOMATA = pytest.param("Automata", marks=pytest.mark.rule("hh2.unit-type.automata"))
DREADNOUGHT = pytest.param("Dreadnought", marks=pytest.mark.rule("hh2.unit-type.dreadnought"))
MONSTROUS = pytest.param("Infantry (Monstrous)", marks=pytest.mark.rule("hh2.unit-type.monstrous"))
HEAVY = "Infantry (Heavy)"
LIGHT = "Infantry (Light)"


@pytest.mark.parametrize("kind", [AUTOMATA, DREADNOUGHT])
@pytest.mark.parametrize("rule", ["Poisoned (4+)", "Fleshbane"])
def test_a_machine_has_successful_poisoned_and_fleshbane_wounds_re_rolled(scene, kind, rule):
    firer, target = scene.face_off(squad(1, gun(f"Assault 3, {rule}")), unarmoured(kind=kind, T=7, W=5), inches=10)
    scene.dice(hit=[3] * 3, wound=[1, 4, 6]).dice(wound=[4, 1])

    scene.shoot(firer, target)

    assert target.wounds == [4]


@pytest.mark.parametrize("kind", [AUTOMATA, DREADNOUGHT, MONSTROUS])
def test_other_wounds_stand_and_do_not_pin_it(scene, kind):
    firer, target = scene.face_off(squad(1, gun("Assault 1, Pinning")), unarmoured(kind=kind, W=5), inches=10)
    scene.dice(hit=[3], wound=[4])

    scene.shoot(firer, target)

    assert (target.wounds, target.has(PINNED)) == ([4], False)


@pytest.mark.rule("hh2.unit-type.automata")
def test_automata_do_not_react_to_being_shot_at(scene):
    firer, target = scene.face_off(squad(1, RIFLE), squad(1, RIFLE, kind="Automata"), inches=10)
    scene.dice(hit=[1])

    scene.shoot(firer, target)

    assert scene.offered("Reactions") == []


@pytest.mark.parametrize("kind", [DREADNOUGHT, MONSTROUS])
@pytest.mark.parametrize("rules", [[], ["Firing Protocols (2)"]])
def test_a_gun_platform_fires_everything_on_the_move_and_may_charge(scene, kind, rules):
    cannon = gun("Heavy 1", name="Cannon")
    firer, target = scene.face_off(squad(1, cannon, cannon, BOLTER, RIFLE, kind=kind, rules=rules), squad(), inches=10)
    scene.move(firer, by=(1, 0))
    scene.dice(hit=[1] * 5)

    scene.shoot(firer, target)

    assert (sorted(fired(scene)), set(needed(scene, "hit"))) == ([("Bolter", 2), ("Cannon", 2), ("Rifle", 1)], {3})
    assert may_charge(scene, firer, target)


@pytest.mark.parametrize("kind", [DREADNOUGHT, MONSTROUS])
def test_a_gun_platform_fires_its_other_weapons_beside_ordnance(scene, kind):
    firer, target = scene.face_off(squad(1, gun("Ordnance 1"), RIFLE, kind=kind), squad(), inches=10)
    scene.move(firer, by=(1, 0))
    scene.battle.script = Sixes()

    scene.shoot(firer, target)

    assert needed(scene, "hit") == [3, 3]


@pytest.mark.parametrize("kind", [DREADNOUGHT, MONSTROUS])
def test_a_gun_platform_fires_everything_in_a_reaction(scene, kind):
    firer, target = scene.face_off(squad(1, RIFLE), squad(1, RIFLE, BOLT_PISTOL, kind=kind), inches=10)
    scene.dice(hit=[1] * 3)

    scene.shoot(firer, target, reaction="Return Fire")

    assert len(scene.events(WeaponUsed, unit=target.id)) == 2


@pytest.mark.rule("hh2.unit-type.heavy")
@pytest.mark.parametrize(
    ("weapon", "dice"), [(flamer(), {}), (gun("Heavy 1, Blast"), {"scatter": [HIT]})], ids=["template", "blast"]
)
def test_heavy_troops_re_roll_armour_saves_against_templates_and_blasts(scene, weapon, dice):
    firer, target = scene.face_off(squad(1, weapon), squad(kind=HEAVY), inches=5)
    scene.dice(wound=[4], save=[2, 3], **dice)

    scene.shoot(firer, target)

    assert len(target) == 1


@pytest.mark.rule("hh2.unit-type.heavy")
@pytest.mark.parametrize(
    ("weapon", "target_unit", "dice"),
    [
        (RIFLE, squad(kind=HEAVY), {"hit": [3], "wound": [4]}),
        (flamer(ap=3), squad(kind=HEAVY, Inv="4+"), {"wound": [4]}),
        (flamer(), squad(kind=HEAVY) + squad(kind="Infantry (Character)"), {"wound": [4, 1]}),
    ],
    ids=["another weapon", "another save", "a mixed unit"],
)
def test_heavy_troops_re_roll_nothing_else(scene, weapon, target_unit, dice):
    firer, target = scene.face_off(squad(1, weapon), target_unit, inches=5)
    scene.dice(save=[2], **dice)

    scene.shoot(firer, target)

    assert target.wounds[0] == 0


@pytest.mark.rule("hh2.unit-type.light")
def test_light_troops_fire_snap_shots_after_running(scene):
    runner, target = scene.face_off(squad(1, RIFLE, kind=LIGHT), squad(), inches=24)
    scene.move(runner, by=(9, 0), run=True)
    scene.dice(hit=[5])

    scene.shoot(runner, target)

    assert needed(scene, "hit") == [6]


@pytest.mark.rule("hh2.unit-type.light")
def test_a_unit_that_is_only_partly_light_cannot_shoot_after_running(scene):
    runners, target = scene.face_off(squad(1, RIFLE, kind=LIGHT) + squad(1, RIFLE), squad(), inches=24)

    scene.move(runners, by=(9, 0), run=True)

    assert not may_target(scene, runners, target)


@pytest.mark.rule("hh2.unit-type.light")
def test_light_troops_have_no_cover_in_the_turn_they_run_and_have_it_in_the_next(scene):
    runner, enemy = scene.face_off(
        unarmoured(1, RIFLE, kind=LIGHT, W=2), squad(1, RIFLE), inches=24, terrain=[area(Kind.RUINS)]
    )
    scene.move(runner, by=(9, 0), run=True)
    scene.dice(hit=[1, 3, 3], wound=[4, 4], save=[5])

    scene.shoot(runner, enemy, reaction="Return Fire")
    scene.next_turn()
    scene.shoot(enemy, runner)

    assert (runner.wounds, list(refusals(scene))) == ([1], ["Cover Save"])
