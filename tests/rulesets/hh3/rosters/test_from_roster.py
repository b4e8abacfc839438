import json

import pytest

from tests.rulesets.hh3.rosters.parts import (
    BLADE,
    WARRIOR,
    army_of,
    force,
    imported,
    line,
    model,
    pick,
    row,
    trait,
    unit,
    wargear,
    weapon,
)
from wartable.armies.roster import Profile, Rule
from wartable.armies.roster_file import roster_from_json
from wartable.errors import BadInputError
from wartable.rulesets.hh3.lists.army_lists import ARMY_LISTS
from wartable.rulesets.hh3.lists.datasheets import datasheets
from wartable.rulesets.hh3.profiles import Stat
from wartable.rulesets.hh3.titan_profiles import Crew, Part, TitanClass, TitanProfile

SERGEANT = "Infantry (Sergeant)"


def squad(*inside, **more):
    return unit("Squad", model("Sergeant", type=SERGEANT), model("Legionary", number=4, points=40), *inside, **more)


def fielded(*units):
    """The models of the first unit, as they take the field."""
    return datasheets(imported(*units))[0].models


def arms(profile):
    return [each.name for each in profile.weapons]


def prime(name):
    return pick("Prime Unit", pick(name, Rule(name), group="Prime Benefits::Common Prime Benefits"))


def test_new_recruits_json_is_recognised_and_read():
    values = [{"name": name, "$text": value} for name, value in {"Type": "Infantry", **WARRIOR}.items()]
    legionaries = {"name": "Legionary", "number": 5, "profiles": [{"name": "Legionary", "characteristics": values}]}
    costs = [{"name": "Point(s)", "value": 50}, {"name": "Reaction Point(s)", "value": 1}]
    forces = [{"name": "Chart", "forces": [{"name": "Primary", "selections": [legionaries | {"costs": costs}]}]}]
    limits = [{"name": "Point(s)", "value": 1000}]
    tree = {"gameSystemId": "sys-9fe4-1dc3-b7c2-73cf", "forces": forces, "costLimits": limits}
    roster = roster_from_json(json.dumps({"roster": tree}))
    army = ARMY_LISTS.army_from_roster(roster)
    assert ARMY_LISTS.recognises(roster)
    assert (army.points, army.points_limit, army.units[0].models[0].count) == (50, 1000, 5)


def test_nested_forces_are_detachments_with_the_primary_first():
    names = (
        "Auxiliary - Armoured Fist",
        "Crusade Primary Detachment",
        "Auxiliary - Armoured Fist",
        "Apex - Hunt",
    )
    army = army_of(force("Crusade Force Organization Chart", *(force(name, squad()) for name in names)))
    assert [it.detachment for it in army.units] == [
        "Crusade Primary",
        "Armoured Fist",
        "Armoured Fist 2",
        "Apex - Hunt",
    ]


def test_each_faction_has_its_own_rules_and_all_share_an_allegiance():
    def rite(name):
        return pick(
            "Rite of War", pick("Legion Tactica", Rule(name)), pick("Gambit", Profile(f"{name} Duel", "Gambit:"))
        )

    allies = force("Allied Detachment", rite("Fury"), squad(trait("Traitor")), catalogue="IX - Blood Angels")
    chosen = pick("Allegiance", pick("Traitor"), points=5)
    army = army_of(force("Chart", chosen, rite("Angel"), force("Crusade Primary Detachment", squad()), allies))
    own, ally = (sheet.models[0] for sheet in datasheets(army))
    assert (army.faction, army.allegiance, army.points) == ("Dark Angels", "Traitor", 85)
    assert (own.special_rules, own.traits) == (("Angel", "Angel Duel"), ("Traitor", "Dark Angels"))
    assert (ally.special_rules, ally.traits) == (("Fury", "Fury Duel"), ("Traitor", "Blood Angels"))


def test_a_role_is_read_without_the_units_that_its_slot_is_kept_for():
    assert imported(squad(role="Command - Centurions Only")).units[0].role == "Command"


def test_what_is_listed_once_for_a_unit_goes_to_all_unless_one_bears_it():
    sword = weapon("Sabre", group="The Sergeant may take")
    sergeant, *others = fielded(
        squad(weapon("Pistol"), sword, wargear("Vexilla"), weapon("Melta", group="One may take"))
    )
    assert arms(sergeant) == ["Pistol", "Sabre"]
    assert sorted((arms(it), it.special_rules) for it in others) == [
        *[(["Pistol"], ())] * 2,
        (["Pistol"], ("Vexilla",)),
        (["Pistol", "Melta"], ()),
    ]


