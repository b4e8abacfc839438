"""What one player may know of a battle. Bots and seats are given this, and never the battle itself."""

from collections.abc import Iterable, Sequence
from typing import TYPE_CHECKING, Any, NamedTuple

import msgspec

from wartable.armies.army import Army
from wartable.engine.analyst import Analyst
from wartable.engine.attachments import attached_to
from wartable.engine.cards import ModelCard, UnitCard
from wartable.engine.decisions import Decision
from wartable.engine.events import Event, Restarted
from wartable.engine.marks import shown_statuses
from wartable.engine.missions.mission import Prize
from wartable.engine.missions.stakes import Stake, Watch
from wartable.engine.picture import Overlay, Panel, Picture, PicturedMarker, PicturedModel, PicturedUnit, token_overlays
from wartable.engine.state import Marked, Model, Unit
from wartable.table.battlefield import Battlefield
from wartable.table.measure import Point, Position
from wartable.table.terrain import Table
from wartable.table.zones import Zone

if TYPE_CHECKING:
    from wartable.engine.game import Game


class SeenUnit(NamedTuple):
    """A unit on the table, or carried by one that is. A passenger is wherever its carrier is."""

    id: int
    player: int
    models: tuple[int, ...]
    centre: Point
    level: float
    statuses: tuple[str, ...]
    engaged: bool
    aboard: int | None = None
    """The unit that carries it."""


