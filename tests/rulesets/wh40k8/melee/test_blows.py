import pytest

from tests.rulesets.wh40k8.melee.brawl import dummy, fights, ground, has_charged, struck
from tests.rulesets.wh40k8.troops import BOLTGUN, blade, squad
from wartable.engine.answers import Arranged, Shared
from wartable.rulesets.wh40k8.terms import CHARGED
from wartable.table.terrain import Kind

FISTS = "Close combat weapon"
SWORD = blade(ap=-3, name="Sword")


def misses(scene, attacks):
    scene.dice(hit=[1] * attacks)
    fights(scene)
    return struck(scene)


@pytest.mark.rule("wh40k8.fight.choose-targets")
def test_models_fight_in_two_ranks(scene):
    ours, theirs = scene.muster([squad(4)], [dummy()])
    scene.place(ours, (20, 20), (18, 20), (16, 20), (20, 22.1))
    scene.place(theirs, (22, 20))
    scene.answer("Pile In", Arranged(()))

    assert misses(scene, 2) == [(theirs.id, FISTS, 2)]


@pytest.mark.rule("wh40k8.terrain.barricades")
@pytest.mark.parametrize(
    ("kind", "x", "inches", "attacks"),
    [
        (Kind.BARRICADE, 21, 2, 1),
        (Kind.FUEL_PIPES, 21, 2, 1),
        (Kind.BARRICADE, 21, 2.1, 0),
        (Kind.BARRICADE, 19, 2, 0),
        (Kind.RUINS, 21, 2, 0),
    ],
)
def test_units_on_opposite_sides_of_a_barricade_fight_at_two_inches(scene, kind, x, inches, attacks):
    scene.face_off(squad(), dummy(), inches=inches, terrain=[ground(kind, x, 10, x + 0.4, 30, height=0.9)])
    scene.answer("Pile In", *[Arranged(())] * attacks)

    assert len(misses(scene, attacks)) == attacks


def between_two(scene, fighter, second=None):
    ours, *theirs = scene.muster([fighter], [dummy(name="East"), second or dummy(name="West")])
    for piece, x in zip((ours, *theirs), (20, 21, 19), strict=True):
        scene.place(piece, (x, 20))
    return ours, *theirs


@pytest.mark.rule("wh40k8.fight.choose-targets")
def test_a_charger_strikes_only_what_it_charged(scene):
    ours, _, west = between_two(scene, squad())
    has_charged(scene, ours, west)

    assert (ours.has(CHARGED), misses(scene, 1)) == (True, [(west.id, FISTS, 1)])
    assert not scene.offered("Choose Melee Targets")


@pytest.mark.rule("wh40k8.fight.choose-targets")
def test_attacks_are_split_before_any_dice_and_those_at_a_dead_target_are_lost(scene):
    _, east, west = between_two(scene, squad(1, SWORD, A=4))
    scene.answer("Choose Melee Targets", Shared((0, 1, 2, 1))).answer("Order of Melee Targets", "West")
    scene.dice(hit=[3, 1, 1], wound=[4], save=[1])

    fights(scene)

    assert struck(scene) == [(west.id, "Sword", 2), (east.id, FISTS, 1)]


def test_the_suggested_target_is_the_one_that_suffers_most(scene):
    _, _, west = between_two(scene, squad(), dummy(Sv=6))

    assert misses(scene, 1) == [(west.id, FISTS, 1)]


@pytest.mark.rule("wh40k8.weapon-type.melee")
def test_a_model_with_no_melee_weapon_strikes_at_its_own_strength_and_weapon_skill(scene):
    _, theirs = scene.face_off(squad(1, BOLTGUN, WS=4, BS=2, S=8, A=2), dummy(W=3), inches=0)
    scene.dice(hit=[3, 4], wound=[2], save=[2])

    fights(scene)

    assert (struck(scene), theirs.wounds) == ([(theirs.id, FISTS, 2)], [2])


@pytest.mark.rule("wh40k8.weapon-type.melee")
@pytest.mark.parametrize(
    ("weapons", "blows"),
    [
        ([blade(), SWORD], {"Sword": 3}),
        ([blade("Hit modifier (-2)")], {FISTS: 3}),
        ([blade("Extra attacks (1)")], {"Blade": 4}),
        ([blade("Extra attacks (1)"), SWORD], {"Blade": 1, "Sword": 3}),
        ([blade("Extra attacks (1)")] * 2, {"Blade": 5}),
        ([blade("Only one attack", times=2, ap=-4), SWORD], {"Blade": 1, "Sword": 2}),
        ([blade("Only one attack"), SWORD], {"Sword": 3}),
        ([blade("Extra attacks (2); Most attacks (2)", ap=-4)], {"Blade": 2, FISTS: 3}),
    ],
)
def test_the_best_weapon_is_suggested_as_far_as_its_abilities_allow(scene, weapons, blows):
    scene.face_off(squad(1, *weapons, A=3), dummy(), inches=0)

    assert {weapon: attacks for _, weapon, attacks in misses(scene, sum(blows.values()))} == blows


def test_extra_attacks_of_the_models_own_are_made_once_whatever_it_carries(scene):
    _, theirs = scene.face_off(squad(1, blade(), SWORD, rules=["Extra attacks (1)"]), dummy(), inches=0)

    assert misses(scene, 2) == [(theirs.id, "Sword", 2)]


def test_each_model_rolls_for_its_random_attacks(scene):
    _, theirs = scene.face_off(squad(2, A="D3"), dummy(2), inches=0)
    scene.dice(shots=[1, 6])

    assert misses(scene, 4) == [(theirs.id, FISTS, 4)]


@pytest.mark.parametrize(("keywords", "attacks"), [(["INFANTRY"], 0), (["FLY"], 1)])
def test_an_airborne_unit_trades_blows_only_with_one_that_can_fly(scene, keywords, attacks):
    scene.face_off(squad(keywords=keywords), squad(keywords=["FLY"], rules=["Airborne"]), inches=0)

    assert len(misses(scene, 2 * attacks)) == 2 * attacks


def test_a_random_number_of_extra_attacks_is_rolled_for_each_model(scene):
    _, theirs = scene.face_off(squad(2, blade("Extra attacks (D3)", ap=-3, name="Saw")), dummy(), inches=0.5)
    scene.dice(shots=[1, 6])

    assert misses(scene, 6) == [(theirs.id, "Saw", 6)]