def test_grenades_are_a_rule_or_a_weapon_as_the_game_has_them():
    frag = wargear("Frag grenades", line("Frag grenades"))
    profile = fielded(squad(frag, wargear("Krak grenades")))[0]
    assert (profile.special_rules, arms(profile)) == (("Frag Grenades",), ["Krak grenades"])


@pytest.mark.parametrize("teams", [1, 2])
def test_a_teams_gun_is_on_its_carrier(teams):
    crew = model("Gunner", weapon("Bolter", number=2 * teams), number=2 * teams)
    team = unit("Crew", crew, model("Carrier", number=teams), weapon("Launcher", number=teams), number=teams)
    assert list(map(arms, fielded(unit("Battery", team)))) == [["Bolter"]] * 2 * teams + [["Launcher"]] * teams


def test_rules_that_are_only_linked_for_reference_are_not_given():
    gun = pick("Gun", line("Gun (Hot)", **{"Special Rules": "Overload (1)"}), Rule("Overload (1) (Hot)"))
    order = pick("Augurs", Rule("Augurs", "Sometimes they gain Armourbane."), Rule("Armourbane"))
    dominion = pick("Dominion", Rule("Desecrators"))
    smoke = trait("Smokescreen"), Profile("Smokescreen", "Reaction"), trait("[Allegiance]")
    (profile,) = fielded(unit("Unit", model("Model", Rule("Infantry Type"), gun, order, dominion), *smoke))
    assert (profile.special_rules, profile.traits) == (("Augurs", "Desecrators"), ("Smokescreen", "Dark Angels"))


def test_a_discipline_is_one_rule_with_the_weapons_that_the_roster_prints():
    discipline = pick(
        "Telepathy", line("Cursed Whispers", R="12"), Profile("Mind-Burst", "Psychic Power"), Rule("Fear (1)")
    )
    (profile,) = fielded(unit("Librarian", model("Librarian", discipline)))
    assert (profile.special_rules, [it.modes[0].max_range for it in profile.weapons]) == (("Telepathy",), [12])


@pytest.mark.parametrize(
    ("lines", "modes"),
    [
        ([line("Plasma (Sustained)"), line("Plasma (Maximal)")], [["Plasma (Sustained)", "Plasma (Maximal)"]]),
        ([line("1) Beamer <15"), line("2) Beamer 15-30")], [["Beamer (<15)", "Beamer (15-30)"]]),
        ([line("Spear"), line("Spear", BLADE)], [["Spear (Ranged)", "Spear (Melee)"]]),
        ([line("Bolter (Primary)"), line("Flamer (Secondary)")], [["Bolter (Primary)"], ["Flamer (Secondary)"]]),
        ([line("Odd gun", D="*")], []),
    ],
)
def test_lines_that_share_a_name_are_one_weapons_modes(lines, modes):
    (profile,) = fielded(unit("Unit", model("Model", pick("Weapon", *lines))))
    assert [[mode.name for mode in each.modes] for each in profile.weapons] == modes


@pytest.mark.parametrize(
    ("upgrade", "mounts"),
    [
        (weapon("Gun", called="Two Sponson Mounted guns"), ["Sponson (Left)", "Sponson (Right)"]),
        (weapon("Gun", called="Gun (Two Centerline Mounted)"), ["Centreline"] * 2),
        (weapon("Gun", called="Four Turret Mounted guns", number=4), ["Turret"] * 4),
        (weapon("Gun", called="2 Hull (Left) and 2 Hull (Right) guns"), ["Hull (Left)"] * 2 + ["Hull (Right)"] * 2),
        (weapon("Gun", group="Options::Hull (Rear) Weapon"), ["Hull (Rear)"]),
        (weapon("Gun", group="May exchange both of its Sponson Mounted guns"), ["Sponson (Left)", "Sponson (Right)"]),
        (pick("Two Pintle Mounted guns", weapon("Gun", number=2)), ["Pintle"] * 2),
        (pick("Cannon and one Co-axial mounted gun", weapon("Cannon"), weapon("Gun")), ["Turret", "Co-axial"]),
    ],
)
def test_a_name_or_a_heading_gives_a_weapons_number_and_mount(upgrade, mounts):
    (tank,) = fielded(unit("Tank", model("Tank", upgrade, type="Vehicle")))
    assert [each.mount for each in tank.weapons] == mounts


def test_each_vehicle_of_a_battery_is_a_unit():
    army = imported(unit("Battery", model("Gun", type="Vehicle", number=2, points=60), points=5))
    assert [(it.points, it.slot, it.models[0].count) for it in army.units] == [(35, "Battery", 1), (30, "Battery", 1)]


