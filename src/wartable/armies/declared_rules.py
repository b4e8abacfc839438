"""The special rules that an army file declares, kept as written. `written_effects.py` says what they mean."""

from wartable.armies import limits
from wartable.armies.army import WrittenEffect
from wartable.armies.tables import TomlTable
from wartable.errors import BadInputError, naming
from wartable.typography import trimmed


def special_rules(army: TomlTable) -> dict[str, tuple[WrittenEffect, ...]]:
    """The rules that a file declares. A rule with one effect need not put it in a list."""
    rules: dict[str, tuple[WrittenEffect, ...]] = {}
    for name, written in army.get("special_rules", dict, {}).items():
        effects = written if isinstance(written, list) else [written]
        with naming(f"special rule '{name}'"):
            if not all(isinstance(effect, dict) for effect in effects):
                raise BadInputError('it must be a list of effects, such as: [{ effect = "mitigate", on = 5 }]')
            if trimmed(name) in rules:
                raise BadInputError("it is given twice. Remove one.")
            limits.at_most(limits.MOST_EFFECTS_IN_A_RULE, len(effects), "effects")
            _check_plain(effects, depth=0)
        rules[trimmed(name)] = tuple(effects)
    return rules


def _check_plain(value: object, depth: int) -> None:
    """Refuse what a battle's record could not hold."""
    limits.at_most(limits.DEEPEST_NESTING, depth, "levels of nesting")
    if isinstance(value, dict | list):
        for each in value.values() if isinstance(value, dict) else value:
            _check_plain(each, depth + 1)
    elif not isinstance(value, str) and not (
        isinstance(value, int | float) and abs(value) <= limits.MOST_POINTS_FOR_A_UNIT
    ):
        raise BadInputError(f"{value} is not a word or a small number.")
