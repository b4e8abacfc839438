from dataclasses import replace

import pytest

from tests.rulesets.hh3.assault.melees import charges, hero, melee, resolves
from tests.rulesets.hh3.attacks.volleys import attack, attacking
from tests.rulesets.hh3.missions.fields import call_reserves
from tests.rulesets.hh3.movement.moves import area, carrier
from tests.rulesets.hh3.shooting.gunnery import fire, fire_and_check_morale, needs
from tests.rulesets.hh3.troops import BOLT_PISTOL, BOLTER, blade, gun, squad, together, vehicle
from wartable.engine import events
from wartable.engine.events import Rolled
from wartable.rulesets.hh3.attacks.defence import defence_of
from wartable.rulesets.hh3.missions.reserves.declaring import hold_in_reserves
from wartable.rulesets.hh3.movement.company import may_join
from wartable.rulesets.hh3.movement.limits import slowing
from wartable.rulesets.hh3.routines import own_actions
from wartable.rulesets.hh3.shooting.manner import VOLLEY
from wartable.rulesets.hh3.shooting.prospects import can_shoot
from wartable.rulesets.hh3.shooting.terms import FiringAct
from wartable.rulesets.hh3.terms import PINNED, STUNNED, Act, Fact, Phase, Timing
from wartable.rulesets.hh3.transports.holds import embark, may_carry


@pytest.mark.parametrize(
    ("weapon", "facts", "shots"), [(BOLTER, [Fact.STATIONARY], 3), (BOLTER, [], 2), (gun(fp=2), [Fact.STATIONARY], 2)]
)
def test_fury_of_the_legion_makes_a_bolter_heavy(scene, weapon, facts, shots):
    ours, theirs = scene.face_off(squad(1, weapon, rules=["Fury of the Legion"]), squad(), inches=10)
    assert attack(ours, theirs, *facts).shots.mean == shots


@pytest.mark.parametrize(("weapon", "can"), [(BOLTER, True), (gun("Heavy (FP)"), False), (gun("Ordnance (D)"), False)])
def test_implacable_advance_fires_any_light_weapon_in_a_volley(scene, weapon, can):
    ours, theirs = scene.face_off(squad(1, weapon, rules=["Implacable Advance"]), squad(), inches=5)
    assert can_shoot(scene.battle, ours.unit, theirs.unit, VOLLEY) is can


def test_one_slow_and_purposeful_model_keeps_its_unit_from_pursuing(scene):
    ours, _ = melee(scene, together(squad(), squad(rules=["Slow and Purposeful"])), squad())
    assert scene.battle.forbids(ours.unit, Act.PURSUE) == "Slow and Purposeful"


def test_firestorm_aims_its_volley_and_may_stop_there(scene):
    ours, _ = scene.face_off(squad(1, BOLT_PISTOL, rules=["Firestorm"]), squad(), inches=6)
    scene.dice(hit=[1]).answer("Declare Charge", "Charge").answer("Firestorm", "End")
    charges(scene)
    assert (needs(scene), scene.events(Rolled, purpose="charge"), ours.has(STUNNED)) == ({"Bolt pistol": 3}, [], False)


def test_both_parts_of_a_combi_weapon_fire_but_not_with_a_pistol(scene):
    parts = gun("Combi", name="Primary"), gun("Combi", name="Secondary")
    ours, _ = scene.face_off(squad(1, *parts, BOLT_PISTOL), squad(), inches=6)
    scene.dice(hit=[1, 1])
    fire(scene, ours)
    assert [label for label in scene.offered("Declare Weapons") if " and " in label] == ["Fire Primary and Secondary"]


def test_those_on_bitter_duty_keep_to_their_own(scene):
    bitter = {"rules": ["Bitter Duty"]}
    moritat, captain, destroyers, _ = scene.muster([hero(**bitter), hero(), squad(**bitter)], [squad()])
    assert [may_join(scene.battle, each.unit, destroyers.unit) for each in (moritat, captain)] == [True, False]