@pytest.mark.parametrize(
    ("advantage", "kind", "printed"),
    [
        ("Master Sergeant", "Infantry (Sergeant, Champion)", {"WS": 5, "A": 2, "LD": 9}),
        ("Combat Veterans", "Infantry", {"LD": 10, "CL": 8, "WP": 8, "IN": 8}),
        ("Paragon of Battle", "Infantry (Command)", {"WS": 6, "BS": 6, "A": 5}),
    ],
)
def test_a_prime_advantage_that_the_roster_has_applied_is_not_applied_twice(advantage, kind, printed):
    bettered = model("Hero", type=kind, stats={stat: str(value) for stat, value in printed.items()})
    army = imported(unit("Unit", bettered, prime(advantage)))
    (profile,) = datasheets(army)[0].models
    assert (army.units[0].prime, profile.special_rules) == (advantage, ())
    assert {stat: profile.characteristics[Stat(stat)] for stat in printed} == printed


def part(kind, values, headings="M,BS,Primary Armour,Exposed Armour,HP,Transport Capacity"):
    return Profile(kind.split()[1], kind, row(headings, values))


def test_a_titan_has_its_four_profiles_crew_and_mounts():
    parts = (
        part("Titan Head", "-,-,14,12,12,-"),
        part("Titan Carapace", "-,4,16,14,18,-"),
        part("Titan Arms", "-,4,14,12,12,-"),
        part("Titan Legs", "10,-,15,14,14,-"),
    )
    guns = (
        weapon("Blaster", called="Arm Mounted blaster", number=2),
        pick("Two Carapace Mounted launchers", weapon("Launcher", number=2)),
        weapon("Cannon", called="Rear Mounted cannon"),
    )
    engine = pick("Big Titan", *parts, *guns, kind="model")
    titan = unit(
        "Big Titan", engine, trait("Battle"), trait("[Crew]"), pick("Senioris", points=200), role="Lord of War"
    )
    army = army_of(force("Titan Ordinal Primary Detachment", titan, catalogue="Legio Titanicus"))
    (profile,) = datasheets(army)[0].models
    assert (army.units[0].detachment, army.points) == ("Titan Ordinal", 200)
    assert (profile.name, profile.titan_class, profile.crew) == ("Big Titan", TitanClass.BATTLE, Crew.SENIORIS)
    assert dict(profile.parts)[Part.LEGS] == TitanProfile(15, 14, 14, movement=10)
    assert [it.mount for it in profile.weapons] == ["Arm (Left)", "Arm (Right)", "Carapace", "Carapace", "Rear"]


def test_an_ordinatus_has_a_gun_and_a_carriage():
    headings = "M,BS,Primary,Exposed,HP,Transport"
    parts = part("Ordinatus Carriage", "10,4,14,10,14,-", headings), part("Ordinatus Gun", "-,4,13,10,12,42", headings)
    (profile,) = fielded(unit("Engine", pick("Engine", *parts, weapon("Drill", called="Boresight Mounted drill"))))
    assert ([name for name, _ in profile.parts], profile.capacity) == ([Part.GUN, Part.CARRIAGE], 42)
    assert profile.weapons[0].part is Part.GUN


def test_knights_and_fortifications_have_armour_all_round():
    knight = Profile(
        "Knight", "Knight", row("Type,M,WS,BS,S,Front,Rear,I,A,HP", "Vehicle (Knight),12,4,4,8,13,11,4,4,10")
    )
    bunker = Profile("Bunker", "Fort", row("Armour,HP,BS,Transport Capacity,Type", "12,8,2,10,Fortification (Bunker)"))
    sheets = datasheets(imported(unit("Knight", knight), unit("Bunker", bunker)))
    sides = [(it.models[0].unit_type, it.models[0].characteristics[Stat.SIDE]) for it in sheets]
    assert sides == [("Vehicle", 13), ("Building", 12)]


@pytest.mark.parametrize(
    ("units", "message"),
    [
        ([pick("Allegiance")], "has no units"),
        ([squad(), unit("Unfinished")], "'Unfinished' has no model with a profile"),
        ([unit("Empty", model("Nobody", number=0))], "'Empty' has no models"),
        ([unit("Horde", model("Thrall", number=5000)), squad()], "5,005 models"),
        ([unit("Unit", model("Model", weapon("Gun", number=101)))], "101 weapons"),
    ],
)
def test_a_roster_that_cannot_be_played_is_refused_with_the_reason(units, message):
    with pytest.raises(BadInputError, match=message):
        imported(*units)
