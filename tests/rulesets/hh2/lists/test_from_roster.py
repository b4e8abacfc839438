import pytest

from tests.rulesets.hh2.lists.roster_parts import (
    BLADE,
    HEAVY,
    PISTOL,
    imported,
    line,
    model,
    pick,
    sergeant,
    stats,
    unit,
    wargear,
    weapon,
)
from wartable.armies.roster import Profile
from wartable.errors import BadInputError
from wartable.rulesets.hh2.lists.coverage import rule_uses
from wartable.rulesets.hh2.lists.datasheets import datasheets
from wartable.rulesets.hh2.profiles import Stat


def armed(*inside):
    """Each kind of model in a squad, as its count and the names of its weapons."""
    [squad] = imported(unit("Squad", *inside)).units
    return [(each.count, *(carried.name for carried in each.weapons)) for each in squad.models]


def alone(*upgrades, unit_type="Infantry"):
    return datasheets(imported(model("Hero", *upgrades, unit_type=unit_type)))[0].models[0]


def test_numbers_are_totals_over_the_models():
    assert armed(model("Legionary", weapon("Bolter", number=9), number=9)) == [(9, "Bolter")]


def test_models_are_counted_together_only_if_alike():
    bolter, flamer = weapon("Bolter"), weapon("Flamer")

    assert armed(*(model("Veteran", gun) for gun in (bolter, flamer, bolter))) == [(2, "Bolter"), (1, "Flamer")]


def test_a_squads_gun_goes_to_all():
    squad = sergeant(weapon("Pistol", PISTOL)), model("Legionary", number=4), weapon("Lascannon", HEAVY, points=50)

    assert armed(*squad) == [(1, "Pistol", "Lascannon"), (4, "Lascannon")]


def test_a_squads_gun_listed_in_two_lots_is_one_each():
    squad = sergeant(), model("Peltast", number=9), weapon("Caster"), weapon("Caster", number=9)

    assert armed(*squad) == [(1, "Caster"), (9, "Caster")]


def test_a_models_own_gun_replaces_the_squads():
    assert armed(model("Rider", weapon("Plasma")), model("Rider"), weapon("Bolter")) == [(1, "Plasma"), (1, "Bolter")]


@pytest.mark.parametrize(
    ("rules", "troopers"), [("Melee, Two-handed", (4, "Axe")), ("Melee, Unwieldy", (4, "Axe", "Charger"))]
)
def test_a_gun_that_the_leader_lists_again_is_given_up_only_for_a_two_handed_weapon(rules, troopers):
    axes = weapon("Axe", ("-", "+2", "2", rules), number=4)

    assert armed(sergeant(weapon("Charger")), model("Trooper", axes, number=4), weapon("Charger")) == [
        (1, "Charger"),
        troopers,
    ]


def test_a_gun_bought_for_a_squad_that_all_have_one_goes_to_one_model():
    squad = model("Trooper", weapon("Rifle", number=5), number=5), weapon("Melta", points=15)

    assert armed(*squad) == [(1, "Rifle", "Melta"), (4, "Rifle")]


def test_a_batterys_heavy_gun_is_not_given_to_its_crew():
    battery = model("Gunner", number=2), model("Rapier", unit_type="Infantry (Artillery)"), weapon("Laser", HEAVY)

    assert armed(*battery) == [(2,), (1, "Laser")]


def test_wargear_goes_to_all_but_a_vexilla_to_one_and_armour_is_not_worn_twice():
    gear = wargear("Frag Grenades", rules=["Grenades"]), wargear("Power Armour"), wargear("Legion Vexilla")

    [squad] = imported(unit("Squad", sergeant(wargear("Artificer Armour")), model("Legionary", number=9), *gear)).units

    assert squad.rules == ("Frag Grenades",)
    assert [(each.count, *each.rules) for each in squad.models] == [
        (1, "Artificer Armour"),
        (1, "Power Armour", "Legion Vexilla"),
        (8, "Power Armour"),
    ]


def test_the_rules_that_a_weapon_links_to_are_not_the_models():
    hero = alone(pick("Chainsword", weapon("Chainsword", BLADE, rules=["Shred"]), rules=["Shred"]))

    assert hero.special_rules == ()
    assert hero.weapons[0].modes[0].special_rules == ("Shred",)


def test_an_option_gives_its_rules_or_else_its_name():
    hero = alone(pick("Chaplain", rules=["Stubborn", "2"]), pick("Librarian", points=45), pick("Hero"))

    assert hero.special_rules == ("Stubborn", "Librarian")


def test_rules_that_name_a_type_fold_into_it():
    rules = ["Line Sub-type", "Artillery Sub-type", "Infantry Unit Type"]
    battery = unit("Battery", model("Gunner"), model("Gun", unit_type="Infantry (Artillery)"), rules=rules)

    [entry] = imported(battery).units

    assert [each.type for each in entry.models] == ["Infantry (Line)", "Infantry (Artillery, Line)"]
    assert entry.rules == ()


