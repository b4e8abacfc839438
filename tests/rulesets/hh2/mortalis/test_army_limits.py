import pytest

from tests.rulesets.hh2.lists.test_legality import ALLIES, TROOPS, WARLORD, WARRIOR, hero, unit
from wartable.armies.army import Army, ModelEntry, UnitEntry
from wartable.cli.lineup import armies_for
from wartable.rulesets.armies import check_army, load_army, rule_uses
from wartable.rulesets.hh2.lists.legality.missions import ENGAGEMENTS
from wartable.rulesets.hh2.lists.legality.mortalis import MORTALIS_ENGAGEMENT, MORTALIS_STARTERS
from wartable.rulesets.hh2.ruleset import HorusHeresy2

CORE = WARLORD, TROOPS
CHART = pytest.mark.rule("hh2.zone-mortalis.force-organisation")


def faults(*units, points=2000, mission="sector-control", chart=""):
    return " ".join(
        check_army(Army("hh2", "Test", units, allegiance="Loyalist", chart=chart), points, mission).problems
    )


def dreadnought(*rules, **more):
    return unit("Elites", *rules, name="Contemptor", kind="Dreadnought", **more)


@CHART
@pytest.mark.parametrize(
    ("role", "optional"),
    [("HQ", 1), ("Troops", 5), ("Elites", 4), ("Fast Attack", 2), ("Heavy Support", 2), ("Fortification", 0)],
)
def test_the_chart_has_so_many_optional_slots(role, optional):
    assert faults(*CORE, *[unit(role)] * optional) == ""
    assert f"{role} choices" in faults(*CORE, *[unit(role)] * (optional + 1))


@CHART
@pytest.mark.parametrize(
    ("units", "problem"),
    [
        ((WARLORD,), "needs 1 Troops choice"),
        ((*CORE, *ALLIES), "no Allied Detachment"),
        ((*CORE, unit("Lords of War")), "no Lords of War Detachment"),
        ((WARLORD, unit("Troops", count=16)), "has 16 models"),
        ((*CORE, unit("Elites", kind="Cavalry")), "Cavalry"),
        ((*CORE, unit("Elites", kind="Armiger")), "Armiger"),
        ((*CORE, unit("Elites", kind="Infantry (Antigrav)")), "Antigrav"),
        ((*CORE, unit("Dedicated Transport", parent=1)), "it is a Dedicated Transport"),
    ],
)
def test_some_units_may_not_be_taken(units, problem):
    assert problem in faults(*units)


@CHART
@pytest.mark.parametrize("kind", ["Dreadnought", "Automata", "Infantry (Monstrous)"])
def test_a_monster_may_have_seven_wounds(kind):
    seven, eight = (UnitEntry("Beast", (ModelEntry("Beast", WARRIOR | {"W": w}, 1, kind),), "Elites") for w in (7, 8))

    assert faults(WARLORD, unit("Troops", count=15), seven) == ""
    assert "8 Wounds" in faults(*CORE, eight)


@CHART
def test_a_primarch_needs_two_thousand_points_and_may_cost_a_quarter_of_them():
    def led_by(cost):
        return hero("Sire of the Test", kind="Primarch", role="Primarch", points=cost), hero(), TROOPS

    assert faults(*led_by(500)) == ""
    assert "2,000 points or more" in faults(*led_by(400), points=1999)
    assert "25%" in faults(*led_by(501))


@CHART
def test_a_list_made_on_the_chart_is_judged_by_it_unless_a_mission_says_otherwise():
    chart = "Mortalis Assault Force Organisation Chart"

    assert faults(*CORE, mission=None, chart=chart) == ""
    assert "has 16 models" in faults(WARLORD, unit("Troops", count=16), mission=None, chart=chart)
    assert "needs 2 Troops" in faults(*CORE, mission="crucible-of-war", chart=chart)


@pytest.mark.rule("hh2.zone-mortalis.behemoths-of-destruction")
def test_there_is_one_dreadnought_to_a_thousand_points_and_one_to_a_talon():
    assert "Behemoths" in faults(*CORE, dreadnought(), points=999)
    assert faults(*CORE, dreadnought(), points=1000) == ""
    assert "Behemoths" in faults(*CORE, dreadnought(), dreadnought(), points=1999)
    assert faults(*CORE, *[dreadnought("Dreadnought Talon")] * 2) == ""
    assert "one model to a Talon" in faults(*CORE, *[dreadnought("Dreadnought Talon", slot="Talon")] * 2)


@pytest.mark.rule("hh2.zone-mortalis.warlords")
def test_a_warlord_has_a_trait_only_above_five_hundred_points():
    plain = hero("Warlord"), TROOPS

    assert faults(*plain, points=500) == faults(*CORE, points=501) == ""
    assert "has no Warlord Trait" in faults(*plain, points=501)
    assert "Take Stoic Defender from Praetor" in faults(*CORE, points=500)
    assert "has no Warlord." in faults(hero(), TROOPS, points=500)


def test_every_zone_mortalis_mission_has_its_limits_and_its_starters():
    for mission in HorusHeresy2.missions.values():
        assert (ENGAGEMENTS.get(mission.id) is MORTALIS_ENGAGEMENT) == bool(mission.setting)
        assert (mission.starters == MORTALIS_STARTERS) == bool(mission.setting)


@pytest.mark.parametrize("name", MORTALIS_STARTERS)
def test_a_starter_is_legal_and_has_only_rules_that_are_applied(name):
    army = load_army(name)

    assert (army.points, check_army(army, mission="sector-control").problems) == (1000, ())
    assert all(use.applied for use in rule_uses(army))


def test_the_empty_seats_are_filled_by_starters_that_suit_the_mission():
    fists, sons = map(load_army, MORTALIS_STARTERS)

    assert armies_for([], "sector-control") == (fists, sons)
    assert armies_for([MORTALIS_STARTERS[1]], "sector-control") == (sons, fists)
    assert armies_for([MORTALIS_STARTERS[0]], None) == (fists, sons)
    assert armies_for(["sons-of-horus-1000"], None)[1] == load_army("imperial-fists-1000")


def test_the_reactions_that_a_roster_names_are_applied():
    army = Army("hh2", "Test", CORE, rules=("Reactions in Zone Mortalis", "ZM Assault Phase Reactions"))

    assert all(use.applied for use in rule_uses(army))
