import pytest

from wartable.effects.in_force import EffectIndex, active, modified
from wartable.effects.rulebook import RuleEffect
from wartable.effects.vocabulary import ATTACK, Allow, Aura, Forbid, Ignore, Modify, Reroll, Roll


def of(rule, effect):
    return RuleEffect(effect, rule, rule)


NO_RUNNING, NO_AIMING = of("Laden", Forbid("run")), of("Laden", Forbid("aim"))


def test_each_effect_is_found_once_and_only_at_its_own_timing_point():
    reroll = of("Keen", Reroll(Roll.HIT))
    index = EffectIndex([NO_RUNNING, reroll, NO_RUNNING, of("Banner", Aura(6, Allow("run")))])

    assert (index.at("run"), index.at(ATTACK), index.at("aim")) == ((NO_RUNNING,), (reroll,), ())


def test_an_ignored_rule_has_no_effect_and_the_index_says_why():
    index = EffectIndex([NO_RUNNING, NO_AIMING, of("Strong", Ignore("Laden"))])

    assert (index.at("run"), index.at("aim")) == ((), ())
    assert index.overruled("run") == ((NO_RUNNING, "Strong"),)


def test_a_rule_may_be_ignored_at_one_timing_point():
    index = EffectIndex([NO_RUNNING, NO_AIMING, of("Braced", Ignore("Laden", only="aim"))])

    assert (index.at("run"), index.at("aim")) == ((NO_RUNNING,), ())


@pytest.mark.parametrize(("facts", "applies"), [(set(), True), ({"downhill"}, False), ({"chased"}, False)])
def test_a_rule_may_be_ignored_on_conditions(facts, applies):
    index = EffectIndex([NO_RUNNING, *(of(when, Ignore("Laden", when=when)) for when in ("downhill", "chased"))])

    assert bool(active(index.at("run"), facts.__contains__)) is applies


@pytest.mark.parametrize(
    ("modifiers", "value"),
    [
        ([], 4),
        ([of("A", Modify("S", add=1)), of("B", Modify("S", times=2))], 9),
        ([of("A", Modify("S", to=8)), of("B", Modify("S", add=1))], 8),
        ([of("A", Modify("S", add=-1)), of("B", Modify("S", add=-2))], 1),
        ([of("A", Modify("S", add=-2)), of("A", Modify("S", add=-1))], 2),
        ([of("A", Modify("S", add=-9))], 0),
    ],
    ids=["none", "multiples first", "a set value", "two rules add up", "one rule does not", "the floor"],
)
def test_modifiers_apply_in_their_order(modifiers, value):
    assert modified(4, modifiers) == value