@pytest.mark.parametrize(
    ("upgrade", "weapons"),
    [
        (pick("Pair of Lightning Claws", line("Claw")), [("Claw", "Sponson (Left)"), ("Claw", "Sponson (Right)")]),
        (pick("2x Lascannon Array", line("Array")), [("Array", "Sponson (Left)"), ("Array", "Sponson (Right)")]),
        (pick("Hull (Front) Mounted Gun", line("Gun")), [("Gun", "Hull (Front)")]),
        (
            pick("2x Gun", line("Gun"), group="Its Hull (Left) & Hull (Right) Mounted guns"),
            [("Gun", "Hull (Left)"), ("Gun", "Hull (Right)")],
        ),
        (pick("Gun", line("Gun"), group="Pintle Weapon"), [("Gun", "Pintle")]),
        (pick("Two Sponson Mounted Guns", weapon("Gun")), [("Gun", "Sponson (Left)"), ("Gun", "Sponson (Right)")]),
        (
            pick("Fist with in-built Flamer", line("Fist"), line("Flamer")),
            [("Fist", "Hull (Front)"), ("Flamer", "Hull (Front)")],
        ),
        (
            pick("Turret Mounted Cannon and Co-axial Mounted Stubber", line("Cannon"), line("Stubber")),
            [("Cannon", "Turret"), ("Stubber", "Co-axial")],
        ),
    ],
)
def test_a_name_gives_the_number_and_the_mount(upgrade, weapons):
    assert [(each.name, each.mount) for each in alone(upgrade, unit_type="Vehicle").weapons] == weapons


@pytest.mark.parametrize(
    "upgrade",
    [
        pick("Spear", line("Spear (Shooting)"), line("Spear (Melee)", BLADE)),
        pick("Spear", weapon("Spear - Shooting"), weapon("Spear - Melee", BLADE)),
        pick("Spear", line("Shooting"), line("Melee", BLADE)),
    ],
)
def test_several_lines_are_the_modes_of_one_weapon(upgrade):
    [spear] = alone(upgrade).weapons

    assert [mode.name for mode in spear.modes] == ["Spear (Shooting)", "Spear (Melee)"]


def test_a_combi_weapon_is_two_weapons_and_a_rule():
    hero = alone(pick("Minor Combi-Weapon - Flamer", line("Bolter (Primary)"), line("Flamer (Secondary)")))

    assert [each.name for each in hero.weapons] == ["Bolter (Primary)", "Flamer (Secondary)"]
    assert hero.special_rules == ("Combi-weapon",)


@pytest.mark.parametrize(
    "upgrade",
    [pick("Master-crafted Sword", line("Sword", BLADE)), pick("Sword", line("Sword", BLADE), pick("Master-craft"))],
)
def test_master_crafting_goes_on_the_weapon_that_the_roster_names(upgrade):
    hero = alone(upgrade, weapon("Sword", BLADE))

    assert [each.modes[0].special_rules for each in hero.weapons] == [("Shred", "Master-crafted"), ("Shred",)]
    assert hero.special_rules == ()


def test_master_crafting_of_no_named_weapon_goes_on_the_best_melee_weapon_with_a_note():
    arms = weapon("Bolter"), weapon("Sword", BLADE), weapon("Axe", ("-", "+1", "2", "Melee"))
    army = imported(model("Hero", *arms, pick("Master-craft one weapon", rules=["Master-crafted"])))

    assert list(army.weapons) == ["Bolter", "Sword", "Master-crafted Axe"]
    assert army.notes == ("The roster names no weapon for the Hero's Master-crafting. It goes on the Axe.",)


def test_master_crafting_with_no_weapon_to_go_on_is_reported():
    army = imported(model("Hero", pick("Master-craft one weapon", rules=["Master-crafted"])))

    [use] = [use for use in rule_uses(army) if use.name.startswith("Master-craft")]
    assert "does not name" in use.name
    assert not use.applied


def test_two_weapons_of_one_name_keep_their_own_profiles():
    assert [each.modes[0].max_range for each in alone(weapon("Gun"), weapon("Gun", HEAVY)).weapons] == [24, 48]


@pytest.mark.parametrize("values", [('18"', "†", "4", "Heavy 1"), ("", "", "", ""), ("Template", "2", "-", "Force")])
def test_a_weapon_that_cannot_be_read_is_reported_and_fails_nothing(values):
    army = imported(model("Hero", weapon("Relic", values)))

    assert datasheets(army)[0].models[0].weapons == ()
    assert [use.applied for use in rule_uses(army) if use.name == "Relic" and use.lacks] == [False]


