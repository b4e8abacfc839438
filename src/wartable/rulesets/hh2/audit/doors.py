"""Doors open and shut only for those who may work them, and crush what they shut on."""

from collections.abc import Iterator

from msgspec.structs import replace

from wartable.engine import events
from wartable.engine.answers import Fault
from wartable.engine.audit.coherency import ACROSS, groups_of
from wartable.engine.audit.shapes import SLACK
from wartable.engine.audit.witness import Check
from wartable.rulesets.hh2.audit import names
from wartable.rulesets.hh2.audit.corridors import DOORS, partition
from wartable.rulesets.hh2.audit.witness import HeresyWitness
from wartable.rulesets.hh2.mortalis.terms import AID_AN_OVERRIDE
from wartable.rulesets.hh2.movement.terms import JUMPING
from wartable.rulesets.hh2.terms import FALLING_BACK, LOCKED, Phase, Quantity
from wartable.table.terrain import Kind

CONTROL, CRUSHED, OVERRIDE = "Door Control", "Crushed", "System Override"
_OVERRIDES_ON = 3


class Doors(Check[HeresyWitness]):
    """It follows who controls the doors, and what has been done in this phase."""

    def __init__(self, witness: HeresyWitness) -> None:
        super().__init__(witness)
        self._sides: dict[int, str] = {}
        self._master: int | None = None
        self._battered = 0
        """How many pieces of terrain have lost their last Hull Point, less the doors that have been destroyed so."""
        self._begin_a_phase()

    def _begin_a_phase(self) -> None:
        self._activated: set[int] = set()
        self._moves: dict[int, str] = {}
        """The kind of move that each of the active player's units has made, the latest last."""
        self._overridden: set[int] | None = None
        """The doors that a System Override has changed, while it may change more."""
        self._payments = self._attempts = self._rerolls = 0
        self._former_master = self._master
        self._paused: int | None = None
        self._last_shut: int | None = None
        self._to_wound: set[int] = set()
        self._to_break: set[int] = set()

    def faults(self, event: events.Event) -> Iterator[Fault]:
        """Judge a change to a door, and remember what allows one."""
        seen = self.witness
        match event:
            case events.Noted(rule="Attacker and Defender", player=int(player)):
                self._sides[player] = event.text.split()[-1].casefold()
            case events.Spent(rule="System Override"):
                self._payments += event.points
            case events.Rolled(rule="System Override"):
                yield from self._override(event)
            case events.Noted(rule="Firewall Engaged", player=int(player)):
                yield from self._reroll(player)
            case events.TerrainAltered() if event.rule != names.PERFECT_GROUND:
                yield from self._alteration(event)
            case events.Wounded():
                self._to_wound.discard(seen.unit_of(event.model))
                self._battered += seen.muster.units[seen.own_unit(event.model)].neutral and not event.left
            case events.Moved():
                yield from self._unfinished(event.unit)
                self._paused, self._overridden = event.unit if event.pauses else None, None
                if seen.owner(event.unit) == seen.player:
                    self._moves.pop(event.unit, None)
                    self._moves[event.unit] = event.rule
            case events.PhaseEnded():
                yield from self._unfinished(None)
                self._begin_a_phase()

    def _unfinished(self, mover: int | None) -> Iterator[Fault]:
        if self._paused not in (None, mover):
            yield Fault(DOORS, "a unit pauses in its move, and does not go on")
        if self._to_wound or self._to_break:
            yield Fault(CRUSHED, "a door has shut on a unit, and has not both wounded it and been destroyed")
        self._to_wound, self._to_break = set(), set()

    def _override(self, roll: events.Rolled) -> Iterator[Fault]:
        seen = self.witness
        self._attempts += 1
        if (
            (seen.phase, seen.player) != (Phase.MOVEMENT, roll.player)
            or self._moves
            or self._attempts > 1 + self._rerolls
        ):
            yield Fault(OVERRIDE, "it may be tried once, in the player's own Movement phase, before any model moves")
        if self._payments < 1:
            yield Fault(OVERRIDE, "it has not been paid for")
        is_aided = any(
            seen.owner(it) == roll.player and seen.allows(it, AID_AN_OVERRIDE) for it in seen.units_on_table()
        )
        if sum(roll.faces) + is_aided >= _OVERRIDES_ON:
            self._master, self._overridden = roll.player, set()

    def _reroll(self, player: int) -> Iterator[Fault]:
        seen = self.witness
        may = seen.setup.has_campaign_rule("firewall-engaged", player) and player != seen.player
        if not may or self._overridden is None or self._rerolls:
            yield Fault(OVERRIDE, f"player {player} may not have it re-rolled")
        self._master, self._overridden, self._rerolls = self._former_master, None, 1

    def _alteration(self, event: events.TerrainAltered) -> Iterator[Fault]:
        before, after = self.witness.scenery.outlines[event.piece][0], event.terrain
        if not {before.kind, after.kind} & {Kind.WALL, Kind.DOOR}:
            return
        if before.kind is Kind.DOOR and after.kind is Kind.DOORWAY:
            yield from self._destruction(event)
            return
        seized = replace(before, control=self._sides.get(self.witness.player, ""))
        if self._overridden is not None and before != after == seized:
            return
        if before.kind is not Kind.DOOR or replace(after, solids=before.solids) != before:
            yield Fault(DOORS, "a wall alters, or a door does more than open or shut")
        elif event.rule == OVERRIDE:
            if self._overridden is None or event.piece in self._overridden:
                yield Fault(OVERRIDE, "a door changes with no System Override to change it")
            else:
                self._overridden.add(event.piece)
        elif reason := self._bar_to_activating(event.unit, event.piece):
            yield Fault(CONTROL, f"the {event.change}, but {reason}")
        self._last_shut = event.piece if after.solids else None
        if after.solids and not before.solids and (caught := self._caught_by(event.piece)):
            self._to_wound |= caught
            self._to_break.add(event.piece)

    def _destruction(self, event: events.TerrainAltered) -> Iterator[Fault]:
        if event.rule != CRUSHED and self._battered:
            self._battered -= 1
        elif event.rule != CRUSHED or event.piece != self._last_shut:
            yield Fault(DOORS, "a door is destroyed that has neither lost its Hull Points nor just been shut")
        self._to_break.discard(event.piece)

    def _bar_to_activating(self, unit: int | None, piece: int) -> str:
        seen = self.witness
        door, shape = seen.scenery.outlines[piece]
        is_spent = piece in self._activated
        self._activated.add(piece)
        if unit is None or not seen.is_its_phase(unit, Phase.MOVEMENT):
            return "no unit works it in its own Movement phase"
        player, is_moving = (
            seen.owner(unit),
            unit not in self._moves or [*self._moves.items()][-1] == (unit, names.WALK),
        )
        has_access = door.control in ("", self._sides.get(player)) if self._master is None else self._master == player
        bars = {
            "it has been activated in this turn": is_spent,
            f"it is Locked to {seen.name(unit)}": not has_access,
            f"{seen.name(unit)} is not making a normal move": not is_moving
            or any(seen.has(unit, status.name) for status in (JUMPING, LOCKED, FALLING_BACK)),
            "no model is in base contact with it": all(seen.base(it).gap(shape) > SLACK for it in seen.standing(unit)),
        }
        return next((reason for reason, holds in bars.items() if holds), "")

    def _caught_by(self, piece: int) -> set[int]:
        """The units that a door is sure to crush as it shuts."""
        seen = self.witness
        _, door = seen.scenery.outlines[piece]
        now, shut = partition(seen, doubt=True), partition(seen, doubt=False, shutting=piece)

        def is_caught(unit: int) -> bool:
            models = seen.standing(unit)
            inches = max(seen.value(model, Quantity.COHERENCY, ACROSS) for model in models)
            before, after = (len(groups_of(seen, models, seen.positions, inches, each)) for each in (now, shut))
            return after > before or any(seen.base(model).overlaps(door) for model in models)

        return set(filter(is_caught, seen.units_on_table()))
