import pytest

from wartable.errors import BadInputError
from wartable.rulesets.heresy.lists import values
from wartable.rulesets.heresy.lists.rule_names import distinct, listed, rule_name
from wartable.rulesets.hh2.lists.strength import read_strength
from wartable.rulesets.hh2.lists.unit_types import UnitType
from wartable.rulesets.hh2.profiles import Strength
from wartable.table.templates import Teardrop
from wartable.typography import plain


@pytest.mark.parametrize(
    ("parse", "forms", "value"),
    [
        (values.characteristic, ["7", '7"', "7*", "7\N{RIGHT DOUBLE QUOTATION MARK}", " 7 "], 7),
        (values.characteristic, ["-", "0", "\N{EN DASH}"], 0),
        (values.save, ["3+", "3", "+3", "3++"], 3),
        (values.save, ["-"], None),
        (values.armour_piercing, ["-"], None),
        (read_strength, ["User", "user", "S"], Strength()),
        (read_strength, ["+1", "User+1", "S + 1"], Strength(add=1)),
        (read_strength, ["x2", "2x", "\N{MULTIPLICATION SIGN}2"], Strength(times=2)),
        (read_strength, ["-"], Strength(fixed=0)),
        (values.weapon_range, ["18", '18"', 'Up to 18"', "<18"], (0, 18, None)),
        (values.weapon_range, ['18"- 42"', "18-42", 'More than 18"-42"', ">18-42"], (18, 42, None)),
        (values.weapon_range, ["-", "Melee"], (0, 0, None)),
        (values.weapon_range, ["hellstorm"], (0, 16, Teardrop.HELLSTORM)),
    ],
)
def test_each_printed_form_gives_the_same_value(parse, forms, value):
    assert [parse(plain(form)) for form in forms] == [value] * len(forms)


@pytest.mark.parametrize(
    ("parse", "forms"),
    [
        (values.characteristic, ["", "*", "7.5", "-1", "400", '2D6"']),
        (values.save, ["", "1+", "7+", "2+/5++"]),
        (values.armour_piercing, ["", "0", "-1", "7"]),
        (read_strength, ["", "*", "5*", "10/8/6", "6+D3", "Usr"]),
        (values.weapon_range, ["", "0", "60-12", "24cm", "Templte"]),
    ],
)
def test_what_is_not_understood_is_not_guessed(parse, forms):
    for form in forms:
        with pytest.raises(BadInputError, match="is not"):
            parse(form)


@pytest.mark.parametrize(
    ("written", "name"),
    [
        ("Blast", 'Blast (3")'),
        ("Large Blast (5\N{RIGHT DOUBLE QUOTATION MARK})", 'Blast (5")'),
        ('Large (5") Blast', 'Blast (5")'),
        ("massive blast", 'Blast (7")'),
        ('Apocalyptic Blast (10")', 'Blast (10")'),
        ("Apocalyptic Mega-blast", "Apocalyptic Mega-blast"),
        ("Brutal 2", "Brutal (2)"),
        ("Concussive ( 3)", "Concussive (3)"),
        ("Two- handed", "Two-handed"),
        ("†Graviton Pulse", "Graviton Pulse"),
    ],
)
def test_a_rule_has_one_name(written, name):
    assert rule_name(written) == name


def test_a_type_column_is_split_between_rules_only():
    column = 'Heavy 1. Large (5") Blast, Shred (4+) Reaping Blow (2),Shock (Pinning, Stunned),'

    assert listed(column) == [
        "Heavy 1",
        'Large (5") Blast',
        "Shred (4+)",
        "Reaping Blow (2)",
        "Shock (Pinning, Stunned)",
    ]


def test_two_spellings_are_one_rule_and_two_values_are_two():
    names = ["Twin-linked", "Twin Linked", "Rending (4+)", "Rending (6+)"]

    assert distinct(names) == ("Twin-linked", "Rending (4+)", "Rending (6+)")


@pytest.mark.parametrize(
    ("written", "unit_type"),
    [
        ("infantry (close order,line)", ("Infantry", ("Close-order", "Line"))),
        ("Infantry (Character) (Psyker)", ("Infantry", ("Character", "Psyker"))),
        ("Cavalry (Antigrav), Character", ("Cavalry", ("Antigrav", "Character"))),
        ("Fortification (Massive, Building)", ("Building", ("Massive",))),
        ("Armiger (Skirmish)", ("Armiger", ("Skirmish",))),
    ],
)
def test_unit_types(written, unit_type):
    assert UnitType.parse(written) == unit_type
