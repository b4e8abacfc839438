import pytest

from tests.rulesets.hh2.lists import roster_parts as roster
from wartable.armies.army import Army, ModelEntry, UnitEntry
from wartable.armies.roster import Force
from wartable.rulesets.armies import check_army, problems, rule_uses, starter_armies
from wartable.rulesets.hh2.lists.datasheets import datasheets

WARRIOR = {"M": 7, "WS": 4, "BS": 4, "S": 4, "T": 4, "W": 1, "I": 4, "A": 1, "Ld": 7, "Sv": "3+"}
WALLS = {"BS": 2, "Front": 14, "Side": 14, "Rear": 14, "HP": 4}
MASTER = "Master of the Legion"
FISTS, WOLVES = "Legiones Astartes (Imperial Fists)", "Legiones Astartes (Space Wolves)"


def unit(role, *rules, name="Squad", kind="Infantry", count=1, points=100, **more):
    model = ModelEntry(name, WALLS if kind == "Building" else WARRIOR, count, kind)
    return UnitEntry(name, (model,), role, points, rules, **more)


def hero(*rules, name="Praetor", kind="Infantry (Character)", role="HQ", **more):
    return unit(role, "Independent Character", *rules, name=name, kind=kind, **more)


WARLORD, TROOPS = hero("Warlord", "Stoic Defender"), unit("Troops")
CORE = (WARLORD, TROOPS, TROOPS)
ALLIES = (hero(name="Centurion", detachment="Allied"), unit("Troops", detachment="Allied"))


def faults(*units, points=None, **army):
    """The problems of a list, as one text."""
    return " ".join(problems(Army("hh2", "Test", units, **{"allegiance": "Loyalist"} | army), points))


@pytest.mark.parametrize("name", starter_armies("hh2"))
def test_the_starters_are_legal(name):
    assert problems(starter_armies("hh2")[name]) == []


@pytest.mark.rule("hh2.army.crusade-force-organisation-chart")
@pytest.mark.parametrize(
    ("detachment", "role", "optional"),
    [
        *(("", *each) for each in [("HQ", 2), ("Troops", 4), ("Elites", 4), ("Fast Attack", 3), ("Heavy Support", 3)]),
        *(("", role, 1) for role in ("Fortification", "Primarch", "Lords of War")),
        *(("Allied", *each) for each in [("Troops", 3), ("Elites", 2), ("Fast Attack", 1), ("Heavy Support", 1)]),
        *(("Allied", role, 0) for role in ("HQ", "Fortification", "Primarch", "Lords of War")),
    ],
)
def test_a_detachment_has_only_so_many_optional_slots(detachment, role, optional):
    choice = unit(role, detachment=detachment, points=10)

    assert faults(*CORE, *ALLIES, *[choice] * optional) == ""
    assert f"{role} choice" in faults(*CORE, *ALLIES, *[choice] * (optional + 1))


@pytest.mark.rule("hh2.army.crusade-force-organisation-chart")
@pytest.mark.parametrize(
    ("units", "problem"),
    [
        (CORE[:2], "The Primary Detachment needs 2 Troops choices, and has 1."),
        (CORE[1:], "The Primary Detachment needs 1 HQ choice, and has none."),
        ((*CORE, ALLIES[0]), "The Allied Detachment needs 1 Troops choice, and has none."),
        (ALLIES, "The army has no Primary Detachment"),
        ((*CORE, *ALLIES, hero(detachment="Allied 2")), "The army has 2 Allied Detachments"),
        ((*CORE, unit("Elits")), "Did you mean 'Elites'?"),
        ((*CORE, unit("")), "Squad has no battlefield role."),
    ],
)
def test_an_army_fills_the_compulsory_slots_of_one_chart(units, problem):
    assert problem in faults(*units)