@pytest.mark.parametrize(("weapon", "need", "wounds"), [(gun(ap=2), 6, [1, 1, 1]), (blade(ap=2), 4, [0, 0, 0])])
def test_a_rapier_takes_the_shots_and_its_crew_the_blows_and_it_is_lost_without_them(scene, weapon, need, wounds):
    crew, gun_carrier = squad(2, rules=["Rapier Crew"]), squad(rules=["Rapier Crew"], T=6, W=2)
    gun_carrier = replace(gun_carrier, models=(replace(gun_carrier.models[0], name="Rapier Carrier"),))
    ours, theirs = scene.face_off(squad(2, weapon), together(crew, gun_carrier), inches=5)
    scene.dice(hit=[6, 6], wound=[6, 4]).run(attacking(ours, theirs))
    assert (scene.events(Rolled, purpose="wound")[0].need, theirs.wounds) == (need, wounds)


def test_a_commander_anywhere_lifts_one_status_a_turn_over_a_nuncio_vox(scene):
    vox = squad(rules=["Nuncio-vox"])
    commander, first, second, _ = scene.muster([hero(CL=10), vox, vox], [squad()])
    for piece, x in ((commander, 2), (first, 60), (second, 70)):
        scene.line_up(piece, x)
    for piece in (first, second):
        scene.battle.give(piece.unit, PINNED)
    scene.dice(cool=[4, 6]).play(Phase.START)
    assert (first.has(PINNED), second.has(PINNED)) == (False, True)


@pytest.mark.parametrize(("facts", "is_shrouded"), [([], False), ([Fact.SNAP_SHOT], True)])
def test_an_augury_scanner_sees_through_a_shroud_for_its_units_aimed_shots(scene, facts, is_shrouded):
    firers = together(squad(1, BOLTER), squad(rules=["Augury Scanner"]))
    ours, theirs = scene.face_off(firers, squad(rules=["Shrouded (5+)"]), inches=10)
    wound = attack(ours, theirs, *facts).to_wound.outcomes[-1]
    assert bool(defence_of(scene.battle, theirs.models[0], wound).mitigation) is is_shrouded


@pytest.mark.parametrize(
    ("shield", "weapon", "need"),
    [
        ("Combat Shield", blade(ap=2), 5),
        ("Combat Shield", gun(ap=2), None),
        ("Boarding Shield", gun(ap=2), 5),
        ("Cytheron Pattern Aegis", gun(ap=2), 5),
        ("Vigil Pattern Storm Shield", gun(ap=2), 4),
        ("Argyrum Pattern Boarding Shield", gun(ap=2), 5),
        ("Argyrum Pattern Boarding Shield", blade(ap=2), 4),
        ("Proteus Pattern Storm Shield", gun(ap=2), 4),
    ],
)
def test_shields_give_invulnerable_saves(scene, shield, weapon, need):
    ours, theirs = scene.face_off(squad(1, weapon), squad(rules=[shield]), inches=5)
    save = defence_of(scene.battle, theirs.models[0], attack(ours, theirs).to_wound.outcomes[-1]).save
    assert (save and save.need) == need


@pytest.mark.parametrize("rule", ["Dozer Blade", "Remorseless Advance"])
def test_difficult_terrain_does_not_slow_some(scene, rule):
    ours, theirs = scene.face_off(vehicle(rules=[rule]), vehicle(), inches=20, terrain=[area(25, 30)])
    assert [bool(slowing(scene.battle, each.unit)) for each in (ours, theirs)] == [False, True]


@pytest.mark.parametrize(
    ("rule", "margin"), [("Vexilla", 1), ("Company Standard", 1), ("Legion Standard", 2), ("Unwavering Conviction", 1)]
)
def test_banners_add_to_a_combats_result_once_for_a_unit(scene, rule, margin):
    melee(scene, squad(2, rules=[rule]), squad(2))
    scene.dice(leadership=[1, 2])
    resolves(scene)
    assert scene.events(events.Tested)[0].against == 7 - margin


