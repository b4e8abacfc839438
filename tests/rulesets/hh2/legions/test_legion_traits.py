"""The Legiones Astartes rule of each Legion."""

import pytest

from tests.rulesets.hh2.firing_range import area
from tests.rulesets.hh2.legionaries import at, attacks, of, trait
from tests.rulesets.hh2.troops import BOLTER, blade, gun, squad, vehicle
from wartable.engine.events import Noted, Rolled
from wartable.rulesets.hh2.abilities.after_effects import REGENERATION
from wartable.rulesets.hh2.assault.charge_sub_phase import primary_targets
from wartable.rulesets.hh2.assault.melee_weapons import initiative_step, wielded
from wartable.rulesets.hh2.leadership import leadership
from wartable.rulesets.hh2.missions.terms import Arrival
from wartable.rulesets.hh2.profiles import Stat
from wartable.rulesets.hh2.psychic_terms import PsychicAct
from wartable.rulesets.hh2.shooting.targeting import targets
from wartable.rulesets.hh2.terms import LOCKED, PINNED, Act, Fact, Timing
from wartable.table.terrain import Kind

RIFLE = gun("Assault 1")
UNARMOURED = {"Sv": "-"}


@pytest.mark.rule("hh2.special.discipline-and-resolve")
@pytest.mark.parametrize(
    ("name", "hits"),
    [("Bolter", True), ("Gravis bolt cannon", True), ("Reaper autocannon", True), ("Lascannon", False)],
)
def test_imperial_fists_add_one_to_hit_with_bolt_and_auto_weapons(scene, name, hits):
    firer, target = scene.face_off(of("Imperial Fists", 1, gun("Heavy 1", name=name)), squad(**UNARMOURED), inches=20)

    scene.dice(hit=[2], wound=[4] * hits).shoot(firer, target)

    assert len(target) == (not hits)


@pytest.mark.rule("hh2.special.discipline-and-resolve")
def test_imperial_fists_keep_their_aim_in_a_reaction(scene):
    firer, fists = scene.face_off(squad(1, RIFLE, **UNARMOURED), of("Imperial Fists", 1, BOLTER), inches=20)

    scene.dice(hit=[1, 2], wound=[4]).shoot(firer, fists, reaction="Return Fire")

    assert not firer


@pytest.mark.rule("hh2.special.merciless-fighters")
@pytest.mark.parametrize("charging", [True, False])
def test_blows_at_sons_of_horus_lose_a_point_of_strength_in_the_turn_of_a_charge(scene, charging):
    sons, foes = of("Sons of Horus", A=0, **UNARMOURED), squad(A=1)
    charger, charged = scene.face_off(*((sons, foes) if charging else (foes, sons)), inches=3)
    ours, blows = (charger, 1) if charging else (charged, 2)

    scene.dice(charge=[6, 6]).charge(charger, charged)
    scene.dice(hit=[6] * blows, wound=[4] * blows).fight()
    assert len(ours) == 1

    scene.next_turn()
    scene.dice(hit=[6], wound=[4]).fight()
    assert not ours


@pytest.mark.parametrize(
    ("enemy", "pinned", "slain"),
    [
        (squad(1, **UNARMOURED), False, 1),
        (squad(2, **UNARMOURED), False, 0),
        (squad(2, **UNARMOURED), True, 1),
        (squad(1, rules=["Bulky (2)"], **UNARMOURED), False, 0),
    ],
)
def test_night_lords_wound_the_outnumbered_and_the_pinned_more_easily(scene, enemy, pinned, slain):
    firer, target = scene.face_off(of("Night Lords", 2, RIFLE), enemy, inches=20)
    if pinned:
        scene.battle.give(target.unit, PINNED)

    scene.dice(hit=[6, 1], wound=[3]).shoot(firer, target)

    assert len(target.models) - len(target) == slain


