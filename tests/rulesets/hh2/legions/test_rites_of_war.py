"""The Rites of War, in a battle and in a list."""

import pytest

from tests.rulesets.hh2.legionaries import at, attacks, of, put_objective
from tests.rulesets.hh2.troops import army, gun, squad, vehicle
from wartable.effects.attack import Wound
from wartable.rulesets.hh2.assault.extra_attacks import impact_hits
from wartable.rulesets.hh2.defence import Cover, defence
from wartable.rulesets.hh2.leadership import leadership
from wartable.rulesets.hh2.lists.legality import check
from wartable.rulesets.hh2.missions.reserves.actions import ReservesAction, action_of
from wartable.rulesets.hh2.missions.reserves.declaring import declare_actions, hold_in_reserve
from wartable.rulesets.hh2.missions.terms import DEEP_STRUCK, HELD_BACK, Arrival
from wartable.rulesets.hh2.terms import CHARGED, Act, Fact, Timing
from wartable.rulesets.hh2.vehicles.terms import DISEMBARKED

rite_test = pytest.mark.rule("hh2.army.rites-of-war")


def under(rite, name="Squad", count=1, *, rules=(), **changes):
    legion = "Imperial Fists" if rite.startswith(("Hammerfall", "The Stone", "Templar")) else "Sons of Horus"
    return of(legion, count, name=name, rules=[rite, *rules], **changes)


@rite_test
def test_hammerfall_shrouds_infantry_from_their_deep_strike_until_their_next_turn(scene):
    teleporting = under("Hammerfall Strike Force", rules=["Deep Strike (Hammerfall Strike Force)"], Sv="-")
    ours, firer = scene.face_off(teleporting, squad(1, gun("Assault 1")), inches=20)
    scene.battle.give(ours.unit, DEEP_STRUCK)
    scene.next_turn()
    scene.dice(hit=[6], wound=[6], mitigation=[5]).shoot(firer, ours)
    assert len(ours) == 1

    scene.next_turn()
    at(scene, Timing.START_OF_TURN)
    scene.next_turn()
    scene.dice(hit=[6], wound=[6]).shoot(firer, ours)
    assert not ours


def test_hammerfall_does_not_shroud_those_who_could_deep_strike_without_it(scene):
    firer, ours = scene.face_off(
        squad(1, gun("Assault 1")), under("Hammerfall Strike Force", rules=["Jump Pack"], Sv="-"), inches=20
    )
    scene.battle.give(ours.unit, DEEP_STRUCK)

    scene.dice(hit=[6], wound=[6]).shoot(firer, ours)

    assert not ours


@rite_test
@pytest.mark.parametrize(("kind", "walk"), [("Infantry", 8), ("Cavalry", 7)])
def test_the_long_march_adds_an_inch_to_a_walk_and_none_to_a_run(scene, kind, walk):
    ours, _ = scene.face_off(under("The Long March", kind=kind), squad(), inches=40)

    scene.move(ours, by=(walk, 0))

    assert scene.offered("Running") == [f'Move up to {walk}"', 'Run up to 11"']


@pytest.mark.parametrize(
    ("unit", "act", "allowed"),
    [
        (under("The Long March", "Justaerin Terminator Squad"), Arrival.OUTFLANK, True),
        (under("The Long March", "Justaerin Terminator Squad", role="Elites"), Arrival.OUTFLANK, False),
        (under("The Black Reaving", "Justaerin Terminator Squad", role="Elites"), Arrival.DEEP_STRIKE, True),
        (under("The Black Reaving", "Reaver Attack Squad"), Act.SCORE, True),
        (under("The Black Reaving", "Reaver Attack Squad", role="Elites"), Act.SCORE, False),
        (under("The Stone Gauntlet", "Phalanx Warder Squad"), Act.SCORE, True),
        (under("Templar Assault", "Templar Brethren"), Act.SCORE, True),
        (under("The Black Reaving (SoH)", "Reaver Attack Squad"), Act.SCORE, True),
        (under("Deepstike (Hammerfall Strike Force)"), Arrival.DEEP_STRIKE, True),
        (under("Sky-Hunter Phalanx", "Legion Sky-hunter Squadron"), Act.SCORE, True),
        (under("Fury Of The Ancients", "Contemptor Dreadnought Talon"), Act.SCORE, True),
    ],
)
def test_a_rite_changes_who_scores_and_how_they_arrive(scene, unit, act, allowed):
    ours, _ = scene.muster([unit], [squad()])

    assert bool(scene.battle.allows(ours.unit, act)) == allowed


