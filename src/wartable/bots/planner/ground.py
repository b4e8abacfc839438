"""What it would be like for a unit to stand somewhere: guessed for many places at once, or measured for one."""

from collections.abc import Sequence
from functools import cached_property
from itertools import pairwise
from typing import NamedTuple

import numpy as np

from wartable.bots.planner.forces import floats
from wartable.bots.planner.situation import Situation
from wartable.bots.wayfinding import Corridors, middle_of, no_standing
from wartable.engine.analyst import Footing
from wartable.table.battlefield import Battlefield
from wartable.table.kernels.layout import Floats, X, Y
from wartable.table.labyrinth import crow_flies
from wartable.table.marching import Steps
from wartable.table.measure import TOLERANCE, Position
from wartable.table.scouting import SCOUT_RADIUS, scout
from wartable.table.sight import look

_FEW = 5
_IN_COVER = 0.25
"""The share of a model that terrain must hide for it to have cover."""
_COVER = 0.2
"""The share of harm that such cover is guessed to stop."""
_ARMOUR_ANYWAY = 0.6
"""What is left of the worth of a shelter, given that armour is often the better save."""
_GLIMPSED = 0.1
"""What a whole unit is guessed to see of another, when one model in its middle sees nothing."""
_WITHIN_A_FLANK = 0.75
"""The cosine of the angle off its bow beyond which a hull shows its side."""
_ASTERN = 0.2
"""The share of its fire that a ponderous unit is guessed to bring to bear behind it."""
_ON_THE_WAY = 0.7
"""The chance that a unit finds no way round a hazard that lies between it and where it is going."""


class Spots(NamedTuple):
    """Some places for one unit. Each array has a row for each, and a table has a column for each enemy."""

    centres: Floats
    gaps: Floats
    sight: Floats
    """The share of the unit's fire that would get through."""
    exposure: Floats
    """The share of the enemy's fire that the lie of the land would let through."""
    shelter: Floats
    """The share of all fire that its terrain would stop."""
    flanks: Floats
    """Whether it would see the side of a hull."""
    short: Floats
    """A column for each of the mission's places."""
    on: Floats
    directness: Floats
    """How nearly the way to the enemy is a straight line."""
    hazard: Floats
    """The share of its worth that the unit is expected to lose in getting there."""
    peril: Floats
    """The same for staying there."""


