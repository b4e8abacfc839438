"""One event in words."""

import math
from collections import Counter
from functools import singledispatchmethod

from wartable.engine import events
from wartable.engine.events import Event
from wartable.engine.narration import dice
from wartable.engine.narration.lines import Phrase, Span, capitalised, cited, counted, inches, joined, listed, say
from wartable.engine.narration.names import TIMES, Names, marker_number
from wartable.engine.retelling import Retelling
from wartable.table.measure import Point, centre_of, path_length


class Sentences:
    """Words the events of one battle. `told` has followed each event before it is worded."""

    def __init__(self, names: Names, told: Retelling) -> None:
        self._names = names
        self._told = told
        self._added: dict[int, str] = {}
        """What each piece of added terrain was last called, and where it is."""

    @singledispatchmethod
    def of(self, event: Event) -> Phrase:
        """The sentence for an event. A kind of event with no words of its own is given by its name and rule."""
        return say(type(event).__name__, cited(event.rule))

    @of.register
    def _(self, event: events.ZonesDrawn) -> Phrase:
        return say(f"The map is {event.map}", cited(event.rule))

    @of.register
    def _(self, event: events.ZoneClaimed) -> Phrase:
        zones = self._told.zones
        zone = f"the {zones[event.zone].name} zone" if event.zone in range(len(zones)) else "a zone"
        return say(self._names.army(event.player), f" takes {zone}")

    @of.register
    def _(self, event: events.MarkerPlaced) -> Phrase:
        marker, point = marker_number(event.marker), _point(event.point)
        point += f", worth {event.value} VP" * bool(event.value)
        if event.player is None:
            return say(f"Objective {marker} is at {point}", cited(event.rule))
        return say(self._names.army(event.player), f" places Objective {marker} at {point}", cited(event.rule))

    @of.register
    def _(self, event: events.MarkerRemoved) -> Phrase:
        return say(f"Objective {marker_number(event.marker)} is removed", cited(event.rule))

    @of.register
    def _(self, event: events.TokenPlaced) -> Phrase:
        point = _point(event.token.point)
        if event.player is None:
            return say(capitalised(f"{event.name} is at {point}"), cited(event.rule))
        return say(self._names.army(event.player), f" places {event.name} at {point}", cited(event.rule))

    @of.register
    def _(self, event: events.TokenRemoved) -> Phrase:
        return say(capitalised(f"{event.name} is {event.fate}"), cited(event.rule))

    @of.register
    def _(self, event: events.MarkersHeld) -> Phrase:
        held: dict[int, list[int]] = {}
        for marker, player in event.holders:
            held.setdefault(player, []).append(marker)
        claims = [say(self._names.army(player), " holds ", _markers(held[player])) for player in sorted(held)]
        return say(joined(claims, "; ") or "No one holds an Objective", cited(event.rule))

    @of.register
    def _(self, event: events.Deployed) -> Phrase:
        points = [path[-1].point for _, path in event.steps]
        where = f" at {_point(centre_of(points))}" if points else ""
        if not self._told.round:
            return say(self._names.unit(event.unit), f" deploys {counted(len(points), 'model')}{where}")
        return say(self._names.unit(event.unit), f" comes onto the table{where}", cited(event.rule))

    @of.register
    def _(self, event: events.Withdrawn) -> Phrase:
        if event.model is None:
            deed = " leaves the battlefield" if event.for_good else " goes into reserve"
            return say(self._names.unit(event.unit), deed, cited(event.rule))
        carrier = self._names.unit(self._told.unit_of(event.model))
        return say(self._names.unit(event.unit), " boards ", carrier, cited(event.rule))

    @of.register
    def _(self, event: events.Joined) -> Phrase:
        return say(self._names.unit(event.unit), " joins ", self._names.unit(event.target), cited(event.rule))

    @of.register
    def _(self, event: events.Parted) -> Phrase:
        return say(self._names.unit(event.unit), " leaves ", self._names.unit(event.target), cited(event.rule))

    @of.register
    def _(self, event: events.TerrainAdded) -> Phrase:
        piece = event.terrain
        where = f" at {_point(centre_of(piece.outline))}" if piece.outline else ""
        heading = f"The terrain{where} is now" if event.number in self._added else f"New terrain{where}"
        self._added[event.number] = f"{piece.name or piece.kind}{where}"
        return say(f"{heading}: {piece.name or piece.kind}", cited(event.rule))

    @of.register
    def _(self, event: events.TerrainRemoved) -> Phrase:
        return say(f"{self._added.pop(event.number, 'A piece of added terrain')} is gone", cited(event.rule))

    @of.register
    def _(self, event: events.TerrainAltered) -> Phrase:
        by = () if event.unit is None else (self._names.unit(event.unit), ": ")
        where = _point(centre_of(event.terrain.outline))
        return say(*by, f"{'the' if by else 'The'} {event.change} at {where}", cited(event.rule))

    @of.register
    def _(self, event: events.Healed) -> Phrase:
        gained = counted(event.gained, self._told.muster.models[event.model].measure)
        where = f"its {event.part}" if event.part else self._names.model(event.model)
        left = self._told.parts[event.model][event.part] if event.part else event.left
        regained = f" regains {gained} on {where} ({left} left)"
        return say(self._names.unit(self._told.unit_of(event.model)), regained, cited(event.rule))

    @of.register
    def _(self, event: events.ShieldsChanged) -> Phrase:
        restored = f" restores {counted(event.change, 'shield')} ({event.left} up)"
        return say(self._names.unit(self._told.unit_of(event.model)), restored, cited(event.rule))

    @of.register
    def _(self, event: events.Moved) -> Phrase:
        lengths = (path_length(path) for _, path in event.steps)
        furthest = inches(max(lengths, default=0) if event.inches is None else event.inches)
        if furthest == inches(0) and any(path[0].facing != path[-1].facing for _, path in event.steps):
            return say(self._names.unit(event.unit), " turns on the spot", cited(event.rule))
        moving, living = len(event.steps), len(self._told.living[event.unit])
        return say(
            self._names.unit(event.unit),
            f" moves {furthest}",
            f" of {inches(event.allowance)}" if furthest != inches(event.allowance) else "",
            self._heading(event),
            f" with {counted(moving, 'model')}" if moving < living else "",
            cited(event.rule),
        )

    @of.register
    def _(self, event: events.Rolled) -> Phrase:
        who = self._who(event.unit, event.player)
        if dice.is_check(event):
            return say(who, ", ", dice.checks([event]))
        rules = cited(event.rule, *event.because, event.reroll_rule)
        goes_without_saying = (
            event.purpose.replace("-", " ").lower() in event.rule.lower() or event.purpose == "ability"
        )
        return say(who, " rolls ", dice.total(event), "" if goes_without_saying else f" for {event.purpose}", rules)

    @of.register
    def _(self, event: events.Tested) -> Phrase:
        outcome = say(self._names.unit(event.unit), " passes " if event.passed else " fails ", f"its {event.rule}")
        if not event.faces:
            return say(outcome, " without a roll", cited(*event.because))
        against = f" against {event.against}" if event.against is not None else ""
        return say(outcome, ": ", dice.faces(event.faces), against, cited(*event.because))

    @of.register
    def _(self, event: events.Declared) -> Phrase:
        targets = listed(map(self._names.unit, event.targets))
        if event.action == "fight":
            return say(self._names.unit(event.unit), " fights ", targets or "nobody, with no enemy in reach")
        aim = say(" at ", targets, f", {inches(event.inches)} away" if event.inches else "") if targets else ()
        if event.action == "psychic power":
            is_own = event.targets == (event.unit,)
            return say(self._names.unit(event.unit), f" directs {event.rule}", " at itself" if is_own else aim)
        action = event.action if event.action.endswith(("ing", "watch")) else f"a {event.action}"
        return say(self._names.unit(event.unit), f" declares {action}", aim)

    @of.register
    def _(self, event: events.Reacted) -> Phrase:
        return say(self._names.unit(event.unit), " reacts to ", self._names.unit(event.against), f": {event.rule}")

    @of.register
    def _(self, event: events.CombatBegan) -> Phrase:
        sides: dict[int, list[Span]] = {}
        for unit in event.units:
            sides.setdefault(self._told.muster.units[unit].player, []).append(self._names.unit(unit))
        return say("Close combat: ", joined(map(listed, sides.values()), " against "))

    @of.register
    def _(self, event: events.WeaponUsed) -> Phrase:
        return say(
            self._names.unit(event.unit),
            " strikes with " if event.melee else " fires ",
            _attacks(event),
            " at ",
            self._names.unit(event.target),
            cited(event.rule if event.melee else "", *event.because),
        )

    @of.register
    def _(self, event: events.AreaCovered) -> Phrase:
        covered = f"covers {counted(len(event.models), 'model') if event.models else 'no one'}"
        if event.centre is None:
            return say(f"The template {covered}", cited(event.rule))
        strayed = math.dist(event.centre, event.aimed_at or event.centre)
        lands = f"scatters {inches(strayed)}" if strayed else "lands on target"
        return say(f"The {inches(event.diameter)} marker {lands} and {covered}", cited(event.rule))

    @of.register
    def _(self, event: events.StatusChanged) -> Phrase:
        rule = cited(event.rule) if event.rule != event.status else ()
        if event.unit is None:
            return say(event.status, " begins" if event.on else " ends", rule)
        is_one_of_several = len(self._told.living[event.unit]) > 1
        which = f"'s {self._names.model(event.model)}" if event.model is not None and is_one_of_several else ""
        is_a_state = event.status.partition(" ")[0].endswith(("ed", "ing")) or event.status.startswith("In ")
        gains, loses = (" is now ", " is no longer ") if is_a_state else (" now has ", " no longer has ")
        return say(self._names.unit(event.unit), which, gains if event.on else loses, event.status, rule)

    @of.register
    def _(self, event: events.Spent) -> Phrase:
        payment = f" spends {event.points} {event.currency} on {event.rule}, and has {event.left} left"
        return say(self._names.army(event.player), payment)

    @of.register
    def _(self, event: events.Gained) -> Phrase:
        change = f" {'gains' if event.points > 0 else 'loses'} {abs(event.points)} {event.currency}"
        return say(self._names.army(event.player), f"{change}, and has {event.left}", cited(event.rule))

    @of.register
    def _(self, event: events.Scored) -> Phrase:
        markers = say(" for ", _markers(list(event.markers))) if event.markers else ()
        change = f" {'loses' if event.points < 0 else 'scores'} {abs(event.points)} VP"
        return say(self._names.army(event.player), change, markers, cited(event.rule))

    @of.register
    def _(self, event: events.Noted) -> Phrase:
        who = self._who(event.unit, event.player)
        return say(say(who, " ", event.text) if who else capitalised(event.text), cited(event.rule))

    @of.register
    def _(self, event: events.NotApplied) -> Phrase:
        whom = say(" for ", self._names.unit(event.unit)) if event.unit is not None else ()
        return say(f"{event.rule} does not apply", whom, f": {event.why}")

    @of.register
    def _(self, event: events.Restarted) -> Phrase:
        undone = counted(len(event.abandoned), "event")
        return say(f"The rules have changed since the game was saved, so an activation starts again: {undone} undone")

    @of.register
    def _(self, event: events.Intervened) -> Phrase:
        why = f": {' '.join(event.why.split())}" if event.why.strip() else ""
        return say("By agreement, the umpire steps in for ", self._names.army(event.player), why)

    @of.register
    def _(self, event: events.Rearranged) -> Phrase:
        models = Counter(self._told.unit_of(model) for model, _ in event.steps)
        moved = (say(f"{counted(count, 'model')} of ", self._names.unit(unit)) for unit, count in models.items())
        return say("Moved by hand: ", listed(moved), cited(event.rule))

    @of.register
    def _(self, event: events.Restored) -> Phrase:
        return say(self._names.unit(event.unit), f" gets back {self._names.model(event.model)}", cited(event.rule))

    @of.register
    def _(self, event: events.Returned) -> Phrase:
        return say(self._names.unit(event.unit), " returns at full strength", cited(event.rule))

    @of.register
    def _(self, event: events.Conceded) -> Phrase:
        return say(self._names.army(event.player), " concedes")

    def _who(self, unit: int | None, player: int | None) -> Phrase:
        if unit is not None:
            return say(self._names.unit(unit))
        return say(self._names.army(player)) if player is not None else ()

    def _heading(self, move: events.Moved) -> Phrase:
        """Whether a move closed on its target or drew away from it."""
        told = self._told
        if move.target is None:
            return ()
        aims = [told.positions[model].point for model in told.living[move.target] if model in told.positions]

        def gap(point: Point) -> float:
            return min((math.dist(point, aim) for aim in aims), default=0)

        closed = sum(gap(path[0].point) - gap(path[-1].point) for _, path in move.steps)
        return say(" towards " if closed >= 0 else " away from ", self._names.unit(move.target)) if aims else ()


def attack_in_brief(event: events.WeaponUsed) -> Phrase:
    """An attack whose units go without saying."""
    return say(_attacks(event), cited(*event.because))


def denial_in_brief(event: events.NotApplied, *, in_part: bool) -> Phrase:
    """A protection that the target of an attack may not use, against all of its wounds or a part of them."""
    return say(f"{event.rule} does not apply{' to every wound' if in_part else ''}: {event.why}")


def _attacks(event: events.WeaponUsed) -> str:
    weapons = event.weapon if len(event.models) == 1 else f"{len(event.models)} {TIMES} {event.weapon}"
    return f"{weapons}: {counted(event.attacks, 'attack' if event.melee else 'shot')}"


def _point(point: Point) -> str:
    return f"({point[0]:.0f}, {point[1]:.0f})"


def _markers(markers: list[int]) -> Phrase:
    return say("Objective " if len(markers) == 1 else "Objectives ", listed(map(marker_number, sorted(markers))))
