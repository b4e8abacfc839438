import pytest

from wartable.errors import BadInputError
from wartable.rulesets.wh40k8 import modifiers
from wartable.rulesets.wh40k8.phrasebook import split_ability
from wartable.rulesets.wh40k8.phrases import ABILITIES


@pytest.mark.parametrize(
    ("written", "why_not"),
    [
        ("Fights first, in round 1", None),
        ("Gift = Fights frist", "'Fights frist' is not a known phrase. Did you mean 'Fights first'?"),
        ("Fights first; Psyker", "'Psyker' needs a value in brackets."),
        ("Characteristic (+1 Q)", "'Characteristic' does not take '+1 Q'."),
        ("Auto-hit, when shoting", "'when shoting' is not a known qualifier. Did you mean 'when shooting'?"),
        ('Synapse, for enemy units within 3"', "'for enemy units within 3\"' cannot be said of 'Synapse'."),
    ],
)
def test_the_first_part_that_is_not_understood_is_named(written, why_not):
    assert ABILITIES.why_not(written) == why_not
    assert bool(ABILITIES.effects(written)) == (why_not is None)


@pytest.mark.parametrize(
    "written",
    [
        "Power (6: itself)",
        "Power (hard: itself: regains 1 wound)",
        "Power (6: everyone: 1 mortal wound)",
        "Power (6: itself: 1 mortal wound on Tuesdays)",
        "Power (6: itself: gains (Wings) this turn)",
        "Power (6: itself: regains 1 wound | 1 mortal wound)",
        'Power (6: a friendly unit: gains (Fights last, for enemy units within 3") this turn)',
        "At (teatime: itself: regains 1 wound)",
        'Explodes (6+, 6")',
    ],
)
def test_a_power_or_timed_ability_is_read_wholly_or_not_at_all(written):
    assert not ABILITIES.is_applied(written)


def test_a_name_may_have_any_brackets_and_a_reading_may_name_its_parts():
    reading = "May (after charging: itself: gains (Rage = Fights twice) this turn)"

    assert split_ability(f"1) Fury (Old = {reading}") == ("1) Fury (Old", reading)


def test_the_umpire_may_give_a_characteristic_or_any_ability_but_an_aura():
    assert modifiers.status_for(" +1  A") == "Characteristic (+1 A)"
    assert all(ABILITIES.effects(modifiers.status_for(each)) for each in modifiers.EXAMPLES)
    with pytest.raises(BadInputError, match="Did you mean 'Fights first'"):
        modifiers.status_for("Fights frist")
    with pytest.raises(BadInputError, match="acts on other units"):
        modifiers.status_for("Synapse")
