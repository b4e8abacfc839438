"""Importing rosters, in the shapes that catalogues give them."""

from dataclasses import replace

import pytest

from tests.rulesets.wh40k8.lists.papers import ability, arm, army_file, imported, line, loadouts, pick, stats
from wartable.armies.army_writer import army_as_toml
from wartable.armies.cards import rule_names
from wartable.armies.roster import Force, Profile, Rule
from wartable.errors import BadInputError
from wartable.rulesets.wh40k8.lists.coverage import rule_uses

MARINES = ("Faction: Imperium", "Faction: Adeptus Astartes")
ALONE = "They are set up together. From that point onwards, each is treated as a separate unit."


def squad(*parts, name="Squad", **costs):
    return pick(name, "Troops", "Infantry", *MARINES, *parts, **costs)


def troopers(*parts, number=4, name="Trooper"):
    return pick(name, stats("Trooper"), *parts, number=number, kind="model")


def tank(*parts, name="Tank", **changes):
    return pick(name, stats(name, T=7, W=10, **changes), "Vehicle", *parts, kind="model", pts=100)


def row(*values, columns=("Characteristic 1", "Characteristic 2")):
    return Profile("Tank", "Wound Track", dict(zip(("Remaining W", *columns), values, strict=True)))


def test_models_find_their_stat_lines_on_the_squad_whatever_their_type():
    leader = pick("Trooper Sergeant", arm("Sword", "Melee"))
    rank_and_file = pick("Trooper w/ rifle", arm("Rifle", number=3), number=3, kind="model")
    gunner = pick("Trooper w/Special Weapon", arm("Melter"))
    (unit,) = imported(squad(stats("Trooper Sergeant", A=2), stats("Trooper"), leader, rank_and_file, gunner)).units

    assert loadouts(unit) == [(1, "Trooper Sergeant", ["Sword"]), (3, "Trooper", ["Rifle"]), (1, "Trooper", ["Melter"])]
    assert [model.profile["A"] for model in unit.models] == [2, 1, 1]


@pytest.mark.parametrize("profiles", [(line("Axe", "Melee"),), ()])
def test_wargear_with_a_stat_line_changes_its_bearer_and_is_no_model(profiles):
    wargear = pick("Second trooper axe", *profiles, stats("Trooper (Two weapons)", A=2))
    (unit,) = imported(squad(stats("Trooper"), pick("Trooper w/ melee weapons", wargear, kind="model"))).units

    assert [(model.name, model.profile["A"]) for model in unit.models] == [("Trooper", 2)]


def test_a_squads_basic_gun_goes_to_all_and_its_icon_or_a_second_gun_to_one():
    icon = pick("Icon of Woe", ability("Icon of Woe"))
    (unit,) = imported(squad(troopers(), arm("Rifle"), icon, arm("Cannon", "Heavy 1"))).units

    assert loadouts(unit) == [(1, "Trooper", ["Rifle"]), (1, "Trooper", ["Cannon", "Rifle"]), (2, "Trooper", ["Rifle"])]
    assert [rule_names(model.rules) for model in unit.models] == [["Icon of Woe"], [], []]


def test_a_number_is_shared_among_models_and_a_count_in_a_name_is_kept():
    guns = (
        pick("Two Cannons", line("Cannon")),
        pick("3x Rockets", line("Rocket")),
        pick("2 Lamps", arm("Lamp", number=2)),
    )
    first, second = imported(squad(troopers(arm("Knife", "Melee", 4), arm("Maw", "Melee", 1))), tank(*guns)).units

    assert loadouts(first) == [(1, "Trooper", ["Knife", "Maw"]), (3, "Trooper", ["Knife"])]
    assert loadouts(second) == [(1, "Tank", ["Cannon"] * 2 + ["Lamp"] * 2 + ["Rocket"] * 3)]


def test_lines_are_modes_of_one_weapon_or_weapons_bought_together():
    both = "When attacking, choose one or both of the profiles. If you choose both, subtract 1 from hit rolls."
    weapons = imported(
        tank(
            pick("Plasma gun", line("Plasma gun, Standard"), line("Plasma gun, Supercharge")),
            pick("Cannon", line("Cannon (Standard)"), line("Cannon (Nova-charge)")),
            pick("Frag & Krak", line("Frag grenade", "Grenade D6"), line("Krak grenade", "Grenade 1")),
            pick("Launcher", line("Frag missile"), line("Krak missile")),
            pick("Combi-melta", line("Combi-melta", "-", both), line("Boltgun"), line("Meltagun")),
        )
    ).weapons

    assert {name: [mode.name for mode in modes] for name, modes in weapons.items()} == {
        "Plasma gun": ["Standard", "Supercharge"],
        "Cannon": ["Standard"],
        "Frag grenade": [""],
        "Krak grenade": [""],
        "Launcher": ["Frag missile", "Krak missile"],
        "Combi-melta": ["Boltgun", "Meltagun"],
    }
    assert {mode.abilities for mode in weapons["Combi-melta"]} == {("Combi-weapon = Fires all profiles (-1)",)}


def test_weapons_of_one_name_stay_apart_if_they_differ_and_an_unreadable_one_is_left_out():
    army = imported(tank(arm("Gun"), arm("gun"), arm("Gun", "Heavy 2"), arm("Relic", "Macro 3")))

    assert loadouts(army.units[0]) == [(1, "Tank", ["Gun", "Gun", "Gun (2)", "Relic"])]
    assert [use.name for use in rule_uses(army) if not use.applied] == ["Relic"]
    assert "'Macro 3' is not" in army.notes[0]


