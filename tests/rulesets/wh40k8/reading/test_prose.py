import pytest

from tests.rulesets.wh40k8.reading.bearers import on_a_weapon, reading


@pytest.mark.parametrize(
    ("text", "phrases"),
    [
        ("The bearer gains a 6+ invulnerable save against melee attacks.", "Invulnerable save (6+), in melee"),
        (
            "While this unit has 7 or more models, it adds 2 to its Strength.",
            "Characteristic (+2 S), with 7 or more models",
        ),
        ("If it charged this turn, re-roll wound rolls of 1.", "Re-roll wounds (1), if it charged"),
        ("Re-roll Advance and charge rolls.", "Re-roll Advance (any); Re-roll Charge (any)"),
        ("In the Shooting phase, re-roll failed hit rolls.", "Re-roll hits (failed), when shooting, not in overwatch"),
        ("Subtract 2 from wound rolls against the bearer in the Fight phase.", "To be wounded (-2), in melee"),
        ("Subtract 1 from hit rolls for enemy MONSTERS attacking the bearer.", "To be hit (-1), from [MONSTER]"),
        ("Whenever the bearer loses a wound, roll a die: on 3+ it does not lose that wound.", "Ignore wounds (3+)"),
        (
            "If the bearer suffers a mortal wound, on a 2+ the wound is ignored.",
            "Ignore wounds (2+), against mortal wounds",
        ),
        ("The bearer may shoot and charge even if it Advanced.", "Shoots after Advancing; Charges after Advancing"),
        ("An unmodified hit roll of 5+ scores 2 extra hits.", "On hit (unmodified 5+: 2 extra hits)"),
        ("The bearer has a 2+ save. It never has to take Morale tests.", "Characteristic (=2 Sv); Pass Morale tests"),
    ],
)
def test_a_models_ability_is_read_with_its_conditions(text, phrases):
    assert reading(text) == phrases


@pytest.mark.parametrize(
    ("text", "phrases"),
    [
        ("Eel guns hit automatically.", "Auto-hit"),
        ("Against a MONSTER, it has a Damage of 2D3.", "Damage (2D3), against [MONSTER]"),
        (
            "On a wound roll of 5+, it inflicts two mortal wounds in addition to the damage.",
            "On wound (5+: 2 mortal wounds)",
        ),
        ("For each hit roll of 1 the bearer is slain.", "Overheats (slain)"),
        ("When the bearer fights it makes five extra attacks.", "Extra attacks (5)"),
        (
            "It wounds on 3+ unless the target is TITANIC; otherwise it wounds on 5+.",
            "Wounds on (3+), not against [TITANIC]; Wounds on (5+), against [TITANIC]",
        ),
        (
            "Add 2 to hit rolls against SWARMS. Against other targets, subtract 2 from hit rolls.",
            "Hit modifier (+2), against [SWARM]; Hit modifier (-2), not against [SWARM]",
        ),
    ],
)
def test_a_weapons_ability_is_read_with_its_conditions(text, phrases):
    assert on_a_weapon(text) == phrases


@pytest.mark.parametrize(
    ("who", "aura"),
    [
        ('friendly Mudskipper units within 4" of the bearer', 'for friendly [MUDSKIPPERS] units within 4"'),
        (
            'friendly MUDSKIPPER BEAST or SWARM units within 4" of the bearer',
            'for friendly [MUDSKIPPERS + BEAST or MUDSKIPPERS + SWARM] units within 4"',
        ),
        ('enemy models within 2" of this model', 'for enemy models within 2"'),
        ('enemy models if their unit is within 2" of this model', 'for enemy units within 2"'),
        ('other friendly units within 4" of the bearer', 'for other friendly units within 4"'),
        ('PSYKERS within 9" of any enemy MARSH WARDENS', 'for enemy [PSYKER] units within 9"'),
        (
            '<CHAPTER> BEAST or SWARM units within 4" of a Marsh Warden',
            'for friendly [BOG KNIGHTS + BEAST or BOG KNIGHTS + SWARM] units within 4"',
        ),
    ],
)
def test_an_aura_reaches_whom_it_names(who, aura):
    assert reading(f"Add 1 to the Leadership of {who}.") == f"Characteristic (+1 Ld), {aura}"


