"""The rules that a player declares in an army file."""

import hashlib
from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator, Mapping
from dataclasses import dataclass

import msgspec

from wartable.armies.army import Army
from wartable.armies.written_effects import FACTS, Glossary, read_effect
from wartable.effects.conditions import AllOf, AnyOf, Not
from wartable.effects.rulebook import Rulebook, spelling
from wartable.effects.vocabulary import Roll
from wartable.errors import BadInputError, naming
from wartable.rulesets.heresy.lists.rule_names import rule_name


@dataclass(frozen=True)
class OwnRules:
    """An army's own rules. Each is in the rulebook under a key that no other army's different rule can have."""

    keys: Mapping[str, str]
    """Under the spelling of each rule's name."""

    @classmethod
    def of(cls, army: Army, glossary: Callable[[], Glossary]) -> "OwnRules":
        """Read an army's rules, and have the rulebook adopt them. Most armies have none, and need no glossary."""
        keys: dict[str, str] = {}
        for written, tables in army.special_rules.items():
            name = rule_name(written)
            with naming(f"special rule '{written}'"):
                if not spelling(name) or spelling(name) in keys:
                    raise BadInputError("it needs a name that no other rule in the file has.")
                effects = []
                for number, table in enumerate(tables, start=1):
                    with naming(f"effect {number}"):
                        effects.append(read_effect(table, glossary()))
            digest = hashlib.sha256(msgspec.json.encode((name, tables))).hexdigest()[:16]
            keys[spelling(name)] = glossary().rulebook.adopt(name, effects, digest)
        return cls(keys)

    def resolve(self, rules: Iterable[str]) -> tuple[str, ...]:
        """Rules as the rulebook is to look them up. An army's own takes the place of a built-in one of its name."""
        return tuple(self.keys.get(spelling(rule), rule) for rule in rules)


def glossary_of(rulebook: Rulebook, terms: Mapping[str, Iterable[str]]) -> Glossary:
    """An edition's terms under the keys that take them, and every other word that one of its own rules uses."""
    words = defaultdict(list, {key: list(found) for key, found in terms.items()})
    words["roll"] += [Roll.HIT, Roll.WOUND, Roll.SAVE, Roll.MITIGATION]
    words["rule"] += rulebook.names
    for name in rulebook.names:
        for each in rulebook.effects(name) or rulebook.effects(f"{name} (4)"):
            for key, word in _words_in(each.effect, ""):
                words[key].append(word)
    words["only"] += [*words["quantity"], *words["what"], *words["at"]]
    return Glossary(rulebook, {key: tuple(dict.fromkeys(found)) for key, found in words.items()})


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
