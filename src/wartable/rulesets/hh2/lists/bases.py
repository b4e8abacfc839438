"""What each model stands on and how tall it is. Rosters say neither, so both come from `bases.toml`."""

import re
from collections.abc import Iterable
from functools import cache
from importlib import resources

import msgspec

from wartable.armies.army import ModelEntry
from wartable.errors import BadInputError
from wartable.rulesets.hh2.lists.rule_names import mentions
from wartable.rulesets.hh2.lists.unit_types import UnitType
from wartable.rulesets.hh2.lists.values import plain
from wartable.table.footprints import MM, Footprint, Shape

SMALLEST, LARGEST = 0.25, 36.0
"""Bounds on a model's length, width and height, in inches."""
_NUMBER, _UNIT = r"\d+(?:\.\d+)?", r'(?:mm|in|")'
_BASE = re.compile(
    rf"(?P<hull>hull)?(?P<length>{_NUMBER})(?:x(?P<width>{_NUMBER}))?(?P<unit>{_UNIT})"
    rf"(?:,?(?P<height>{_NUMBER})(?P<height_unit>{_UNIT})tall)?"
)


class _Row(msgspec.Struct, frozen=True, forbid_unknown_fields=True):
    """A row of `bases.toml`."""

    base: str
    height: float
    types: tuple[str, ...] = ()
    names: tuple[str, ...] = ()
    rules: tuple[str, ...] = ()

    def fits(self, name: str, unit_type: UnitType, rules: Iterable[str]) -> bool:
        """Whether the row is for a model."""
        return (
            (not self.types or any(each in self.types for each in (unit_type.name, *unit_type.sub_types)))
            and (not self.names or mentions(name, self.names))
            and (not self.rules or any(mentions(rule, self.rules) for rule in rules))
        )


def footprint(model: ModelEntry, unit_name: str, unit_type: UnitType, rules: Iterable[str]) -> Footprint:
    """A model's footprint: its own `base` if it has one, else that of the first row that fits it."""
    rules = tuple(rules)
    name = f"{model.name} {unit_name}"
    row = next(row for row in _rows() if row.fits(name, unit_type, rules))
    return parse_base(model.base or row.base, row.height)


def parse_base(text: str, usual_height: float) -> Footprint:
    """Read '32mm', '75x42mm' (an oval) or 'hull 4.5x3in', any of which may go on ', 2in tall'."""
    match = _BASE.fullmatch(plain(text).casefold().replace(" ", ""))
    if match is None:
        raise BadInputError(f'base \'{text}\' is not of the form "32mm", "75x42mm" or "hull 4.5x3in, 2in tall".')
    length = _inches(match["length"], match["unit"])
    width = _inches(match["width"], match["unit"]) if match["width"] else length
    height = _inches(match["height"], match["height_unit"]) if match["height"] else usual_height
    if not all(SMALLEST <= size <= LARGEST for size in (length, width, height)):
        raise BadInputError(f"base '{text}' must measure from {SMALLEST:g} to {LARGEST:g} inches each way.")
    shape = Shape.HULL if match["hull"] else Shape.ROUND if length == width else Shape.OVAL
    return Footprint(shape, length, width, height)


def _inches(number: str, unit: str) -> float:
    return float(number) * (MM if unit == "mm" else 1)


@cache
def _rows() -> list[_Row]:
    table = resources.files(__package__).joinpath("bases.toml").read_bytes()
    return msgspec.toml.decode(table, type=dict[str, list[_Row]])["bases"]
