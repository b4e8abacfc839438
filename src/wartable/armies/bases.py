"""What each model stands on and how tall it is. Rosters say neither, so each ruleset has a table of them."""

import re
from collections.abc import Collection
from functools import cache
from importlib import resources

import msgspec

from wartable.armies.printed import mentions
from wartable.errors import BadInputError
from wartable.table.footprints import MM, Footprint, Shape
from wartable.typography import plain

SMALLEST, LARGEST = 0.25, 36.0
"""Bounds on a model's length, width and height, in inches."""
_NUMBER, _UNIT = r"\d+(?:\.\d+)?", r'(?:mm|in|")'
_BASE = re.compile(
    rf"(?P<hull>hull)?(?P<length>{_NUMBER})(?:x(?P<width>{_NUMBER}))?(?P<unit>{_UNIT})"
    rf"(?:,?(?P<height>{_NUMBER})(?P<height_unit>{_UNIT})tall)?"
)


class BaseRow(msgspec.Struct, frozen=True, forbid_unknown_fields=True):
    """A row of a ruleset's `bases.toml`."""

    base: str
    height: float
    types: tuple[str, ...] = ()
    names: tuple[str, ...] = ()
    rules: tuple[str, ...] = ()

    def fits(self, name: str, types: Collection[str], rules: Collection[str]) -> bool:
        """Whether the row is for a model."""
        return (
            (not self.types or any(each in types for each in self.types))
            and (not self.names or mentions(name, self.names))
            and (not self.rules or any(mentions(rule, self.rules) for rule in rules))
        )


@cache
def base_rows(package: str) -> list[BaseRow]:
    """The rows of the `bases.toml` in a package. The last fits every model."""
    table = resources.files(package).joinpath("bases.toml").read_bytes()
    return msgspec.toml.decode(table, type=dict[str, list[BaseRow]])["bases"]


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
