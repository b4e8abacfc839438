"""The built-in units, and picking them."""

import pytest

from tests.rulesets.hh3.lists.papers import read
from wartable.armies.extension import Extension
from wartable.errors import BadInputError
from wartable.rulesets.armies import catalogue, picked
from wartable.rulesets.hh3.lists.datasheets import datasheets
from wartable.rulesets.hh3.profiles import ADVANCED, Mount, Stat
from wartable.rulesets.hh3.titan_profiles import Part

HEADING = 'ruleset = "hh3"\n[[units]]\n'


def sheet(name, **options):
    return datasheets(picked("hh3", name, options))[0]


def armour(model):
    return " ".join(f"{each.primary}/{each.exposed}/{each.hull_points}" for _, each in model.parts)


def arms(model):
    return [(each.name, each.mount) for each in model.weapons]


@pytest.mark.rule("hh3.profile.titans")
@pytest.mark.parametrize(
    ("name", "points", "titan_class", "movement", "profiles", "rules"),
    [
        ("Warhound", [750, 800, 850], "Scout", 20, "14/12/8 14/12/10 12/10/8 14/12/10", "2 D3 1"),
        ("Reaver", [1500, 1600, 1700], "Light Battle", 15, "14/12/10 15/14/12 14/12/10 15/14/12", "4 D3+1 2 1"),
        ("Warbringer", [2000, 2200, 2350], "Battle", 10, "14/12/12 16/14/18 14/12/12 15/14/14", "6 D6 3 2"),
        ("Warlord", [3000, 3300, 3500], "Battle", 10, "14/12/12 16/14/18 14/12/12 15/14/14", "8 D6+1 4 3"),
    ],
)
def test_each_titan_and_its_crews(name, points, titan_class, movement, profiles, rules):
    crews = ["Minoris", "Senioris", "Majoris"]
    sheets = [sheet(name, crew=crew) for crew in crews]
    models = [each.models[0] for each in sheets]
    titan, names = models[0], ("Titan Void Shield Array", "Repair Crew", "Titan War Horn", "Reinforced Structure")

    assert ([each.points for each in sheets], [each.crew for each in models]) == (points, crews)
    assert [{dict(each.parts)[gun.part].ballistic_skill for gun in each.weapons} for each in models] == [{3}, {4}, {5}]
    assert (titan.titan_class, titan.characteristics[Stat.M], armour(titan)) == (titan_class, movement, profiles)
    assert titan.special_rules == tuple(f"{rule} ({x})" for rule, x in zip(names, rules.split(), strict=False))


@pytest.mark.rule("hh3.profile.titans")
def test_a_warlord_with_a_claw_and_the_other_sources_profiles():
    (warlord,) = sheet("Warlord", left_arm="claw", right_arm="Mori", carapace="laser", source="BSData").models

    assert (warlord.characteristics[Stat.M], armour(warlord)) == (12, "14/12/14 15/14/18 14/12/14 15/14/16")
    assert arms(warlord) == [
        *[("Defensor bolt cannon", Mount.FRONT)] * 2,
        *[("Defensor lascannon", Mount.REAR)] * 2,
        ("Arioch power claw", Mount.ARM_LEFT),
        ("Vulcan mega-bolter", Mount.ARM_LEFT),
        ("Mori quake cannon", Mount.ARM_RIGHT),
        *[("Titan laser blaster", Mount.CARAPACE)] * 2,
    ]


@pytest.mark.rule("hh3.profile.ordinatus")
@pytest.mark.parametrize(
    ("name", "points", "gun", "culverins", "capacity"),
    [
        ("Ulator", 750, "Sonic destructor", ["Front", "Front", "Rear"], 0),
        ("Sagittar", 800, "Belicosa volcano cannon", ["Front", "Front", "Rear"], 0),
        ("Aktaeus", 900, "Seismic macro-drill", ["Front", "Front"], 42),
    ],
)
def test_each_ordinatus(name, points, gun, culverins, capacity):
    (model,) = (found := sheet(name)).models
    main, *others = model.weapons

    assert (found.points, armour(model), model.capacity) == (points, "13/10/12 14/10/14", capacity)
    assert (main.name, main.mount, main.part) == (gun, Mount.BORESIGHT, Part.GUN)
    assert [(each.mount, each.part) for each in others] == [(mount, Part.CARRIAGE) for mount in culverins]


