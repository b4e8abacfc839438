"""Army files, and the datasheets that they give."""

import pytest

from tests.manual.pages import fenced
from tests.rulesets.wh40k8.lists.papers import FILE, army, army_file, unit
from wartable.armies.army_writer import army_as_toml
from wartable.dice import D3, D6, Dice
from wartable.errors import BadInputError
from wartable.rulesets.wh40k8.lists import values
from wartable.rulesets.wh40k8.lists.coverage import rule_uses
from wartable.rulesets.wh40k8.lists.datasheets import datasheets
from wartable.rulesets.wh40k8.profiles import Stat, Strength, WeaponType
from wartable.table.footprints import Shape


@pytest.mark.rule("wh40k8.core.datasheets")
def test_a_datasheet_has_its_role_power_rating_keywords_weapons_and_abilities():
    squad, _ = datasheets(army_file())
    trooper = squad.models[0]
    (flamer,) = trooper.weapons[0].modes

    assert (squad.role, squad.power, len(squad.models), army_file().power) == ("Troops", 5, 4, 13)
    assert trooper.keywords == {"INFANTRY", "IMPERIUM", "VOID GUARD"}
    assert trooper.rules == ("Stubborn = Morale modifier (-1)", "Invulnerable save (5+)")
    assert (flamer.type, flamer.shots, flamer.max_range, flamer.rules) == (WeaponType.ASSAULT, D6, 8, ("Auto-hit",))


@pytest.mark.rule("wh40k8.core.datasheets")
def test_a_damage_track_fills_in_the_asterisks_in_whatever_order_it_is_written():
    gunship = datasheets(army_file())[1].models[0]
    whole, hurt = gunship.band(6), gunship.band(5)

    assert (whole.minimum_move, whole.characteristics[Stat.M].plus, whole.characteristics[Stat.BS].plus) == (20, 50, 3)
    assert (hurt.characteristics[Stat.M].plus, hurt.characteristics[Stat.BS].plus) == (30, 4)
    assert (hurt.characteristics[Stat.WS], hurt.characteristics[Stat.A]) == (None, D3)
    assert gunship.footprint.shape is Shape.OVAL
    assert [mode.name for mode in gunship.weapons[1].modes] == ["Plasma gun (Standard)", "Plasma gun (Supercharge)"]


def test_an_army_file_is_written_back_as_the_same_army():
    assert army_file(army_as_toml(army_file())) == army_file()


@pytest.mark.parametrize(
    ("parse", "forms", "value"),
    [
        (values.move, ["7", '7"', "7*"], (0, Dice(plus=7))),
        (values.move, ['20"-30"', "20-30"], (20, Dice(plus=30))),
        (values.move, ['2D6"'], (0, Dice(2))),
        (values.saves, ["2+", "2", "+2"], (2, None)),
        (values.saves, ["2+/5++"], (2, 5)),
        (values.saves, ["5++", "-/5++"], (None, 5)),
        (values.saves, ["-", ""], (None, None)),
        (values.least_wounds, ["7-13+", "7+", "13-7"], 7),
        (values.weapon_range, ['18"', "18", 'Up to 18"', "<18"], (0, 18)),
        (values.weapon_range, ['18"-42"', 'More than 18"-42"', ">18-42"], (18, 42)),
        (values.weapon_type, ["Assault D6", "Assualt D6", "assaultd6"], (WeaponType.ASSAULT, D6)),
        (values.weapon_type, ["Rapid Fire 2", "Rapid-fire 2"], (WeaponType.RAPID_FIRE, Dice(plus=2))),
        (values.weapon_type, ["Heavy2D6"], (WeaponType.HEAVY, Dice(2))),
        (values.strength, ["User", "user"], Strength()),
        (values.strength, ["+1", "User+1", "S + 1"], Strength(add=1)),
        (values.strength, ["x2", "2x"], Strength(times=2)),
        (values.strength, ["6+D3"], Strength(fixed=Dice(1, 3, plus=6))),
        (values.armour_penetration, ["0", "-"], 0),
    ],
)
def test_values_are_read_in_every_printed_form(parse, forms, value):
    assert [parse(form) for form in forms] == [value] * len(forms)


