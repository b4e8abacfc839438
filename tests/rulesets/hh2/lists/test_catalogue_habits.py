"""The ways in which the community's catalogues write common units."""

import pytest

from tests.rulesets.hh2.lists.roster_parts import (
    BLADE,
    HEAVY,
    imported,
    line,
    model,
    pick,
    sergeant,
    stats,
    unit,
    weapon,
)
from wartable.rulesets.hh2.lists.coverage import rule_uses
from wartable.rulesets.hh2.lists.datasheets import datasheets


def first_model(*selections):
    return datasheets(imported(*selections))[0].models[0]


def hero(*upgrades, **more):
    return first_model(model("Hero", *upgrades, **more))


def tank(*upgrades):
    return hero(*upgrades, unit_type="Vehicle")


def modes(profile):
    return {each.name: [mode.name.partition(" (")[2][:-1] for mode in each.modes] for each in profile.weapons}


def test_a_sergeants_grenade_does_not_cost_him_the_squads_gun():
    grenade = weapon("Venom Spheres", ('8"', "1", "-", "Assault 6, One Use"))

    leader = first_model(unit("Squad", sergeant(grenade), model("Legionary", number=4), weapon("Lascannon", HEAVY)))

    assert list(modes(leader)) == ["Venom Spheres", "Lascannon"]


def test_an_upgrade_offered_to_the_leader_is_his_alone():
    blade = weapon("Sword", BLADE, group="The Sergeant may take")

    [squad] = imported(unit("Squad", sergeant(), model("Legionary", number=4), blade)).units

    assert [len(each.weapons) for each in squad.models] == [1, 0]


def test_warheads_bought_separately_are_modes_of_one_launcher():
    warheads = (weapon(f"Launcher - {name}", HEAVY) for name in ("Arcus", "Pyrax", "Skyspear"))

    assert modes(tank(*warheads)) == {"Launcher": ["Arcus", "Pyrax", "Skyspear"]}


def test_two_of_a_weapon_with_the_same_single_mode_stay_two():
    assert len(tank(weapon("Launcher - Krak", HEAVY), weapon("Launcher - Krak", HEAVY)).weapons) == 2


def test_the_missiles_under_a_launcher_are_its_modes():
    launcher = pick("Turret Mounted Whirlwind launcher", weapon("AA missile", HEAVY), weapon("HE missile", HEAVY))

    assert modes(tank(launcher)) == {"Whirlwind launcher": ["AA missile", "HE missile"]}


def test_two_disciplines_give_one_aetheric_lightning():
    assert len(hero(*(pick(name, line("Aetheric Lightning")) for name in ("Biomancy", "Telepathy"))).weapons) == 1


@pytest.mark.parametrize(
    ("name", "mounts"),
    [
        ("Hull (Front, Right/Left) Mounted Lascannons", ["Hull (Front)"] * 2),
        ("Hull (Front Left) and Hull (Front Right) Mounted Lascannon", ["Hull (Front)"] * 2),
        ("2x Side (Right / Left) Mounted Lascannons", ["Hull (Left)", "Hull (Right)"]),
        ("2x Centerline (Front) Mounted Lascannons", ["Centreline"] * 2),
        ("Sponson Mounted Lascannons", ["Sponson (Left)", "Sponson (Right)"]),
        ("Turrent Mounted Lascannon", ["Turret"]),
    ],
)
def test_numbers_and_mounts_in_names(name, mounts):
    assert [each.mount for each in tank(pick(name, line("Lascannon", HEAVY))).weapons] == mounts


@pytest.mark.parametrize(("name", "paired"), [("Lightning Claw", False), ("Pair of Lightning Claws", True)])
def test_two_claws_are_a_pair(name, paired):
    assert ("Pair of Lightning Claws" in hero(pick(name, line("Lightning Claw", BLADE))).rules) is paired


def test_a_rule_named_for_a_weapon_is_kept_and_its_mere_links_are_not():
    assert hero(weapon("Servo-Arm", BLADE, rules=["Servo-Arm", "Unwieldy"])).special_rules == ("Servo-Arm",)


@pytest.mark.parametrize(
    ("written", "rules"),
    [
        ("Bulky (X) (2)", ("Bulky (2)",)),
        ("Furious Charge (X) 2", ("Furious Charge (2)",)),
        ("Hammer of Wraith (3)", ("Hammer of Wrath (3)",)),
        ("Two Shock Chargers*", ()),
    ],
)
def test_misprinted_rules(written, rules):
    assert hero(rules=[written]).special_rules == rules


def test_the_blank_for_a_legions_trait_is_filled_in():
    legionary = first_model(pick("VII: Imperial Fists"), model("Hero", pick("Legiones Astartes (X)")))

    assert legionary.special_rules == ("Legiones Astartes (Imperial Fists)",)


def test_staying_a_centurion_is_no_rule():
    assert first_model(model("Centurion, Tartaros", pick("Centurion"))).special_rules == ()


def test_a_capacity_that_points_to_a_rule_is_none():
    pod = pick("Pod", stats("Pod", "Vehicle (Transport*)", **{"Transport Capacity": "* One Dreadnought"}), kind="model")

    assert first_model(pod).capacity == 0


@pytest.mark.parametrize(
    ("name", "values", "note"),
    [
        ("Phase Sword", ("", "", "", ""), "leaves the Phase Sword's AP blank. It is taken to be 1."),
        ("The Devil's Due", ("-", "+2", "2", "Unwieldy, Shred"), "It is taken to be Melee, Unwieldy, Shred."),
    ],
)
def test_a_weapon_with_a_known_fault_is_used_and_the_player_is_told(name, values, note):
    army = imported(model("Hero", weapon(name, values)))

    assert [each.name for each in datasheets(army)[0].models[0].weapons] == [name]
    assert any(each.endswith(note) for each in army.notes)


def test_a_blank_profile_over_other_weapons_is_only_a_heading():
    army = imported(model("Hero", pick("Claw and arm", line("Claw and arm", [""] * 4), weapon("Claw", BLADE))))

    assert list(army.weapons) == ["Claw"]


def test_a_list_builders_reminders_are_reported_as_not_applied():
    rule = "The Armoury of the Space Wolves"
    army = imported(pick("Setting", rules=[rule]), model("Hero"))

    assert {use.name: use.applied for use in rule_uses(army)}[rule] is False
