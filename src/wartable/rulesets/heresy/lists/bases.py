"""What each model stands on and how tall it is. Rosters say neither, so both come from an edition's `bases.toml`."""

from collections.abc import Collection

from wartable.armies.army import ModelEntry
from wartable.armies.bases import base_rows, parse_base
from wartable.rulesets.heresy.lists.unit_types import PrintedType
from wartable.table.footprints import Footprint


def footprint(
    package: str, model: ModelEntry, unit_name: str, unit_type: PrintedType, rules: Collection[str]
) -> Footprint:
    """A model's footprint: its own `base` if it has one, else that of the first row that fits it."""
    row = next(row for row in base_rows(package) if row.fits(f"{model.name} {unit_name}", unit_type.names, rules))
    return parse_base(model.base or row.base, row.height)