@pytest.mark.parametrize(("count", "hull_points"), [(11, 2), (10, 3)])
def test_night_lords_count_a_vehicle_as_ten_models(scene, count, hull_points):
    lords = of("Night Lords", 1, gun("Assault 1", s=7)) + of("Night Lords", count - 1)
    firer, tank = scene.face_off(lords, vehicle(Rear=11), inches=15)

    scene.dice(hit=[6], penetration=[3]).shoot(firer, tank)

    assert tank.wounds == [hull_points]


@pytest.mark.parametrize(("y", "hits"), [(25, True), (30, False)])
def test_ultramarines_add_one_to_hit_beside_a_unit_that_has_shot_at_their_target(scene, y, hits):
    first, second, target = scene.muster([of("Ultramarines", 1, RIFLE)] * 2, [squad(**UNARMOURED)])
    for piece, place in ((first, (20, 20)), (second, (20, y)), (target, (35, 20))):
        scene.place(piece, place)

    scene.dice(hit=[2]).shoot(first, target)
    scene.dice(hit=[2], wound=[4] * hits).shoot(second, target)

    assert len(target) == (not hits)


def test_thousand_sons_infantry_are_psykers(scene):
    men, machine, _ = scene.muster([of("Thousand Sons"), of("Thousand Sons", kind="Dreadnought")], [squad()])

    assert scene.battle.allows(men.unit, PsychicAct.MANIFEST)
    assert not scene.battle.allows(machine.unit, PsychicAct.MANIFEST)


def test_an_athanaean_lowers_the_leadership_of_his_units_target(scene):
    sons = of("Thousand Sons", 2, RIFLE) + of("Thousand Sons", rules=["Athanaen"], Ld=9)
    firer, target = scene.face_off(sons, squad(), inches=20)

    scene.dice(psychic=[4, 4], hit=[1, 1]).shoot(firer, target)

    assert leadership(scene.battle, target.unit, frozenset({Fact.PINNING_TEST}))[0] == 6


@pytest.mark.parametrize(("rules", "before", "after"), [("", 4, 5), ("Unwieldy", 1, 2)])
def test_emperors_children_strike_a_step_sooner_on_the_charge(scene, rules, before, after):
    ours, theirs = scene.face_off(of("Emperor's Children", 1, blade(rules)), squad(), inches=3)
    battle, model = scene.battle, ours.models[0]
    assert initiative_step(battle, model, wielded(battle, model)) == before

    scene.dice(charge=[6, 6]).charge(ours, theirs)

    assert initiative_step(battle, model, wielded(battle, model)) == after


def test_vehicles_of_the_emperors_children_add_one_to_hit_in_a_reaction(scene):
    tank = vehicle(RIFLE, rules=[trait("Emperor's Children")])
    firer, target = scene.face_off(squad(1, RIFLE, **UNARMOURED), tank, inches=15)

    scene.dice(hit=[1, 2], wound=[4]).shoot(firer, target, reaction="Return Fire")

    assert not firer


@pytest.mark.parametrize(("kind", "left"), [("Dreadnought", 0), ("Infantry", 1)])
def test_iron_warriors_add_one_to_their_strength_against_machines(scene, kind, left):
    firer, target = scene.face_off(of("Iron Warriors", 1, RIFLE), squad(kind=kind, **UNARMOURED), inches=20)

    scene.dice(hit=[6], wound=[3]).shoot(firer, target)

    assert len(target) == left


def test_white_scars_move_an_inch_further(scene):
    riders, guns, _ = scene.muster([of("White Scars"), of("White Scars", M=0)], [squad()])

    assert [scene.battle.stat(piece.models[0], Stat.M) for piece in (riders, guns)] == [8, 0]


def test_space_wolves_that_run_may_still_snap_shoot_and_charge(scene):
    wolves, prey = scene.face_off(of("Space Wolves", 1, RIFLE), squad(), inches=14)

    scene.move(wolves, by=(8, 0), run=True)
    scene.dice(hit=[5]).shoot(wolves, prey)

    assert len(prey) == 1
    assert primary_targets(scene.battle, wolves.unit) == [prey.unit]


