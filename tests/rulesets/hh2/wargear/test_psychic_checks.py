import pytest

from tests.rulesets.hh2.firing_range import fired, refusals, saves, wall
from tests.rulesets.hh2.manoeuvres import FAIL, PASS, leaderships, melee, needed
from tests.rulesets.hh2.troops import blade, gun, squad, vehicle
from wartable.rulesets.hh2.abilities.psychic.checks import perils_of_the_warp, psychic_check

LIGHTNING = gun("Assault 1, Force", s=3, name="Aetheric Lightning")
DART = gun("Assault 1, Psychic Focus", name="Dart")
ONE, TWO = [1], [3]
"""Faces of a D3."""


def psyker(*arms, **changes):
    return squad(1, *arms, **{"kind": "Infantry (Psyker)", "W": 3, "Ld": 9} | changes)


@pytest.mark.rule("hh2.psychic.psychic-checks")
@pytest.mark.parametrize(
    ("leadership", "faces", "passed"), [(8, [4, 4], True), (8, [4, 5], False), (12, [6, 6], False), (1, [1, 1], True)]
)
def test_a_check_is_against_the_psykers_own_leadership(scene, leadership, faces, passed):
    coven, _ = scene.face_off(psyker(Ld=leadership) + squad(Ld=10, rules=["Fearless"]), squad(), inches=30)

    assert scene.dice(psychic=faces).run(psychic_check(scene.battle, coven.models[0], "Test")) is passed


@pytest.mark.rule("hh2.wargear.psychic-hood")
@pytest.mark.parametrize(("inches", "terrain", "against"), [(18, (), 7), (18.1, (), 9), (18, (wall(30),), 9)])
def test_hoods_that_are_near_and_see_the_psyker_take_two_from_its_leadership(scene, inches, terrain, against):
    caster, _ = scene.face_off(psyker(), squad(2, rules=["Psychic Hood"]), inches=inches, terrain=terrain)

    scene.dice(psychic=PASS).run(psychic_check(scene.battle, caster.models[0], "Test"))

    assert leaderships(scene) == [against]


@pytest.mark.rule("hh2.special.perils-of-the-warp")
def test_perils_allow_only_invulnerable_saves(scene):
    caster, _ = scene.face_off(psyker(Sv="2+", rules=["Refractor Field", "Feel No Pain (2+)"]), squad(), inches=30)

    scene.dice(perils=TWO, save=[5, 4]).run(perils_of_the_warp(scene.battle, caster.unit))

    assert (caster.wounds, needed(scene, "save")) == ([2], [5, 5])


@pytest.mark.rule("hh2.special.perils-of-the-warp")
def test_perils_may_fall_on_the_psykers_companions(scene):
    coven, _ = scene.face_off(psyker(kind="Infantry (Psyker, Character)") + squad(3), squad(), inches=30)

    scene.dice(perils=TWO).run(perils_of_the_warp(scene.battle, coven.unit))

    assert (coven.wounds[0], len(coven)) == (3, 2)


@pytest.mark.rule("hh2.special.perils-of-the-warp")
def test_perils_take_hull_points_from_a_vehicle(scene):
    tank, _ = scene.face_off(vehicle(), squad(), inches=30)

    scene.dice(perils=TWO).run(perils_of_the_warp(scene.battle, tank.unit))

    assert tank.wounds == [1]


def test_adamantium_will_guards_against_perils(scene):
    caster, _ = scene.face_off(psyker(rules=["Adamantium Will (4+)"]), squad(), inches=30)

    scene.dice(perils=ONE, save=[4]).run(perils_of_the_warp(scene.battle, caster.unit))

    assert [need for _, need in saves(scene)] == [4]


@pytest.mark.rule("hh2.special.force")
@pytest.mark.parametrize(
    ("answer", "dice", "need", "wounds"),
    [("Take a", {"psychic": PASS}, 2, 3), ("Take a", {"psychic": FAIL, "perils": ONE}, 5, 2), ("no check", {}, 5, 3)],
)
def test_force_doubles_a_shots_strength_at_the_risk_of_perils(scene, answer, dice, need, wounds):
    caster, target = scene.face_off(psyker(LIGHTNING), squad(), inches=10)

    scene.answer("Force", answer).dice(hit=[6], wound=[1], **dice).shoot(caster, target)

    assert (needed(scene, "wound"), caster.wounds) == ([need], [wounds])


@pytest.mark.rule("hh2.special.force")
def test_force_doubles_the_strength_of_blows(scene):
    melee(scene, psyker(blade("Force")), squad(A=0, T=7))

    scene.dice(psychic=PASS, hit=[6], wound=[1]).fight()

    assert needed(scene, "wound") == [3]


@pytest.mark.parametrize(("rules", "dice", "need"), [([], [], 5), (["Librarian"], PASS, 2)])
def test_only_a_psyker_can_use_force(scene, rules, dice, need):
    bearer, target = scene.face_off(squad(1, LIGHTNING, Ld=9, rules=rules), squad(), inches=10)

    scene.dice(psychic=dice, hit=[6], wound=[1]).shoot(bearer, target)

    assert (needed(scene, "wound"), "Force" in refusals(scene)) == ([need], not rules)


@pytest.mark.parametrize(("faces", "need"), [(PASS, 2), (FAIL, 4)])
def test_achean_force_takes_one_check_for_the_unit_and_risks_nothing(scene, faces, need):
    cabal, _ = melee(scene, squad(2, blade("Achean Force"), kind="Infantry (Psyker)"), squad(2, A=0))

    scene.dice(psychic=faces, hit=[6, 6], wound=[1, 1]).fight()

    assert (needed(scene, "wound"), len(cabal)) == ([need], 2)


@pytest.mark.parametrize(
    ("dice", "used", "wounds"),
    [({"psychic": PASS, "hit": [1]}, [("Dart", 1)], 3), ({"psychic": FAIL, "perils": ONE}, [], 2)],
)
def test_a_psychic_focus_weapon_is_fired_only_after_a_check(scene, dice, used, wounds):
    caster, target = scene.face_off(psyker(DART), squad(), inches=10)

    scene.dice(**dice).shoot(caster, target)

    assert (fired(scene), caster.wounds) == (used, [wounds])


@pytest.mark.rule("hh2.psychic.biomancy")
def test_a_psyker_that_fails_to_focus_fights_with_another_weapon(scene):
    rage = blade("Rending (4+), Psychic Focus", s=10, ap=4, name="Biomancer's Rage")
    melee(scene, psyker(rage, blade(name="Knife")), squad(A=0))

    scene.dice(psychic=FAIL, perils=ONE, hit=[1, 1], leadership=PASS).fight()

    assert fired(scene) == [("Knife", 2)]


def test_adamantium_will_guards_against_a_psychic_focus_weapon(scene):
    caster, target = scene.face_off(psyker(DART), squad(Sv="-", rules=["Adamantium Will (4+)"]), inches=10)

    scene.dice(psychic=PASS, hit=[6], wound=[6], save=[4]).shoot(caster, target)

    assert len(target) == 1
