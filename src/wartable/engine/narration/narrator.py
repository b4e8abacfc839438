"""Tells a battle turn by turn: which events share a line, and which lines belong under which."""

from collections.abc import Iterable, Mapping, Sequence
from itertools import groupby

from wartable.effects.vocabulary import Roll
from wartable.engine import events
from wartable.engine.events import Event, Mustered
from wartable.engine.narration import casualties, dice
from wartable.engine.narration.lines import Kind, Line, Phrase, capitalised, cited, joined, listed, say
from wartable.engine.narration.names import Names
from wartable.engine.narration.sentences import Sentences, attack_in_brief, denial_in_brief
from wartable.engine.retelling import Retelling, muster_of
from wartable.engine.setup import WITHHELD, Setup


def narrate(setup: Setup, history: Sequence[Event]) -> list[Line]:
    """The report of a battle, finished or not."""
    return Narrator(setup, muster_of(history)).go_on(history)


class Narrator:
    """Tells a battle as it happens. It never takes back a line."""

    def __init__(self, setup: Setup, muster: Mustered) -> None:
        self._lines: list[Line] = []
        self._heard = 0
        self._setup = setup
        self._names = Names(setup, muster)
        self._told = Retelling(setup, muster)
        self._sentences = Sentences(self._names, self._told)
        self._losses = casualties.Losses(self._names, self._told)
        self._heading: Line | None = None
        """That of a phase in which nothing has happened yet."""
        self._turn: tuple[int, int] | None = None
        """The round and player of a turn whose score is still to be given."""
        self._action: Event | None = None
        """The event that began the action being told."""
        self._cast: set[int] = set()
        """The units that take part in it."""
        self._attack: events.WeaponUsed | None = None
        """The attack whose dice are being told."""
        self._payments: dict[int, events.Spent] = {}
        """Those for dice that are yet to be told."""

    def go_on(self, happened: Sequence[Event]) -> list[Line]:
        """The lines for the events that follow those already told."""
        numbered = dict(enumerate(happened, start=self._heard))
        self._payments = {
            at: each for at, each in numbered.items() if isinstance(each, events.Spent) and each.on_a_roll
        }
        deeds = [pair for pair in numbered.items() if pair[0] not in self._payments]
        self._lines, self._heard = [], self._heard + len(happened)
        self._losses.look_ahead(happened)
        for is_run, group in groupby(deeds, key=lambda pair: casualties.is_part_of_run(pair[1])):
            if is_run:
                self._tell_run(dict(group))
            else:
                for index, event in group:
                    self._tell(index, event)
                    self._tell_payments(before=index)
        self._tell_payments(before=self._heard)
        return self._lines

    def _tell_payments(self, before: int) -> None:
        """What was paid to re-roll a die is told beneath that die."""
        for index in [index for index in self._payments if index < before]:
            payment = self._payments.pop(index)
            self._add(Kind.DETAIL if self._attack else Kind.STEP, self._sentences.of(payment), [index], payment.player)

    def _tell(self, index: int, event: Event) -> None:
        """Tell of one event."""
        if self._ends_turn(event):
            self._turn = self._heading = None
            self._lines.append(Line(Kind.SCORE, say("Score: ", self._score(self._told.vp)), (index - 1,)))
        self._told.follow(event)
        match event:
            case events.Mustered():
                self._open(index, event)
            case events.RoundBegan():
                self._lines.append(Line(Kind.ROUND, say(f"Round {event.round}"), (index,)))
            case events.PhaseBegan():
                self._begin_phase(index, event)
            case events.PhaseEnded():
                self._end_phase(index, event)
            case events.Ended():
                self._close(index, event)
            case events.Intervened():
                self._action, self._cast, self._attack = event, set(), None
                self._add(Kind.ACTION, self._sentences.of(event), [index], event.player)
            case events.StatusChanged(quiet=True) | events.TerrainAltered(change=""):
                pass
            case events.GroundMarked() | events.ZoneExtended():
                pass
            case _:
                self._tell_deed(index, event)

    def _tell_run(self, run: Mapping[int, Event]) -> None:
        """Tell of saves and casualties together, giving each reason once."""
        rolls = {index: event for index, event in run.items() if isinstance(event, events.Rolled)}
        reasons: dict[Phrase, list[int]] = {}
        for index, event in run.items():
            self._told.follow(event)
            if isinstance(event, events.NotApplied):
                reasons.setdefault(self._denial(event, rolls.values()), []).append(index)
        kind = (
            Kind.DETAIL
            if self._attack
            else Kind.STEP
            if self._cast or self._is_umpiring(run[min(run)])
            else Kind.ACTION
        )
        for reason, indices in reasons.items():
            self._add(kind, reason, indices)
        if rolls:
            self._add(kind, casualties.saves(list(rolls.values())), rolls, next(iter(rolls.values())).player)
        self._tell_payments(before=max(run))
        for unit, harms in casualties.by_unit(run, self._told.muster).items():
            loss = self._losses.of(unit, list(harms.values()), is_target=self._is_target(unit))
            self._add(kind, loss, harms, self._told.muster.units[unit].player)

    def _denial(self, event: events.NotApplied, rolls: Iterable[events.Rolled]) -> Phrase:
        if self._is_target(event.unit):
            return denial_in_brief(event, in_part=any(roll.rule == event.rule for roll in rolls))
        return self._sentences.of(event)

    def _is_target(self, unit: int | None) -> bool:
        return self._attack is not None and unit == self._attack.target

    def _tell_deed(self, index: int, event: Event) -> None:
        if isinstance(event, events.Restored):
            self._losses.restore(event.model)
        for model in self._told.mustered_in(event.unit) if isinstance(event, events.Returned) else ():
            self._losses.restore(model)
        sentence = self._sentences.of(event)
        player = next((span.player for span in sentence if span.player is not None), None)
        if self._attack and _is_part_of(self._attack, event, self._action):
            if isinstance(event, events.Rolled) and dice.is_check(event):
                sentence, player = dice.checks([event]), event.player
            self._add(Kind.DETAIL, sentence, [index], player)
            return
        self._attack = event if isinstance(event, events.WeaponUsed) else None
        cast = {span.unit for span in sentence if span.unit is not None}
        if not self._goes_on(event, cast):
            self._action, self._cast = event, cast
            self._add(Kind.ACTION, sentence, [index], player)
            return
        self._cast |= cast
        if self._attack and _is_as_declared(self._attack, self._action):
            sentence = attack_in_brief(self._attack)
        self._add(Kind.STEP, sentence, [index], player)

    def _goes_on(self, event: Event, cast: set[int]) -> bool:
        """Whether an event, which names some units, is a step of the action being told."""
        if isinstance(self._action, events.Intervened):
            return self._is_umpiring(event)
        if isinstance(event, events.Noted) and not cast:
            return isinstance(self._action, events.CombatBegan)
        return bool(cast & self._cast) and not _begins_an_action(event, self._action)

    def _is_umpiring(self, event: Event) -> bool:
        return isinstance(self._action, events.Intervened) and event.rule == self._action.rule

    def _add(self, kind: Kind, phrase: Phrase, indices: Iterable[int], player: int | None = None) -> None:
        if self._heading:
            self._lines.append(self._heading)
            self._heading = None
        self._lines.append(Line(kind, phrase, tuple(indices), player))

    def _open(self, index: int, muster: events.Mustered) -> None:
        setup = self._setup
        self._add(Kind.TITLE, say(muster.mission), [index])
        for player, army in enumerate(setup.armies):
            models = sum(
                unit.player == player and not unit.neutral for unit in (muster.units[it.unit] for it in muster.models)
            )
            points = f"{army.points:,g} points, " if army.points else ""
            played_by = [setup.played_by[seat] for seat in setup.seats_of(player) if seat < len(setup.played_by)]
            seat = f", played by {' and '.join(played_by)}" if played_by else ""
            strength = f": {points}{models} {'model' if models == 1 else 'models'}{seat}"
            self._add(Kind.PREFACE, say(self._names.army(player), strength), [index], player)
        table = f'{setup.table.width:g}" by {setup.table.depth:g}"'
        seed = "" if setup.seed == WITHHELD else f", seed {setup.seed}"
        self._add(Kind.PREFACE, say(f"Ruleset {setup.ruleset}{seed}, on a table {table}"), [index])
        if muster.unapplied:
            self._add(Kind.PREFACE, say("Rules not applied, or not in full: ", listed(muster.unapplied)), [index])

    def _begin_phase(self, index: int, event: events.PhaseBegan) -> None:
        self._action, self._cast, self._attack = None, set(), None
        if event.round:
            self._turn = event.round, event.player
            heading = say(self._names.army(event.player), f": {capitalised(event.phase)}")
            self._heading = Line(Kind.PHASE, heading, (index,), event.player)
        else:
            self._heading = Line(Kind.ROUND, say(capitalised(event.phase)), (index,))

    def _end_phase(self, index: int, event: events.PhaseEnded) -> None:
        self._action, self._cast, self._attack = None, set(), None
        told = self._told
        when = "End of the turn" if event.is_last else f"after the {capitalised(told.phase)} phase"
        heading = say(self._names.army(told.player), f": {when}")
        self._heading = Line(Kind.PHASE, heading, (index,), told.player) if told.round else None

    def _ends_turn(self, event: Event) -> bool:
        if self._turn is None:
            return False
        if isinstance(event, events.PhaseBegan):
            return self._turn != (event.round, event.player)
        return isinstance(event, events.RoundBegan | events.Ended)

    def _close(self, index: int, event: events.Ended) -> None:
        winners = [self._names.army(player) for player in event.outcome.winners]
        result = say("Victory for ", listed(winners)) if winners else say("A draw")
        verdict = say(": ", event.outcome.verdict) if event.outcome.verdict not in ("", "victory") else ()
        self._lines.append(Line(Kind.RESULT, say(result, verdict, cited(event.rule)), (index,)))

    def _score(self, vp: Sequence[int]) -> Phrase:
        return joined(say(self._names.army(player), f" ({points} VP)") for player, points in enumerate(vp))