@pytest.mark.parametrize(("kind", "skill"), [("Infantry (Heavy)", 5), ("Dreadnought", 5), ("Infantry", 4)])
def test_other_space_wolves_gain_weapon_skill_on_the_charge(scene, kind, skill):
    wolves, prey = scene.face_off(of("Space Wolves", kind=kind), squad(), inches=3)

    scene.dice(charge=[6, 6]).charge(wolves, prey)

    assert scene.battle.stat(wolves.models[0], Stat.WS) == skill


@pytest.mark.parametrize(
    ("angels", "wound"),
    [(of("Blood Angels", A=1), [3, 1]), (of("Raven Guard", A=1, kind="Infantry (Heavy)"), [1, 2, 4])],
)
def test_blood_angels_and_falcons_wound_more_often_on_the_charge(scene, angels, wound):
    ours, theirs = scene.face_off(angels, squad(A=0, **UNARMOURED), inches=3)

    scene.dice(charge=[6, 6]).charge(ours, theirs)
    scene.dice(hit=[6, 6], wound=wound).fight()

    assert not theirs


def test_world_eaters_gain_another_attack_on_the_charge(scene):
    ours, theirs = scene.face_off(of("World Eaters"), squad(), inches=3)

    scene.dice(charge=[6, 6]).charge(ours, theirs)

    assert attacks(scene, ours) == 3


@pytest.mark.parametrize(
    ("legion", "weapon", "left"),
    [("Iron Hands", "Bolter", 1), ("Salamanders", "Volkite charger", 1), ("Salamanders", "Bolter", 0)],
)
def test_iron_hands_and_salamanders_are_harder_to_wound(scene, legion, weapon, left):
    firer, target = scene.face_off(squad(1, gun("Assault 1", name=weapon)), of(legion, **UNARMOURED), inches=20)

    scene.dice(hit=[6], wound=[4]).shoot(firer, target)

    assert len(target) == left


@pytest.mark.parametrize(("kind", "hits"), [("Infantry", True), ("Infantry (Artillery)", False)])
def test_death_guard_fire_as_if_they_had_not_moved(scene, kind, hits):
    guard = of("Death Guard", 1, gun("Heavy 1"), kind=kind)
    firer, target = scene.face_off(guard, squad(**UNARMOURED), inches=20)

    scene.move(firer, by=(2, 0))
    scene.dice(hit=[3], wound=[4] * hits).shoot(firer, target)

    assert len(target) == (not hits)


def test_death_guard_advance_through_rubble_even_when_pinned(scene):
    guard, _ = scene.face_off(of("Death Guard"), squad(), inches=30, terrain=[area(Kind.RUBBLE, west=22)])
    scene.battle.give(guard.unit, PINNED)
    scene.enter("movement")
    assert not scene.battle.forbids(guard.unit, Act.MOVE)
    assert scene.battle.forbids(guard.unit, Act.RUN)

    scene.move(guard, by=(7, 0))

    assert guard.positions[0].x == 27


@pytest.mark.parametrize(("inches", "left"), [(9, 1), (8, 0)])
def test_talons_are_shrouded_from_more_than_eight_inches(scene, inches, left):
    firer, talons = scene.face_off(squad(1, RIFLE), of("Raven Guard", **UNARMOURED), inches=inches)
    assert scene.battle.allows(talons.unit, Arrival.INFILTRATE)

    scene.dice(hit=[6], wound=[6], mitigation=[6] * left).shoot(firer, talons)

    assert len(talons) == left


def test_hawks_that_run_are_shrouded_until_their_next_turn(scene):
    hawks, firer = scene.face_off(of("Raven Guard", kind="Cavalry", **UNARMOURED), squad(1, RIFLE), inches=20)
    scene.move(hawks, by=(1, 0), run=True)
    scene.next_turn()

    scene.dice(hit=[6], wound=[6], mitigation=[6]).shoot(firer, hawks)
    scene.next_turn()
    at(scene, Timing.START_OF_TURN)

    assert len(hawks) == len(scene.events(Rolled, purpose="mitigation")) == 1
    assert not scene.battle.models[hawks.models[0]].statuses


