import pytest

from tests.rulesets.hh2.manoeuvres import (
    FAIL,
    PASS,
    alone,
    blows,
    chasm,
    cliff,
    crater,
    leaderships,
    may_charge,
    melee,
    minefield,
    needed,
    refused,
    was_asked,
    xs,
)
from tests.rulesets.hh2.troops import BOLTER, blade, gun, squad
from wartable.engine.state import Marker
from wartable.rulesets.hh2.leadership import leadership_test
from wartable.rulesets.hh2.terms import LOCKED, Fact


def passes_unrolled(scene, piece, test):
    return scene.run(leadership_test(scene.battle, piece.unit, test))


@pytest.mark.rule("hh2.unit-type.infantry")
def test_infantry_is_slowed_by_terrain_and_may_run_and_be_pinned(scene):
    unit = alone(scene, squad(), terrain=[crater(15, 15, 30, 25)])

    scene.move(unit)

    assert scene.offered("Running") == ['Move up to 5"', 'Run up to 9"']
    assert not scene.dice(leadership=FAIL).run(leadership_test(scene.battle, unit.unit, Fact.PINNING_TEST))


@pytest.mark.rule("hh2.unit-type.cavalry")
def test_difficult_terrain_is_dangerous_to_cavalry_and_does_not_slow_it(scene):
    unit = alone(scene, squad(2, kind="Cavalry"), terrain=[crater(22, 15, 24, 25)])

    scene.dice(dangerous=[1, 2]).move(unit, by=(7, 0))

    assert xs(unit) == [27]


@pytest.mark.rule("hh2.unit-type.cavalry", "hh2.terrain.charging-through-difficult-terrain")
def test_cavalry_charges_through_terrain_at_full_distance_but_still_strikes_last(scene):
    unit, enemy = scene.face_off(squad(kind="Cavalry"), squad(A=0), inches=7, terrain=[crater(22, 15, 24, 25)])

    scene.dice(charge=[3, 4], dangerous=[2]).charge(unit, enemy)
    scene.dice(hit=[1, 1]).fight()

    assert blows(scene) == [(unit.id, 1, 2)]


@pytest.mark.rule("hh2.unit-type.cavalry", "hh2.unit-type.monstrous")
@pytest.mark.parametrize(
    "troops", [squad(kind="Cavalry"), squad() + squad(kind="Infantry (Monstrous)")], ids=["Cavalry", "Monstrous"]
)
def test_some_are_never_pinned_but_still_check_morale(scene, troops):
    unit = alone(scene, troops)

    assert passes_unrolled(scene, unit, Fact.PINNING_TEST)
    assert not scene.dice(leadership=FAIL).run(leadership_test(scene.battle, unit.unit, Fact.MORALE_CHECK))


@pytest.mark.rule("hh2.unit-type.automata", "hh2.unit-type.dreadnought")
@pytest.mark.parametrize(("kind", "reacts"), [("Automata", False), ("Dreadnought", True)])
def test_both_kinds_of_machine_are_fearless_but_automata_do_not_react(scene, kind, reacts):
    mover, machine = scene.face_off(squad(), squad(kind=kind), inches=6)

    scene.move(mover, by=(1, 0))

    assert was_asked(scene, "Reactions") is reacts
    assert passes_unrolled(scene, machine, Fact.MORALE_CHECK)


@pytest.mark.rule("hh2.unit-type.daemon")
@pytest.mark.parametrize(
    ("game_turn", "daemon", "mortal"), [(1, 3, 5), (2, 3, 5), (3, 4, 4), (4, 4, 4), (5, 5, 3), (6, 5, 3), (7, 6, 2)]
)
def test_a_daemons_strength_and_toughness_wane(scene, game_turn, daemon, mortal):
    melee(scene, squad(kind="Daemon"), squad())
    scene.battle.state.round = game_turn

    scene.dice(hit=[6, 6], wound=[1, 1]).fight()

    assert needed(scene, "wound") == [daemon, mortal]


@pytest.mark.rule("hh2.unit-type.daemon")
def test_a_daemon_causes_fear_and_feels_none(scene):
    daemon, mortal = scene.face_off(squad(kind="Daemon"), squad(rules=["Fear (2)"]), inches=6)

    for piece in (daemon, mortal):
        scene.dice(leadership=PASS).run(leadership_test(scene.battle, piece.unit, Fact.MORALE_CHECK))

    assert leaderships(scene) == [7, 6]


