import pytest

from tests.rulesets.hh2.firing_range import saves
from tests.rulesets.hh2.manoeuvres import blows, melee, needed
from tests.rulesets.hh2.troops import BOLT_PISTOL, blade, gun, squad, vehicle
from wartable.engine import events
from wartable.rulesets.hh2.terms import Act

MELTA = gun("Assault 1", s=5, ap=1)


def save_against_a_shot(scene, troops):
    firer, target = scene.face_off(squad(1, MELTA), troops, inches=10)
    scene.dice(hit=[6], wound=[6], save=[6]).shoot(firer, target)
    return needed(scene, "save")


@pytest.mark.parametrize(
    ("wargear", "need"),
    [
        ("Indomitus Terminator Armour", 5),
        ("Gorgon Terminator Armour", 5),
        ("Aquilon Pattern Terminator Armour", 4),
        ("Auric Battleplate", 4),
        ("Auric Warplate", 6),
        ("Auric Demi-plate", 6),
        ("Panoply Of The Assassin", 4),
        ("Armour of the Forest and the Mantle of the Champion", 4),
        ("Combat Shield", 6),
        ("Boarding Shield", 5),
        ("Praesidium Shield", 5),
        ("Gravis Praesidium Shield", 4),
        ("Vigil Storm Shield", 3),
        ("Proteus-pattern Storm Shield", 4),
        ("Dragonscale Shield", 5),
        ("Mechanicum Protectiva", 4),
        ("Malefic Aegis (5+)", 5),
        ("Æthereal Invulnerability (4+)", 4),
    ],
)
def test_wargear_gives_an_invulnerable_save(scene, wargear, need):
    assert save_against_a_shot(scene, squad(rules=[wargear])) == [need]


def test_aethereal_invulnerability_fails_against_force(scene):
    daemon = squad(rules=["Æthereal Invulnerability (4+)"])
    firer, target = scene.face_off(squad(1, gun("Assault 1, Force", ap=1)), daemon, inches=10)

    scene.dice(hit=[6], wound=[6]).shoot(firer, target)

    assert len(target) == 0


def test_the_armour_of_the_forest_is_better_against_blows(scene):
    melee(scene, squad(1, blade(ap=1)), squad(A=0, rules=["Armour of the Forest and the Mantle of the Champion"]))

    scene.dice(hit=[6], wound=[6], save=[3]).fight()

    assert needed(scene, "save") == [3]


@pytest.mark.parametrize(
    ("others", "need"),
    [
        ([], 6),
        (["Combat Shield"], 5),
        (["Refractor Field"], 4),
        (["Iron Halo", "Combat Shield"], 3),
        (["Proteus Storm Shield"], 4),
    ],
)
def test_a_cyber_familiar_betters_the_best_invulnerable_save(scene, others, need):
    assert save_against_a_shot(scene, squad(rules=["Cyber-Familiar", *others])) == [need]


def test_a_cyber_familiar_gives_nothing_better_than_three(scene):
    assert save_against_a_shot(scene, squad(Inv="3+", rules=["Cyber-Familiar"])) == [3]


@pytest.mark.parametrize(
    ("shield", "attacks"), [("Combat Shield", 2), ("Boarding Shield", 1), ("Praesidium Shield", 1)]
)
def test_a_large_shield_denies_the_bonus_for_two_weapons(scene, shield, attacks):
    bearer, _ = melee(scene, squad(1, blade(), BOLT_PISTOL, rules=[shield]), squad(A=0))

    scene.dice(hit=[1] * attacks).fight()

    assert blows(scene) == [(bearer.id, 4, attacks)]


def test_a_large_shield_leaves_no_hand_for_a_two_handed_weapon(scene):
    melee(scene, squad(1, blade("Two-handed", s=10, name="Greatsword"), rules=["Boarding Shield"]), squad(A=0))

    scene.dice(hit=[1]).fight()

    assert [used.weapon for used in scene.events(events.WeaponUsed)] == ["Close combat weapon"]


def test_reinforced_void_armour_makes_its_wearer_heavy(scene):
    heavy, light = scene.face_off(squad(rules=["Reinforced Void Armour"]), squad(rules=["Void Armour"]), inches=10)

    assert [bool(scene.battle.forbids(each.unit, Act.RUN)) for each in (heavy, light)] == [True, False]


@pytest.mark.parametrize(("facing", "needs"), [(180, [4]), (90, [5]), (0, [])])
def test_an_ion_shield_guards_the_front_best_and_the_rear_not_at_all(scene, facing, needs):
    firer, knight = scene.muster([squad(1, gun("Assault 1", s=8))], [vehicle(Rear=11, rules=["Ion Shield"])])
    scene.place(firer, (20, 20))
    scene.place(knight, (30, 20, 0, facing))

    scene.dice(hit=[6], penetration=[3], save=[1] * len(needs)).shoot(firer, knight)

    assert [need for _, need in saves(scene)] == needs


def test_a_dragonscale_shield_betters_the_save_of_terminator_armour(scene):
    assert save_against_a_shot(scene, squad(rules=["Dragonscale Shield", "Cataphractii Terminator Armour"])) == [3]


@pytest.mark.parametrize(("facing", "hull_points"), [(180, 2), (90, 3), (0, 3)])
def test_a_ramjet_diffraction_grid_weakens_shots_at_the_side_and_rear(scene, facing, hull_points):
    firer, jet = scene.muster([squad(1, gun("Assault 1", s=8))], [vehicle(Rear=11, rules=["Ramjet Diffraction Grid"])])
    scene.place(firer, (20, 20))
    scene.place(jet, (30, 20, 0, facing))

    scene.dice(hit=[6], penetration=[3]).shoot(firer, jet)

    assert jet.wounds == [hull_points]


@pytest.mark.parametrize(("weapon", "saved"), [("Aetheric Lightning", []), ("Bolter", [6])])
def test_hexagrammatic_wards_make_psychic_weapons_wound_less_often(scene, weapon, saved):
    firer, warded = scene.face_off(
        squad(1, gun("Assault 1", name=weapon)), squad(rules=["Hexagrammatic Wards"]), inches=9
    )

    scene.dice(hit=[6], wound=[4], save=saved).shoot(firer, warded)

    assert len(needed(scene, "save")) == len(saved)