@pytest.mark.parametrize(
    ("unit", "face"),
    [
        (of("Salamanders", W=3), 6),
        (vehicle(rules=[trait("Iron Hands")]), 6),
        (vehicle(rules=[trait("Iron Hands"), "It Will Not Die (6+)"]), 5),
    ],
)
def test_salamanders_and_the_vehicles_of_the_iron_hands_will_not_die(scene, unit, face):
    ours, _ = scene.face_off(unit, squad(), inches=20)
    scene.battle.models[ours.models[0]].wounds = 1

    scene.dice(**{REGENERATION: [face]}).next_turn()

    assert ours.wounds == [2]


@pytest.mark.parametrize(
    ("rules", "hits", "strength"),
    [
        ([trait("Sons of Horus")], 5, 6),
        ([trait("Blood Angels")], 2, 7),
        ([trait("Space Wolves")], 2, 7),
        ([trait("Dark Angels"), "Deathwing"], 2, 7),
    ],
)
def test_the_vehicles_of_some_legions_ram_harder(scene, rules, hits, strength):
    tank, _ = scene.face_off(vehicle(rules=rules), squad(), inches=5)

    scene.answer("Vehicle Speed", "Ram").dice(ram=[2], wound=[1] * hits, leadership=[1, 2]).move(tank)

    assert scene.events(Noted, text=f"takes {hits} hits at Strength {strength}, AP -")


def test_word_bearers_never_test_below_leadership_six(scene):
    ours, _ = scene.face_off(of("Word Bearers"), squad(), inches=20)

    assert leadership(scene.battle, ours.unit, frozenset({Fact.MORALE_CHECK}), lost_by=4)[0] == 6


def test_word_bearers_win_a_drawn_combat(scene):
    ours, theirs = scene.face_off(of("Word Bearers", A=0), squad(A=0), inches=3)

    scene.dice(charge=[6, 6]).charge(ours, theirs)
    scene.dice(leadership=[3, 3]).fight()

    assert scene.events(Noted, text="wins the combat, 1 to 0", player=0)


def test_difficult_terrain_slows_death_guard_who_run(scene):
    guard, _ = scene.face_off(of("Death Guard"), squad(), inches=30, terrain=[area(Kind.RUBBLE, west=18)])

    scene.move(guard)

    assert scene.offered("Running") == ['Move up to 7"', 'Run up to 9"']


@pytest.mark.parametrize(
    ("legion", "inches", "shots"),
    [("Alpha Legion", 10, 2), ("Alpha Legion", 11, 1), ("Alpha Legion", 23, 0), ("Word Bearers", 23, 1)],
)
def test_the_alpha_legion_are_two_inches_further_from_an_enemys_guns(scene, legion, inches, shots):
    firer, ghosts = scene.face_off(squad(1, BOLTER), of(legion), inches=inches)

    scene.dice(hit=[1] * shots).shoot(firer, ghosts)

    assert bool(targets(scene.battle, firer.unit)) == bool(scene.battle.thrown) == bool(shots)


@pytest.mark.parametrize(("dice", "reaches"), [([3, 4], False), ([4, 4], True)])
def test_a_charge_at_the_alpha_legion_needs_two_inches_more(scene, dice, reaches):
    charger, ghosts = scene.face_off(squad(), of("Alpha Legion"), inches=6)

    scene.dice(charge=dice).charge(charger, ghosts)

    assert charger.has(LOCKED) == reaches


@pytest.mark.parametrize(("inches", "near"), [(11, False), (10, True)])
def test_the_alpha_legion_are_charged_and_reacted_to_only_within_ten_inches(scene, inches, near):
    ghosts, enemy = scene.face_off(of("Alpha Legion"), squad(), inches=inches + 1)

    scene.move(ghosts, by=(1, 0))

    assert bool(scene.offered("Reactions")) == bool(primary_targets(scene.battle, enemy.unit)) == near
