"""Reinforcement Points: what the players start with, earn and pay, and how their units come on."""

from collections import Counter
from collections.abc import Iterator

from wartable.engine import events
from wartable.engine.answers import Fault
from wartable.rulesets.hh2.audit import names
from wartable.rulesets.hh2.audit.mortalis.briefs import MortalisCheck
from wartable.rulesets.hh2.audit.mortalis.entrances import edges_reached
from wartable.rulesets.hh2.audit.witness import HeresyWitness
from wartable.rulesets.hh2.missions.terms import Arrival
from wartable.rulesets.hh2.terms import Phase

POINTS, FIRST_STRIKE = "Reinforcement Points", "First Strike"
_PURCHASES = names.DEPLOYMENT, names.REINFORCEMENTS, names.COUNTER_ASSAULT
_PRICES = {"primarch": 8, "lord": 8, "hq": 4, "elite": 2, "troop": 1, "fast": 2}
_ANY_OTHER = 3
_INCOME, _STRIKES_ON, _COMMITTED_POINTS = 2, 7, 10
_COMMITTED = "committed-to-victory"


class Purses(MortalisCheck):
    """Every point is earned once, and each unit is paid for as it comes."""

    def __init__(self, witness: HeresyWitness) -> None:
        super().__init__(witness)
        self._purses, self._earned = Counter[int](), Counter[int]()
        self._income_rolls: list[int] = []
        self._bill: tuple[int, set[int]] | None = None
        """The unit that has just come, and what it might cost."""
        self._set_aside: set[int] = set()
        self._without_room: set[int] = set()

    def judge(self, event: events.Event) -> Iterator[Fault]:
        """Judge a gain or a payment, and that none is left out."""
        seen = self.witness
        yield from self._held_back(event)
        if isinstance(event, events.Deployed | events.PhaseEnded):
            yield from self._pay(None)
        match event:
            case events.Gained() | events.Spent():
                yield from self._change(event)
            case events.Rolled() if event.rule == POINTS:
                self._income_rolls.append((sum(event.faces) + 1) // 2)
            case events.Noted(rule=names.INFILTRATE, unit=int(unit)):
                yield from self._pay(None)
                self._bill = unit, {self._price(unit)}
                self._set_aside.add(unit)
            case events.Deployed() if event.rule in _PURCHASES and event.unit not in self._set_aside:
                self._bill = event.unit, {self._price(event.unit) + extra for extra in self._extras(event)}
            case events.Deployed(rule=names.INFILTRATE) if event.unit not in self._set_aside:
                yield Fault(POINTS, f"{seen.name(event.unit)} Infiltrates, and was not paid for")
            case events.PhaseEnded() if seen.phase == Phase.MOVEMENT and seen.round > 1 and self.floods(seen.player):
                if self._purses[seen.player]:
                    yield Fault(POINTS, "the Attacker keeps points that were not spent")
            case events.RoundBegan() | events.Ended():
                yield from self._settle()

    def _held_back(self, event: events.Event) -> Iterator[Fault]:
        seen = self.witness
        match event:
            case events.Noted(text="has no room to deploy", unit=int(unit)):
                self._without_room.add(unit)
            case events.Noted(text="waits in Reinforcements", unit=int(unit)) if unit not in self._without_room:
                player = seen.owner(unit)
                if seen.setup.has_campaign_rule(_COMMITTED, player) and self._price(unit) <= self._purses[player]:
                    yield Fault("Committed to Victory", f"{seen.name(unit)} can be paid for, and must be deployed")

    def _change(self, event: events.Gained | events.Spent) -> Iterator[Fault]:
        player, had = event.player, self._purses[event.player]
        self._purses[player] += event.points if isinstance(event, events.Gained) else -event.points
        if event.left != self._purses[player] or event.left < 0:
            yield Fault(POINTS, f"player {player} has {had} points, and {event.points} cannot leave {event.left}")
        if isinstance(event, events.Spent):
            yield from self._pay(event) if event.rule in _PURCHASES else ()
        elif event.points < 0 and not self.floods(player):
            yield Fault(POINTS, f"player {player} loses points without cause")
        elif event.points > 0 and event.rule != "Critical Objective":
            self._earned[player] += event.points

    def _pay(self, payment: events.Spent | None) -> Iterator[Fault]:
        bill, self._bill, seen = self._bill, None, self.witness
        if bill is None:
            yield from [Fault(POINTS, f"player {payment.player} pays for no unit")] if payment else ()
            return
        unit, prices = bill
        paid = payment.points if payment and payment.player == seen.owner(unit) else 0
        if prices and paid not in prices:
            yield Fault(POINTS, f"{seen.name(unit)} costs {' or '.join(map(str, sorted(prices)))}, not {paid}")

    def _price(self, unit: int) -> int:
        seen, prices = self.witness, {}
        warlord = seen.own_unit(seen.warlords[seen.owner(unit)])
        for part in {own for own in map(seen.own_unit, seen.living[unit]) if self.heads.get(own) == own}:
            role = seen.muster.units[part].role.casefold()
            price = next((price for slot, price in _PRICES.items() if role.startswith(slot)), _ANY_OTHER)
            prices[seen.sheets[part][1].slot or part] = (
                (price + 1) // 2 if part == warlord and not seen.round else price
            )
        return sum(prices.values())

    def _extras(self, event: events.Deployed) -> list[int]:
        """What each edge that a unit could have come by adds to its price."""
        seen, player = self.witness, self.witness.owner(event.unit)
        if event.rule != names.COUNTER_ASSAULT or not (zone := seen.zone_of(player)):
            return [0]
        own, side = zone.edges[0], int(player != self.attacker)
        edges = (edge for edge in edges_reached(self, event) if edge is not own)
        flank = self.brief.flank[side]
        flank = flank and flank - seen.setup.has_campaign_rule("flank-assault", player)
        extras = (self.brief.opposing[side] if edge is own.opposite else flank for edge in edges)
        teleports = all(seen.may(model, Arrival.DEEP_STRIKE) for model in seen.living[event.unit])
        return [max(0, extra - teleports) for extra in extras if extra is not None]

    def _settle(self) -> Iterator[Fault]:
        seen = self.witness
        for player in seen.players:
            due = _INCOME if seen.round else self.brief.starting[player != self.attacker]
            if seen.round and self.floods(player):
                due = sum(self._income_rolls)
                if len(self._income_rolls) != len(self.open_points()):
                    yield Fault(POINTS, "the Attacker must roll once for each Access Point that is not Sealed")
            if seen.round:
                due += seen.setup.has_campaign_rule("reserves-forward", player)
            elif seen.setup.has_campaign_rule(_COMMITTED, player):
                due = _COMMITTED_POINTS
            if self._earned[player] != due:
                yield Fault(POINTS, f"player {player} gains {self._earned[player]}, and is due {due}")
        self._earned, self._income_rolls = Counter(), []


class FirstTurn(MortalisCheck):
    """The mission says who goes first, unless the other's First Strike succeeds."""

    _declared = 0
    _has_rolled = False
    _striker: int | None = None

    def judge(self, event: events.Event) -> Iterator[Fault]:
        """Judge the attempt, and the first turn."""
        due = self.attacker if self.brief.attacker_is_first else self.advantaged
        match event:
            case events.Spent() if event.rule == FIRST_STRIKE:
                self._declared = event.points
            case events.Rolled() if event.rule == FIRST_STRIKE:
                if self.brief.is_a_flood or self._has_rolled or event.player == due:
                    yield Fault(FIRST_STRIKE, f"player {event.player} may not attempt one")
                roll, self._has_rolled = sum(event.faces), True
                bonus = self._declared + self.witness.setup.has_campaign_rule("carry-the-fight", event.player)
                self._striker = event.player if roll > 1 and roll + bonus >= _STRIKES_ON else None
            case events.PhaseBegan(round=1) if (
                self.witness.phase == Phase.DEPLOYMENT and self.witness.goes_first is None
            ):
                if event.player != (due if self._striker is None else self._striker):
                    yield Fault(FIRST_STRIKE, f"player {event.player} is not due to take the first turn")
