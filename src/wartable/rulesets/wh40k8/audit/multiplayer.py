"""What changes when there are more than two players."""

from collections.abc import Collection, Iterator

from wartable.engine import events
from wartable.engine.answers import Fault
from wartable.engine.audit.shapes import exceeds
from wartable.engine.audit.witness import Check
from wartable.rulesets.wh40k8.audit.moves import INTERVENTION
from wartable.rulesets.wh40k8.audit.sequence import TurnSequence
from wartable.rulesets.wh40k8.audit.witness import Witness40k
from wartable.rulesets.wh40k8.fight.terms import INTERVENTION_RANGE, MeleeQuantity
from wartable.rulesets.wh40k8.terms import PHASES, Phase

ROUNDS, BRIBE, RANKING = "Battle Rounds", "Bribe", "Power Level and Ranking"


class FreeForAll(TurnSequence):
    """Each army that is left has one whole turn a round, in any order."""

    def __init__(self, witness: Witness40k, ends_early: Collection[str] = ()) -> None:
        super().__init__(witness, ends_early)
        self._played: set[int] = set()
        self._phases_left: list[Phase] = []
        self._set_up: set[int] = set()

    def faults(self, event: events.Event) -> Iterator[Fault]:
        """Judge the order of play."""
        yield from super().faults(event)
        match event:
            case events.Deployed() | events.Withdrawn():
                self._set_up.add(event.unit)
            case events.RoundBegan():
                if self._is_mid_round():
                    yield Fault(ROUNDS, f"battle round {event.round} begins before every player has had a turn")
                self._played = set()
            case events.Ended(rule="Wiped Out") if set(event.outcome.winners) != self._standing():
                yield Fault(event.rule, "the winner's is not the only army left")

    def _phase(self, event: events.PhaseBegan) -> Iterator[Fault]:
        is_due = event.player == self.witness.player if self._phases_left else event.player not in self._played
        due, *self._phases_left = self._phases_left or PHASES
        self._played.add(event.player)
        if not is_due or event.phase != due or event.round != self.witness.round:
            yield Fault(ROUNDS, f"the {event.phase} phase of player {event.player} is out of turn")

    def _is_mid_round(self) -> bool:
        return bool(self.witness.round and (self._phases_left or self._standing() - self._played))

    def _standing(self) -> set[int]:
        """The players who have a unit on the table, aboard or in reserve."""
        seen = self.witness
        return {seen.owner(unit) for unit in self._set_up if seen.living[unit]}


class Rivalry(Check[Witness40k]):
    """Heroes step in only against the active player, a Bribe is paid for, and a tie goes by rank."""

    def __init__(self, witness: Witness40k) -> None:
        super().__init__(witness)
        self._paid: events.Spent | None = None
        self._lowest_first: list[int] = []
        self._conceded: set[int] = set()

    def faults(self, event: events.Event) -> Iterator[Fault]:
        """Judge a Heroic Intervention, a Bribe or a tie."""
        match event:
            case events.Moved() if event.rule == INTERVENTION:
                yield from self._intervention(event.unit)
            case events.Spent() if event.rule == BRIBE:
                self._paid = event
            case events.Gained() if event.rule == BRIBE:
                paid, self._paid = self._paid, None
                if paid is None or paid.points != event.points or paid.player == event.player:
                    yield Fault(BRIBE, f"no rival has paid the {event.points} CP that player {event.player} gets")
            case events.Noted(player=int(player)) if event.rule == RANKING:
                self._lowest_first.insert(0, player)
            case events.Conceded():
                self._conceded.add(event.player)
            case events.Ended() if event.rule == RANKING:
                players = (player for player in self._lowest_first if player not in self._conceded)
                if list(event.outcome.winners) != sorted(players, key=lambda player: -self.witness.vp[player])[:1]:
                    yield Fault(RANKING, "a tie goes to the lowest rank among those with the most points")

    def _intervention(self, unit: int) -> Iterator[Fault]:
        seen, models = self.witness, self.witness.standing(unit)
        reach = max((seen.at_most(each, MeleeQuantity.INTERVENTION, INTERVENTION_RANGE) for each in models), default=0)
        active = [model for model in seen.positions if seen.owner(seen.unit_of(model)) == seen.player]
        if exceeds(seen.distance(models, active), reach):
            yield Fault(INTERVENTION, f"{seen.name(unit)} is not near a model of the player whose turn it is")