@pytest.mark.parametrize("rite", ["The Long March", "Recon Company"])
def test_some_rites_keep_heavy_troops_in_reserve(scene, rite):
    heavy, light, _ = scene.muster([under(rite, kind="Infantry (Heavy)"), under(rite)], [squad()])

    assert scene.battle.forbids(heavy.unit, Arrival.DEPLOY)
    assert not scene.battle.forbids(light.unit, Arrival.DEPLOY)


@rite_test
def test_the_pride_of_the_legion_makes_line_of_compulsory_veterans_and_of_indomitus_terminators(scene):
    names = [*["Veteran Squad"] * 3, "Terminator Indomitus Squad"]
    *ours, _ = scene.muster([under("Pride Of The Legion", name) for name in names], [squad()])

    assert [bool(scene.battle.allows(piece.unit, Act.SCORE)) for piece in ours] == [True, True, False, True]


def test_a_list_may_say_which_troops_are_compulsory(scene):
    rite = "Pride of the Legion"
    marks = [[], [], [f"{rite} Compulsory Troops"]]
    *ours, _ = scene.muster([under(rite, "Veteran Squad", rules=mark) for mark in marks], [squad()])

    assert [bool(scene.battle.allows(piece.unit, Act.SCORE)) for piece in ours] == [True, False, True]


def test_indomitus_terminators_do_not_score_in_a_detachment_without_that_rite(scene):
    terminators, *_ = scene.muster([under("Pride of the Legion", "Terminator Indomitus Squad"), squad()], [squad()])

    assert not scene.battle.allows(terminators.unit, Act.SCORE)


def test_the_black_reaving_enrages_those_who_charge_an_enemy_already_engaged(scene):
    first, second, enemy = pieces = scene.muster([under("The Black Reaving")] * 2, [squad()])
    for piece, place in zip(pieces, ((20, 20), (28, 20), (24, 20)), strict=True):
        scene.place(piece, place)

    scene.dice(charge=[6, 6]).charge(first, enemy)
    assert attacks(scene, first) == 2
    scene.dice(charge=[6, 6]).charge(second, enemy)
    assert attacks(scene, first) == attacks(scene, second) == 3


@pytest.mark.parametrize(("disembarked", "expected"), [(True, 3), (False, 2)])
def test_templars_are_enraged_in_the_turn_that_they_disembark(scene, disembarked, expected):
    ours, theirs = scene.face_off(under("Templar Assault", "Templar Brethren"), squad(), inches=3)
    scene.dice(charge=[6, 6]).charge(ours, theirs)
    if disembarked:
        scene.battle.give(ours.unit, DISEMBARKED)

    assert attacks(scene, ours) == expected


def test_templars_have_the_heart_of_the_legion(scene):
    firer, ours = scene.face_off(
        squad(1, gun("Assault 1", ap=2)), under("Templar Assault", "Templar Brethren"), inches=9
    )
    put_objective(scene, 33, 20)

    scene.dice(hit=[6], wound=[6], mitigation=[6]).shoot(firer, ours)

    assert len(ours) == 1


@pytest.mark.parametrize(("count", "hits"), [(3, 1), (2, 0)])
def test_a_wall_of_three_shields_strikes_on_impact(scene, count, hits):
    wall = under("The Stone Gauntlet", count=count, rules=["Boarding Shield"])
    ours, _ = scene.face_off(wall, squad(), inches=10)

    scene.battle.give(ours.unit, CHARGED)

    assert bool(impact_hits(scene.battle, ours.models[1])) == hits


@pytest.mark.parametrize(("count", "save", "lost"), [(3, [1, 5], 0), (2, [1], 1)])
def test_a_wall_of_three_shields_rerolls_invulnerable_saves(scene, count, save, lost):
    wall = under("The Stone Gauntlet", count=count, rules=["Boarding Shield"])
    firer, ours = scene.face_off(squad(1, gun("Assault 1", ap=2)), wall, inches=10)
    scene.place(ours, *[(31, 20), (31, 21.5), (32.5, 20.7)][:count])

    scene.dice(hit=[6], wound=[6], save=save).shoot(firer, ours)

    assert len(ours) == count - lost


