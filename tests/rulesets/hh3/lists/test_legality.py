"""What `army check` allows."""

import pytest

from tests.rulesets.hh3.lists.papers import army_of, built_in, faults, unit
from wartable.rulesets.armies import check_army, rule_uses, starter_armies

PRIMARY, LEGIO = "Crusade Primary", "Legio Titanicus"
TROOPS, OFFICER, GENERAL = unit("Troops"), unit("Command"), unit("High Command")
WARHOUND, REAVER, WARLORD = map(built_in, ("Warhound", "Reaver", "Warlord"))
MISSIONS = {"core": "hh3-crucible-of-war", "gods": "war-of-gods", "giant": "giant-killer"}
chart_rule = pytest.mark.rule("hh3.army.detachments-and-prime-slots")


def ally(role, detachment="", **more):
    return unit(role, detachment, faction="Auxilia", **more)


@pytest.mark.rule("hh3.army.points-limits")
def test_an_army_may_spend_its_limit_and_no_more():
    assert not faults(unit("Troops", points=1000), points=1000)
    assert "over the limit of 1,000" in faults(unit("Troops", points=1001), points=1000)


@pytest.mark.rule("hh3.army.allegiance")
def test_every_unit_has_the_armys_allegiance():
    assert not faults(unit("Troops", traits=("Loyalist",)), TROOPS)
    assert (
        faults(TROOPS, ally("Troops", name="Cult", traits=("traitor",))) == "Cult is Traitor, and the army is Loyalist."
    )


@pytest.mark.rule("hh3.army.primary-detachments")
def test_an_army_has_exactly_one_primary_detachment_of_one_faction():
    assert "no Primary Detachment" in faults(unit("Lord of War"))
    assert "2 Primary Detachments" in faults(unit("Troops", PRIMARY), unit("Troops", f"{PRIMARY} 2"))
    assert "2 Primary Detachments" in faults(unit("Troops", PRIMARY), built_in("Warhound", detachment="Titan Ordinal"))
    assert "mixes Factions" in faults(unit("Troops", PRIMARY), ally("Troops", PRIMARY))


@pytest.mark.rule("hh3.army.primary-detachments")
def test_command_opens_an_auxiliary_and_high_command_that_or_an_apex():
    tank, scouts, elites = unit("Armour"), unit("Recon"), unit("Elites")

    assert not faults(OFFICER, GENERAL, tank, scouts)
    assert not faults(OFFICER, GENERAL, tank, elites)
    assert "open 1 Auxiliary Detachment, not 2" in faults(OFFICER, GENERAL, tank, scouts, elites)
    assert "open 0 Apex Detachments, not 1" in faults(OFFICER, elites)


@pytest.mark.rule("hh3.special.officer-of-the-line")
def test_an_officer_of_the_line_opens_more():
    centurion, walker = unit("Command", rules=("Officer of the Line (2)",)), unit("War-engine")

    assert not faults(centurion, walker, walker)
    assert "open 2 Auxiliary Detachments, not 3" in faults(centurion, walker, walker, walker)
    assert "open 1 Auxiliary Detachment, not 2" in faults(OFFICER, walker, walker)


@pytest.mark.rule("hh3.army.allied-detachments")
def test_allies_are_of_another_faction_and_open_their_own_auxiliaries_within_half_the_points():
    assert not faults(TROOPS, ally("Command"), ally("Armour", points=401), points=1001)
    assert "Allies cost 502 points" in faults(TROOPS, ally("Command"), ally("Armour", points=402), points=1001)
    assert "The Auxilia Command" in faults(OFFICER, ally("Troops"), ally("Armour"))
    assert "another Faction" in faults(TROOPS, unit("Troops", "Allied"))


@pytest.mark.rule("hh3.army.lord-of-war-detachments")
def test_lords_of_war_share_a_quarter_with_the_warlord_and_have_one_detachment():
    primarch, tank = unit("Warlord", kind="Paragon", points=400), unit("Lord of War")

    assert not faults(TROOPS, WARHOUND, mission=MISSIONS["core"])
    assert not faults(TROOPS, primarch, unit("Lord of War", points=351), points=3001)
    assert "may cost 750" in faults(TROOPS, primarch, unit("Lord of War", points=351))
    assert "2 Lord of War Detachments" in faults(TROOPS, tank, tank, tank)
    assert "2 Lord of War Detachments" in faults(TROOPS, tank, ally("Lord of War"))


@chart_rule
def test_a_warlord_detachment_needs_a_paragon_and_a_large_battle():
    assert "needs a Paragon" in faults(TROOPS, unit("Warlord"))
    assert "3,000 or more" in faults(TROOPS, unit("Warlord", kind="Paragon"), points=2999)


@chart_rule
@pytest.mark.parametrize(
    ("detachment", "slots"),
    [
        (PRIMARY, {"High Command": 1, "Command": 3, "Troops": 4, "Transport": 4, "Armour": 0}),
        ("Titan Maniple", {"Lord of War": 1, "Command": 1, "Troops": 4, "Transport": 4}),
        ("Allied Detachment", {"Command": 2, "Troops": 4}),
        ("Warlord", {"Warlord": 1, "Retinue": 1, "Heavy Transport": 1}),
        ("Auxiliary - Armoured Fist 2", {"Transport": 4, "Heavy Transport": 4}),
        ("Tactical Support", {"Troops": 2, "Support": 2}),
        ("Armoured Support", {"Armour": 4}),
        ("Heavy Support", {"War-engine": 1}),
        ("Combat Pioneer", {"Recon": 2}),
        ("Shock Assault", {"Heavy Assault": 2}),
        ("First Strike", {"Fast Attack": 2}),
        ("Combat Retinue", {"Retinue": 3}),
        ("Officer Cadre", {"Command": 2}),
        ("Army Vanguard", {"Elites": 3}),
    ],
)
def test_each_detachment_has_its_slots(detachment, slots):
    found = faults(*(unit(role, detachment) for role, count in slots.items() for _ in range(count + 1)))

    assert [role for role, count in slots.items() if f"has {count or 'no'} {role} slot" not in found] == []


