"""Misspellings that could pass for something else."""

import re
from importlib import resources
from pathlib import Path

import pytest

from tests.rulesets.wh40k8.lists.papers import arm, imported, pick, stats
from wartable.campaigns.kinds import KINDS
from wartable.engine.missions.house_folder import NAMES
from wartable.errors import BadInputError
from wartable.rulesets.armies import army_in, validate
from wartable.rulesets.registry import RULESETS
from wartable.rulesets.wh40k8.lists.weapons import armoury
from wartable.rulesets.wh40k8.missions.battlezones.chaos_spawn import SPAWN
from wartable.rulesets.wh40k8.missions.fortifications.stock import STOCK
from wartable.rulesets.wh40k8.missions.narrative.sentries.extras import STAND_INS

ARMY = (Path(__file__).parent / "armies" / "version-1-wh40k8.toml").read_text("utf-8")


@pytest.fixture
def house_rules(tmp_path, monkeypatch):
    monkeypatch.setenv("WARTABLE_HOME", str(tmp_path))
    (tmp_path / "house-rules").mkdir()
    return tmp_path / "house-rules"


def armed_with(kind):
    return army_in(re.sub(r'Type = "(?!Melee)[^"]+"', f'Type = "{kind}"', ARMY, count=1).encode(), "mine")


@pytest.mark.parametrize(
    ("kind", "meant"), [("Heeavy 1", "Heavy 1"), ("assualt d6", "Assault D6"), ("Hevay 2", "Heavy")]
)
def test_a_misspelt_weapon_type_in_an_army_file_is_refused(kind, meant):
    with pytest.raises(BadInputError, match=f"weapon '.*': Type: .*'{kind}'.* Did you mean '{meant}'"):
        validate(armed_with(kind))


@pytest.mark.parametrize("kind", ["Rapid-fire 1", "RAPIDFIRE1", "Heavy *"])
def test_a_weapon_type_may_be_typed_loosely(kind):
    assert validate(armed_with(kind)) is None


def test_a_battle_that_was_saved_with_a_misspelt_weapon_type_has_the_same_weapons():
    saved, mended = (armoury(armed_with(kind)) for kind in ("Heeavy 1", "Heavy 1"))

    assert [it.type for each in saved.values() for it in each.weapon.modes] == [
        it.type for each in mended.values() for it in each.weapon.modes
    ]


def test_a_misspelt_weapon_type_in_a_roster_is_put_right_with_a_note():
    army = imported(pick("Tank", stats("Tank"), *[arm("Gun", "Assualt D6")] * 2, kind="model"))

    validate(army)
    assert army.weapons["Gun"][0].profile["Type"] == "Assault D6"
    assert army.notes.count("The roster gives the Gun the Type 'Assualt D6'. It is read as 'Assault D6'.") == 1


@pytest.mark.parametrize(
    ("name", "meant"),
    [
        ("defenses.toml", "defences"),
        ("defenses", "defences"),
        ("Defences.tmol", "defences"),
        ("defences - Copy.toml", "defences"),
        ("zone_mortalis.toml.txt", "zone-mortalis"),
    ],
)
def test_a_house_rule_with_a_misspelt_name_is_refused(house_rules, name, meant):
    (house_rules / name).write_bytes(b"#")

    with pytest.raises(BadInputError, match=f"{name}: no house rule has that name. Did you mean '{meant}'"):
        STOCK.current()


def test_notes_backups_and_other_house_rules_are_let_be(house_rules):
    shipped = STOCK.current()
    for name in ("notes.txt", "desktop.ini", "._defences.toml", "defences.toml~", "defences.toml.bak", "blitz.toml"):
        (house_rules / name).write_bytes(b"#")

    assert STOCK.current() == shipped


def test_the_folder_knows_the_name_of_every_house_rule():
    users = [each for it in RULESETS.values() for each in (*it.missions.values(), *it.battlezones.values())]

    assert {rules.file for each in (*users, *KINDS.values()) for rules in each.house_rules} == {
        f"{name}.toml" for name in NAMES
    }


@pytest.mark.parametrize(
    ("rules", "old", "new", "meant"),
    [
        (STAND_INS, "Range =", "Rnage =", "Range"),
        (STAND_INS, "Rapid Fire 1", "Rapid Frie 1", "Rapid Fire 1"),
        (STAND_INS, "name = \"Sentry's autogun", "name = \"Sentry's autogn", "Sentry's autogun"),
        (SPAWN, "Type =", "Tpye =", "Type"),
    ],
)
def test_a_slip_in_a_lent_models_weapon_is_found_as_the_file_is_read(house_rules, rules, old, new, meant):
    shipped = resources.files(rules.package).joinpath(rules.file).read_text("utf-8")
    (house_rules / rules.file).write_text(shipped.replace(old, new), encoding="utf-8")

    with pytest.raises(BadInputError, match=f"{rules.file}: .* Did you mean '{meant}'"):
        rules.current()
