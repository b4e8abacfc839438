"""The tables of a house-rule file, from the forms in which a player types them to those that its shape declares."""

from collections.abc import Iterable, Mapping
from typing import Any

from msgspec import inspect

from wartable.errors import naming, unknown
from wartable.typography import as_flag, as_number, folded, keyed, trimmed


def conformed(value: Any, shape: inspect.Type) -> Any:
    """A value with its keys, choices and numbers as a shape has them. One of the wrong kind is left as it is."""
    match shape, value:
        case inspect.StructType(fields=fields), dict():
            shapes = {field.encode_name: field.type for field in fields}
            return _table(keyed(value, shapes), shapes)
        case inspect.DictType(value_type=each), dict():
            return _table(value, dict.fromkeys(value, each))
        case inspect.VarTupleType(item_type=each), list():
            return [conformed(item, each) for item in value]
        case inspect.TupleType(item_types=shapes_in_turn), list() if len(value) == len(shapes_in_turn):
            return list(map(conformed, value, shapes_in_turn))
        case _, str():
            return _word(value, shape)
    return value


def _table(values: Mapping[str, Any], shapes: Mapping[str, inspect.Type]) -> dict[str, Any]:
    table = {}
    for key, value in values.items():
        with naming(key):
            table[trimmed(key)] = conformed(value, shapes[key])
    return table


def _word(word: str, shape: inspect.Type) -> object:
    match shape:
        case inspect.EnumType(cls=choices):
            return _choice(word, (str(each.value) for each in choices))
        case inspect.LiteralType(values=literals):
            return _choice(word, map(str, literals))
        case inspect.BoolType():
            return as_flag(word)
    kinds = shape.types if isinstance(shape, inspect.UnionType) else (shape,)
    return trimmed(word) if any(isinstance(kind, inspect.StrType) for kind in kinds) else as_number(word)


def _choice(word: str, choices: Iterable[str]) -> str:
    known = {folded(choice): choice for choice in choices}
    if folded(word) not in known:
        raise unknown("choice", word, known.values())
    return known[folded(word)]
