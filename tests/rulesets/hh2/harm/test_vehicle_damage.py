"""The Vehicle Damage table, wrecks and explosions."""

import pytest

from tests.rulesets.hh2.firing_range import HIT
from tests.rulesets.hh2.harm.gunnery_range import CANNON, STUBBER, fire, gunner, statuses, tank, totals
from tests.rulesets.hh2.troops import gun, squad, vehicle
from wartable.engine.events import Rolled, Slain, WeaponUsed
from wartable.rulesets.hh2.terms import PINNED, Act
from wartable.rulesets.hh2.vehicles.damage import bog_down, wreck
from wartable.rulesets.hh2.vehicles.terms import EXPLODED, WEAPON_LOST, ZOOMING

table = pytest.mark.rule("hh2.vehicle.damage-table")


def penetrate(scene, target, *rolls, ap="-", **more):
    """Penetrate once for each roll on the table."""
    sixes = [6] * len(rolls)
    firer = gunner(f"Assault {len(rolls)}", ap=ap, W=3)
    return fire(scene, firer, target, hit=sixes, penetration=sixes, damage_table=list(rolls), **more)


@table
@pytest.mark.parametrize(
    ("roll", "ap", "status"),
    [
        (3, 3, "Crew Shaken"),
        (4, 3, "Crew Stunned"),
        (6, 3, "Immobilised"),
        (3, 2, "Crew Stunned"),
        (4, 1, "Immobilised"),
    ],
)
def test_the_table_with_its_bonus_for_ap(scene, roll, ap, status):
    target = penetrate(scene, tank(), roll, ap=ap)

    assert (target.wounds, statuses(scene, target)) == ([2], {status})


@table
def test_shaken_lasts_until_the_end_of_the_vehicles_next_turn(scene):
    target = penetrate(scene, tank(), 1)
    scene.next_turn()
    assert scene.battle.forbids(target.models[0], Act.AIM)

    scene.next_turn()
    assert not scene.battle.forbids(target.models[0], Act.AIM)


@table
@pytest.mark.parametrize(("times", "lost", "immobile"), [(1, [1], False), (2, [0, 1], False), (3, [0, 1], True)])
def test_battle_weapons_go_first_then_defensive_ones_then_the_tracks(scene, times, lost, immobile):
    target = penetrate(scene, tank(STUBBER, CANNON, HP=5), *[5] * times)
    model = scene.battle.models[target.models[0]]

    assert [slot for slot in (0, 1) if WEAPON_LOST.about(slot).on(model)] == lost
    assert ("Immobilised" in model.statuses) == immobile


@table
def test_the_owner_chooses_which_weapon_is_destroyed(scene):
    scene.answer("Weapon Destroyed", "Cannon")
    target = penetrate(scene, tank(gun("Heavy 1", s=7), CANNON), 5)

    assert WEAPON_LOST.about(1).on(scene.battle.models[target.models[0]])
    assert scene.asked[-1].player == 1


@table
def test_a_second_immobilised_result_costs_a_further_hull_point(scene):
    assert penetrate(scene, tank(HP=5), 6, 6).wounds == [2]


@table
def test_an_explosion_hits_each_model_in_reach_and_may_pin(scene):
    firer, target, near = scene.muster([gunner(ap=1)], [tank(), squad(3, Sv="-")])
    scene.place(firer, (10, 20))
    scene.place(target, (30, 20))
    scene.place(near, (34, 20), (35.4, 20), (37, 20))
    scene.dice(hit=[6], penetration=[6], damage_table=[5], explosion=[3], wound=[2, 1], leadership=[6, 6])
    scene.shoot(firer, target)

    scene.assert_all_used()
    assert (len(target), len(near), near.has(PINNED)) == (0, 2, True)
    assert not scene.battle.table.terrain


@pytest.mark.rule("hh2.vehicle.resolving-damage")
def test_the_hit_that_wrecks_a_vehicle_still_rolls_and_may_explode_it(scene):
    target = penetrate(scene, tank(HP=1), 6, ap=2, explosion=[1])

    assert EXPLODED.on(scene.battle.models[target.models[0]])


@pytest.mark.rule("hh2.vehicle.wrecks")
def test_a_wreck_is_difficult_and_dangerous_terrain_that_blocks_sight(scene):
    target = penetrate(scene, tank(HP=1), 1)
    (wreckage,) = scene.battle.table.terrain

    assert len(target) == 0
    assert scene.battle.ground.difficult == scene.battle.ground.dangerous == (0,)
    assert [solid.top for solid in wreckage.solids] == [2]


