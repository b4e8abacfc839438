"""The Victory points that each side can expect from here to the end of the battle."""

from collections.abc import Sequence
from functools import partial
from typing import NamedTuple

import numpy as np

from wartable.bots.planner.forces import Force, floats, logistic
from wartable.bots.planner.struggle import Presence, Struggle
from wartable.bots.planner.tariff import Tariff
from wartable.engine.decisions import Intent
from wartable.engine.missions.stakes import Bounty, Earning, Holding, Outlasting, Stake
from wartable.table.kernels.layout import Floats

_STRAIGHTNESS = 0.85
"""The share of a unit's move that brings it nearer to where it is going."""
_LURE = 9.0
"""Inches, over which the pull of a place falls to a third."""
_ATTRITION = 0.15
"""The rate at which a fresh unit is lost in each of the enemy's turns, in an even fight."""
_AT_THE_FRONT = 1.8
"""How much greater that is for a unit that is to stand on one of the places."""
_DRIVEN_OFF = 0.15
"""The rate at which the side that is losing the fight for a place is cleared from it altogether."""
_NEARBY = 14.0
"""Inches, over which a unit's weight in the fight for a place falls to a third."""
_FROM_AFAR = 0.25
"""The weight in that fight of a unit that is far away."""
_ELSEWHERE = 0.3
"""The chance that an enemy which could go to a place finds something else to do."""
_DECISIVE = 2
"""The power of its strength that tells in a side's chance of winning a fight."""
_CLOSED_UP = 0.6
"""The share of a unit's models that it gets within reach of a place, given a move in which to do it."""
_A_BASE = 0.5
_DRIFTS_BACK = 0.1
_TINY = 1e-9


class Standing(NamedTuple):
    """One side once the next attacks are over. Each array has a row for each plan, and a column for each unit."""

    present: Floats
    """The probability that it is still in its place when the turn in progress is scored."""
    lasting: Floats
    """The same, once the enemy has replied."""
    destroyed: Floats
    """By then."""
    left: Floats
    """The share of its Wounds that it has by then."""
    tied: Floats
    """The probability that close combat keeps it from its next move."""
    short: Floats
    """For each place, the inches by which it is out of reach."""
    on: Floats
    """For each place, the probability that it is within reach."""


class Side(NamedTuple):
    """A force, what it can score, and which of the turns to come are its own."""

    force: Force
    stakes: Sequence[Stake]
    turns: Floats
    waiting: int
    """How many units it has in reserve."""


