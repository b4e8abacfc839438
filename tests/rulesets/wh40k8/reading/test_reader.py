import pytest

from tests.rulesets.wh40k8.reading.bearers import WARDEN, reading
from wartable.effects.conditions import holds
from wartable.rulesets.wh40k8.keywords import target_is
from wartable.rulesets.wh40k8.phrases import ABILITIES
from wartable.rulesets.wh40k8.reading import read
from wartable.rulesets.wh40k8.reading.army_wide import KNOWN
from wartable.rulesets.wh40k8.reading.patterns import VOCABULARY
from wartable.rulesets.wh40k8.reading.reader import LONGEST_TEXT


def test_an_ability_is_written_with_its_name_or_else_is_only_its_name():
    assert read("Sure Feet", "Re-roll Advance rolls.", WARDEN) == "Sure Feet = Re-roll Advance (any)"
    assert read("Sure Feet", "It never slips.", WARDEN) == "Sure Feet"


@pytest.mark.parametrize("name", ["Sniper", "Invulnerable save (2+)", "Trick = Fights first"])
def test_an_unread_ability_is_not_applied_for_having_the_name_of_a_phrase(name):
    written = read(name, "It never slips.", WARDEN)

    assert written == f"{name} = ?"
    assert not ABILITIES.effects(written)


def test_an_army_wide_ability_goes_by_name_unless_its_text_is_about_something_else():
    assert (
        read("Mob Rule", "", WARDEN) == read("Mob Rule", "Count any mob that has this ability.", WARDEN) == "Mob Rule"
    )
    assert reading("Re-roll Advance rolls.", "Mob Rule") == "Re-roll Advance (any)"
    assert reading("It never slips.", "Mob Rule") is None


def test_every_ability_that_is_known_by_name_is_applied():
    assert [name for name in KNOWN if reading("", name) is None] == []


def test_the_vocabulary_holds_no_plural_that_would_hide_its_singular():
    assert {word for word in VOCABULARY if word.endswith("s") and word[:-1] in VOCABULARY} == set()


@pytest.mark.parametrize("piece", ["MONSTER, ", "(", "<", ". ", "9", "own[] ", 'within 6" of ', "\N{SUPERSCRIPT TWO}"])
def test_odd_text_is_not_read(piece):
    assert reading(piece * (LONGEST_TEXT // len(piece))) is None


def test_a_text_that_is_too_long_is_not_looked_at():
    assert reading("Re-roll Advance rolls." + " " * LONGEST_TEXT) is None


@pytest.mark.parametrize(("keyword", "needed"), [("INFANTRY", 4), ("VEHICLE", 6), ("TITANIC", 6)])
def test_poison_is_weak_against_machines(keyword, needed):
    effects = [each.effect for each in ABILITIES.effects("Poisoned Weapon")]

    in_force = [effect for effect in effects if holds(effect.when, target_is(keyword).__eq__)]

    assert [effect.value for effect in in_force] == [needed]
