"""Units that are bought as one and take the field as several."""

from collections.abc import Mapping, Sequence
from itertools import accumulate, groupby, pairwise

from msgspec.structs import replace

from wartable.armies.army import UnitEntry
from wartable.armies.tables import TomlTable
from wartable.errors import BadInputError


def parts_asked(table: TomlTable, unit: UnitEntry) -> int:
    """How many units of equal size a unit's `split` key makes of it."""
    parts, models = table.number("split", int, 1), sum(model.count for model in unit.models)
    if parts < 1 or models % parts:
        raise BadInputError(f"'split' is {parts}, and {models} models do not make that many units of equal size.")
    return parts


def split(units: Sequence[UnitEntry], parts: Mapping[int, int]) -> tuple[UnitEntry, ...]:
    """Units with those at some indexes each split into so many, which share a slot."""
    firsts = [0, *accumulate(parts.get(index, 1) for index in range(len(units)))]
    slots = {unit.slot for unit in units}
    result: list[UnitEntry] = []
    for index, unit in enumerate(units):
        moved = replace(unit, parent=None if unit.parent is None else firsts[unit.parent])
        if (count := parts.get(index, 1)) == 1:
            result.append(moved)
        else:
            slots.add(slot := unit.slot or free_slot(unit.name, slots))
            result += _parts(replace(moved, slot=slot), count)
    return tuple(result)


def free_slot(name: str, taken: set[str]) -> str:
    """A label for the slot of one more choice of some name."""
    return next(label for number in range(1, len(taken) + 2) if (label := f"{name} {number}") not in taken)


def shares(total: float, weights: Sequence[float]) -> list[int | float]:
    """A total in whole parts, in proportion to some weights. Any fraction goes with the last."""
    amounts = [total * weight / sum(weights) if sum(weights) else total / len(weights) for weight in weights]
    marks = [0, *(min(round(each), int(total)) for each in accumulate(amounts[:-1])), total]
    return [tidy(after - before) for before, after in pairwise(marks)]


def tidy(points: float) -> int | float:
    """Points as a list would give them."""
    return int(points) if points == int(points) else round(points, 2)


def _parts(unit: UnitEntry, count: int) -> list[UnitEntry]:
    """Its models go to the parts in the order in which they are listed."""
    models = [model for model in unit.models for _ in range(model.count)]
    size, evenly = len(models) // count, [1] * count
    groups = (groupby(models[first : first + size]) for first in range(0, len(models), size))
    entries = (tuple(replace(model, count=len(list(alike))) for model, alike in group) for group in groups)
    return [
        replace(unit, models=each, points=points, power=int(power))
        for each, points, power in zip(entries, shares(unit.points, evenly), shares(unit.power, evenly), strict=True)
    ]
