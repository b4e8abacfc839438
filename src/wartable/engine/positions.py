"""Where every model stands at the end of each phase: the frames of `replay --positions`."""

from collections.abc import Iterator, Sequence

from msgspec import Struct

from wartable.engine.events import Event, PhaseEnded
from wartable.engine.retelling import Retelling, muster_of
from wartable.engine.setup import Setup
from wartable.table.footprints import Shape
from wartable.table.measure import Outline

DECIMALS = 3


class Standing(Struct, frozen=True, omit_defaults=True):
    """A living model on the table. A round base has a `radius`, and any other footprint an `outline`."""

    id: int
    unit: int
    player: int
    x: float
    y: float
    z: float
    wounds: int
    radius: float | None = None
    outline: Outline | None = None
    solid: bool = True


class Frame(Struct, frozen=True):
    """The table as a phase ends. Scripts read these, so add fields and change none."""

    round: int
    player: int
    phase: str
    table: tuple[float, float]
    slain: tuple[int, ...]
    models: tuple[Standing, ...]


def frames(setup: Setup, events: Sequence[Event]) -> Iterator[Frame]:
    """One frame for each phase that has ended. Deployment is the only phase of round 0."""
    told = Retelling(setup, muster_of(events))
    size = round(setup.table.width, DECIMALS), round(setup.table.depth, DECIMALS)
    for event in events:
        told.follow(event)
        if isinstance(event, PhaseEnded):
            models = tuple(_standing(told, model) for model in sorted(told.positions))
            yield Frame(told.round, told.player, told.phase.lower(), size, tuple(sorted(told.slain)), models)


def _standing(told: Retelling, model: int) -> Standing:
    card, at = told.muster.models[model], told.positions[model]
    radius = outline = None
    if card.footprint.shape is Shape.ROUND:
        radius = round(card.footprint.radius, DECIMALS)
    else:
        outline = tuple((round(x, DECIMALS), round(y, DECIMALS)) for x, y in card.footprint.outline(at))
    player = told.muster.units[card.unit].player
    wounds = told.wounds[model]
    return Standing(model, told.unit_of(model), player, at.x, at.y, at.z, wounds, radius, outline, card.solid)