@pytest.mark.rule("hh2.unit-type.daemon")
@pytest.mark.parametrize("test", [Fact.PINNING_TEST, Fact.REGROUP_TEST])
def test_a_daemon_passes_pinning_and_regroup_tests(scene, test):
    assert passes_unrolled(scene, alone(scene, squad(kind="Daemon")), test)


@pytest.mark.rule("hh2.unit-type.daemon")
def test_a_daemon_that_fails_morale_takes_unsavable_wounds_and_stays_locked(scene):
    _, daemon = melee(scene, squad(), squad(kind="Daemon", W=5, A=0, rules=["Iron Halo", "Feel No Pain (5+)"]))

    scene.dice(hit=[6], wound=[6], save=[1], mitigation=[1], leadership=FAIL, damage=[4]).fight()

    assert (daemon.wounds, daemon.has(LOCKED)) == ([2], True)


@pytest.mark.rule("hh2.unit-type.daemon")
@pytest.mark.parametrize(("kind", "wounds"), [("Daemon", 0), ("Infantry", 2)])
def test_a_force_weapon_slays_a_daemon_outright(scene, kind, wounds):
    _, victim = melee(scene, squad(1, blade("Force")), squad(kind=kind, W=3, Sv="-", A=0, rules=["Fearless"]))

    scene.dice(hit=[6], wound=[6]).fight()

    assert victim.wounds == [wounds]


@pytest.mark.rule("hh2.unit-type.heavy", "hh2.unit-type.close-order")
@pytest.mark.parametrize("kind", ["Infantry (Heavy)", "Infantry (Close-order)"])
def test_one_ponderous_model_stops_its_unit_running_and_shortens_its_reactions(scene, kind):
    mover, unit = scene.face_off(squad(2), squad() + squad(kind=kind), inches=9)

    scene.move(mover, by=(1, 0), reaction="Withdraw")
    assert xs(unit) == [33, 33]

    scene.next_turn()
    scene.move(unit)
    assert not any(decision.rule == "Running" and decision.unit == unit.id for decision in scene.asked)


@pytest.mark.rule("hh2.unit-type.light")
@pytest.mark.parametrize(("second", "bonus"), [("Infantry (Light)", 1), ("Infantry", 0)])
def test_a_wholly_light_unit_reacts_and_runs_an_inch_further(scene, second, bonus):
    mover, unit = scene.face_off(squad(2), squad(kind="Infantry (Light)") + squad(kind=second), inches=9)

    scene.move(mover, by=(1, 0), reaction="Withdraw")
    scene.next_turn()
    scene.move(unit)

    assert xs(unit) == [34 + bonus] * 2
    assert scene.offered("Running")[1] == f'Run up to {11 + bonus}"'


ANTIGRAV = "Infantry (Antigrav)"


@pytest.mark.rule("hh2.unit-type.antigrav")
def test_antigrav_passes_over_all_terrain_without_penalty(scene):
    unit = alone(scene, squad(kind=ANTIGRAV), terrain=[cliff(21, 15, 23, 25), minefield(23, 15, 26, 25)])

    scene.move(unit, by=(7, 0))

    assert xs(unit) == [27]


@pytest.mark.rule("hh2.unit-type.antigrav", "hh2.terrain.impassable-terrain")
def test_antigrav_may_not_stop_in_impassable_terrain(scene):
    unit = alone(scene, squad(kind=ANTIGRAV), terrain=[chasm(21, 15, 25, 25)])

    with refused("Impassable Terrain"):
        scene.move(unit, by=(3, 0))


@pytest.mark.rule("hh2.unit-type.antigrav")
@pytest.mark.parametrize("box", [(15, 15, 21, 25), (25, 15, 30, 25)], ids=["starting", "stopping"])
def test_antigrav_tests_for_dangerous_terrain_at_either_end_of_its_move(scene, box):
    unit = alone(scene, squad(kind=ANTIGRAV), terrain=[minefield(*box)])

    scene.dice(dangerous=[1]).move(unit, by=(7, 0))

    assert len(unit) == 0


@pytest.mark.rule("hh2.unit-type.antigrav")
def test_one_model_on_foot_grounds_the_unit(scene):
    unit = alone(scene, squad(kind=ANTIGRAV) + squad(), terrain=[chasm(21, 15, 23, 20.5)])

    with refused("Impassable Terrain"):
        scene.move(unit, by=(5, 0))