def test_units_that_were_bought_as_one_fill_one_slot():
    assert not faults(OFFICER, *[unit("War-engine", slot="Talon")] * 2)


@chart_rule
def test_a_prime_advantage_needs_a_prime_slot_and_a_model_that_suits():
    veterans = unit("Troops", prime="Combat Veterans")

    assert not faults(*[TROOPS] * 4, veterans, unit("Command", kind="Infantry (Command)", prime="Paragon of Battle"))
    assert "one Prime Troops slot, for 2" in faults(veterans, veterans)
    assert "no Prime Transport slot" in faults(unit("Transport", prime="Combat Veterans"))
    assert "Sergeant Sub-type" in faults(unit("Troops", prime="Master Sergeant"))
    assert "cannot take Combat" in faults(unit("Troops", kind="Infantry (Unique)", prime="Combat Veterans"))


@chart_rule
def test_logistical_benefit_adds_one_lesser_slot_once():
    quartermaster, tank = unit("Troops", PRIMARY, prime="Logistical Benefit"), unit("Armour", PRIMARY)

    assert not faults(quartermaster, tank)
    assert "no Armour slot" in faults(quartermaster, tank, tank)
    assert "1 High Command slot" in faults(quartermaster, GENERAL, GENERAL)
    assert "only once" in faults(quartermaster, unit("Command", PRIMARY, prime="Logistical Benefit"))


@chart_rule
@pytest.mark.parametrize("role", ["High Command", "Command"])
def test_special_assignment_fills_a_command_slot_and_opens_nothing(role):
    assigned = unit(role, prime="Special Assignment")

    assert not faults(GENERAL, assigned, unit("Armour"))
    assert "open 1 Auxiliary Detachment, not 2" in faults(GENERAL, assigned, unit("Armour"), unit("Recon"))


@pytest.mark.rule("hh3.unit-type.unique")
def test_a_unique_model_is_taken_once():
    hero = unit("Command", name="Hero", kind="Infantry (Command, Unique)")

    assert (faults(hero, OFFICER, OFFICER), faults(hero, hero)) == ("", "Hero is Unique, and the army has 2.")


def test_what_is_not_known_is_said():
    own = check_army(army_of(OFFICER, unit("Recon", "Auxiliary - Ravenwing Lance"), unit("Troops", prime="Castellan")))

    assert (own.problems, len(own.unchecked)) == ((), 2)
    assert "Did you mean 'Armoured Fist'" in faults(TROOPS, unit("Transport", "Armored Fist"))
    assert "no Battlefield Role" in faults(TROOPS, unit("HQ"))


@pytest.mark.rule("hh3.army.titan-ordinal")
@pytest.mark.parametrize(
    ("units", "missions"),
    [([WARLORD], {"gods", "giant"}), ([REAVER, REAVER], {"gods"}), ([built_in("Cohort")], {"core", "giant"})],
)
def test_the_missions_that_allow_a_titan_ordinal(units, missions):
    assert {name for name, each in MISSIONS.items() if not faults(*units, mission=each, faction="")} == missions


@pytest.mark.rule("hh3.army.titan-ordinal")
def test_a_titan_ordinal_is_the_legios_own_and_frees_other_lords_of_war():
    second = built_in("Warhound", detachment="Lord of War")

    assert not faults(REAVER, built_in("Aktaeus"), ally("Troops"), faction=LEGIO)
    assert "cannot take a Warhound" in faults(REAVER, second, faction=LEGIO)
    assert "only units of the Legio" in faults(built_in("Ulator", detachment="Titan Ordinal"))
    assert "Allies cost" in faults(WARHOUND, ally("Troops", points=1501), faction=LEGIO)


def test_an_engine_kill_needs_its_titan_and_its_points():
    assert "needs its Titan" in faults(built_in("Cohort", detachment="Titan Ordinal"), mission="war-of-gods")
    assert "3,000 or more" in faults(WARHOUND, points=1000, mission="war-of-gods", faction=LEGIO)
    assert not faults(WARHOUND, points=None, mission="war-of-gods", faction=LEGIO)


@pytest.mark.parametrize(
    ("name", "missions"),
    [
        ("legion-battle-company", {"core", "giant"}),
        ("legion-titan-hunters", {"core", "giant"}),
        ("titans-reaver-and-warhound", {"gods"}),
        ("titans-warbringer", {"gods", "giant"}),
        ("titans-warlord", {"gods", "giant"}),
    ],
)
def test_a_starter_is_legal_in_its_missions(name, missions):
    army = starter_armies("hh3")[name]

    assert army.points == 3000
    assert {key for key, each in MISSIONS.items() if not check_army(army, mission=each).problems} == missions


@pytest.mark.parametrize("name", starter_armies("hh3"))
def test_every_rule_on_a_starter_is_applied(name):
    assert [use.name for use in rule_uses(starter_armies("hh3")[name]) if not use.applied] == []