def _is_as_declared(attack: events.WeaponUsed, action: Event | None) -> bool:
    return isinstance(action, events.Declared) and (action.unit, action.targets) == (attack.unit, (attack.target,))


def _begins_an_action(event: Event, action: Event | None) -> bool:
    """So does the next fighter's first move after a fight, and a charger's roll once it has been shot at."""
    declared = action if isinstance(action, events.Declared) else None
    match event:
        case events.Noted():
            return event.opens
        case events.Moved() if declared:
            return declared.action == "fight" and event.unit != declared.unit
        case events.Rolled(purpose="charge") if declared:
            return declared.action in ("overwatch", "volley")
    return isinstance(event, events.Declared | events.CombatBegan | events.Deployed)


def _is_part_of(attack: events.WeaponUsed, event: Event, action: Event | None) -> bool:
    """Whether an event is one of an attack's own dice, markers or remarks. A close combat has others of its own."""
    is_alone = not attack.melee or isinstance(action, events.Declared)
    if isinstance(event, events.Rolled):
        return event.unit == attack.unit and event.purpose != Roll.SHOTS and (dice.is_check(event) or is_alone)
    if isinstance(event, events.Noted):
        return event.unit in (attack.unit, attack.target) and is_alone and not event.opens
    return isinstance(event, events.AreaCovered)
