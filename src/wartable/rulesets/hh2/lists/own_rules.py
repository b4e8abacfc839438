"""The rules that a player declares in an army file."""

import hashlib
from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass
from functools import cache

import msgspec

from wartable.armies.army import Army
from wartable.armies.places import within
from wartable.armies.written_effects import FACTS, Glossary, read_effect
from wartable.effects.conditions import AllOf, AnyOf, Not
from wartable.effects.rulebook import spelling
from wartable.effects.vocabulary import Roll
from wartable.errors import BadInputError
from wartable.rulesets.hh2.assault.terms import AssaultAct, AssaultFact, AssaultQuantity
from wartable.rulesets.hh2.lists.rule_names import rule_name
from wartable.rulesets.hh2.profiles import Stat
from wartable.rulesets.hh2.shooting.terms import FiringAct
from wartable.rulesets.hh2.special_rules import RULEBOOK, list_building
from wartable.rulesets.hh2.terms import Act, Fact, Quantity, Routine, Timing, game_turn

_SET_BEFORE_THE_BATTLE = (Stat.W, Stat.HP)
_GAME_TURNS = range(1, 11)


@dataclass(frozen=True)
class OwnRules:
    """An army's own rules. Each is in the rulebook under a key that no other army's different rule can have."""

    keys: Mapping[str, str]
    """Under the spelling of each rule's name."""

    @classmethod
    def of(cls, army: Army) -> "OwnRules":
        """Read an army's rules, and have the rulebook adopt them."""
        keys: dict[str, str] = {}
        for written, tables in army.special_rules.items():
            name = rule_name(written)
            with within(f"special rule '{written}'"):
                if not spelling(name) or spelling(name) in keys:
                    raise BadInputError("it needs a name that no other rule in the file has.")
                effects = []
                for number, table in enumerate(tables, start=1):
                    with within(f"effect {number}"):
                        effects.append(read_effect(table, glossary()))
            digest = hashlib.sha256(msgspec.json.encode((name, tables))).hexdigest()[:16]
            keys[spelling(name)] = RULEBOOK.adopt(name, effects, digest)
        return cls(keys)

    def resolve(self, rules: Iterable[str]) -> tuple[str, ...]:
        """Rules as the rulebook is to look them up. An army's own takes the place of a built-in one of its name."""
        return tuple(self.keys.get(spelling(rule), rule) for rule in rules)


@cache
def glossary() -> Glossary:
    """This edition's terms, and every other word that one of its own rules uses."""
    words: dict[str, list[str]] = defaultdict(list)
    words["quantity"] += [*(stat for stat in Stat if stat not in _SET_BEFORE_THE_BATTLE), *Quantity, *AssaultQuantity]
    words["what"] += [*Act, *AssaultAct, *FiringAct, *list_building.Listing]
    words["roll"] += [Roll.HIT, Roll.WOUND, Roll.SAVE, Roll.MITIGATION]
    words["at"] += Timing
    words["procedure"] += Routine
    words["name"] += Fact
    words["rule"] += RULEBOOK.names
    words[FACTS] += [*(fact for fact in Fact if fact is not Fact.IN_GENERAL), *map(game_turn, _GAME_TURNS)]
    words[FACTS] += AssaultFact
    for name in RULEBOOK.names:
        for each in RULEBOOK.effects(name) or RULEBOOK.effects(f"{name} (4)"):
            for key, word in _words_in(each.effect, ""):
                words[key].append(word)
    words["only"] += [*words["quantity"], *words["what"], *words["at"]]
    return Glossary(RULEBOOK, {key: tuple(dict.fromkeys(found)) for key, found in words.items()})


def _words_in(value: object, key: str) -> Iterator[tuple[str, str]]:
    """Each word in an effect or a condition, with the key that it is under."""
    if isinstance(value, str):
        yield key, value
    elif isinstance(value, tuple):
        for each in value:
            yield from _words_in(each, key)
    elif isinstance(value, AllOf | AnyOf | Not):
        yield from _words_in(value.of, key)
    elif isinstance(value, msgspec.Struct) and key != FACTS:
        for field in value.__struct_fields__:
            yield from _words_in(getattr(value, field), field)