def test_a_wall_of_shields_does_not_reroll_a_cover_save(scene):
    wall = under("The Stone Gauntlet", count=3, rules=["Boarding Shield"])
    ours, _ = scene.face_off(wall, squad(), inches=10)
    scene.place(ours, (10, 20), (10, 21.5), (11.5, 20.7))

    save = defence(scene.battle, ours.models[0], Wound(4, 2, frozenset()), Cover(3, "a wall")).save

    assert (save.need, save.second_try) == (3, None)


@rite_test
def test_a_drop_pod_assault_sends_in_its_pods_and_holds_all_else_in_reserve(scene):
    rite = "Drop Pod Assault"
    ours = [vehicle(name="Legion Drop Pod", rules=[rite]), under(rite, rules=["Deep Strike"])]
    pod, others, _ = scene.muster(ours, [squad()])

    scene.perform(declare_actions(0))
    scene.perform(hold_in_reserve(0))

    assert [action_of(piece.unit) for piece in (pod, others)] == [ReservesAction.DROP_POD, None]
    assert HELD_BACK.on(others.unit)


def test_an_underworld_assault_is_stubborn_until_its_drills_have_arrived(scene):
    men, drill, _ = scene.muster([under("Underworld Assault"), vehicle()], [squad()])
    scene.line_up(men, 10)
    ReservesAction.SUBTERRANEAN.commit(scene.battle, drill.unit)
    morale = frozenset({Fact.MORALE_CHECK})
    assert leadership(scene.battle, men.unit, morale, lost_by=2)[0] == 7

    scene.place(drill, (30, 30))

    assert leadership(scene.battle, men.unit, morale, lost_by=2)[0] == 5


def test_a_drop_pod_assault_needs_a_pod_for_each_dreadnought():
    rite = "Drop Pod Assault"

    assert needs(rite, under(rite, kind="Dreadnought")) == ["every Dreadnought to be alone, with a drop pod."]


def needs(rite, *units, allegiance="Traitor"):
    problems = check(army([under(rite, "Praetor", role="HQ"), *units], allegiance=allegiance)).problems
    return [problem.split(" needs ")[1] for problem in problems if problem.startswith(f"{rite} needs")]


@rite_test
@pytest.mark.parametrize(
    ("rite", "names", "role", "needed"),
    [
        ("The Stone Gauntlet", ["Phalanx Warder Squad"] * 2, "Troops", []),
        ("The Stone Gauntlet", ["Phalanx Warder Squad", "Tactical Squad"], "Troops", ["Phalanx Warder Squads"]),
        ("Templar Assault", ["Templar Brethren"], "Elites", ["Templar Brethren", "a Loyalist", "no more Elites"]),
        ("The Black Reaving", ["Predator"], "Heavy Support", ["a Master of Signals", "more Fast Attack"]),
        ("The Black Reaving", ["Master of Signals"], "HQ", ["more Fast Attack"]),
        ("Pride of the Legion", ["Predator"] * 2, "Heavy Support", ["at most one Heavy Support"]),
        ("Brethren of Iron", ["Forge Lord"], "HQ", []),
        ("Brethren of Iron", ["Chaplain"], "HQ", ["a Forge Lord"]),
        ("Recon Company", ["Reconnaissance Squad", "Scout Squad"], "Troops", []),
        (
            "Armoured Spearhead",
            ["Bunker"],
            "Fortification",
            ["a Detachment with no Fortification", "a Predator", "a Transport"],
        ),
    ],
)
def test_a_list_is_held_to_the_limits_of_its_rite(rite, names, role, needed):
    found = needs(rite, *(under(rite, name, role=role) for name in names))

    assert len(found) == len(needed)
    assert all(map(str.startswith, found, needed))


def test_the_long_march_is_for_traitors():
    assert needs("The Long March") == []
    assert needs("The Long March", allegiance="Loyalist") == ["a Traitor army."]


def test_a_sky_hunter_phalanx_has_no_slow_vehicles():
    rite, needs_a_flyer = "Sky-Hunter Phalanx", "a Flyer for each unit of Infantry."

    assert needs(rite, vehicle(kind="Vehicle (Fast)", rules=[rite])) == [needs_a_flyer]
    assert needs(rite, vehicle(rules=[rite])) == ["every Vehicle to be a Flyer, Fast or a Skimmer.", needs_a_flyer]


def test_a_rite_that_lets_some_units_score_does_not_let_a_vehicle_deny(scene):
    tank, _ = scene.muster([vehicle(rules=["The Black Reaving"])], [squad()])

    assert scene.battle.forbids(tank.unit, Act.SCORE)
