"""What each model stands on and how tall it is. Rosters say neither, so both come from `bases.toml`."""

from collections.abc import Collection

from wartable.armies.army import ModelEntry
from wartable.armies.bases import base_rows, parse_base
from wartable.rulesets.hh2.lists.unit_types import UnitType
from wartable.table.footprints import Footprint


def footprint(model: ModelEntry, unit_name: str, unit_type: UnitType, rules: Collection[str]) -> Footprint:
    """A model's footprint: its own `base` if it has one, else that of the first row that fits it."""
    name, types = f"{model.name} {unit_name}", (unit_type.name, *unit_type.sub_types)
    row = next(row for row in base_rows(__package__) if row.fits(name, types, rules))
    return parse_base(model.base or row.base, row.height)