@pytest.mark.parametrize(
    "rows",
    [
        [row("1-5", '6"', "5+"), row("6-10+", '12"', "3+")],
        [row("-", "BS", "M"), row("6-10+", "3+", '12"'), row("1-5", "5+", '6"')],
        [row(*each, columns=("BS", "Movement")) for each in (("6-10+", "3+", '12"'), ("1-5", "5+", '6"'))],
    ],
)
def test_a_damage_tracks_columns_are_found_by_heading_or_by_the_asterisks(rows):
    (unit,) = imported(tank(*rows, M="*", BS="*")).units

    assert unit.models[0].track == ({"W": "6-10+", "M": 12, "BS": "3+"}, {"W": "1-5", "M": 6, "BS": "5+"})


def test_a_squadron_is_a_unit_for_each_model_in_one_slot():
    squadron = pick("Tanks", "Heavy Support", ability("Vehicle Squadron", ALONE), tank(), tank(), pts=1, PL=13)
    units = imported(squadron, squadron).units

    assert [unit.slot for unit in units] == ["Tanks 1", "Tanks 1", "Tanks 2", "Tanks 2"]
    assert (sum(unit.points for unit in units), sum(unit.power for unit in units)) == (402, 26)


def test_drones_and_crews_are_units_of_their_own_but_a_tanks_drones_stay_attached():
    drones = pick("2x Gun Drone", stats("Gun Drone"), "Drone", "Fly", arm("Carbine", number=4), kind="model", pts=20)
    gun = pick("Gun", "Vehicle", "Infantry", pick("Gun", stats("Gun", T=6)), pick("Crew", stats("Crew"), number=2))
    units = imported(squad(troopers(), drones), gun, tank(drones)).units

    assert [(unit.name, unit.parent, unit.points, unit.models[0].keywords) for unit in units] == [
        ("Squad", None, 0, ("Infantry",)),
        ("Gun Drone", 0, 20, ("Drone", "Fly")),
        ("Gun", None, 0, ("Vehicle",)),
        ("Crew", 2, 0, ("Infantry",)),
        ("Tank", None, 120, ("Vehicle",)),
    ]
    assert loadouts(units[1]) + loadouts(units[4]) == [(2, "Gun Drone", ["Carbine"] * 2), (1, "Tank", ["Carbine"] * 4)]


def test_the_chapter_that_was_chosen_fills_its_placeholder_and_its_rules_go_to_its_own_detachment():
    chapter = pick("**Chapter Selection**", pick("Void Lions", Rule("Lion's Pride", "Nobody knows.")))
    allies = Force("Patrol Detachment", selections=(squad(troopers()),))
    first, second = imported(chapter, squad(troopers()), others=[allies]).units

    assert [(unit.detachment, unit.models[0].factions[-1], rule_names(unit.rules)) for unit in (first, second)] == [
        ("Patrol", "Void Lions", ["Lion's Pride"]),
        ("Patrol 2", "<Chapter>", []),
    ]


def test_a_warlord_keeps_his_trait_and_relics_cost_command_points():
    trait = pick("Warlord Trait: Grim", ability("Grim", kind="Warlord Trait"))
    hero = pick("Hero", stats("Hero"), "HQ", "Character", "Infantry", pick("Warlord", "Warlord"), trait)
    army = imported(hero, pick("Battle-forged CP", CP=3), pick("Extra relics", CP=-1))

    assert rule_names(army.units[0].rules) == ["Grim", "Warlord", "Has a Warlord Trait"]
    assert (army.command_points_spent, army.units[0].models[0].keywords) == (1, ("Character", "Infantry"))


def test_a_codex_trait_is_marked_so_that_another_can_replace_it():
    trait = pick("Grim", ability("Grim", "Your Warlord has a 4+ invulnerable save."))
    army = imported(pick("Hero", stats("Hero"), "HQ", "Character", "Infantry", pick("Warlord", "Warlord"), trait))

    assert "Grim = Invulnerable save (4+), as a Warlord Trait" in army.units[0].rules


def test_a_text_is_read_and_not_kept_and_a_weapons_rule_is_not_its_bearers():
    halo = ability("Halo", "This model has a 4+ invulnerable save.")
    army = imported(tank(halo, ability("Riddle")), rules=(Rule("Venom", "This weapon is venomous."),))

    assert army.units[0].rules == ("Halo = Invulnerable save (4+)", "Riddle")
    assert "Nobody knows" not in army_as_toml(army)
    assert army_file(army_as_toml(army)) == army


def test_an_old_roster_gives_its_role_by_id_and_what_is_guessed_is_noted():
    army = imported(replace(pick("Hero", stats("Hero")), category_ids=("848a6ff2-0def-4c72-8433-ff7da70e6bc7",)))
    (hero,) = army.units[0].models

    assert (army.units[0].role, hero.keywords) == ("HQ", ("Infantry", "Character"))
    assert hero.factions == ("Adeptus Astartes", "Imperium", "<Chapter>")
    assert army.notes == ("The roster does not say what Hero is. It is taken to be: INFANTRY, CHARACTER.",)


def test_what_has_no_profile_is_still_paid_for():
    army = imported(tank(), pick("Defence Line", pts=75), pick("Reinforcement Points", pts=30))

    assert (army.points, army.reinforcement_points) == (175, 30)
    assert [use.name for use in rule_uses(army) if not use.applied] == ["Defence Line"]
    with pytest.raises(BadInputError, match="no units"):
        imported(pick("Defence Line", pts=75))
