"""Folds a battle's events into the moment that they describe. It needs no ruleset, so it outlives rule fixes."""

from collections.abc import Sequence
from itertools import chain

from msgspec.structs import replace

from wartable.engine import events
from wartable.engine.events import Event, Mustered
from wartable.engine.picture import Overlay, Picture, PicturedMarker, PicturedModel, PicturedUnit, token_overlays
from wartable.engine.setup import Setup
from wartable.engine.state import Token
from wartable.errors import BadInputError
from wartable.table.measure import Point, Position
from wartable.table.terrain import Terrain
from wartable.table.zones import Zone


def muster_of(history: Sequence[Event]) -> Mustered:
    """The event with which every battle begins."""
    if not history or not isinstance(history[0], Mustered):
        raise BadInputError("The battle's events do not begin with the armies' muster.")
    return history[0]


class Retelling:
    """A battle as far as it has been told. It starts at the muster, and `follow` takes it on by one event."""

    def __init__(self, setup: Setup, muster: Mustered) -> None:
        self.muster = muster
        self.round = 0
        self.player = 0
        self.phase = ""
        self.vp = [0] * len(setup.armies)
        self.wounds = [card.wounds for card in muster.models]
        self.parts = [dict(card.parts) for card in muster.models]
        """The Wounds left in each part of each model."""
        self.shields = [card.shields for card in muster.models]
        self.positions: dict[int, Position] = {}
        """Where each model on the table stands."""
        self.slain: set[int] = set()
        self.living: list[list[int]] = [[] for _ in muster.units]
        """Each unit's models that have not been slain."""
        self.statuses: dict[int | None, list[str]] = {}
        """Those of each unit, and under None those of the whole battle."""
        self.markers: dict[int, Point] = {}
        self.holders: dict[int, int] = {}
        """Who held each marker when control was last judged."""
        self.tokens: dict[str, Token] = {}
        self.zones: tuple[Zone, ...] = ()
        self._marked: dict[str, tuple[Overlay, ...]] = {}
        """The areas that each rule has drawn."""
        self._units = [card.unit for card in muster.models]
        """The unit that each model is part of now."""
        self.inside: dict[int, int] = {}
        """For each unit that is being carried, the model that carries it."""
        self.added_terrain: dict[int, Terrain] = {}
        self.altered_terrain: dict[int, Terrain] = {}
        self._players = [card.player for card in muster.units]
        self._hosts: dict[int, int] = {}
        self._zone_owners: dict[int, int] = {}
        for model, card in enumerate(muster.models):
            if not muster.units[card.unit].terrain:
                self.living[card.unit].append(model)

    def follow(self, event: Event) -> None:
        """Take in the next event. Dice, declarations and the events of an abandoned activation change nothing."""
        self._follow_turn(event)
        self._follow_models(event)
        self._follow_units(event)
        self._follow_mission(event)
        self._follow_table(event)

    def unit_of(self, model: int) -> int:
        """The unit that a model is part of now."""
        return self._units[model]

    def mustered_in(self, unit: int) -> list[int]:
        """The models with which a unit began the battle."""
        return [model for model, card in enumerate(self.muster.models) if card.unit == unit]

    def picture(self) -> Picture:
        """The moment, as a page draws it."""
        markers = sorted(self.markers.items())
        zones = [
            Overlay("zone", zone.outline, zone.name, self._zone_owners.get(at)) for at, zone in enumerate(self.zones)
        ]
        living = [model for models in self.living for model in models]
        surviving = {self._units[model] for model in living} | {self.muster.models[model].unit for model in living}
        return Picture(
            self.round,
            self.player,
            self.phase,
            tuple(self.vp),
            tuple(self._pictured(unit) for unit in sorted(surviving)),
            tuple(PicturedMarker(marker, point, self.holders.get(marker)) for marker, point in markers),
            tuple(self.statuses.get(None, ())),
            overlays=(*zones, *token_overlays(self.tokens), *chain.from_iterable(self._marked.values())),
            terrain=tuple(self.added_terrain.values()),
            altered_terrain=tuple(self.altered_terrain.items()),
        )

    def _pictured(self, unit: int) -> PicturedUnit:
        standing = (model for model in self.living[unit] if model in self.positions)
        models = tuple(map(self._pictured_model, standing))
        statuses = tuple(dict.fromkeys(self.statuses.get(unit, ())))
        aboard = self._units[self.inside[unit]] if unit in self.inside else None
        return PicturedUnit(unit, self._players[unit], models, statuses, self._hosts.get(unit), aboard)

    def _pictured_model(self, model: int) -> PicturedModel:
        parts = tuple(self.parts[model].values())
        return PicturedModel(model, self.positions[model], self.wounds[model], parts, self.shields[model])

    def _follow_turn(self, event: Event) -> None:
        match event:
            case events.RoundBegan():
                self.round = event.round
            case events.PhaseBegan():
                self.round, self.player, self.phase = event.round, event.player, event.phase
            case events.StatusChanged():
                statuses = self.statuses.setdefault(event.unit, [])
                if event.on:
                    statuses.append(event.status)
                elif event.status in statuses:
                    statuses.remove(event.status)

    def _follow_models(self, event: Event) -> None:
        match event:
            case events.Deployed() | events.Moved() | events.Rearranged():
                self.positions.update((model, path[-1].rounded()) for model, path in event.steps)
            case events.Wounded() | events.Healed():
                if event.part in self.parts[event.model]:
                    self.parts[event.model][event.part] += event.left - self.wounds[event.model]
                self.wounds[event.model] = event.left
            case events.ShieldsChanged():
                self.shields[event.model] = event.left
            case events.Slain() if event.model not in self.slain:
                self.slain.add(event.model)
                self.wounds[event.model] = 0
                self.positions.pop(event.model, None)
                self.living[self._units[event.model]].remove(event.model)
            case events.Restored() if event.model in self.slain:
                self._revive(event.model, event.unit)
                self.positions[event.model] = event.position
            case events.Returned():
                for model in sorted(self.slain.intersection(self.mustered_in(event.unit))):
                    self._revive(model, event.unit)

    def _revive(self, model: int, unit: int) -> None:
        card = self.muster.models[model]
        if not self.living[unit]:
            self.statuses.pop(unit, None)
        if unit == card.unit:
            self._hosts.pop(card.unit, None)
        self.slain.remove(model)
        self.wounds[model], self._units[model] = card.wounds, unit
        self.parts[model], self.shields[model] = dict(card.parts), card.shields
        self.living[unit].append(model)

    def _follow_units(self, event: Event) -> None:
        match event:
            case events.Deployed():
                self.inside.pop(event.unit, None)
            case events.Withdrawn():
                self.inside.pop(event.unit, None)
                self.inside |= {} if event.model is None else {event.unit: event.model}
                for model in self.living[event.unit]:
                    self.positions.pop(model, None)
            case events.Joined():
                self._transfer(list(self.living[event.unit]), event.target)
                self._hosts[event.unit] = event.target
                self.inside.pop(event.unit, None)
            case events.Parted():
                own = [model for model in self.living[event.target] if self.muster.models[model].unit == event.unit]
                self._transfer(own, event.unit)
                self._hosts.pop(event.unit, None)
                if event.target in self.inside:
                    self.inside[event.unit] = self.inside[event.target]
            case events.Destroyed():
                self.inside.pop(event.unit, None)
            case events.Noted(unit=int(unit), player=int(player), changes_sides=True):
                self._players[unit] = player

    def _transfer(self, models: list[int], unit: int) -> None:
        for model in models:
            self.living[self._units[model]].remove(model)
            self.living[unit].append(model)
            self._units[model] = unit

    def _follow_mission(self, event: Event) -> None:
        match event:
            case events.ZonesDrawn():
                self.zones = event.zones
            case events.ZoneClaimed():
                self._zone_owners[event.zone] = min(event.player, self._zone_owners.get(event.zone, event.player))
            case events.ZoneExtended():
                zones = enumerate(self.zones)
                self.zones = tuple(replace(it, outline=event.outline) if at == event.zone else it for at, it in zones)
            case events.MarkerPlaced():
                self.markers[event.marker] = event.point
            case events.MarkerRemoved():
                self.markers.pop(event.marker, None)
            case events.MarkersHeld():
                self.holders = dict(event.holders)
            case events.Scored():
                self.vp[event.player] += event.points

    def _follow_table(self, event: Event) -> None:
        match event:
            case events.GroundMarked():
                self._marked[event.rule] = event.areas
            case events.TokenPlaced():
                self.tokens[event.name] = event.token
            case events.TokenRemoved():
                self.tokens.pop(event.name, None)
            case events.TerrainAdded():
                self.added_terrain[event.number] = event.terrain
            case events.TerrainRemoved():
                self.added_terrain.pop(event.number, None)
            case events.TerrainAltered():
                self.altered_terrain[event.piece] = event.terrain