@pytest.mark.rule("hh2.special.support-squad")
def test_a_support_squad_fills_no_compulsory_slot():
    support = unit("Troops", "Support Squad", name="Plasma Squad")

    assert faults(*CORE, support) == ""
    assert "Plasma Squad cannot fill a compulsory slot" in faults(WARLORD, TROOPS, support)


@pytest.mark.rule("hh2.army.fortification-slots")
def test_a_building_is_a_fortification_or_else_a_lord_of_war():
    bunker, redoubt = unit("Fortification", kind="Building"), unit("Lords of War", kind="Building")

    assert faults(*CORE, bunker, redoubt) == ""
    assert "at most 1 Fortification choice" in faults(*CORE, bunker, bunker)
    assert "must be a Fortification" in faults(*CORE, unit("Heavy Support", kind="Building"))


def test_an_army_keeps_to_the_points_limit():
    assert faults(*CORE, points=300) == ""
    assert faults(*CORE, points=299) == "The army costs 300 points, which is 1 over the limit of 299."


def test_a_primarch_and_a_lord_of_war_share_a_quarter_of_the_points():
    primarch = hero("Sire of the Imperial Fists", name="Dorn", kind="Primarch", role="Primarch", points=400)
    army = (hero(), TROOPS, TROOPS, primarch, unit("Lords of War", name="Knight", points=350))

    assert faults(*army, points=3000) == ""
    assert "spends 750 on Dorn and Knight" in faults(*army, points=2999)
    assert "must be the army's only Warlord" in faults(*CORE, primarch, points=3000)


@pytest.mark.rule("hh2.special.allegiance")
@pytest.mark.parametrize(("side", "other"), [("Loyalist", "Traitor"), ("Traitor", "Loyalist")])
def test_a_unit_serves_only_its_own_side(side, other):
    assert faults(*CORE, unit("Elites", side), allegiance=side) == ""
    assert faults(*CORE, unit("Elites", side), allegiance=other) == f"Squad cannot be in a {other} army."
    assert "Choose one side" in faults(*CORE, unit("Elites", side), unit("Elites", other), allegiance="")


def test_a_rosters_allies_must_share_its_allegiance():
    allies = Force("Allied Detachment", selections=(roster.pick("Traitor"), roster.model("Rebel")))
    army = roster.imported(roster.pick("Loyalist"), roster.model("Hero"), others=[allies])

    assert "Rebel cannot be in a Loyalist army." in problems(army)


@pytest.mark.rule("hh2.army.legiones-astartes")
def test_a_detachment_is_of_one_legion():
    wolves = (hero(WOLVES, detachment="Allied"), unit("Troops", WOLVES, detachment="Allied"))

    assert faults(*CORE, *wolves, rules=(FISTS,)) == ""
    assert "mixes Imperial Fists and Space Wolves" in faults(*CORE, unit("Elites", WOLVES), rules=(FISTS,))


@pytest.mark.rule("hh2.army.warlord-traits")
@pytest.mark.parametrize(
    ("leaders", "problem"),
    [
        ([hero()], "The army has no Warlord."),
        ([WARLORD, WARLORD], "only one Warlord, and has 2"),
        ([hero("Warlord")], "has no Warlord Trait"),
        ([hero("Warlord", "Ever-vigilant", "Solar Marshal")], "only one Warlord Trait"),
        ([WARLORD, hero("Bloody-handed")], "is not the Warlord, and so cannot have Bloody-handed"),
        ([hero("Warlord", "Flaymaster", kind="Infantry")], "must be a Character"),
        ([hero(), hero("Warlord", "Flaymaster", detachment="Allied")], "must be in the Primary Detachment"),
    ],
)
def test_an_army_has_one_warlord_with_one_trait(leaders, problem):
    assert problem in faults(*leaders, TROOPS, TROOPS)


@pytest.mark.rule("hh2.special.master-of-the-legion")
def test_masters_of_the_legion_are_one_to_a_thousand_points():
    army = (*CORE, hero(MASTER), hero(MASTER))

    assert faults(*army, points=2000) == ""
    assert "for every 1,000 points, and this one has 2 in 1,999" in faults(*army, points=1999)


