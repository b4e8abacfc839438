"""A battle as the rules see it: its state, its table, and the changes that every ruleset makes to them."""

import copy
from abc import ABC, abstractmethod
from collections.abc import Iterable, Sequence
from typing import TYPE_CHECKING, Any, Self

from wartable.dice import Roller, SeededDice, derive_seed
from wartable.engine import events
from wartable.engine.analyst import Analyst
from wartable.engine.cards import ModelCard, UnitCard
from wartable.engine.events import Event
from wartable.engine.mark_keeper import MarkKeeper
from wartable.engine.marks import Note
from wartable.engine.picture import Overlay, Panel
from wartable.engine.setup import Setup
from wartable.engine.state import Lasts, Marker, Model, Player, State, Task, Unit
from wartable.errors import BadInputError
from wartable.table.battlefield import Battlefield, Body
from wartable.table.marching import Steps
from wartable.table.measure import Position
from wartable.table.zones import Zone

if TYPE_CHECKING:
    from wartable.engine.missions.mission import Mission

DESTROYED = Note("destroyed", Lasts.TURN)
_NO_TEAM = -1


class Battle(MarkKeeper, ABC):
    """Each ruleset extends this with what it derives from the set-up. All that changes is in `state`."""

    verdict_on_concession = "victory"
    modifiers: tuple[str, ...] = ()
    """Examples of what the umpire can give a unit."""
    tidying: tuple[Task, ...] = ()
    """What puts the ruleset's own books in order after umpire actions."""

    def __init__(
        self, setup: Setup, mission: "Mission[Any]", units: Sequence[UnitCard], models: Sequence[ModelCard]
    ) -> None:
        self.setup = setup
        self.mission = mission
        self.unit_cards = tuple(units)
        self.model_cards = tuple(models)
        self.events = []
        self.script: Roller | None = None
        """Dice to use in place of the battle's own."""
        self.thrown: list[tuple[str, tuple[int, ...]]] = []
        """The dice thrown since the last answer, each batch with its purpose."""
        bodies = [Body(card.footprint, self.side_of(units[card.unit], units[card.unit].player)) for card in models]
        self._empty_field = Battlefield(setup.table, bodies)
        self._load(self._opening_state())

    @abstractmethod
    def analyst(self) -> Analyst:
        """The ruleset's estimates for this battle."""

    @abstractmethod
    def holder(self, marker: Marker) -> int | None:
        """The player who would control a marker if it were judged now."""

    @abstractmethod
    def is_engaged(self, unit: Unit) -> bool:
        """Whether a unit is tied up in close combat."""

    def modifier_named(self, written: str) -> str:
        """The status by which the umpire gives a unit a modifier or a rule. Raises BadInputError if there is none."""
        raise BadInputError(f"this ruleset has no modifier '{written}'")

    def panels(self, player: int | None) -> list[Panel]:  # noqa: ARG002
        """The ruleset's own counters, tracks and cards, as a player or a spectator may see them."""
        return []

    def overlays(self, player: int | None) -> list[Overlay]:  # noqa: ARG002
        """The ruleset's own drawings on the table, as a player or a spectator may see them."""
        return []

    def arcs(self, unit: Unit) -> list[Overlay]:  # noqa: ARG002
        """The facings of a unit's models, and the arcs and ranges of its weapons."""
        return []

    def with_state(self, state: State, history: Iterable[Event]) -> Self:
        """Another battle from the same set-up, which shares nothing that changes with this one."""
        other = copy.copy(self)
        other.events, other.script, other.thrown = list(history), None, []
        other._load(state)
        return other

    def as_mustered(self) -> Self:
        """Another battle from the same set-up, in which nothing has happened."""
        return self.with_state(self._opening_state(), ())

    def _load(self, state: State) -> None:
        """Take up a state, and rebuild all that is derived from it."""
        self.state = state
        self.units, self.models = state.units, state.models
        self.lay_out()

    def lay_out(self) -> None:
        """Rebuild the battlefield from the state. `table` is the set-up's, with any terrain added or altered since.

        Each model is on the side that now has it.
        """
        self.table, self.field = self.setup.table, self._empty_field.copy()
        if self.state.added_terrain or self.state.altered_terrain:
            self.table = self.table.changed(self.state.altered_terrain, self.state.added_terrain.values())
            self.field = Battlefield(self.table, self.field.bodies)
        if any(unit.player != card.player for unit, card in zip(self.units, self.unit_cards, strict=True)):
            sides = (self.side_of(self.unit_cards[it.unit], self.units[it.unit].player) for it in self.models)
            bodies = [body._replace(team=side) for body, side in zip(self.field.bodies, sides, strict=True)]
            self.field = Battlefield(self.table, bodies)
        for model in self.models:
            if model.position is not None:
                self.field.place(model.id, model.position, model.unit)

    def _opening_state(self) -> State:
        units = [Unit(unit, card.player, []) for unit, card in enumerate(self.unit_cards)]
        models = [Model(model, card.unit, card.wounds) for model, card in enumerate(self.model_cards)]
        for model in models:
            if not self.unit_cards[model.unit].terrain:
                units[model.unit].models.append(model.id)
        players = [Player() for _ in self.setup.armies]
        dice = SeededDice(derive_seed(self.setup.seed, "dice"))
        return State(dice, players, units, models, order=list(range(len(players))))

    @property
    def unapplied(self) -> tuple[str, ...]:
        """The rules of the armies and the mission that have no effect, or not all of theirs."""
        return next(event.unapplied for event in self.events if isinstance(event, events.Mustered))

    def schedule(self, *tasks: Task) -> None:
        """Make these the next activations, in this order."""
        self.state.agenda[:0] = tasks

    # Who is where

    def name(self, unit: Unit) -> str:
        """A unit's name."""
        return self.unit_cards[unit.id].name

    def unit_of(self, model: int) -> Unit:
        """A model's unit."""
        return self.units[self.models[model].unit]

    def own_unit(self, model: int) -> Unit:
        """The unit that a model was mustered in, whether or not it has joined another."""
        return self.units[self.model_cards[model].unit]

    def passengers(self, model: int) -> list[Unit]:
        """The units inside a model."""
        return [unit for unit in self.units if unit.inside == model and unit.models]

    def on_table(self, unit: Unit) -> bool:
        """Whether a unit has been deployed and not destroyed."""
        return bool(unit.models) and self.models[unit.models[0]].position is not None

    def units_of(self, player: int) -> list[Unit]:
        """A player's units on the table."""
        return [
            unit for unit in self.units if unit.player == player and self.on_table(unit) and not self.is_neutral(unit)
        ]

    def is_neutral(self, unit: Unit) -> bool:
        """Whether a unit came with the table, and is in no army."""
        return self.unit_cards[unit.id].neutral

    def side_of(self, card: UnitCard, player: int) -> int:
        """The team for which a unit stands on the table while it is a player's. Terrain is on none."""
        return _NO_TEAM if card.terrain else self.setup.team(player)

    def are_enemies(self, player: int, other: int) -> bool:
        """Whether two players are on different teams."""
        teams = self.setup.teams
        return teams[player] != teams[other] if teams else player != other

    def opponents(self, player: int) -> list[int]:
        """The players on other teams, in turn order."""
        return [other for other in self.state.order if self.are_enemies(player, other)]

    def enemies_of(self, player: int) -> list[Unit]:
        """The units on the table that belong to other teams."""
        return [unit for unit in self.units if self.are_enemies(player, unit.player) and self.on_table(unit)]

    def distance(self, unit: Unit, other: Unit) -> float:
        """The distance between the closest models of two units."""
        return self.field.distance(unit.models, other.models)

    def zones_of(self, player: int) -> list[Zone]:
        """All of a player's deployment zones."""
        owner = self.state.players[player]
        return [self.state.zones[zone] for zone in (owner.zone, *owner.more_zones) if zone is not None]

    def zone_of(self, player: int) -> Zone | None:
        """A player's deployment zone, once they have one."""
        zone = self.state.players[player].zone
        return None if zone is None else self.state.zones[zone]

    # Changes to models

    def deploy(self, unit: Unit, steps: Steps, *, rule: str = "Deployment") -> None:
        """Set a unit down on the table, from wherever it was."""
        unit.inside = None
        self._place(unit, steps)
        self.tell(events.Deployed(unit.id, steps, rule=rule))

    def withdraw(self, unit: Unit, *, rule: str, inside: int | None = None, for_good: bool = False) -> None:
        """Take a unit off the table, or keep it off: into a model that carries it, into reserve, or for good."""
        unit.inside = inside
        for model in self.models_of(unit):
            model.position = None
            self.field.remove(model.id)
        self.tell(events.Withdrawn(unit.id, inside, for_good, rule=rule))

    def move(
        self,
        unit: Unit,
        steps: Steps,
        *,
        rule: str,
        allowance: float,
        target: Unit | None = None,
        inches: float | None = None,
        pauses: bool = False,
    ) -> None:
        """Move some of a unit's models along paths that have been found legal."""
        if steps:
            self._place(unit, steps)
            towards = target.id if target else None
            self.tell(events.Moved(unit.id, steps, allowance, towards, inches, pauses, rule=rule))

    def hand_over(self, unit: Unit, player: int, text: str, *, rule: str) -> None:
        """A unit becomes another player's. `field` is a new one."""
        unit.player = player
        self.changed(unit)
        self.lay_out()
        self.tell(events.Noted(text, unit.id, player=player, changes_sides=True, rule=rule))

    def _place(self, unit: Unit, steps: Steps) -> None:
        for model, path in steps:
            self.models[model].position = position = path[-1].rounded()
            self.field.place(model, position, unit.id)

    def parts_left(self, model: Model) -> dict[str, int]:
        """The Wounds left in each part of a model; empty if it has no parts."""
        return {part: wounds - model.lost.get(part, 0) for part, wounds in self.model_cards[model.id].parts}

    def wound(self, model: Model, wounds: int, *, rule: str, by: Unit | None = None, part: str = "") -> int:
        """Take Wounds from a model or one of its parts, and return how many it had to lose. It is not yet slain."""
        lost = min(wounds, self.parts_left(model)[part] if part else model.wounds)
        model.wounds -= lost
        if part:
            model.lost[str(part)] = model.lost.get(part, 0) + lost
        self.tell(events.Wounded(model.id, lost, model.wounds, by.id if by else None, str(part), rule=rule))
        return lost

    def heal(self, model: Model, wounds: int, *, rule: str, part: str = "") -> None:
        """Give a model or one of its parts back Wounds, up to those that it started with."""
        missing = model.lost.get(part, 0) if part else self.model_cards[model.id].wounds - model.wounds
        if (gained := min(wounds, missing)) > 0:
            model.wounds += gained
            if part:
                model.lost[part] -= gained
            self.tell(events.Healed(model.id, gained, model.wounds, str(part), rule=rule))

    def shields_up(self, model: Model) -> int:
        """How many of a model's shields have not collapsed."""
        return self.model_cards[model.id].shields - model.shields_down

    def change_shields(self, model: Model, by: int, *, rule: str) -> None:
        """Restore some of a model's shields, or collapse some, as far as there are any."""
        if change := max(-self.shields_up(model), min(by, model.shields_down)):
            model.shields_down -= change
            self.tell(events.ShieldsChanged(model.id, change, self.shields_up(model), rule=rule))

    def slay(self, model: Model, *, rule: str, by: Unit | None = None) -> None:
        """Remove a model as a casualty."""
        unit = self.units[model.unit]
        model.wounds, model.fell_at, model.position, model.slain = 0, model.position, None, True
        unit.models.remove(model.id)
        self.field.remove(model.id)
        self.changed(unit)
        self.tell(events.Slain(model.id, by.id if by else None, rule=rule))
        own = self.own_unit(model.id)
        if own is not unit and all(self.own_unit(other) is not own for other in unit.models):
            self.strike_off(own, rule=rule)
        if not unit.models:
            self.strike_off(unit, rule=rule)

    def restore(self, model: Model, unit: Unit, position: Position, *, rule: str) -> None:
        """Put a casualty back in a unit and on the table, as good as new."""
        self._revive(model, unit)
        model.position = position.rounded()
        self.field.place(model.id, model.position, unit.id)
        self.changed(unit)
        self.tell(events.Restored(model.id, unit.id, model.position, rule=rule))

    def return_to_play(self, unit: Unit, *, rule: str) -> None:
        """A destroyed unit is whole again, off the table, and nothing is remembered of it."""
        for model in self.models:
            if model.slain and self.own_unit(model.id) is unit:
                self._revive(model, unit)
        unit.notes.clear()
        self.changed(unit)
        self.tell(events.Returned(unit.id, rule=rule))

    def _revive(self, model: Model, unit: Unit) -> None:
        model.unit, model.slain, model.fell_at, model.wounds = unit.id, False, None, self.model_cards[model.id].wounds
        model.statuses, model.notes, model.lost, model.shields_down = {}, {}, {}, 0
        unit.models.append(model.id)

    def strike_off(self, unit: Unit, *, rule: str) -> None:
        """A unit has no model left, and is destroyed."""
        unit.statuses.clear()
        unit.inside = None
        self.note(unit, DESTROYED)
        self.tell(events.Destroyed(unit.id, rule=rule))
