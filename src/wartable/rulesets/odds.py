"""The odds of an attack between units of any ruleset."""

import time
from collections.abc import Iterable
from importlib import import_module

from msgspec.structs import replace

from wartable.armies.army import Army
from wartable.armies.unit_names import find_units, labels
from wartable.errors import BadInputError
from wartable.odds.answer import Odds
from wartable.odds.calculator import Calculator, Side
from wartable.odds.matchup import Matchup, matchup_of
from wartable.odds.question import Question
from wartable.odds.what_if import with_rules
from wartable.rulesets.armies import rule_uses, validate


def attack_odds(army: Army, unit: str, target_army: Army, target: str, question: Question | None = None) -> Odds:
    """What one unit does to another. Units are named as `wartable odds` takes them."""
    question, calculator = question or Question(), calculator_for(army, target_army)
    attacker = _side(army, find_units(army, unit), question.attacker_rules)
    struck = _side(target_army, find_units(target_army, target), question.target_rules)
    found = calculator.odds(attacker, struck, question)
    return replace(found, attacker=_label(attacker), target=found.target or _label(struck))


def matchup(army: Army, target_army: Army, question: Question | None = None) -> Matchup:
    """What each unit of one army does to each unit of another."""
    question, calculator, began = question or Question(), calculator_for(army, target_army), time.perf_counter()
    attackers = _side(army, range(len(army.units)), question.attacker_rules).army
    targets = _side(target_army, range(len(target_army.units)), question.target_rules).army
    found = matchup_of(attackers, targets, calculator.grid(attackers, targets, question))
    unapplied = dict.fromkeys(use.name for each in (attackers, targets) for use in rule_uses(each) if not use.applied)
    return replace(found, unapplied=tuple(unapplied), seconds=time.perf_counter() - began)


def calculator_for(army: Army, other: Army) -> Calculator:
    """The odds of the ruleset that two armies are for."""
    if army.ruleset != other.ruleset:
        found = " and ".join(f"'{each.name}' is for {each.ruleset}" for each in (army, other))
        raise BadInputError(f"Odds need armies of one ruleset, but {found}.")
    validate(army)
    return calculator_of(army.ruleset)


def calculator_of(ruleset: str) -> Calculator:
    """The odds of a ruleset that is known. Only its own are loaded."""
    calculator: Calculator = import_module(f"wartable.rulesets.{ruleset}.odds.calculator").CALCULATOR
    return calculator


def _side(army: Army, units: Iterable[int], rules: tuple[str, ...]) -> Side:
    side = Side(with_rules(army, units, rules), tuple(units))
    validate(side.army)
    return side


def _label(side: Side) -> str:
    return " + ".join(labels(side.army)[unit] for unit in side.units)
