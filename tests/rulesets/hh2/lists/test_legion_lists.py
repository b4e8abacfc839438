"""The limits that a Legion's armoury, a Consul's office and a Cohort Doctrine set on a list."""

import pytest
from msgspec.structs import replace

from tests.rulesets.hh2.troops import army, blade, gun, squad
from wartable.rulesets.armies import problems
from wartable.rulesets.hh2.lists.datasheets import datasheets
from wartable.rulesets.hh2.missions.warlord import warlords

ANGELS = (
    "Legiones Astartes (Dark Angels)",
    "The Armoury of the Dark Angels",
    "Legion Consularis: Paladin of the Hekatonystika",
)
CHARACTER = "Infantry (Character)"
WARBLADE, GREATSWORD = blade(name="Calibanite Warblade"), blade(name="Terranic Greatsword")
PLASMA, REPEATER = gun("Rapid Fire", name="Plasma Gun"), gun("Assault 3", name="Plasma Repeater")
LAUNCHER, STASIS = gun("Heavy 1", name="Missile Launcher"), gun("Heavy 1", name="Stasis Missiles")
PALADINS_RULES = ["Stubborn", "Adamantium Will (3+)", "Slayers of Kings"]


def leader(*rules, arms=(), name="Praetor", kind=CHARACTER, **profile):
    return squad(1, *arms, kind=kind, rules=rules, role="HQ", name=name, **profile)


def faults(*units, rules=ANGELS, warlord=None):
    core = [warlord or leader("Warlord", "Stoic Defender"), squad(), squad()]
    return " ".join(problems(replace(army([*core, *units], allegiance="Loyalist"), rules=rules), 1000))


@pytest.mark.parametrize(
    ("unit", "problem"),
    [
        (squad(1, WARBLADE, kind=CHARACTER), ""),
        (squad(1, WARBLADE, name="Deathwing Companions"), ""),
        (squad(1, WARBLADE), "Legionary is not a Character, and may not have a Calibanite warblade."),
        (
            squad(1, REPEATER, kind="Automata"),
            "Legionary is not of the Dark Angels, and may not have a plasma repeater.",
        ),
        (squad(2, REPEATER), ""),
        (
            squad(1, REPEATER) + squad(1, PLASMA),
            "Squad must exchange all its plasma guns for one weapon, and has plasma guns and plasma repeaters.",
        ),
        (squad(2, LAUNCHER, STASIS) + squad(), ""),
        (
            squad(1, LAUNCHER, STASIS) + squad(1, LAUNCHER),
            "Squad must have stasis missiles for all its missile launchers, or for none.",
        ),
    ],
)
def test_the_armoury_of_the_dark_angels_is_not_for_everyone(unit, problem):
    assert faults(unit) == problem


def test_a_paladin_needs_all_that_comes_with_his_office():
    assert faults(leader(*PALADINS_RULES, arms=[GREATSWORD], name="Centurion", WS=6, Ld=10)) == ""
    assert faults(leader(name="Paladin")) == (
        "Paladin is a Paladin of the Hekatonystika, and needs WS 6, Ld 10, Stubborn, Adamantium Will (3+), "
        "a Terranic greatsword and one Order of the Hekatonystika."
    )


@pytest.mark.parametrize(
    ("rule", "problem"),
    [("Pathfinder", ""), ("Chain Fire", "Vigilator may have only one Consul upgrade, and has Vigilator and Moritat.")],
)
def test_a_centurion_holds_one_office(rule, problem):
    assert faults(leader("Legiones Consularis", "Master Sniper", rule, name="Vigilator")) == problem


@pytest.mark.parametrize(
    ("units", "problem"),
    [
        ([squad(name="Armoured Tercio"), squad(name="Artillery Tercio")], ""),
        ([squad(name="Artillery Tercio")] * 2, "A Solar Pattern Cohort may have only one Artillery Tercio, and has 2."),
        ([squad(name="Veletaris", kind="Infantry (Line)"), squad(name="Veletaris", role="Elites")], ""),
        ([squad(name="Veletaris")], "Veletaris is Troops in a Solar Pattern Cohort, and needs the Line sub-type."),
    ],
)
def test_a_solar_pattern_cohort_has_its_limits(units, problem):
    assert faults(*units, leader("Solar Pattern Cohorts"), rules=()) == problem


@pytest.mark.parametrize("rule", ["Assassin Sub-type", "Militaris Attaché"])
def test_some_may_never_be_the_warlord(rule):
    named = leader("Warlord", "Stoic Defender", rule, Ld=10)
    sheets = [(0, sheet) for sheet in datasheets(army([named, leader()]))]

    assert faults(leader(), warlord=named) == f"Legionary may never be the Warlord ({rule})."
    assert warlords(sheets)[0].model == 1


def test_an_attache_fills_no_compulsory_slot():
    assert "Attaché cannot fill a compulsory slot" in faults(warlord=leader("Militaris Attaché", name="Attaché"))
