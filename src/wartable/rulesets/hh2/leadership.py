"""Leadership tests and Characteristic tests."""

from wartable.dice import Dice
from wartable.effects.in_force import modified
from wartable.effects.rulebook import RuleEffect
from wartable.effects.vocabulary import Modify
from wartable.engine.decisions import Procedure
from wartable.engine.effects_battle import NO_FACTS, Facts
from wartable.engine.events import Noted, Tested
from wartable.engine.rolling import throw
from wartable.engine.state import Unit
from wartable.rulesets.heresy.charts import is_passed
from wartable.rulesets.hh2.assault.terms import AssaultAct, heeding
from wartable.rulesets.hh2.battle import HeresyBattle
from wartable.rulesets.hh2.morale_terms import LOST_A_COMBAT
from wartable.rulesets.hh2.profiles import Stat
from wartable.rulesets.hh2.terms import Act, Fact, Quantity
from wartable.rulesets.hh2.wargear_terms import CHARACTERISTIC_TEST

_EXEMPTIONS = {
    Fact.MORALE_CHECK: Act.PASS_MORALE_CHECKS,
    Fact.PINNING_TEST: Act.PASS_PINNING_TESTS,
    Fact.REGROUP_TEST: Act.PASS_REGROUP_TESTS,
}


def leadership_test(
    battle: HeresyBattle, unit: Unit, test: Fact, *, lost_by: int = 0, why: str = ""
) -> Procedure[bool]:
    """Test against a unit's highest Leadership."""
    reasons = [why] if why else []
    if exemption := battle.allows(unit, _EXEMPTIONS[test], frozenset({LOST_A_COMBAT}) if lost_by else NO_FACTS):
        battle.tell(Tested(unit.id, passed=True, because=(*reasons, exemption), rule=test.value))
        return True
    against, modifiers = leadership(battle, unit, frozenset({test}), lost_by)
    faces = yield from throw(battle, unit.player, "leadership", 2)
    passed = is_passed(sum(faces), against)
    if passed and sum(faces) > against:
        modifiers.append("Insane Heroism")
    battle.tell(Tested(unit.id, passed, tuple(faces), against, (*reasons, *modifiers), rule=test.value))
    return passed


def chance_to_pass(battle: HeresyBattle, unit: Unit, test: Fact) -> float:
    """How likely a unit is to pass a test, as a forecast has it."""
    if battle.allows(unit, _EXEMPTIONS[test]):
        return 1.0
    against, _ = leadership(battle, unit, frozenset({test}))
    return sum(chance for total, chance in Dice(2).chances() if total <= against)


def chance_of_a_plain_test(battle: HeresyBattle, unit: Unit, penalty: int = 0) -> float:
    """How likely a unit is to pass a `plain_leadership_test`."""
    against, _ = leadership(battle, unit, NO_FACTS)
    return sum(chance for total, chance in Dice(2).chances() if is_passed(total, against - penalty))


def plain_leadership_test(battle: HeresyBattle, unit: Unit, *, why: str, penalty: int = 0) -> Procedure[bool]:
    """A Leadership test that is neither for Morale nor for Pinning, and from which nothing exempts a unit."""
    against, modifiers = leadership(battle, unit, NO_FACTS)
    against -= penalty
    faces = yield from throw(battle, unit.player, "leadership", 2)
    passed = is_passed(sum(faces), against)
    battle.tell(Tested(unit.id, passed, tuple(faces), against, (why, *modifiers), rule="Leadership test"))
    return passed


def leadership(battle: HeresyBattle, unit: Unit, facts: Facts, lost_by: int = 0) -> tuple[int, list[str]]:
    """A unit's highest Leadership for a test, and the rules that changed it or kept it from changing."""
    steadied = battle.allows(unit, Act.IGNORE_LEADERSHIP_PENALTIES, facts)
    unbowed = steadied or battle.allows(unit, Act.IGNORE_DEFEAT, facts)
    values = []
    leaders = [model for model in battle.kinds(unit) if not battle.forbids(model, AssaultAct.LEND_LEADERSHIP)]
    for model in leaders or battle.kinds(unit):
        effects = battle.in_force(model, Stat.LD, facts)
        ignored = {each: _ignored_by(battle, unit, each, facts) if steadied else "" for each in effects}
        kept = [each for each in effects if not ignored[each]]
        rules = [each.written for each in kept] + list(dict.fromkeys(filter(None, ignored.values())))
        values.append((modified(battle.printed(model, Stat.LD), kept), rules))
    value, rules = max(values)
    least = max(battle.value(model, Quantity.LEAST_LEADERSHIP, 0) for model in battle.kinds(unit))
    if lost_by and unbowed:
        return max(least, value), list(dict.fromkeys([*rules, unbowed]))
    return max(least, value - lost_by), rules


def _ignored_by(battle: HeresyBattle, unit: Unit, modifier: RuleEffect, facts: Facts) -> str:
    """The rule by which a unit ignores a modifier to its Leadership; empty if there is none."""
    if not (isinstance(modifier.effect, Modify) and modifier.effect.add < 0):
        return ""
    for model in battle.kinds(unit):
        heedful = [each.rule for each in battle.in_force(model, heeding(modifier.rule), facts)]
        for each in battle.in_force(model, Act.IGNORE_LEADERSHIP_PENALTIES, facts):
            if each.rule not in heedful:
                return each.rule
    return ""


def characteristic_test(battle: HeresyBattle, unit: Unit, stat: Stat, facts: Facts = NO_FACTS) -> Procedure[bool]:
    """Test on one D6 against a unit's highest value of a characteristic. A 1 always passes, and a 6 always fails."""
    against = max(battle.stat(model, stat, facts) for model in battle.kinds(unit))
    faces = yield from throw(battle, unit.player, CHARACTERISTIC_TEST, 1 if against else 0)
    testers = [model for model in battle.kinds(unit) if battle.stat(model, stat, facts) == against]
    rerolls = tuple(each.rule for model in testers for each in battle.in_force(model, CHARACTERISTIC_TEST))[:1]
    if rerolls and faces and faces[0] > min(against, 5):
        battle.tell(Noted(f"rolls a {faces[0]}, and tests again", unit.id, rule=rerolls[0]))
        faces = yield from throw(battle, unit.player, CHARACTERISTIC_TEST, 1)
    passed = bool(faces) and faces[0] <= min(against, 5)
    battle.tell(Tested(unit.id, passed, tuple(faces), against, rule=f"{stat} test"))
    return passed