@pytest.mark.parametrize(
    "text",
    [
        "Once per battle, re-roll wound rolls.",
        "Re-roll wound rolls while wading.",
        "Re-roll wound rolls. Then sing.",
        "Re-roll wound rolls. In the Fight phase.",
        "Add 1 to hit rolls for friendly units.",
        'Add 1 to hit rolls for friendly NEWT units within 6" of the bearer.',
        'Add 1 to hit rolls for PSYKERS within 6" of the bearer.',
        'Add 1 to hit rolls for friendly units against enemy units within 6" of the bearer.',
        'If this unit charged, add 1 to hit rolls for friendly units within 6" of the bearer.',
        'Add 1 to hit rolls while within 6" of a friendly BOG KNIGHTS Warlord.',
        "Re-roll hit rolls and add 1 to wound rolls against MONSTERS.",
        "Your opponent must subtract 1 from hit rolls.",
        "Re-roll hit rolls for this weapon.",
        "The bearer has a 1+ invulnerable save.",
        "These extra attacks cannot generate further attacks.",
        "",
    ],
)
def test_a_text_is_not_read_unless_all_of_it_is_understood(text):
    assert reading(text) is None


def test_a_weapon_cannot_give_what_only_a_model_can_have():
    assert on_a_weapon("The bearer has a 6+ invulnerable save.") is None


def test_an_ability_that_names_one_model_is_only_for_that_model():
    text = "Eel Handlers have a 6+ invulnerable save."

    assert reading(text) == "Not for this model"
    assert reading(text, model="Eel Handler") == "Invulnerable save (6+)"


def test_the_name_of_the_unit_means_each_of_its_models():
    assert reading("Add 1 to saves for a Marsh Patrol.", model="Eel Handler") == "Save modifier (+1)"


@pytest.mark.parametrize(
    ("text", "scope"),
    [
        ("A unit that includes a reed horn can re-roll charge rolls.", "for its unit"),
        ("If every model in the unit has a reed horn, re-roll charge rolls.", "if all its unit has it"),
    ],
)
def test_wargear_may_serve_a_whole_unit(text, scope):
    assert reading(text, "Reed horn") == f"Re-roll Charge (any), {scope}"


def test_what_needs_a_pair_of_weapons_is_nothing_to_a_model_with_one():
    text = "Re-roll hit rolls. If the bearer is armed with two eel guns, it makes 1 extra attack."

    assert on_a_weapon(text, weapons=("Eel gun",)) == "Re-roll hits (any)"
    assert on_a_weapon(text, weapons=("Eel gun", "Eel gun")) is None


@pytest.mark.parametrize(
    ("factions", "chapter"),
    [
        ({"ADEPTUS ASTARTES"}, "ADEPTUS ASTARTES"),
        ({"<Chapter>"}, "<CHAPTER>"),
        ({"ADEPTUS ASTARTES", "Newts"}, "NEWTS"),
    ],
)
def test_a_placeholder_is_the_bearers_own_faction(factions, chapter):
    text = 'Friendly CHAPTER units within 1" of the bearer add 1 to their Attacks.'

    phrases = reading(text, faction_keywords=frozenset(factions))

    assert phrases == f'Characteristic (+1 A), for friendly [{chapter}] units within 1"'


def test_case_quotes_page_numbers_and_slips_of_the_finger_do_not_matter():
    text = "Subtract one from  leadreship of enemy MONSTERunits withiin 3\u201d of the Warden (pg 9)"

    assert reading(text) == 'Characteristic (-1 Ld), for enemy [MONSTER] units within 3"'


def test_a_short_word_is_not_taken_for_another_that_differs_by_a_letter():
    assert reading("Re-roll mound rolls.") is None