def test_the_catalogues_known_misprints_are_mended():
    cannon = weapon("Cannon", ('72"', "8", "3", "Ordinance 1"))

    [sheet] = datasheets(imported(pick("Legionary", stats("Legionary", "Legionary (Infantry)", T=""), cannon)))

    [legionary] = sheet.models
    assert (legionary.unit_type, legionary.characteristics[Stat.T]) == ("Infantry", 4)
    assert legionary.weapons[0].modes[0].type == "Ordnance"


def test_nested_units_stand_apart_and_only_the_character_is_the_warlord():
    rhino = model("Rhino", unit_type="Vehicle (Transport)", kind="upgrade", points=35)
    retinue = unit("Command Squad", sergeant(), rhino, points=85, rules=["Retinue"])
    trait = pick("Bloody-handed", Profile("Bloody-handed (Warlord Trait)", "Warlord Trait"))

    army = imported(unit("Praetor", model("Praetor", points=120), pick("Warlord"), trait, retinue, role="HQ:"))

    assert [(each.name, each.role, each.points) for each in army.units] == [
        ("Praetor", "HQ", 120),
        ("Command Squad", "Retinue", 85),
        ("Rhino", "Dedicated Transport", 35),
    ]
    rules = [set(sheet.models[0].special_rules) for sheet in datasheets(army)]
    assert rules == [{"Warlord", "Bloody-handed"}, {"Retinue"}, set()]


def test_a_squads_leader_is_its_warlord():
    [squad] = imported(unit("Section", model("Companion", number=4), sergeant(), pick("Warlord"))).units

    assert [each.rules for each in squad.models] == [(), ("Warlord",)]


def test_a_tercios_sections_are_units_that_share_its_role_and_rules():
    section = unit("Section", model("Veletarius", number=10, points=100))

    army = imported(unit("Tercio", section, section, points=5, rules=["Tercio"], role="Elites"))

    assert [(each.role, each.points, each.rules) for each in army.units] == [
        ("Elites", 105, ("Tercio",)),
        ("Elites", 100, ("Tercio",)),
    ]


def test_the_dreadnoughts_of_a_talon_act_apart_and_a_squadrons_tanks_together():
    dreadnoughts = [model("Contemptor", unit_type="Dreadnought", points=points) for points in (175, 190)]
    tank = model("Predator", unit_type="Vehicle", kind="unit", points=120)

    army = imported(unit("Contemptor Dreadnought Talon", *dreadnoughts), unit("Predator Squadron", tank, tank))

    assert [(each.points, each.models[0].count) for each in army.units] == [(175, 1), (190, 1), (240, 2)]


@pytest.mark.parametrize(
    "squad",
    [
        unit("Squad", pick("Captain", pick("Captain", stats("Captain")), weapon("Gun"), kind="model")),
        unit("Squad", stats("Captain"), stats("Other", T="9"), pick("Captain", weapon("Gun"), kind="model")),
        unit("Squad", model("Captain", weapon("Gun"), kind="upgrade")),
        unit("Squad", stats("Captain"), model("Captain"), line("Gun")),
    ],
    ids=["inside it", "on its unit", "typed as an upgrade", "on both"],
)
def test_a_model_is_found_wherever_its_profile_is(squad):
    [captain] = datasheets(imported(squad))[0].models

    assert (captain.name, captain.characteristics[Stat.T], len(captain.weapons)) == ("Captain", 4, 1)


def test_a_second_profile_is_reported():
    assert alone(stats("Hero Ascended", T="7")).special_rules == ("Second profile: Hero Ascended",)


def test_army_wide_choices():
    army = imported(
        pick("Expanded Army List Profiles:", pick("Legacy Units On"), rules=["Expanded Army Lists"]),
        pick("Allegiance", pick("Traitor")),
        pick("VIII: Night Lords", Profile("Better Part of Valour", "Reactions")),
        pick("Rite of War", pick("Terror Assault", rules=["Fear (X)"], points=25)),
        unit("Squad", model("Raptor", points=100), categories=("Legiones Astartes",)),
        model("Knight", unit_type="Vehicle (Knight)"),
    )

    assert (army.allegiance, army.points) == ("Traitor", 125)
    assert army.rules == ("Legiones Astartes (Night Lords)", "Better Part of Valour", "Terror Assault")
    assert [each.rules for each in army.units] == [("Legiones Astartes (Night Lords)",), ()]


@pytest.mark.parametrize(
    ("selections", "message"),
    [
        ([pick("Allegiance", pick("Loyalist"))], "no units"),
        ([unit("Tercio"), model("Hero")], "'Tercio' has no model"),
        ([model("Levy", number=3000)] * 2, "6,000 models"),
        ([model("Hero", weapon("Gun", number=500))], "weapons on 'Hero'"),
    ],
)
def test_a_roster_that_cannot_be_an_army_is_refused(selections, message):
    with pytest.raises(BadInputError, match=message):
        imported(*selections)
