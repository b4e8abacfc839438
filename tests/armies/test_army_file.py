import tomllib
import unicodedata
from pathlib import Path

import pytest
from hypothesis import given
from hypothesis import strategies as st
from msgspec.structs import replace

from wartable.armies.army import Army, Carried, ModelEntry, UnitEntry, WeaponMode
from wartable.armies.army_file import army_from_toml
from wartable.armies.army_writer import army_as_toml
from wartable.errors import BadInputError

SAMPLE = Path(__file__).with_name("version-1.toml").read_text(encoding="utf-8")
LEGIONARY = ModelEntry(
    name="Legionary",
    profile={"M": 7, "WS": 4, "BS": 4, "S": 4, "T": 4, "W": 1, "I": 4, "A": 1, "Ld": 7, "Sv": "3+"},
    count=10,
    type="Infantry (Line)",
    weapons=(Carried("Bolter"), Carried("Missile launcher", "Pintle")),
    rules=("Feel No Pain (6+)",),
    base="32mm",
)
ARMY = Army(
    ruleset="hh2",
    name="Line company",
    units=(UnitEntry("Légion Squad", (LEGIONARY,), "Troops", 100, ("Frag Grenades",)),),
    weapons={
        "Bolter": (WeaponMode({"Range": 24, "S": 4, "AP": 5, "Type": "Rapid Fire"}),),
        "Missile launcher": (
            WeaponMode({"Range": 48, "S": 4, "AP": 6, "Type": 'Heavy 1, Blast (3"), Pinning'}, "Frag"),
            WeaponMode({"Range": 48, "S": 8, "AP": 3, "Type": "Heavy 1"}, "Krak"),
        ),
    },
    rules=("Pride of the Legion",),
    allegiance="Loyalist",
)


def read(text):
    return army_from_toml(tomllib.loads(text))


def test_a_version_1_file_is_read():
    assert read(SAMPLE) == ARMY


def test_a_written_army_reads_back_the_same():
    assert read(army_as_toml(ARMY)) == ARMY


@given(st.text(min_size=1).map(lambda text: " ".join(unicodedata.normalize("NFC", text).split())).filter(bool))
def test_any_name_survives_being_written(name):
    model = replace(LEGIONARY, name=name, weapons=(Carried(name, name),), rules=(name,))
    army = Army("hh2", name, (UnitEntry(name, (model,)),), {name: (WeaponMode({name: name}, name),)})

    assert read(army_as_toml(army)) == army


@pytest.mark.parametrize(
    ("old", "new"),
    [
        ("version = 1", ""),
        ('ruleset = "hh2"', 'Ruleset = " HH2 "'),
        ('["Bolter",', '["bolter ",'),
        ("count", "Count"),
        ("count = 10", 'count = "10"'),
        ("é", "e\N{COMBINING ACUTE ACCENT}"),
        ("Loyalist", "loyalist"),
    ],
)
def test_the_same_thing_typed_another_way_makes_no_difference(old, new):
    assert read(SAMPLE.replace(old, new)) == ARMY


@pytest.mark.parametrize(
    ("old", "new", "message"),
    [
        ("version = 1", "version = 2\nbanners = 3", "version 2.*Upgrade"),
        ('ruleset = "hh2"', "", "no 'ruleset' key"),
        ("count", "cuont", r"unit 1 \(Légion Squad\): model 1 \(Legionary\): .*'cuont'. Did you mean 'count'"),
        ("count = 10", "count = 10\nCount = 5", "given twice"),
        ("count = 10", "count = 0", "from 1 to 5,000"),
        ("count = 10", "count = 1000000000", "from 1 to 5,000"),
        ("count = 10", "count = true", "whole number"),
        ("points = 100", "points = nan", "'points' must be a number"),
        ("points = 100", "points = -5", "'points' must be a number"),
        ('["Bolter",', '["Boltr",', "Did you mean 'Bolter'"),
        ('["Bolter",', "[" + '"Bolter",' * 100, "101 weapons"),
        ('["Frag Grenades"]', '"Frag Grenades"', "'rules' must be a list"),
        ('["Frag Grenades"]', "[3]", "'rules' must hold names"),
        ("M = 7", "M = inf", "'M' must be a number"),
        ("Bolter = {", "Knife = 3\nBolter = {", "weapon 'Knife': it must be a table"),
        ('name = "Legionary"', "", "model 1: 'name' is missing"),
    ],
)
def test_a_mistake_is_refused_with_its_place(old, new, message):
    with pytest.raises(BadInputError, match=message):
        read(SAMPLE.replace(old, new))


def test_models_are_limited_over_the_whole_army():
    unit = SAMPLE[SAMPLE.index("[[units]]") :].replace("count = 10", "count = 4995")

    with pytest.raises(BadInputError, match="5,005 models"):
        read(SAMPLE + unit)
