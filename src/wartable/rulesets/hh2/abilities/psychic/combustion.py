"""Pyromantic Combustion: markers of fire that burn whoever is under them or crosses them, for a Game Turn."""

import math
from collections import Counter
from collections.abc import Iterator
from functools import cached_property, partial
from itertools import pairwise

from wartable.dice import D6
from wartable.engine.added_terrain import add_terrain, remove_terrain
from wartable.engine.answers import Fault
from wartable.engine.decisions import Forecast, Option, PlacePoint, Procedure, ask, choose
from wartable.engine.events import Moved, PhaseBegan, TerrainAdded
from wartable.engine.marks import Note
from wartable.engine.rolling import scatter
from wartable.engine.state import Lasts, Unit
from wartable.rulesets.hh2.abilities.instead_of_shooting import instead_of_shooting
from wartable.rulesets.hh2.abilities.psychic.casting import casters, cost_of_checking
from wartable.rulesets.hh2.abilities.psychic.checks import dares, perilous_check
from wartable.rulesets.hh2.automatic_hits import hazard, inflict_hits
from wartable.rulesets.hh2.battle import HeresyBattle
from wartable.rulesets.hh2.forecasts import points_a_wound
from wartable.rulesets.hh2.psychic_terms import TENDING_FLAMES, Power
from wartable.rulesets.hh2.routines import Action, action, routine
from wartable.rulesets.hh2.sight_of_ground import Lookout
from wartable.rulesets.hh2.terms import Phase
from wartable.rulesets.hh2.wounds import Exposure
from wartable.table.measure import Point, bearing, centre_of, offset, within
from wartable.table.ranges import under_blast
from wartable.table.templates import LARGE_BLAST
from wartable.table.terrain import Kind, Terrain

RULE = Power.COMBUSTION.value
REACH = 18.0
RADIUS = LARGE_BLAST / 2
MOST_MARKERS = 3
FLAMES = hazard(RULE, 6, 4)
LIT_BY = Note("flames lit by", Lasts.BATTLE)
"""On the battle, about the number of a marker: the Psyker."""
SCORCHED = Note("has been searched for those who crossed the flames", Lasts.PHASE)
_WOUNDS_A_MODEL = 0.4
"""A guess at what all the markers, after scattering, do to each model under the first one's aim."""


@action(Power.COMBUSTION)
def _offer(battle: HeresyBattle, unit: Unit) -> list[Action]:
    aims = [_Aim(battle, psyker) for psyker in casters(battle, unit, Power.COMBUSTION)]
    return [
        instead_of_shooting(battle, aim.psyker, f"Use {RULE}", partial(_combust, battle, aim.psyker), worth=aim.worth)
        for aim in aims
    ]


class _Aim:
    """Where a Psyker may put a marker."""

    def __init__(self, battle: HeresyBattle, psyker: int) -> None:
        self.battle, self.psyker, self.player = battle, psyker, battle.unit_of(psyker).player

    def faults(self, point: Point) -> list[Fault]:
        field = self.battle.field
        if not field.contains(point) or not within(field.gaps_to((point,), [self.psyker])[0] + RADIUS, REACH):
            return [Fault(RULE, f'the marker must be on the table and wholly within {REACH:g}" of the Psyker')]
        return [] if self._lookout.sees(point) else [Fault(RULE, "the Psyker cannot see that point")]

    def candidates(self) -> list[Point]:
        """Over enemies, the most harmful first; failing those, as far off as it can be; at worst, on the Psyker."""
        field = self.battle.field
        here = field.position(self.psyker).point
        foes = [field.position(model).point for unit in self.battle.enemies_of(self.player) for model in unit.models]
        afar = [offset(here, degrees, REACH - RADIUS) for degrees in range(0, 360, 45)]
        legal = [point for point in (*foes, *afar) if not self.faults(point)]
        return sorted(legal, key=lambda point: -self._points_beneath(point)) or [here]

    def worth(self) -> Forecast:
        harm = _WOUNDS_A_MODEL * self._points_beneath(self.candidates()[0])
        return Forecast(harm, cost_of_checking(self.battle, self.psyker))

    def _points_beneath(self, point: Point) -> float:
        units = [self.battle.unit_of(model) for model in under_blast(self.battle.field, point, LARGE_BLAST)]
        signs = [1 if self.battle.are_enemies(self.player, unit.player) else -1 for unit in units]
        return sum(sign * points_a_wound(self.battle, unit) for sign, unit in zip(signs, units, strict=True))

    @cached_property
    def _lookout(self) -> Lookout:
        return Lookout(self.battle, self.psyker)