@pytest.mark.rule("hh2.unit-type.antigrav")
def test_antigrav_has_no_cover_save(scene):
    firer, target = scene.face_off(
        squad(1, BOLTER), squad(kind=ANTIGRAV, Sv="-"), inches=15, terrain=[crater(30, 15, 40, 25)]
    )

    scene.dice(hit=[6], wound=[6]).shoot(firer, target)

    assert len(target) == 0


@pytest.mark.rule("hh2.unit-type.artillery", "hh2.unit-type.automated-artillery")
@pytest.mark.parametrize("kind", ["Infantry (Artillery)", "Infantry (Automated Artillery)"])
def test_artillery_does_not_run_charge_react_or_hold_an_objective(scene, kind):
    guns, enemy = scene.face_off(squad(kind="Infantry (Line)") + squad(kind=kind), squad(), inches=8)

    scene.move(guns)
    assert not may_charge(scene, guns, enemy)
    assert not was_asked(scene, "Running")
    assert scene.battle.holder(Marker(0, (19, 20))) is None

    scene.next_turn()
    scene.move(enemy, by=(1, 0))
    assert not was_asked(scene, "Reactions")


@pytest.mark.rule("hh2.unit-type.artillery", "hh2.unit-type.automated-artillery")
@pytest.mark.parametrize(("kind", "left"), [("Infantry (Artillery)", 0), ("Infantry (Automated Artillery)", 1)])
def test_guns_are_lost_with_their_last_crewman_unless_they_are_automated(scene, kind, left):
    guns = alone(scene, squad() + squad(kind=kind), terrain=[minefield(21, 15, 23, 20.5)])

    scene.dice(dangerous=[1]).move(guns, by=(2, 0))

    assert len(guns) == left


@pytest.mark.rule("hh2.unit-type.skirmish", "hh2.unit-type.close-order")
@pytest.mark.parametrize(
    ("first", "second", "inches"),
    [
        ("Skirmish", "Skirmish", 3),
        ("Skirmish", "Line", 2),
        ("Close-order", "Close-order", 1),
        ("Close-order", "Line", 2),
    ],
)
def test_a_whole_unit_of_one_formation_has_its_own_coherency(scene, first, second, inches):
    unit = alone(scene, squad(kind=f"Infantry ({first})") + squad(kind=f"Infantry ({second})"))

    with refused("Unit Coherency"):
        scene.move(unit, paths=[None, [(20, 21.1 + inches)]])
    scene.move(unit, paths=[None, [(20, 21 + inches)]])

    assert unit.positions[1].y == 21 + inches


@pytest.mark.rule("hh2.unit-type.skirmish")
@pytest.mark.parametrize(
    ("terrain", "saves"), [([crater(30, 15, 40, 25)], [5]), ([], [])], ids=["in a crater", "in the open"]
)
def test_skirmishers_improve_the_cover_of_terrain_and_make_none(scene, terrain, saves):
    firer, target = scene.face_off(
        squad(1, BOLTER), squad(kind="Infantry (Skirmish)", Sv="-"), inches=15, terrain=terrain
    )

    scene.dice(hit=[6], wound=[6], save=saves).shoot(firer, target)

    assert needed(scene, "save") == saves


@pytest.mark.rule("hh2.unit-type.close-order")
@pytest.mark.parametrize(("inches", "need"), [(3, 3), (3.1, 6)])
def test_close_order_aims_heavy_weapons_after_half_a_move(scene, inches, need):
    unit, enemy = scene.face_off(squad(1, gun("Heavy 1"), kind="Infantry (Close-order)", M=6), squad(), inches=20)
    scene.move(unit, by=(inches, 0))

    scene.dice(hit=[1]).shoot(unit, enemy)

    assert needed(scene, "hit") == [need]


@pytest.mark.rule("hh2.unit-type.close-order")
@pytest.mark.parametrize(("weapon", "allowed"), [("Heavy 1", True), ("Rapid Fire", True), ("Ordnance 1", False)])
def test_close_order_charges_after_heavy_and_rapid_fire(scene, weapon, allowed):
    unit, enemy = scene.face_off(squad(1, gun(weapon, inches=12), kind="Infantry (Close-order)"), squad(), inches=8)

    scene.dice(hit=[1]).shoot(unit, enemy)

    assert may_charge(scene, unit, enemy) is allowed
