"""What never changes about a battle's units and models. Records hold these: add fields with defaults, change none."""

from msgspec import Struct

from wartable.table.footprints import Footprint
from wartable.table.measure import Position


class UnitCard(Struct, frozen=True, omit_defaults=True):
    """What never changes about a unit. Units are numbered from 0, army by army."""

    name: str
    player: int
    role: str
    points: float
    neutral: bool = False
    """Whether it came with the table, and is in no army. Such units are numbered last, as the last player's."""
    terrain: bool = False
    """Whether it stands for a piece of terrain. It is neutral, and has its one model only while it is attacked."""
    building: bool = False
    """Whether it is drawn as a building."""
    place: Position | None = None
    """Where the model of a piece of the table's own terrain stands."""


class ModelCard(Struct, frozen=True):
    """What never changes about a model. Models are numbered from 0, unit by unit."""

    name: str
    unit: int
    footprint: Footprint
    wounds: int
    leader: bool = False
    hull_points: bool = False
    """Whether its `wounds` are Hull Points."""
    parts: tuple[tuple[str, int], ...] = ()
    """How its `wounds` are shared, if it has parts that are hurt separately. Such a model stands with none left."""
    shields: int = 0
    solid: bool = True
    """False if other models may stand under it or on it."""

    @property
    def measure(self) -> str:
        """What one of its `wounds` is called."""
        return "Hull Point" if self.hull_points else "Wound"