def test_a_squadron_loses_one_vehicle_before_the_next_is_hit(scene):
    firer, target = scene.muster([gunner("Assault 3")], [tank(count=2, HP=2)])
    scene.place(firer, (10, 22))
    scene.place(target, (25, 20), (25, 24))
    scene.dice(hit=[6] * 3, penetration=[4] * 3).shoot(firer, target)

    assert sorted(target.wounds) == [0, 1]


def test_a_vehicle_returns_fire_before_its_damage_takes_effect(scene):
    firer, target = scene.face_off(gunner("Assault 2", ap=1), tank(STUBBER), inches=10)
    scene.dice(hit=[6, 6, 3, 3, 3], penetration=[6, 6], damage_table=[1, 6], wound=[1] * 3, explosion=[1])
    scene.shoot(firer, target, reaction="Return Fire")

    scene.assert_all_used()
    assert scene.battle.events.index(scene.events(WeaponUsed)[-1]) < scene.battle.events.index(scene.events(Slain)[0])


@pytest.mark.parametrize(("die", "left"), [(2, 2), (3, 3)])
def test_a_vehicles_weapon_that_gets_hot_glances_it_on_a_1_or_2(scene, die, left):
    firer, target = scene.face_off(vehicle(gun("Heavy 1, Gets Hot")), squad(), inches=10)
    scene.dice(hit=[1], overheat=[die]).shoot(firer, target)

    assert firer.wounds == [left]


@pytest.mark.rule("hh2.vehicle.slow")
@pytest.mark.parametrize("dice", [[6, 2], [2, 6]])
def test_a_slow_vehicle_suffers_the_lower_of_two_dice(scene, dice):
    fire(scene, gunner(), tank(kind="Vehicle (Slow)"), penetration=[6], damage_table=dice)

    assert totals(scene, "damage table") == [2]


@pytest.mark.rule("hh2.vehicle.reinforced")
def test_a_reinforced_vehicle_still_aims_though_stunning_stops_it(scene):
    target = penetrate(scene, tank(kind="Vehicle (Reinforced)"), 1, 4)

    assert statuses(scene, target) == {"Crew Stunned"}
    assert not scene.battle.forbids(target.models[0], Act.AIM)
    assert scene.battle.forbids(target.models[0], Act.MOVE)


def test_a_giant_ignores_results_and_loses_d3_more_hull_points_for_explodes(scene):
    target = penetrate(scene, tank(HP=9, rules=["Catastrophic Damage"]), 3, 4, 5, 6, ap=2, damage=[4])

    assert (target.wounds, statuses(scene, target)) == ([3], set())


@pytest.mark.parametrize(("rules", "saves"), [([], [1]), (["Catastrophic Explosion"], []), (["Overtaxed Reactor"], [])])
def test_a_giant_dies_in_a_blast_of_strength_7_and_d3(scene, rules, saves):
    giant = tank(HP=1, rules=["Catastrophic Damage", *rules])
    fire(scene, gunner(T=8, W=3), giant, penetration=[4], explosion=[3, 5], wound=[3], save=saves, leadership=[1, 1])

    assert scene.battle.models[0].wounds == 2
    assert [roll.need for roll in scene.events(Rolled, purpose="wound")] == [3]


@pytest.mark.rule("hh2.special.deadly-cargo")
@pytest.mark.parametrize(("die", "explosion", "left"), [(5, [], 2), (6, [1], 0)])
def test_a_deadly_cargo_explodes_on_a_6(scene, die, explosion, left):
    target = fire(
        scene, gunner(), tank(rules=["Deadly Cargo"]), penetration=[4], damage_table=[die], explosion=explosion
    )

    assert target.wounds == [left]


def test_a_vehicle_that_bogs_down_loses_a_hull_point_and_is_immobilised(scene):
    _, target = scene.face_off(squad(), tank(), inches=10)
    scene.run(bog_down(scene.battle, target.models[0]))

    assert (target.wounds, statuses(scene, target)) == ([2], {"Immobilised"})


@table
def test_a_zooming_flyer_crashes_with_its_passengers_and_leaves_no_wreck(scene):
    below, flyer, riders = scene.muster([squad(2, Sv="-")], [tank(), squad(2)])
    scene.place(below, (30, 22), (30, 24))
    scene.place(flyer, (30, 20))
    scene.battle.withdraw(riders.unit, rule="Embarking", inside=flyer.models[0])
    scene.battle.give(scene.battle.models[flyer.models[0]], ZOOMING)
    scene.dice(scatter=[HIT], wound=[2, 2, 1], leadership=[1, 1])
    scene.run(wreck(scene.battle, flyer.models[0], rule="Stalled"))

    assert (len(below), len(riders), scene.battle.on_table(riders.unit)) == (1, 1, True)
    assert not scene.battle.table.terrain