@pytest.mark.parametrize(
    ("right", "wrong", "message"),
    [
        ('BS = "4+" }', "}", r"track row 1: BS: '\*' needs a 'track'"),
        ('W = "1-5"', 'W = "6-9"', "two rows of its track begin at the same"),
        ("T = 6", "T = 0", "Gunship': .*T: '0' is not a Toughness"),
        ("W = 10", 'W = "D6"', "W: 'D6' is not a whole number"),
        ("AP = 0", "AP = 2", "weapon 'Flamer': AP: '2' is not"),
        ("Assault D6", "Salvo 2", "Type: 'Salvo 2' is not"),
        ("Range = 8", 'Range = "Melee"', "does not suit a Type of Assault D6"),
        ('["Auto-hit"]', '"Auto-hit"', "'abilities' must be a list"),
        ('"Troops"', '"Troop"', "Did you mean 'Troops'"),
        ('keywords = ["Infantry"]', 'type = "Infantry"', "no use for 'type'. Give keywords"),
        ("[weapons]", '[special_rules]\nMine = { effect = "x" }\n[weapons]', "'special_rules'. Write an ability in"),
        ("power = 5", "split = 3", "4 models do not make that many units"),
    ],
)
def test_a_fault_is_named_with_its_place(right, wrong, message):
    with pytest.raises(BadInputError, match=message):
        army_file(FILE.replace(right, wrong).replace(", }", " }"))


def test_a_psyker_whose_list_is_silent_knows_smite_and_no_other_gains_it():
    silent, told = (unit("HQ", *rules, keywords=("Psyker",)) for rules in ((), ["Psyker (manifest 2, deny 1)"]))

    assert [sheet.models[0].rules for sheet in datasheets(army(silent, told))] == [
        ("Psyker (manifest 1, deny 1)", "Smite"),
        ("Psyker (manifest 2, deny 1)",),
    ]
    assert rule_uses(army(silent)) == []


def test_a_split_unit_becomes_equal_units_that_share_its_slot_and_its_cost():
    text = FILE.replace("power = 5", "power = 5\nsplit = 2").replace("power = 8", 'parent = "Squad"')
    first, second, gunship = army_file(text).units

    assert [(each.models[0].count, each.slot) for each in (first, second)] == [(2, "Squad 1")] * 2
    assert (first.points + second.points, first.power + second.power, gunship.parent) == (61, 5, 0)


@pytest.mark.parametrize("stand_in", ["Wounds on (4+)", "Poisoned Weapon", "Markerlight"])
def test_a_weapon_with_no_strength_is_used_only_if_an_ability_stands_in_for_it(stand_in):
    unsaid = FILE.replace("S = 4, AP = 0", 'S = "*", AP = 0')
    left_out, poisoned = army_file(unsaid), army_file(unsaid.replace("Auto-hit", stand_in))

    assert [len(datasheets(each)[0].models[0].weapons) for each in (left_out, poisoned)] == [0, 1]
    assert [(use.name, use.lacks) for use in rule_uses(left_out) if not use.applied] == [
        ("Flamer", "it is not used, since its profile gives no S")
    ]


def test_an_ability_is_listed_once_by_name_and_is_applied_only_if_every_reading_is():
    halo, other = "Halo = Invulnerable save (4+)", "Halo = Invulnerable save (3+)"
    (both,), (one,) = (rule_uses(army(unit("HQ", halo), unit("HQ", each))) for each in (other, "Halo"))

    assert (both.name, both.units, both.applied, len(both.readings)) == ("Halo", 2, True, 2)
    assert (one.units, one.applied) == (2, False)


def test_army_rules_come_first_and_weapon_types_count():
    names = [use.name for use in rule_uses(army_file())]

    assert names == ["Stubborn", "Assault", "Auto-hit", "Overheats (slain)", "Rapid Fire"]


@pytest.mark.parametrize("written", ["Ignore wuonds (5+)", "Tough = Ignore wuonds (5+)"])
def test_a_misspelt_phrase_is_told_from_a_mere_name(written):
    misspelt, name = sorted(rule_uses(army(unit("HQ", written, "Zeal of the Martyr"))), key=lambda use: not use.lacks)

    assert "Did you mean 'Ignore wounds'?" in misspelt.lacks
    assert (name.applied, name.lacks) == (False, "")


def test_the_manuals_army_file_is_applied_in_full():
    (example,) = fenced("armies-40k.md", "toml")

    assert {use.applied for use in rule_uses(army_file(example))} == {True}
