"""The Legions' Warlord Traits."""

import pytest

from tests.rulesets.hh2.firing_range import area
from tests.rulesets.hh2.legionaries import at, attacks, of, put_objective
from tests.rulesets.hh2.troops import gun, squad, vehicle
from wartable.rulesets.hh2.leadership import leadership
from wartable.rulesets.hh2.profiles import Stat
from wartable.rulesets.hh2.reactions.allotment import allotment
from wartable.rulesets.hh2.terms import Act, Fact, Timing
from wartable.table.terrain import Kind

RIFLE = gun("Assault 1")
MORALE = frozenset({Fact.MORALE_CHECK})


@pytest.mark.parametrize(
    ("rules", "phase"),
    [
        (["Warden of Inwit"], "assault"),
        (["Architect of Devastation"], "shooting"),
        (["Chosen by Dark Gods"], "movement"),
        (["Wolf of Luna"], "assault"),
        (["The Armour of Pride"], "shooting"),
        (["Flaymaster"], "assault"),
        (["Marshal of the Crown", "Firewing"], "movement"),
        (["Marshal of the Crown", "Ironwing"], "shooting"),
        (["Marshal of the Crown", "Dreadwing"], "assault"),
    ],
)
def test_each_gives_a_reaction_in_one_phase(scene, rules, phase):
    scene.face_off(squad(), squad(rules=rules), inches=20)

    for each in ("movement", "shooting", "assault"):
        scene.enter(each)
        assert allotment(scene.battle, 1) == 1 + (each == phase)


def test_a_solar_marshals_unit_gains_weapon_skill_against_traitors(scene):
    ours, traitors = scene.face_off(squad() + squad(rules=["Solar Marshal"]), squad(), inches=3)
    assert scene.battle.stat(ours.models[0], Stat.WS) == 4

    scene.dice(charge=[6, 6]).charge(ours, traitors)

    assert scene.battle.stat(ours.models[0], Stat.WS) == 5


def test_a_solar_marshals_extra_reaction_is_for_his_unit_and_once_a_turn(scene):
    pieces = scene.muster([squad(1, RIFLE)], [squad(), squad(), squad(rules=["Solar Marshal"])])
    firer, first, second, marshal = pieces
    for piece, place in zip(pieces, ((20, 20), (35, 15), (35, 20), (35, 25)), strict=True):
        scene.place(piece, place)

    scene.dice(hit=[1]).shoot(firer, first, reaction="Evade")
    assert scene.battle.forbids(second.unit, Act.REACT)
    scene.dice(hit=[1]).shoot(firer, marshal, reaction="Evade")
    scene.enter("assault")

    assert allotment(scene.battle, 1) == 1


@pytest.mark.parametrize(("x", "objective_x", "steady"), [(5, 60, True), (36, 40, True), (36, 60, False)])
def test_a_warden_of_inwit_holds_his_own_zone_and_objectives(scene, x, objective_x, steady):
    ours, _ = scene.muster([squad() + squad(rules=["Warden of Inwit"])], [squad()])
    scene.line_up(ours, x)
    put_objective(scene, objective_x, 20)

    for test in (Act.PASS_MORALE_CHECKS, Act.PASS_PINNING_TESTS):
        assert bool(scene.battle.allows(ours.unit, test)) == steady


@pytest.mark.parametrize(("west", "hit"), [(18, [1, 2]), (50, [1])])
def test_an_architect_of_devastation_rerolls_ones_from_cover(scene, west, hit):
    fists = of("Imperial Fists", 1, RIFLE) + of("Imperial Fists", rules=["Architect of Devastation"])
    firer, target = scene.face_off(fists, squad(), inches=20, terrain=[area(Kind.CRATER, west=west)])

    scene.dice(hit=hit).shoot(firer, target)

    assert len(scene.battle.thrown) == len(hit)