@pytest.mark.rule("hh2.special.master-of-the-legion")
def test_a_master_of_the_legion_allows_one_rite_of_war():
    led, rite = (*CORE, hero(MASTER)), ("Hammerfall Strike Force",)

    assert faults(*led, rules=rite, points=1000) == ""
    assert "needs a model with Master of the Legion" in faults(*CORE, rules=rite)
    assert "only one Rite of War" in faults(*led, rules=(*rite, "The Black Reaving (SoH)"), points=1000)
    assert faults(*CORE, unit("Elites", "Pride of the Legion")) == ""


@pytest.mark.rule("hh2.special.master-of-the-legion")
def test_a_master_of_the_legion_may_lead_one_command_squad_which_takes_no_slot():
    def retinue(parent):
        return unit("Retinue", "Retinue", name="Command Squad", parent=parent)

    army = (*CORE, hero(), hero(MASTER))

    assert faults(*army, retinue(4), points=1000) == ""
    assert "needs a leader with Master of the Legion" in faults(*army, retinue(3), points=1000)
    assert "has no leader" in faults(*army, retinue(None), points=1000)
    assert "only one Retinue" in faults(*army, retinue(4), retinue(4), points=1000)


def test_a_dedicated_transport_is_bought_with_a_unit():
    assert faults(*CORE, unit("Dedicated Transport", parent=1)) == ""
    assert "for no unit" in faults(*CORE, unit("Dedicated Transport"))


def test_a_unique_model_is_taken_once():
    sigismund = hero(name="Sigismund", kind="Infantry (Character, Unique)")

    assert faults(*CORE, sigismund, unit("Elites", kind="Infantry (Unique)", count=5)) == ""
    assert faults(*CORE, sigismund, sigismund) == "Sigismund is Unique, and the army has 2."


@pytest.mark.parametrize(("name", "most"), [("Contemptor", 3), ("Deredeo", 2)])
def test_a_talon_is_one_choice_of_a_few_dreadnoughts(name, most):
    others = (*CORE, *[unit("Elites")] * 3)
    dreadnought = unit("Elites", "Dreadnought Talon", name=name, kind="Dreadnought", slot="Talon")

    assert faults(*others, *[dreadnought] * most) == ""
    assert f"Talon may have at most {most} models" in faults(*others, *[dreadnought] * (most + 1))


def test_each_apothecary_needs_a_squad_to_join():
    apothecary = unit("Elites", "Apothecarion Detachment", slot="Apothecarion")
    army = (*CORE, unit("Elites", "Tartaros Terminator Armour"), apothecary, apothecary)

    assert faults(*army) == ""
    assert "more Apothecaries (3) than Infantry squads" in faults(*army, apothecary)


def test_another_chart_is_said_to_be_unchecked_unless_a_mission_sets_the_chart():
    army = Army("hh2", "Test", CORE[:2], allegiance="Traitor", chart="Centurion chart")

    assert check_army(army).problems == ()
    assert "Centurion chart" in check_army(army).unchecked[0]
    assert "needs 2 Troops" in check_army(army, mission="crucible-of-war").problems[0]


def test_list_building_rules_are_applied():
    legion = roster.pick("Legion", rules=["Second Sight"])
    army = roster.imported(legion, roster.model("Hero", rules=[MASTER, "Loyalist", "Support Squad"]))

    applied = {use.name: use.applied for use in rule_uses(army)}

    assert applied == {"Second Sight": False, "Infantry": True, MASTER: True, "Loyalist": True, "Support Squad": True}


def test_plain_armour_is_applied_through_the_profile():
    army = roster.imported(
        roster.pick("Veletarii", roster.stats("Veletarii", Save="4+"), roster.wargear("Void Armour"))
    )

    assert datasheets(army)[0].models[0].armour_save == 4
    assert {use.name: use.applied for use in rule_uses(army)}["Void Armour"]
