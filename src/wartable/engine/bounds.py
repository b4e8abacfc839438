"""The limits on armies and tables, for those that come in a record or a saved run and not through their readers."""

from collections.abc import Sequence

import msgspec

from wartable.armies import limits
from wartable.armies.army import Army
from wartable.errors import BadInputError
from wartable.table.terrain import Table, check_size

LARGEST_NUMBER = 10**6


def check_bounds(armies: Sequence[Army], table: Table | None, allies: int = 1) -> None:
    """Refuse what is too large to be set up. Each army may be made of those of so many allies."""
    if table is not None:
        check_size(table.width, table.depth)
    for army in armies:
        counts = [model.count for unit in army.units for model in unit.models]
        if any(count < 1 for count in counts) or not all(unit.models for unit in army.units):
            raise BadInputError(f"a unit of '{army.name}' has no models.")
        if any((unit.parent or 0) not in range(len(army.units)) for unit in army.units):
            raise BadInputError(f"a unit of '{army.name}' was bought with one that is not in the army.")
        limits.at_most(limits.MOST_MODELS * allies, sum(counts), "models")
    if not is_sane((armies, table)):
        raise BadInputError("its set-up has a number that no battle has.")


def is_sane(content: object) -> bool:
    """Whether every number in some stored data is of a size that a battle can have."""
    return _is_small(msgspec.to_builtins(content))


def _is_small(value: object) -> bool:
    if isinstance(value, int | float):
        return abs(value) <= LARGEST_NUMBER
    parts = value.values() if isinstance(value, dict) else value if isinstance(value, list | tuple) else ()
    return all(map(_is_small, parts))