@pytest.mark.rule("hh3.profile.secutarii")
def test_a_cohort_pays_for_each_model_and_swaps_its_shields_with_its_lances():
    hoplites = sheet("Cohort")
    peltasts = sheet("Cohort", models=20, weapons="galvanic", rad_grenades=True, alpha="arc pistol")
    alpha, trooper = peltasts.models[:2]

    assert [(each.points, len(each.models)) for each in (hoplites, peltasts)] == [(165, 10), (165 + 150 + 40 + 5, 20)]
    assert {"Mag-inverter Shield", "Shield Trait", "Legio Armsmen"} <= set(hoplites.models[1].rules)
    assert {"Mag-inverter Shield", "Shield Trait", "Smokescreen Trait"} & set(trooper.rules) == {"Smokescreen Trait"}
    assert [each.name for each in alpha.weapons] == ["Galvanic caster", "Rad grenades", "Arc pistol"]
    assert [[each.characteristics[stat] for stat in ADVANCED] for each in (alpha, trooper)] == [
        [8, 9, 7, 8],
        [7, 8, 7, 8],
    ]


@pytest.mark.rule("hh3.profile.secutarii")
def test_the_axiarch():
    (axiarch,) = (found := sheet("Axiarch", weapon="maul", rad_grenades="yes", cyber_familiar=True)).models

    assert (found.role, found.points, axiarch.armour_save, axiarch.invulnerable_save) == ("Command", 110, 2, 5)
    assert list(axiarch.characteristics.values())[:12] == [6, 5, 5, 4, 3, 3, 4, 4, 9, 10, 8, 9]


@pytest.mark.rule("hh3.profile.triaros")
def test_the_triaros():
    (triaros,) = (found := sheet("Triaros", hunter_killer_missiles=2)).models

    assert (found.points, triaros.capacity, triaros.access) == (210, 22, (Stat.SIDE,))
    assert [value for value in triaros.characteristics.values() if value] == [10, 4, 14, 12, 12, 7]
    assert [each.mount for each in triaros.weapons] == [*[Mount.CENTRELINE] * 2, Mount.PINTLE, *[Mount.HULL_FRONT] * 2]


@pytest.mark.parametrize("entry", catalogue("hh3").units, ids=lambda entry: entry.name)
def test_every_choice_makes_a_unit_that_fits_the_shallowest_deployment_zone(entry):
    asked = [{}, *({option.key: choice.name} for option in entry.options for choice in option.offered[1:])]

    assert max(sheet(entry.name, **options).models[0].footprint.length for options in asked) < 12


@pytest.mark.parametrize(
    ("lines", "cause"),
    [
        ('pick = "Imperator"', "no built-in unit 'Imperator'.*Warhound Titan, Reaver Titan"),
        ('pick = "Secutarii"', "could be any of: Secutarii Axiarch, Secutarii Cohort"),
        ('pick = "Reaver"\noptions = { head = "x" }', "no option 'head'. Choose from: crew, left_arm, right_arm"),
        ('pick = "Reaver"\noptions = { crew = "Ultima" }', "option 'crew'.*Choose from: Minoris, Senioris, Majoris"),
        ('pick = "Reaver"\noptions = ["Majoris"]', "'options' must be a table"),
        ('pick = "Reaver"\ncrew = "Majoris"', "'crew' is an option"),
        ('pick = "Cohort"\noptions = { models = 2 }', "no choice '2'.*10, 11"),
        ('pick = "Cohort"\nmodels = 12', "'models' is an option"),
        ('pick = "Reaver"\nmodels = []', "army convert"),
        ('pick = "Ulator"\noptions = { crew = "Majoris" }', "has no options"),
        ('name = "Reaver"\noptions = { crew = "Majoris" }', "are for a built-in unit"),
    ],
)
def test_a_wrong_pick_is_told_the_right_ones(lines, cause):
    with pytest.raises(BadInputError, match=f"unit 1.*{cause}"):
        read(HEADING + lines)


def test_a_file_may_rename_a_pick_add_rules_and_replace_a_weapon():
    own = '[weapons]\n"arc LANCE" = { IM = "I", AM = "A", SM = "S", AP = 2, D = 9 }'

    (guard,) = datasheets(read(f'{HEADING}pick = "Axiarch"\nname = "Guard"\nrules = ["Fear (1)"]\n{own}'))

    assert (guard.name, guard.models[0].weapons[0].modes[0].damage) == ("Guard", 9)
    assert {"Fear (1)", "Legio Armsmen"} <= set(guard.models[0].rules)


def test_a_pick_is_added_to_a_roster_that_is_extended():
    imported = picked("hh3", "Axiarch", {})
    document = {"units": [{"pick": "Warhound"}, {"name": "Secutarii Axiarch", "rules": ["Fear (1)"]}]}

    axiarch, warhound = datasheets(Extension(None, document).applied_to(imported, catalogue("hh3")))

    assert "Fear (1)" in axiarch.models[0].rules
    assert (warhound.points, len(warhound.models[0].weapons)) == (750, 2)
