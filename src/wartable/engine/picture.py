"""A moment of a battle as a page draws it. It holds no rule, so one renderer serves every ruleset."""

from collections.abc import Mapping

from msgspec import Struct

from wartable.engine.state import Token
from wartable.table.measure import Outline, Point, Position
from wartable.table.templates import blast_outline
from wartable.table.terrain import Terrain


class _Drawn(Struct, frozen=True, omit_defaults=True):
    pass


class Panel(_Drawn, frozen=True):
    """Counters, a track or a hand of cards: labelled values under a title."""

    title: str
    rows: tuple[tuple[str, str], ...]
    player: int | None = None
    cards: bool = False
    """Whether each row is a card, with its name and what it says."""


class Overlay(_Drawn, frozen=True):
    """A zone, an arc or a template, drawn as a labelled outline."""

    kind: str
    outline: Outline
    label: str = ""
    player: int | None = None


def token_overlays(tokens: Mapping[str, Token]) -> list[Overlay]:
    """Each of some tokens, under its name."""
    return [Overlay("token", blast_outline(it.point, it.diameter), it.label or name) for name, it in tokens.items()]


class PicturedModel(_Drawn, frozen=True):
    """A model on the table. Its name and footprint are on its card."""

    id: int
    position: Position
    wounds: int
    parts: tuple[int, ...] = ()
    """The Wounds left in each of the parts on its card."""
    shields: int = 0


class PicturedUnit(_Drawn, frozen=True):
    """A unit that has not been destroyed. It has no models here while it is off the table."""

    id: int
    player: int
    models: tuple[PicturedModel, ...]
    statuses: tuple[str, ...] = ()
    joined: int | None = None
    """The unit among whose models its own are."""
    aboard: int | None = None
    """The unit that carries it."""


class PicturedMarker(_Drawn, frozen=True):
    """An Objective marker, and the player who holds it."""

    id: int
    point: Point
    holder: int | None = None


class Picture(_Drawn, frozen=True):
    """Everything on and beside the table but the terrain of the set-up."""

    round: int
    player: int
    phase: str
    vp: tuple[int, ...]
    units: tuple[PicturedUnit, ...]
    markers: tuple[PicturedMarker, ...]
    statuses: tuple[str, ...] = ()
    panels: tuple[Panel, ...] = ()
    overlays: tuple[Overlay, ...] = ()
    terrain: tuple[Terrain, ...] = ()
    """Pieces that have appeared since the set-up, such as wrecks."""
    altered_terrain: tuple[tuple[int, Terrain], ...] = ()
    """Pieces that stand in the place of some of the set-up's, such as opened doors, each with its index."""
