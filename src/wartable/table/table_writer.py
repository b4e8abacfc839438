"""Writing a Table as a table file."""

from typing import Any

import msgspec
import tomli_w

from wartable.table.bulkhead_entries import has_walls
from wartable.table.table_file import VERSION
from wartable.table.terrain import Table, Terrain


def table_as_toml(table: Table) -> str:
    """The text of a table file that reads back as this table."""
    pieces = [piece_entry(piece) for piece in table.terrain]
    ceiling = {"ceiling": table.ceiling} if table.ceiling or has_walls(table.terrain) else {}
    blocks = [_lines({"version": VERSION, "name": table.name, "size": [table.width, table.depth]} | ceiling)]
    return "\n".join(blocks + [f"[[piece]]\n{_lines(piece)}" for piece in pieces])


def piece_entry(piece: Terrain) -> dict[str, Any]:
    """A piece as a table file has it, with every solid part spelt out."""
    entry: dict[str, Any] = msgspec.json.decode(msgspec.json.encode(piece))
    return entry | {"solids": entry.get("solids", [])}


def _lines(values: dict[str, Any]) -> str:
    return "".join(f"{key} = {_value(value)}\n" for key, value in values.items())


def _value(value: object) -> str:
    """An outline on one line, and a line for each solid or floor. tomli-w would give each number its own."""
    match value:
        case [dict(), *_]:
            return "[\n" + "".join(f"    {_value(part)},\n" for part in value) + "]"
        case dict():
            return "{ " + ", ".join(f"{key} = {_value(each)}" for key, each in value.items()) + " }"
        case list():
            return str(value)
    return tomli_w.dumps({"value": value}).removeprefix("value = ").rstrip("\n")
