"""How many of a unit's models a marker or a template covers."""

import math
from collections.abc import Sequence
from functools import lru_cache
from typing import NamedTuple, Self

import numpy as np

from wartable.dice import Dice
from wartable.odds.transitions import Weights
from wartable.odds.volley import Beneath
from wartable.table.footprints import Footprint, Shape
from wartable.table.measure import Position
from wartable.table.templates import Teardrop

_DIRECTIONS = np.exp(2j * np.pi * (np.arange(120) + 0.5) / 120)
_FAN = np.exp(1j * np.radians(np.arange(-60, 61, 3)))
_ALONG = np.linspace(0, 1, 24)


class Scatter(NamedTuple):
    """How a marker strays: not at all with the probability `stays`, and otherwise by `distance` less some inches."""

    stays: float
    distance: Dice
    less: int
    may_reroll: bool = False


class Crowd(NamedTuple):
    """A unit's models where they stand. Points on the table are complex numbers."""

    models: tuple[tuple[Footprint, Position], ...]

    @classmethod
    def in_ranks(cls, footprints: Sequence[Footprint], ranks: int, spacing: float) -> Self:
        """Models that face along x, in ranks that are one behind another, with so many inches between bases."""
        files = math.ceil(len(footprints) / ranks)
        deep, wide = (max(getattr(each, side) for each in footprints) + spacing for side in ("length", "width"))
        places = (divmod(number, files) for number in range(len(footprints)))
        spots = (Position(-rank * deep, (file - files // 2) * wide) for rank, file in places)
        return cls(tuple(zip(footprints, spots, strict=True)))

    def gaps(self, points: np.ndarray) -> Weights:
        """How far each point is from each model, along a new last axis."""
        gaps = []
        for footprint, at in self.models:
            own = (points - complex(at.x, at.y)) * np.exp(-1j * math.radians(at.facing))
            rounding = 0.0 if footprint.shape is Shape.HULL else min(footprint.length, footprint.width) / 2
            along, across = footprint.length / 2 - rounding, footprint.width / 2 - rounding
            gaps.append(np.hypot((abs(own.real) - along).clip(0), (abs(own.imag) - across).clip(0)) - rounding)
        return np.stack(gaps, axis=-1)


@lru_cache(maxsize=256)
def under_a_blast(crowd: Crowd, diameter: float, scatter: Scatter) -> Beneath:
    """The chances for a marker that is aimed at the middlemost model. A re-roll is taken when it pays."""
    centres = np.array([complex(at.x, at.y) for _, at in crowd.models])
    aim = centres[np.abs(centres - centres.mean()).argmin()]
    strays = [(0, scatter.stays)]
    strays += [
        (max(0, total - scatter.less), share * (1 - scatter.stays)) for total, share in scatter.distance.chances()
    ]
    inches, shares = np.array(strays).T
    covered = (crowd.gaps(aim + np.outer(inches, _DIRECTIONS)) < diameter / 2).sum(axis=-1)
    chances = np.bincount(covered.ravel(), np.repeat(shares / len(_DIRECTIONS), len(_DIRECTIONS)))
    if scatter.may_reroll:
        counts = np.arange(len(chances))
        kept = chances * (counts >= chances @ counts)
        chances = kept + (1 - kept.sum()) * chances
    return tuple((count, float(chance)) for count, chance in enumerate(chances) if chance)


@lru_cache(maxsize=256)
def under_a_template(crowd: Crowd, template: Teardrop, inches: float) -> Beneath:
    """The most that a template covers, if its narrow end is so far ahead of the middle of the front rank."""
    length, narrow, wide = template.value
    tip = inches + max(footprint.length for footprint, _ in crowd.models) / 2
    reaches, radii = (narrow / 2 + _ALONG * (length - (narrow + wide) / 2)), (narrow + _ALONG * (wide - narrow)) / 2
    gaps = crowd.gaps(tip - np.outer(_FAN, reaches)) - radii[:, np.newaxis]
    return ((max(1, int((gaps < 0).any(axis=1).sum(axis=-1).max())), 1.0),)