class View:
    """A window on a game for a player, or with None for a spectator. It shows the game as it is when asked."""

    def __init__(self, game: "Game", player: int | None) -> None:
        self._game = game
        self._battle = game.battle
        self.player = player

    @property
    def decision(self) -> Decision[Any] | None:
        """The open Decision, if it is this player's."""
        decision = self._game.decision
        return decision if decision and decision.player == self.player else None

    @property
    def table(self) -> Table:
        """The table and its terrain."""
        return self._battle.table

    @property
    def round(self) -> int:
        """The round in progress; 0 during set-up."""
        return self._battle.state.round

    @property
    def rounds(self) -> int:
        """How many rounds the mission lasts, as far as is yet certain."""
        return max(self._battle.mission.rounds, self._battle.state.round)

    @property
    def order(self) -> list[int]:
        """The players, in the order of their turns."""
        return list(self._battle.state.order)

    @property
    def turns(self) -> list[tuple[int, int]]:
        """The round and the player of the turn in progress, and of each that is due after it."""
        state = self._battle.state
        turns = [(number, player) for number in range(max(1, state.round), self.rounds + 1) for player in state.order]
        return turns[state.order.index(state.active) :] if state.round else turns

    @property
    def decisions(self) -> int:
        """How many Decisions have been answered."""
        return self._battle.state.decisions

    @property
    def armies(self) -> Sequence[Army]:
        """Each player's list, as printed."""
        return self._battle.setup.armies

    def issued(self, player: int) -> Army | None:
        """The units that the mission adds to a player's list."""
        return self._battle.mission.issued(self._battle.setup, player)

    @property
    def unit_cards(self) -> Sequence[UnitCard]:
        """Every unit of every army, by id."""
        return self._battle.unit_cards

    @property
    def model_cards(self) -> Sequence[ModelCard]:
        """Every model of every army, by id."""
        return self._battle.model_cards

    @property
    def events(self) -> list[Event]:
        """What this player has seen happen."""
        return self.filtered(self._battle.events)

    @property
    def analyst(self) -> Analyst:
        """The ruleset's estimates."""
        return self._battle.analyst()

    def filtered(self, events: Iterable[Event]) -> list[Event]:
        """Those of some events that this player may know of."""
        return [
            msgspec.structs.replace(event, abandoned=tuple(self.filtered(event.abandoned)))
            if isinstance(event, Restarted)
            else event
            for event in events
            if event.seen_by is None or self.player in event.seen_by
        ]

    def is_enemy(self, player: int) -> bool:
        """Whether a player is on another team than this one."""
        return self.player is not None and self._battle.are_enemies(self.player, player)

    def zone(self, player: int) -> Zone | None:
        """A player's deployment zone, once they have one."""
        return self._battle.zone_of(player)

    def units(self) -> list[SeenUnit]:
        """The units on the table, and those that they carry. An empty one that is in no army is only scenery."""
        battle, positions, seen = self._battle, self._battle.field.positions, []
        for unit in battle.units:
            if battle.is_neutral(unit) and not self.aboard(unit.id):
                continue
            standing = unit.models if unit.inside is None or not unit.models else [unit.inside]
            if standing and (places := [at for model in standing if (at := positions[model])]):
                xs, ys, levels, _ = zip(*places, strict=True)
                centre, engaged = (sum(xs) / len(xs), sum(ys) / len(ys)), battle.is_engaged(unit)
                aboard = None if unit.inside is None else battle.models[unit.inside].unit
                seen.append(
                    SeenUnit(unit.id, unit.player, tuple(unit.models), centre, levels[0], _shown(unit), engaged, aboard)
                )
        return seen

    def arcs(self, unit: int) -> list[Overlay]:
        """The facings of a unit's models, and the arcs and ranges of its weapons."""
        return self._battle.arcs(self._battle.units[unit])

    def aboard(self, carrier: int) -> list[int]:
        """The units that one carries, whether or not it is on the table."""
        battle = self._battle
        return [unit.id for model in battle.units[carrier].models for unit in battle.passengers(model)]

    def battlefield(self) -> Battlefield:
        """A copy of the table and its models, for measuring and for trying things out."""
        return self._battle.field.copy()

    def prizes(self) -> list[Prize]:
        """What this player stands to score, and where."""
        battle, player = self._battle, self.player
        return (
            [] if player is None else [each for part in battle.mission.scoring for each in part.prizes(battle, player)]
        )

    def watch(self) -> Watch | None:
        """Who is looking out for this player's army, for as long as it pays to go unnoticed."""
        battle, player = self._battle, self.player
        watches = () if player is None else (part.watch(battle, player) for part in battle.mission.scoring)
        return next(filter(None, watches), None)

    def stakes(self, player: int, seed: int) -> list[Stake]:
        """All that the mission may yet pay a player. Where that may hang on a secret, it is as imagined from a seed."""
        battle = self._battle
        if any(self.player not in secret.seen_by for secret in battle.state.secrets.values()):
            battle = self.imagine(seed).battle
        return [each for part in battle.mission.scoring for each in part.stakes(battle, player)]

    def secrets(self) -> dict[str, int]:
        """The secrets that this player knows."""
        known = self._battle.state.secrets.items()
        return {name: secret.value for name, secret in known if self.player in secret.seen_by}

    def picture(self) -> Picture:
        """All that a page draws."""
        battle, state = self._battle, self._battle.state
        players = reversed(list(enumerate(state.players)))
        owners = {zone: number for number, player in players for zone in (player.zone, *player.more_zones)}
        zones = [Overlay("zone", zone.outline, zone.name, owners.get(index)) for index, zone in enumerate(state.zones)]
        secrets = tuple((name, str(value)) for name, value in self.secrets().items() if state.secrets[name].listed)
        hosts = {each.id: unit.id for unit in battle.units for each in attached_to(battle, unit)}
        return Picture(
            state.round,
            state.active,
            state.phase,
            tuple(player.vp for player in state.players),
            tuple(self._pictured(unit, hosts.get(unit.id)) for unit in battle.units if unit.models or unit.id in hosts),
            tuple(PicturedMarker(marker.id, marker.point, battle.holder(marker)) for marker in state.markers),
            _shown(state),
            (*battle.panels(self.player), *([Panel("Secrets", secrets, self.player)] if secrets else [])),
            (*zones, *token_overlays(state.tokens), *battle.overlays(self.player)),
            tuple(state.added_terrain.values()),
            tuple(state.altered_terrain.items()),
        )

    def jotter(self) -> dict[object, Any]:
        """Somewhere to keep what has been worked out from this position, until anything in the battle changes."""
        return self._game.jotter(self.player)

    def imagine(self, seed: int) -> "Game":
        """A game to plan on, with fresh dice and with guesses in place of what this player does not know."""
        return self._game.imagine(self.player, seed)

    def _pictured(self, unit: Unit, host: int | None) -> PicturedUnit:
        models = self._battle.models_of(unit)
        pictured = tuple(self._pictured_model(model, model.position) for model in models if model.position)
        statuses = tuple(dict.fromkeys(name for marked in (unit, *models) for name in _shown(marked)))
        aboard = None if unit.inside is None else self._battle.models[unit.inside].unit
        return PicturedUnit(unit.id, unit.player, pictured, statuses, host, aboard)

    def _pictured_model(self, model: Model, position: Position) -> PicturedModel:
        parts = tuple(self._battle.parts_left(model).values())
        return PicturedModel(model.id, position, model.wounds, parts, self._battle.shields_up(model))


def _shown(marked: Marked) -> tuple[str, ...]:
    return tuple(shown_statuses(marked).values()) if marked.statuses else ()
