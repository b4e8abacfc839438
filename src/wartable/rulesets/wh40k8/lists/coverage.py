"""Which of the abilities on an army take effect, and how each was read."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field

from wartable.armies.army import Army, RuleUse, UnitEntry
from wartable.effects.rulebook import name_and_argument, spelling
from wartable.errors import slip_for
from wartable.rulesets.wh40k8.keywords import Keyword
from wartable.rulesets.wh40k8.lists.abilities import abilities_of
from wartable.rulesets.wh40k8.lists.datasheets import keywords_of
from wartable.rulesets.wh40k8.lists.legality import HAS_A_TRAIT
from wartable.rulesets.wh40k8.lists.shortfalls import shortfall
from wartable.rulesets.wh40k8.lists.weapons import Arm, armoury
from wartable.rulesets.wh40k8.phrasebook import NAMING, clauses, split_ability
from wartable.rulesets.wh40k8.phrases import ABILITIES, PHRASES


@dataclass
class _Tally:
    """All that goes by one name on an army."""

    name: str
    units: set[int] = field(default_factory=set)
    readings: dict[str, None] = field(default_factory=dict)
    applied: bool = True
    lacks: str = ""
    army_wide: bool = False

    def use(self) -> RuleUse:
        lacks = self.lacks or ("it was not understood on every unit" if self.readings and not self.applied else "")
        return RuleUse(self.name, len(self.units), self.applied, self.army_wide, lacks, tuple(self.readings))


def rule_uses(army: Army) -> list[RuleUse]:
    """Each ability, weapon type and weapon left out of play, once: those of the whole army, then the rest by name."""
    return _uses(army, range(len(army.units)))


def unapplied_on(army: Army, units: Sequence[int]) -> list[str]:
    """The names of the abilities that some of an army's units have, and that do not all take effect."""
    return [use.name for use in _uses(army, units) if not use.applied]


def _uses(army: Army, units: Sequence[int]) -> list[RuleUse]:
    arms = armoury(army)
    tallies: dict[str, _Tally] = {}
    for unit in units:
        for use in _uses_on(unit, army, arms):
            tally = tallies.setdefault(use.name.casefold(), _Tally(use.name))
            tally.units.add(unit)
            tally.readings.update(dict.fromkeys(use.readings))
            tally.applied &= use.applied
            tally.army_wide |= use.army_wide
            tally.lacks = tally.lacks or use.lacks
    return sorted((each.use() for each in tallies.values()), key=lambda use: (not use.army_wide, use.name.casefold()))


def _uses_on(index: int, army: Army, arms: Mapping[str, Arm]) -> Iterator[RuleUse]:
    unit = army.units[index]
    for written in dict.fromkeys((*army.rules, *abilities_of(unit))):
        if written != HAS_A_TRAIT:
            yield _use(written, shortfall(army, index, written), army_wide=written in army.rules)
    for name in dict.fromkeys(weapon.name for model in unit.models for weapon in model.weapons):
        yield from (RuleUse(line.name, 1, applied=False, lacks=line.reason) for line in arms[name].unusable)
        for mode in arms[name].weapon.modes:
            yield RuleUse(str(mode.type), 1, applied=True)
            yield from map(_use, mode.rules)
    yield from _misspelt_keywords(unit)


def _misspelt_keywords(unit: UnitEntry) -> Iterator[RuleUse]:
    """Any word can be a keyword, but one that is all but the rulebook's was most likely meant as that."""
    for keywords in map(keywords_of, unit.models):
        for word in sorted(keywords - set(Keyword)):
            if hint := slip_for(word, (each for each in Keyword if each not in keywords)):
                yield RuleUse(f"The keyword {word}", 1, applied=False, lacks=hint)


def _use(written: str, lacks: str = "", *, army_wide: bool = False) -> RuleUse:
    name, reading = split_ability(written)
    if not ABILITIES.is_applied(written):
        return RuleUse(name, 1, applied=False, army_wide=army_wide, lacks=_fault(written))
    readings = (reading,) if NAMING in written else ()
    return RuleUse(name, 1, applied=not lacks, army_wide=army_wide, lacks=lacks, readings=readings)


def _fault(written: str) -> str:
    """What is wrong with an ability that was meant as phrases. A mere name, or a roster's unread text, has no fault."""
    reading = split_ability(written).reading
    name, _ = name_and_argument(clauses(written)[0][0])
    is_nearly_a_phrase = spelling(name) in map(spelling, PHRASES.names) or slip_for(name, PHRASES.names)
    is_meant = any(map(str.isalpha, reading)) if NAMING in written else is_nearly_a_phrase
    return (ABILITIES.why_not(written) or "") if is_meant else ""