class Ground:
    """The table, with the enemy on it."""

    def __init__(self, situation: Situation) -> None:
        self._situation, self._field, theirs = situation, situation.field, situation.theirs
        groups = [situation.standing_in(theirs, index) for index in range(len(theirs))]
        self._models = np.array([model for group in groups for model in group])
        self._sizes = np.array([len(group) for group in groups])
        self._firsts = np.cumsum(self._sizes) - self._sizes
        self._points = self._field.shapes[self._models][:, [X, Y]]
        self._radii = np.repeat(
            [spread if len(group) == 1 else self._field.radius(group[0]) for group, spread in self._spreads(groups)],
            self._sizes,
        )
        self._lookouts = [model for group in groups for model in _ends(group)]
        self._counts = np.array([len(_ends(group)) for group in groups])
        self._first_lookouts = np.cumsum(self._counts) - self._counts
        headings = np.radians([self._field.position(group[0]).facing for group in groups])
        self._bows = np.stack([np.cos(headings), np.sin(headings)], axis=1)
        self._cover = _COVER * situation.customs.obscuring_covers
        self._pieces = range(len(situation.view.table.terrain))

    def _spreads(self, groups: list[tuple[int, ...]]) -> list[tuple[tuple[int, ...], float]]:
        theirs = self._situation.theirs
        return [(group, theirs.spread[theirs.index[int(self._field.units[group[0]])]]) for group in groups]

    def guess(self, index: int, places: Sequence[Position], *, walks: bool = True) -> Spots:
        """Judge places by the terrain alone, as if the unit were one model in the middle of a circle."""
        situation, table = self._situation, self._situation.view.table
        unit, spread = situation.ours.units[index], situation.ours.spread[index]
        centres = np.array([place.point for place in places])
        lookouts = [self._field.position(model) for model in self._lookouts]
        sight = scout(table, places, lookouts, within=spread + SCOUT_RADIUS)
        open_to = np.where(sight.seen, 1 - self._cover * (sight.obscured >= _IN_COVER), _GLIMPSED)
        exposure = self._by_unit(open_to)

        shelter, hazard, peril = self._footing(index)
        edges, inside = sight.gaps, sight.gaps < SCOUT_RADIUS / 2
        risk = np.maximum(
            (np.clip(1 - edges / spread, 0, 1) * hazard).max(axis=1, initial=0.0), inside @ no_standing(table)
        )
        if walks and len(risky := np.flatnonzero(hazard)):
            routes = [(unit.centre, place.point) for place in places]
            passes = self._field.gaps_along(routes, self._field.terrain_rows(risky), within=spread)
            risk = np.maximum(risk, _ON_THE_WAY * ((passes < spread * 0.7) * hazard[risky]).max(axis=1))

        board = situation.scoreboard
        heights = floats(place.z for place in places)[:, None]
        if isinstance(ways := situation.ways(unit.id), Corridors):  # a file is narrow
            straight = ways.distances(centres, board.places) - spread / 2
        else:
            straight = crow_flies(centres, board.places) - spread
        short = situation.by_the_way(
            unit.id, centres, spread, np.hypot(np.maximum(0.0, straight), heights) - board.reach
        )
        gaps = np.minimum.reduceat(crow_flies(centres, self._points) - self._radii, self._firsts, axis=1) - spread
        gaps, directness = self._round_the_walls(index, centres, gaps)
        exposure *= np.where(exposure > _GLIMPSED + TOLERANCE, 1.0, directness)
        return Spots(
            centres,
            np.maximum(1.0, gaps),
            exposure * self._their_shelter * self._borne_on(index, centres, self._field),
            exposure,
            _ARMOUR_ANYWAY * 0.8 * (inside * shelter).max(axis=1, initial=0.0),
            self._flanks(centres),
            short,
            np.clip(0.6 - short / 1.5, 0, 1),
            directness,
            risk,
            np.clip(1 - edges / spread, 0, 1) @ peril,
        )

    def measure(self, index: int, steps: Steps = (), field: Battlefield | None = None) -> Spots:
        """Judge the one place where a unit stands, or where a move would leave it, model by model."""
        situation = self._situation
        field, models = (field or self._field).copy(), situation.standing_in(situation.ours, index)
        if field.positions[situation.ours.units[index].models[0]]:
            models = situation.ours.units[index].models
        for model, path in steps:
            field.place(model, path[-1])
        sight, board = look(field, _ends(models), self._lookouts), situation.scoreboard
        open_to = sight.seen * (1 - self._cover * ((sight.obscured >= _IN_COVER) | sight.screened))
        ours_that_see = np.maximum.reduceat(open_to, self._first_lookouts, axis=1).mean(axis=0)
        theirs_that_see = self._by_unit(open_to.max(axis=0, keepdims=True))
        shelter, hazard, peril = self._footing(index)
        within = field.in_terrain(models, self._pieces)
        sheltered = (within * shelter).max(axis=1, initial=0.0).mean()
        centres = field.shapes[list(models)][:, [X, Y]].mean(axis=0, keepdims=True)
        unit, spread = situation.ours.units[index].id, float(situation.ours.spread[index])
        if isinstance(situation.ways(unit), Corridors):
            centres = np.array([middle_of(field.table, [field.position(model).point for model in models])])
        short = floats(field.distances_to((x, y), 0.0, models).min() for x, y in board.places) - board.reach
        short = situation.by_the_way(unit, centres, spread, short[None])[0]
        straight = np.minimum.reduceat(field.distances(models, self._models).min(axis=0), self._firsts)[None]
        gaps, directness = self._round_the_walls(index, centres, straight)
        return Spots(
            centres,
            np.where(ours_that_see > 0, straight, gaps),
            (ours_that_see * self._their_shelter)[None] * self._borne_on(index, centres, field),
            theirs_that_see,
            np.array([_ARMOUR_ANYWAY * sheltered]),
            self._flanks(centres),
            short[None],
            (short[None] <= TOLERANCE) * (1 - situation.ours.shaken[index]),
            directness,
            np.array([self._hazard_along(steps, hazard) / len(models)]),
            np.array([(within * peril).sum(axis=1).mean()]),
        )

    def _round_the_walls(self, index: int, centres: Floats, gaps: Floats) -> tuple[Floats, Floats]:
        """Gaps to each enemy with what the way round any walls adds to them, and how direct each way is."""
        ways, theirs = self._situation.ways(self._situation.ours.units[index].id), self._situation.theirs.centres
        if not isinstance(ways, Corridors):
            return gaps, np.ones_like(gaps)
        walking = ways.distances(centres, theirs)
        return gaps + walking - crow_flies(centres, theirs), ways.directness(centres, theirs, walking)

    def _by_unit(self, by_lookout: Floats) -> Floats:
        means: Floats = np.add.reduceat(by_lookout, self._first_lookouts, axis=1) / self._counts
        return means

    def _hazard_along(self, steps: Steps, hazard: Floats) -> float:
        risky, field, total = np.flatnonzero(hazard), self._field, 0.0
        for model, path in steps if len(risky) else ():
            legs = [(a.point, b.point) for a, b in pairwise(path) if a.point != b.point]
            if legs:
                reach = field.bodies[model].footprint.width / 2
                nearest = field.gaps_along(legs, field.terrain_rows(risky), within=reach).min(axis=0)
                total += ((nearest < reach) * hazard[risky]).max()
        return total

    def _footing(self, index: int) -> Floats:
        return (
            np.array(self._situation.analyst.footing(self._situation.ours.units[index].id))
            .reshape(-1, len(Footing._fields))
            .T
        )

    def _borne_on(self, index: int, centres: Floats, field: Battlefield) -> Floats | float:
        """The share of a unit's fire that bears on each enemy, if it cannot turn as it likes."""
        ours = self._situation.ours
        if not ours.bearings[index].is_ponderous:
            return 1.0
        heading = np.radians(field.position(ours.units[index].models[0]).facing)
        ahead = (self._situation.theirs.centres - centres[:, None]) @ np.array([np.cos(heading), np.sin(heading)])
        return np.where(ahead > 0, 1.0, _ASTERN)

    def _flanks(self, centres: Floats) -> Floats:
        rays = centres[:, None] - self._situation.theirs.centres
        flanks: Floats = 1.0 * ((rays * self._bows).sum(axis=2) < _WITHIN_A_FLANK * np.hypot(*rays.transpose(2, 0, 1)))
        return flanks

    @cached_property
    def _their_shelter(self) -> Floats:
        """For each enemy, the share of our fire that its terrain lets through."""
        situation = self._situation
        shelters = [[each.shelter for each in situation.analyst.footing(unit.id)] for unit in situation.theirs.units]
        inside = self._field.in_terrain(self._models, self._pieces) * np.repeat(shelters, self._sizes, axis=0)
        sheltered: Floats = np.add.reduceat(inside.max(axis=1, initial=0.0), self._firsts) / self._sizes
        return 1 - _ARMOUR_ANYWAY * sheltered


def _ends(models: Sequence[int]) -> list[int]:
    """The few models of a unit whose lines of sight stand for all."""
    return list(dict.fromkeys((models[0], models[len(models) // 2 if len(models) > _FEW else 0], models[-1])))