def _combust(battle: HeresyBattle, psyker: int) -> Procedure[None]:
    """Every marker is placed and scattered before any hit is resolved."""
    unit, markers = battle.unit_of(psyker), 1
    if (yield from dares(battle, psyker, RULE, "three markers")):
        if not (yield from perilous_check(battle, psyker, RULE)):
            return
        markers = yield from _how_many(unit)
    aim = _Aim(battle, psyker)
    hits: Counter[int] = Counter()
    for _ in range(markers):
        prompt, points = "Place a marker of flame", aim.candidates()
        asked = PlacePoint(
            player=unit.player, rule=RULE, prompt=prompt, unit=unit.id, check=aim.faults, candidates=points
        )
        centre = yield from scatter(battle, unit, (yield from ask(asked)).point, D6)
        if battle.field.contains(centre):
            hits.update(battle.models[model].unit for model in under_blast(battle.field, centre, LARGE_BLAST))
            _light(battle, psyker, centre)
    yield from _burn(battle, unit, hits)


def _how_many(unit: Unit) -> Procedure[int]:
    choices = [(Option(f"Place {count}"), count) for count in range(MOST_MARKERS, 0, -1)]
    return choose(choices, player=unit.player, rule=RULE, prompt="How many markers?", unit=unit.id, routine=True)


def _light(battle: HeresyBattle, psyker: int, centre: Point) -> None:
    outline = tuple(offset(centre, degrees, RADIUS) for degrees in range(0, 360, 15))
    number = add_terrain(battle, Terrain(Kind.ROUGH, outline, name=RULE), rule=RULE)
    battle.note(battle.state, LIT_BY.about(number), psyker)
    battle.give(battle.state.players[battle.unit_of(psyker).player], TENDING_FLAMES)


def _burn(battle: HeresyBattle, by: Unit, hits: Counter[int]) -> Procedure[None]:
    for victim, count in (+hits).items():
        yield from inflict_hits(battle, by, count, FLAMES, Exposure(battle.units[victim], by))


def _flames_of(battle: HeresyBattle, player: int) -> dict[int, int]:
    """The number of each of a player's markers, with the Psyker that lit it."""
    lit = {number: LIT_BY.about(number).of(battle.state) for number in battle.state.added_terrain}
    return {number: by for number, by in lit.items() if by is not None and battle.unit_of(by).player == player}


@routine(Power.QUENCH)
def _quench(battle: HeresyBattle, unit: Unit) -> None:
    if battle.state.active == unit.player and battle.state.phase == Phase.SHOOTING:
        for number in _flames_of(battle, unit.player):
            del battle.state.notes[LIT_BY.about(number).name]
            remove_terrain(battle, number, rule=RULE)
        battle.lift(battle.state.players[unit.player], TENDING_FLAMES)


@routine(Power.SCORCH)
def _scorch(battle: HeresyBattle, unit: Unit) -> Procedure[None]:
    """At the end of a phase, each model that has moved onto or through a marker is hit by it."""
    player = battle.state.players[unit.player]
    if not SCORCHED.on(player):
        battle.note(player, SCORCHED)
        for number, psyker in _flames_of(battle, unit.player).items():
            crossers = dict.fromkeys(_crossers(battle, number))
            hits = Counter(battle.models[model].unit for model in crossers if not battle.models[model].slain)
            yield from _burn(battle, battle.unit_of(psyker), hits)


def _crossers(battle: HeresyBattle, marker: int) -> Iterator[int]:
    """The models whose moves, in this phase and since a marker was lit, have met it from outside."""
    centre = centre_of(battle.state.added_terrain[marker].outline)
    for event in reversed(battle.events):
        if isinstance(event, PhaseBegan) or (isinstance(event, TerrainAdded) and event.number == marker):
            return
        for model, path in event.steps if isinstance(event, Moved) else ():
            touching = RADIUS + battle.field.radius(model)
            nearest = min((_distance_to_leg(centre, a.point, b.point) for a, b in pairwise(path)), default=touching)
            if nearest < touching <= math.dist(centre, path[0].point):
                yield model


def _distance_to_leg(point: Point, start: Point, end: Point) -> float:
    along = math.dist(start, point) * math.cos(math.radians(bearing(start, point) - bearing(start, end)))
    return math.dist(point, offset(start, bearing(start, end), min(max(along, 0.0), math.dist(start, end))))