class Scoreboard:
    """The mission as both sides see it, with the planner's side first."""

    def __init__(self, sides: tuple[Side, Side], rounds: Sequence[int], played: Floats) -> None:
        """Each turn to come has its round, and the probability that it is played."""
        self._sides, self._rounds, self._played = sides, rounds, played
        holdings = [[each for each in side.stakes if isinstance(each, Holding) and each.places] for side in sides]
        places = {point: each for each in holdings[0] + holdings[1] for point in each.places}
        self.places = np.array(list(places)).reshape(-1, 2)
        self.reach = floats(each.reach for each in places.values())
        self.areas = [each.areas[each.places.index(point)] if each.areas else () for point, each in places.items()]
        """For each place, its outline if it is a zone."""
        self._drift = floats(each.drift for each in places.values())
        self._used_up = floats(each.is_used_up for each in places.values())
        tariffs = [[Tariff(each, list(places), rounds) for each in own] for own in holdings]
        self._shifting = [[each for each in own if each.holding.is_used_up or each.holding.drift] for own in tariffs]
        self._settled = [[each for each in own if each not in self._shifting[us]] for us, own in enumerate(tariffs)]
        self._moves = [np.cumsum(side.turns) - side.turns[0] for side in sides]
        """For each turn, how many of a side's have begun since the one in progress."""
        self._later = [np.maximum(0, self._moves[0]), np.maximum(0, self._moves[1] - sides[0].turns[0])]
        """The same, without the enemy's reply, which is worked out in full."""
        self._outlasting = self._outlasting_table()
        self.earnings = [_earnings(side) for side in sides]
        """For each side, what each of its units can score in a turn in place of shooting."""
        self._is_earned = any(each.any() for each in self.earnings)

    def lead(self, ours: Standing, theirs: Standing) -> Floats:
        """For each plan, how many more points the planner's side can expect than the other."""
        standings = ours, theirs
        might = [each.left * side.force.fresh for each, side in zip(standings, self._sides, strict=True)]
        total = [each.sum(axis=1, keepdims=True) for each in might]
        perils = [self._peril(us, standings[us]) * _outmatched(total[us], total[1 - us]) for us in (0, 1)]
        survival = [(1 - standings[us].destroyed) * np.exp(-perils[us] * self._later[1 - us][-1]) for us in (0, 1)]
        lead = self._bounties(0, theirs, survival[1]) - self._bounties(1, ours, survival[0])
        lead += self._for_outlasting(survival)
        if self._is_earned:
            lead += self._earned(0, ours, perils[0]) - self._earned(1, theirs, perils[1])
        return lead + self._for_holding(standings, might) if len(self.places) else lead

    def _peril(self, us: int, standing: Standing) -> Floats:
        """The rate at which each unit is lost in an even fight. The small and the hurt go first."""
        force = self._sides[us].force
        typical = force.fresh.sum() / max(1, len(force))
        peril: Floats = _ATTRITION * np.sqrt(typical / (standing.left * force.worth + typical / 10))
        return peril

    def _bounties(self, us: int, quarry: Standing, survival: Floats) -> Floats:
        side, index, total = self._sides[us], self._sides[1 - us].force.index, np.zeros(len(survival))
        own_rounds = [number for number, is_own in zip(self._rounds, side.turns, strict=True) if is_own]
        for bounty in (each for each in side.stakes if isinstance(each, Bounty)):
            units = [index[unit] for unit in bounty.units if unit in index]
            if bounty.last_round is None:
                total += bounty.points * (1 - survival[:, units].prod(axis=1))
            elif own_rounds and own_rounds[0] <= bounty.last_round:
                total += bounty.points * (1 - (1 - quarry.destroyed[:, units]).prod(axis=1))
        return total

    def _earned(self, us: int, standing: Standing, peril: Floats) -> Floats:
        """In the turns after the one in progress."""
        turns = np.exp(-peril[:, :, None] * self._later[1 - us][1:]) @ (self._sides[us].turns * self._played)[1:]
        earned: Floats = ((1 - standing.destroyed) * turns) @ self.earnings[us]
        return earned

    def _outlasting_table(self) -> Floats:
        """Our lead from the count of units, for each number of ours and of theirs."""
        ours, theirs = ([each.pays for each in side.stakes if isinstance(each, Outlasting)] for side in self._sides)
        counts = [range(len(side.force) + side.waiting + 1) for side in self._sides]
        return np.array(
            [[sum(f(a, b) for f in ours) - sum(f(b, a) for f in theirs) for b in counts[1]] for a in counts[0]], float
        )

    def _for_outlasting(self, survival: list[Floats]) -> Floats:
        chances = []
        for alive, side, counts in zip(survival, self._sides, self._outlasting.shape, strict=True):
            mean, variance = alive.sum(axis=1) + side.waiting, (alive * (1 - alive)).sum(axis=1) + 0.15
            bell = np.exp(-((np.arange(counts) - mean[:, None]) ** 2) / (2 * variance[:, None]))
            chances.append(bell / bell.sum(axis=1, keepdims=True))
        lead: Floats = (chances[0] @ self._outlasting * chances[1]).sum(axis=1)
        return lead

    def _for_holding(self, standings: tuple[Standing, Standing], might: list[Floats]) -> Floats:
        struggle, lead = self._struggle(standings, might), np.zeros(len(might[0]))
        for us, sign in enumerate((1, -1)):
            for tariff in self._settled[us]:
                lead += sign * tariff.over(struggle.held(us, tariff.holding), self._sides[us].turns, self._played)
        return lead + self._for_shifting_places(standings, might, struggle) if any(self._shifting) else lead

    def _for_shifting_places(
        self, standings: tuple[Standing, Standing], might: list[Floats], struggle: Struggle
    ) -> Floats:
        """The places that move, or are gone, once they have paid."""
        held = struggle.held_in_turn(self._sides[0].turns)
        drifted = np.zeros_like(held)
        if self._drift.any():
            ours, theirs = (self._after_drifting(each) for each in standings)
            drifted = self._struggle((ours, theirs), might).held_in_turn(self._sides[0].turns) * (1 - self._used_up)
        lead, undisturbed = np.zeros(len(held)), np.ones_like(held[:, 0])
        is_disturbed = np.maximum(self._used_up, self._drift > 0)
        for turn, is_ours in enumerate(self._sides[0].turns):
            chances = undisturbed * held[:, turn] + (1 - undisturbed) * drifted[:, turn]
            for tariff in self._shifting[0 if is_ours else 1]:
                points = tariff.expected(chances, turn)
                lead += points if is_ours else -points
                paid = tariff.share_that_pays(chances, points, turn)
                undisturbed = undisturbed * (1 - is_disturbed * held[:, turn] * paid)
        return lead

    def _after_drifting(self, standing: Standing) -> Standing:
        short = np.hypot(standing.short + self.reach, self._drift) - self.reach
        return standing._replace(short=short, on=_DRIFTS_BACK * np.exp(-np.abs(standing.short) / _NEARBY))

    def _struggle(self, standings: tuple[Standing, Standing], might: list[Floats]) -> Struggle:
        weights = [
            (own[:, :, None] * (_FROM_AFAR + np.exp(-np.maximum(0.0, each.short) / _NEARBY))).sum(axis=1)
            for own, each in zip(might, standings, strict=True)
        ]
        presences = []
        for us, (side, standing) in enumerate(zip(self._sides, standings, strict=True)):
            outmatched = _outmatched(weights[us], weights[1 - us])
            rate = _AT_THE_FRONT * self._peril(us, standing)[:, :, None] * outmatched[:, None]
            there = self._whereabouts(us, standing) * np.exp(rate[:, None] * -self._later[1 - us][:, None, None])
            there[:, 0] *= (standing.present if self._sides[0].turns[0] else standing.lasting)[:, :, None]
            there[:, 1:] *= standing.lasting[:, None, :, None]
            beaten = -np.expm1(-_DRIVEN_OFF * self._later[1 - us])[:, None] * outmatched[:, None] / 2
            presences.append(Presence(side.force, there, standing.left, beaten, partial(self._in_reach, us, standing)))
        return Struggle(presences)

    def _in_reach(self, us: int, standing: Standing) -> Floats:
        """For each plan, turn, unit and place, the share of the unit's models that are in reach if any is."""
        now = np.clip((_A_BASE - standing.short) / (2 * self._sides[us].force.spread[:, None]), 0, 1)
        now = np.where(standing.short > _A_BASE, _CLOSED_UP, now)[:, None]
        shares: Floats = np.maximum(now, _CLOSED_UP * (self._moves[us] > 0)[:, None, None])
        return shares

    def _whereabouts(self, us: int, standing: Standing) -> Floats:
        """For each plan, turn, unit and place, the probability that the unit is there if it lives."""
        force, short = self._sides[us].force, standing.short[:, None]
        moves = np.arange(self._moves[us][-1] + 1)[:, None] + (force.has_yet_to(Intent.MOVE) if us else 0)
        held_up = np.maximum(standing.tied, force.shaken)[:, None, :, None]
        pace = (_STRAIGHTNESS * (force.speed + force.run))[:, None]
        moves = np.maximum(0.0, moves[:, :, None] - held_up)
        arrives = logistic((moves * pace - short) / (0.4 + 0.6 * moves))

        pull = np.exp(-np.maximum(0.0, standing.short) / _LURE)
        claimed = pull / pull.sum(axis=2, keepdims=True) * (standing.lasting * force.holds)[:, :, None]
        pull = arrives * ((pull / (0.5 + claimed.sum(axis=1, keepdims=True) - claimed)) ** 2)[:, None]
        goes = arrives * pull / (pull.sum(axis=3, keepdims=True) + _TINY)
        is_free = np.minimum(1.0, moves)
        there: Floats = (
            is_free * goes * (1 - _ELSEWHERE * us * (1 - standing.on[:, None])) + (1 - is_free) * standing.on[:, None]
        )
        return there[:, self._moves[us].astype(np.int64)]


def _earnings(side: Side) -> Floats:
    points = {each.unit: each.points for each in side.stakes if isinstance(each, Earning)}
    return floats(points.get(unit.id, 0.0) for unit in side.force.units)


def _outmatched(ours: Floats, theirs: Floats) -> Floats:
    """From 0 to 2, and 1 in an even fight."""
    share: Floats = 2 * theirs**_DECISIVE / (ours**_DECISIVE + theirs**_DECISIVE + _TINY)
    return share
