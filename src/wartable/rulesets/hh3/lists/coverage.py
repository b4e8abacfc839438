"""Which of the rules on an army take effect."""

from collections import Counter
from collections.abc import Iterator, Sequence

from wartable.armies.army import Army, RuleUse
from wartable.rulesets.heresy.lists.coverage import Coverage
from wartable.rulesets.heresy.lists.rule_names import distinct
from wartable.rulesets.hh3.lists.datasheets import datasheets
from wartable.rulesets.hh3.lists.own_rules import own_rules
from wartable.rulesets.hh3.lists.primes import prime_named
from wartable.rulesets.hh3.lists.traits import trait_hint
from wartable.rulesets.hh3.lists.weapons import armoury
from wartable.rulesets.hh3.profiles import Datasheet, trait_rule
from wartable.rulesets.hh3.special_rules import RULEBOOK


def rule_uses(army: Army) -> list[RuleUse]:
    """Each rule on an army once, army-wide rules first, and last the Prime Advantages that are open to all."""
    primes = Counter(filter(None, (prime_named(unit.prime) for unit in army.units)))
    return [
        *_coverage(army).rule_uses(),
        *_misspelt_traits(army),
        *(RuleUse(str(prime), units, applied=True) for prime, units in primes.items()),
    ]


def unapplied_on(army: Army, units: Sequence[int]) -> list[str]:
    """The rules that some of an army's units have, or have from their army, and that do not all take effect."""
    return _coverage(army).unapplied_on(units)


def _coverage(army: Army) -> Coverage:
    on_units = [list(_rules_on(datasheet)) for datasheet in datasheets(army)]
    return Coverage(RULEBOOK, army, armoury(army), own_rules(army).resolve(distinct(army.rules)), on_units)


def _misspelt_traits(army: Army) -> Iterator[RuleUse]:
    units_with: Counter[str] = Counter()
    for datasheet in datasheets(army):
        models = dict.fromkeys(datasheet.models)
        modes = (mode for model in models for weapon in model.weapons for mode in weapon.modes)
        traits = (*(model.traits for model in models), *(mode.traits for mode in modes))
        units_with.update({trait for each in traits for trait in each})
    for trait, units in sorted(units_with.items()):
        if hint := trait_hint(trait):
            yield RuleUse(trait_rule(trait), units, applied=False, lacks=hint)


def _rules_on(datasheet: Datasheet) -> Iterator[str]:
    """A Trait is no rule, and is among them only if it has effects."""
    for model in dict.fromkeys(datasheet.models):
        modes = [mode for weapon in model.weapons for mode in weapon.modes]
        for rules, traits in ((model.rules, model.traits), *((mode.rules, mode.traits) for mode in modes)):
            bare = [rule for rule in map(trait_rule, traits) if not RULEBOOK.knows(rule)]
            yield from (rule for rule in rules if rule not in bare)
