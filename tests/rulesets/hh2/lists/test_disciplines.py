"""The weapons that come with a Psychic Discipline."""

import pytest

from tests.rulesets.hh2.manoeuvres import PASS, needed
from tests.rulesets.hh2.troops import army, gun, squad
from wartable.rulesets.hh2.lists.coverage import rule_uses
from wartable.rulesets.hh2.lists.datasheets import datasheets

LIGHTNING = "Aetheric Lightning"
WEAPONS = {
    "Biomancy": "Biomancer's Rage",
    "Divination": "Diviner's Dart",
    "Pyromancy": "Pyromantic Desolation",
    "Telekinesis": "Telekine's Focus",
    "Telepathy": "Telepathic Hallucinations",
    "Thaumaturgy": "Thaumaturge's Cleansing",
}


def psyker(*rules, arms=()):
    return squad(1, *arms, kind="Infantry (Psyker)", rules=rules)


def weapons_of(unit):
    (sheet,) = datasheets(army([unit]))
    return sheet.models[0].weapons


@pytest.mark.parametrize("written", ["Psychic Discipline: {}", "{}"])
@pytest.mark.parametrize("discipline", WEAPONS)
def test_a_discipline_brings_its_weapon_and_lightning_and_all_their_rules_apply(discipline, written):
    unit = psyker(written.format(discipline))

    assert [weapon.name for weapon in weapons_of(unit)] == [WEAPONS[discipline], LIGHTNING]
    assert all(use.applied for use in rule_uses(army([unit])))


def test_two_disciplines_bring_one_lightning():
    assert [weapon.name for weapon in weapons_of(psyker("Biomancy", "Telepathy"))].count(LIGHTNING) == 1


def test_a_weapon_that_the_list_gives_is_kept_and_is_not_doubled():
    own = gun("Assault 1", s=9, name="Diviner\N{RIGHT SINGLE QUOTATION MARK}s dart")

    dart, lightning = weapons_of(psyker("Divination", arms=[own]))

    assert (dart.modes[0].strength.fixed, lightning.name) == (9, LIGHTNING)


@pytest.mark.rule("hh2.psychic.divination")
def test_a_psyker_fires_a_weapon_that_its_list_does_not_name(scene):
    seer, target = scene.face_off(psyker("Divination"), squad(), inches=10)
    scene.answer("Select a Weapon", "Dart").dice(psychic=PASS, hit=[3], wound=[2])

    scene.shoot(seer, target)

    assert (needed(scene, "wound"), len(target)) == ([2], 0)