@pytest.mark.parametrize(("damage", "die", "left"), [(1, [4], 3), (1, [3], 2), (2, [], 2)])
def test_a_medic_takes_one_damage_off_a_wound(scene, damage, die, left):
    patients = together(hero(rules=["Medic (4+)"]), squad(2))
    ours, theirs = scene.face_off(squad(1, gun(ap=2, d=damage)), patients, inches=10)
    scene.dice(hit=[6], wound=[6], recovery=die)
    fire(scene, ours, reaction=die and "Medic!")
    assert len(theirs) == left


@pytest.mark.parametrize(("die", "against"), [(4, [9, 7]), (3, [7, 7])])
def test_a_narthecium_may_ease_one_check_of_the_morale_sub_phase(scene, die, against):
    patients = together(squad(rules=["Medic (4+)", "Narthecium"]), squad(2))
    ours, _ = scene.face_off(squad(1, gun("Stun (0)", "Suppressive (0)")), patients, inches=10)
    scene.dice(hit=[6], wound=[1], recovery=[die], cool=[1, 2, 1, 2])
    fire_and_check_morale(scene, ours)
    assert [each.against for each in scene.events(events.Tested)] == against


def test_a_drop_pod_must_deep_strike_and_its_passengers_must_get_out(scene):
    pod, riders, _, enemy = scene.muster(
        [carrier("Orbital Assault Vehicle", "Impact Reactive Doors", M=0), squad(3), squad()], [squad()]
    )
    embark(scene.battle, riders.unit, pod.models[0])
    scene.place(enemy, (60, 40))
    scene.perform(hold_in_reserves(0))
    scene.dice(reserves=[6])
    call_reserves(scene)
    assert scene.offered("Reserves") == ["Deep Strike", "Stay in Reserves"]
    scene.end_phase()
    assert scene.battle.on_table(riders.unit)


def test_a_dreadnought_pod_takes_only_a_walker(scene):
    walkers = [squad(kind="Walker", rules=[f"Bulky ({bulk})"]) for bulk in (7, 8)]
    pod, *others, _ = scene.muster([carrier("Dreadnought Transport"), *walkers, squad()], [squad()])
    assert [may_carry(scene.battle, pod.models[0], each.unit) for each in others] == [True, False, False]


@pytest.mark.parametrize(
    ("rule", "granted"),
    [
        ("Smoke Launchers", "Smokescreen Trait"),
        ("Duty Before Death", "Feel No Pain (6+)"),
        ("Cyber-hawk", "Move Through Cover"),
        ("Trophies of Judgement", "Fear (1)"),
        ("Encroaching Ruin", "Deep Strike"),
        ("Ravenous Dissolution", "Desecrators"),
    ],
)
def test_some_rules_only_give_another(scene, rule, granted):
    ours, _ = scene.face_off(squad(rules=[rule]), squad(), inches=5)
    assert granted in scene.battle.rules_with_grants(ours.models[0])


def test_automata_react_under_a_cortex_controller(scene):
    automata = squad(kind="Automata")
    scene.face_off(together(automata, squad(rules=["Cortex Controller"])), automata, inches=5)
    assert [scene.battle.forbids(unit, Act.REACT) for unit in scene.battle.units] == ["", "Automata"]


def test_independent_fire_splits_without_snap_shots(scene):
    ours, _ = scene.face_off(vehicle(rules=["Independent Fire"]), squad(), inches=5)
    assert scene.battle.allows(ours.unit, FiringAct.SPLIT_STEADILY) == "Independent Fire"


def test_a_servo_arm_repairs_one_more_hull_point(scene):
    smith, tank, _ = scene.muster([hero(rules=["Battlesmith (1)", "Servo-arm"]), vehicle()], [squad()])
    scene.place(smith, (20, 20))
    scene.place(tank, (25, 20))
    scene.battle.models[tank.models[0]].wounds = 1
    (_, repair), *_ = own_actions(scene.battle, smith.unit, Timing.WHILE_MOVING)
    scene.dice(intelligence=[1, 2]).run(repair())
    assert tank.wounds == [3]
