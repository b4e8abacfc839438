"""Abilities whose effect, or whose report, depends on the rest of the list."""

import pytest

from tests.rulesets.wh40k8.lists.papers import (
    ability,
    arm,
    army,
    detachment,
    imported,
    line,
    loadouts,
    pick,
    stats,
    unit,
    warlord,
)
from wartable.armies.cards import weapon_table
from wartable.armies.roster import Profile
from wartable.rulesets.wh40k8.lists.coverage import rule_uses
from wartable.rulesets.wh40k8.lists.datasheets import datasheets
from wartable.rulesets.wh40k8.lists.detachments import command_points

APART, DRONES = "Each model is a separate unit", "Drones are a separate unit"


def knights(titanic, *keywords):
    kinds = [("Titanic", *keywords)] * titanic + [("Vehicle",)] * (3 - titanic)
    return detachment("Super-heavy", *(unit("Lord of War", "Knight Lance", keywords=each) for each in kinds))


@pytest.mark.parametrize(
    ("units", "lacks"),
    [
        ([unit("Troops", "Combat Squads", count=5)], ""),
        ([unit("Troops", "Combat Squads", count=10)], "the choice is not offered"),
        ([unit("Troops", "Combat Squads", count=5, slot="A")] * 2, ""),
        ([unit("Troops", APART)], ""),
        ([unit("Troops", APART, slot="A")] * 2, "not made to deploy together"),
        ([unit("Troops", DRONES)], ""),
        ([unit("Troops", DRONES), unit(parent=0)], "not made to deploy with"),
        ([unit("Troops", "Measured from the hull", keywords=("Vehicle",))], ""),
        ([unit("Troops", "Measured from the hull")], "round base"),
        (knights(3, "Character"), ""),
        (knights(3), "CHARACTER"),
        ([unit("Troops", "Knack = Fights first; Lacks (a flourish)")], "it lacks a flourish"),
    ],
)
def test_an_ability_is_applied_only_where_none_of_it_is_missing(units, lacks):
    (use,) = rule_uses(army(*units))

    assert (use.applied, lacks in use.lacks) == (not lacks, True)


@pytest.mark.parametrize(("titanic", "points"), [(0, 3), (1, 6), (2, 6), (3, 9)])
def test_a_lances_command_points_go_by_its_titanic_knights(titanic, points):
    assert command_points(army(*knights(titanic))) == points


def test_a_tactician_brings_command_points_only_as_the_warlord():
    gift = "Tactician = Warlord's Command Points (2)"
    armies = (army(*detachment("Patrol", leader, unit())) for leader in (warlord(gift), unit("HQ", gift)))

    assert list(map(command_points, armies)) == [5, 3]


def test_a_sorcerer_whose_profile_is_not_all_understood_is_still_his_squads_only_psyker():
    profile = Profile("Seer", "Psyker", {"Cast": "1", "Deny": "1", "Other": "He hums."})
    seer, thrall = pick("Seer", stats("Seer"), profile, kind="model"), pick("Thrall", stats("Thrall"), kind="model")

    (sheet,) = datasheets(imported(pick("Coven", "Troops", "Infantry", "Psyker", seer, thrall, kind="unit")))

    assert [any("Psyker" in rule for rule in model.rules) for model in sheet.models] == [True, False]


def test_a_relic_takes_the_place_of_the_weapon_that_it_replaces():
    relic = pick("Spark", line("Spark", "Pistol 3"), ability("Spark", "Spark replaces the bearer's old pistol."))

    (lord,) = imported(pick("Lord", "HQ", stats("Lord"), arm("Old pistol", "Pistol 1"), relic, kind="model")).units

    assert loadouts(lord) == [(1, "Lord", ["Spark"])]


@pytest.mark.parametrize(("text", "told"), [("See Markerlights.", "Markerlight"), ("It hums.", "not applied")])
def test_a_weapons_ability_is_shown_as_not_applied_only_if_it_is_not(text, told):
    spotter = imported(pick("Spotter", "HQ", stats("Spotter"), line("Markerlight", "Heavy 1", text), kind="model"))

    assert weapon_table(spotter, ["Markerlight"])[1][0][1]["Abilities"] == told