@pytest.mark.parametrize(("face", "wounds", "toughness"), [(1, 1, 4), (2, 2, 5), (6, 3, 5)])
def test_the_dark_gods_favour_or_spurn_their_chosen(scene, face, wounds, toughness):
    lord, _ = scene.face_off(squad(rules=["Chosen by Dark Gods"], W=3), squad(), inches=20)
    scene.battle.models[lord.models[0]].wounds = 2

    at(scene.dice(favour=[face]), Timing.START_OF_TURN)

    assert lord.wounds == [wounds]
    assert [scene.battle.stat(lord.models[0], stat) for stat in (Stat.S, Stat.T)] == [toughness] * 2


@pytest.mark.parametrize(("enemy", "expected"), [(of("Word Bearers"), 3), (squad(), 2)])
def test_a_wolf_of_luna_gains_an_attack_on_traitors_of_a_legion(scene, enemy, expected):
    ours, theirs = scene.face_off(squad(rules=["Wolf of Luna"]), enemy, inches=3)

    scene.dice(charge=[6, 6]).charge(ours, theirs)

    assert attacks(scene, ours) == expected


def test_a_flaymaster_grows_more_fearsome_with_each_unit_that_he_destroys(scene):
    lord, victim, witness = pieces = scene.muster([squad(rules=["Flaymaster"])], [squad(A=0, Sv="-"), squad()])
    for piece, place in zip(pieces, ((20, 20), (24, 20), (24, 28)), strict=True):
        scene.place(piece, place)
    assert leadership(scene.battle, witness.unit, MORALE)[0] == 6

    scene.dice(charge=[6, 6]).charge(lord, victim)
    scene.dice(hit=[6, 1], wound=[6]).fight()
    scene.end_phase()

    assert leadership(scene.battle, witness.unit, MORALE)[0] == 5


@pytest.mark.parametrize(
    ("wing", "printed", "expected"), [("Firewing", 7, 8), ("Firewing", 10, 10), ("Ironwing", 7, 7)]
)
def test_a_marshal_of_the_crown_heartens_his_own_wing(scene, wing, printed, expected):
    ours = [squad(rules=["Marshal of the Crown", "Firewing"]), squad(rules=[wing], Ld=printed)]
    marshal, men, _ = scene.muster(ours, [squad()])
    scene.place(marshal, (10, 10))
    scene.place(men, (50, 30))

    assert leadership(scene.battle, men.unit, MORALE)[0] == expected


def test_a_master_of_armour_aims_better_and_has_an_invulnerable_save(scene):
    firer, tank = scene.face_off(squad(1, gun("Assault 1", s=10)), vehicle(rules=["Master of Armour"]), inches=15)

    scene.dice(hit=[6], penetration=[6], save=[5]).shoot(firer, tank)

    assert tank.wounds == [3]
    assert scene.battle.stat(tank.models[0], Stat.BS) == 5


@pytest.mark.parametrize(
    ("trait", "strength", "test", "recovery", "wounds"),
    [
        ("The Armour of Pride", 4, [3, 4], [3], 2),
        ("The Armour of Pride", 4, [4, 4], [], 0),
        ("The Armour of Pride", 8, [], [], 0),
        ("Little Horus", 4, [], [6], 3),
    ],
)
def test_some_warlords_outlive_their_last_wound_unless_it_is_instant_death(
    scene, trait, strength, test, recovery, wounds
):
    firer, lord = scene.face_off(squad(1, gun("Assault 3", s=strength)), squad(rules=[trait], W=3, Sv="-"), inches=20)

    scene.dice(hit=[6] * 3, wound=[6] * 3, leadership=test, recovery=recovery).shoot(firer, lord)

    assert lord.wounds == [wounds]


def test_a_warlord_outlives_his_last_wound_only_once(scene):
    firer, lord = scene.face_off(squad(1, gun("Assault 2")), squad(rules=["Little Horus"], Sv="-"), inches=20)

    scene.dice(hit=[6, 6], wound=[6, 6], recovery=[1]).shoot(firer, lord)

    assert not lord
