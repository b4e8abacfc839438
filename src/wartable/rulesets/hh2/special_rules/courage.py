"""The special rules that bear on Leadership."""

from wartable.effects.conditions import any_of
from wartable.effects.vocabulary import Allow, Aura, Effects, Forbid, Ignore, Modify, Scope
from wartable.rulesets.hh2.assault.terms import heeding
from wartable.rulesets.hh2.profiles import Stat
from wartable.rulesets.hh2.special_rules.registry import special_rule
from wartable.rulesets.hh2.terms import NIGHT, PINNED, Act, Fact

FEAR_REACH = 12
_MORALE_OR_PINNING = any_of(Fact.MORALE_CHECK, Fact.PINNING_TEST)


@special_rule("Fearless")
def fearless() -> Effects:
    return [*fearless_but_wary(), Forbid(Act.EVADE, scope=Scope.ANY), Ignore("Shrouded"), Ignore("Cameleoline")]


@special_rule("Fearless (Primarch)")
def fearless_but_wary() -> Effects:
    """A Primarch may still Evade, and make Shrouded rolls."""
    tests = Act.PASS_MORALE_CHECKS, Act.PASS_PINNING_TESTS, Act.PASS_REGROUP_TESTS
    return [
        *(Allow(test, scope=Scope.ANY) for test in tests),
        Forbid(Act.FAIL_MORALE_BY_CHOICE, scope=Scope.ANY),
        Ignore(PINNED.name, scope=Scope.ANY),
        Ignore("Fear"),
        Ignore(NIGHT.name, only=Stat.LD),
    ]


@special_rule("Fear")
def fear(penalty: int) -> Effects:
    shaken = Modify(Stat.LD, add=-penalty, when=any_of(_MORALE_OR_PINNING, Fact.REGROUP_TEST))
    return [Aura(FEAR_REACH, shaken, enemy=True)]


@special_rule("Stubborn")
def stubborn() -> Effects:
    return [
        Allow(Act.IGNORE_LEADERSHIP_PENALTIES, when=_MORALE_OR_PINNING, scope=Scope.ANY),
        Ignore(NIGHT.name, only=Stat.LD, scope=Scope.ANY),
    ]


@special_rule("Inexorable")
def inexorable() -> Effects:
    return [
        Allow(Act.IGNORE_LEADERSHIP_PENALTIES, when=_MORALE_OR_PINNING, scope=Scope.ALL),
        *(Allow(heeding(rule)) for rule in ("Fear", "Corrupted Sub-type", "Anathema Sub-type")),
    ]
