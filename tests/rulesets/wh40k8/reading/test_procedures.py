import pytest

from tests.rulesets.wh40k8.reading.bearers import on_a_weapon, reading

WAITS = "During deployment it can lurk in the bog instead of on the battlefield."
ARRIVES = 'At the end of your Movement phase it bubbles up anywhere{} more than 7" from the enemy.'


def test_a_stock_procedure_is_read_whatever_its_colour():
    assert reading(f"{WAITS} {ARRIVES.format('')}") == 'Deep strike (7")'


@pytest.mark.parametrize("limit", [" in ruins", ' within 6" of an edge', " near friendly MONSTERS", " on a 4+"])
def test_a_stock_procedure_with_a_further_limit_is_not_read(limit):
    assert reading(f"{WAITS} {ARRIVES.format(limit)}") is None


def test_half_a_procedure_is_not_read():
    assert reading(WAITS) is None
    assert reading(ARRIVES.format("")) is None


def test_a_procedure_that_needs_a_jump_pack_is_for_models_that_have_one():
    text = f"During deployment, if the model has a jump pack, it can lurk instead of deploy. {ARRIVES.format('')}"

    assert reading(text) == "Not for this model"
    assert reading(text, keywords=frozenset({"Jump Pack"})) == 'Deep strike (7")'


def test_an_explosion_is_read_from_a_text_or_from_columns():
    text = 'Reduced to 0 wounds, roll a D6 before removing it. On 3+ each unit within 2" suffers 4 mortal wounds.'
    columns = {"Dice Roll": "3", "Distance": '2"', "Mortal Wounds": "4"}

    assert reading(text) == reading("", kind="Explosion", columns=columns) == 'Explodes (3+, 2", 4)'
    assert reading("", kind="Explosion", columns=columns | {"Description": "Twice."}) is None


@pytest.mark.parametrize(
    ("text", "phrases"),
    [
        (
            "At the end of your turn the bearer heals 2 wounds on a 3+.",
            "At (end of its turn: itself: regains 2 wounds on 3+)",
        ),
        (
            'After it ends a charge move, pick an enemy unit within 2". It suffers D6 mortal wounds.',
            'May (after charging: an enemy unit within 2": D6 mortal wounds)',
        ),
        ("The bearer heals 2 wounds.", None),
        ('At the end of your turn, pick a unit within 2". It suffers a mortal wound.', None),
    ],
)
def test_an_ability_that_happens_at_a_set_time(text, phrases):
    assert reading(text) == phrases


def power(name, details, charge="8"):
    return reading("", name, kind="Psychic Power", columns={"Warp Charge": charge, "Details": details})


def test_a_power_gives_its_target_abilities_for_a_while():
    details = "Pick a BOG KNIGHTS unit within 5\". Add 2 to that unit's Move until your next turn."

    assert power("Mire", details) == (
        'Power (8: a friendly [BOG KNIGHTS] unit within 5": gains (Characteristic (+2 M)) until its next turn)'
    )
    assert power("Mire", details.replace(" until your next turn", "")) is None
    assert power("Mire", details.replace("that unit's", "this model's")) is None
    assert power("Mire", details, charge="*") is None


def test_a_lesser_smite_keeps_its_own_figures():
    details = 'Closest visible enemy unit within 10" of psyker suffers two mortal wounds.'

    assert power("Smite", details, charge="5") == 'Smite (10": 2)'


def test_a_psyker_profile_is_not_read_if_it_says_more_than_its_figures():
    columns = {"Cast": "3", "Deny": "2", "Other": "-"}

    assert reading("", kind="Psyker", columns=columns) == "Psyker (manifest 3, deny 2)"
    assert reading("", kind="Psyker", columns=columns | {"Other": "Only by moonlight."}) is None


def test_a_transport_keeps_whom_it_bars_and_who_is_bulky():
    text = "Up to four CHAPTER BEAST or SWARM models, other than HERONS. Mudskippers take the place of 3 models."

    assert reading(text, kind="Transport") == (
        "Transport (4: [BOG KNIGHTS + BEAST + not HERONS or BOG KNIGHTS + SWARM + not HERONS]; [MUDSKIPPERS] takes 3)"
    )
    assert reading(f"{text} It leaks.", kind="Transport") is None


@pytest.mark.parametrize(
    ("units", "detachment", "phrases"),
    [
        ("Troops units in Bog Detachments", "", "Re-roll Charge (any)"),
        ("BIKER and BEAST units in Bog Detachments", "", "Not for this model"),
        ("INFANTRY units in Outrider Detachments", "Outrider Detachment", "Re-roll Charge (any)"),
        ("INFANTRY units in Outrider Detachments", "Patrol Detachment", "Not for this model"),
        ("INFANTRY units in Outrider Detachments", "", None),
    ],
)
def test_a_detachments_ability_is_for_the_units_that_it_names(units, detachment, phrases):
    text = f"If your army is Battle-forged, {units} gain this ability: such units re-roll charge rolls."

    assert reading(text, detachment=detachment) == phrases


def test_a_slow_tank_fires_twice_only_with_the_guns_that_are_listed():
    text = "Twice, at under half speed. Its turret weapons: big eel gun, mud cannon."

    phrases = reading(text, "Grinding Advance", weapons=("Eel gun", "Mud cannon"))

    assert phrases == "Shoots twice, if it moved under half speed, with the weapon (Mud cannon)"


def test_a_weapon_may_name_a_rule_that_is_printed_elsewhere():
    rules = {"Slimy": "Re-roll failed wound rolls for a weapon with this ability"}

    assert on_a_weapon("Slimy (pg 3). It hits automatically.", rules=rules) == "Re-roll wounds (failed); Auto-hit"
    assert on_a_weapon("Slimy (pg 3).") is None
    assert on_a_weapon("Plague Weapon. It hits automatically.") == "Plague Weapon; Auto-hit"
    assert on_a_weapon("Plague Weapon. It drips.") is None
