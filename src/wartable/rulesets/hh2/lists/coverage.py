"""Which of the rules on an army take effect."""

from collections.abc import Iterator, Sequence

from wartable.armies.army import Army, RuleUse
from wartable.rulesets.heresy.lists.coverage import Coverage
from wartable.rulesets.heresy.lists.rule_names import distinct
from wartable.rulesets.hh2.lists.datasheets import datasheets
from wartable.rulesets.hh2.lists.own_rules import own_rules
from wartable.rulesets.hh2.lists.weapons import armoury
from wartable.rulesets.hh2.profiles import Datasheet
from wartable.rulesets.hh2.special_rules import RULEBOOK


def rule_uses(army: Army) -> list[RuleUse]:
    """Each rule on an army once, army-wide rules first."""
    return _coverage(army).rule_uses()


def unapplied_on(army: Army, units: Sequence[int]) -> list[str]:
    """The rules that some of an army's units have, or have from their army, and that do not all take effect."""
    return _coverage(army).unapplied_on(units)


def _coverage(army: Army) -> Coverage:
    on_units = [list(_rules_on(datasheet)) for datasheet in datasheets(army)]
    return Coverage(RULEBOOK, army, armoury(army), own_rules(army).resolve(distinct(army.rules)), on_units)


def _rules_on(datasheet: Datasheet) -> Iterator[str]:
    for model in dict.fromkeys(datasheet.models):
        yield from model.rules
        for weapon in model.weapons:
            for mode in weapon.modes:
                yield from mode.rules
