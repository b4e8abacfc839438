"""What a plan for the whole army is worth: its attacks, the enemy's best reply, and the score that follows."""

from collections.abc import Callable, Sequence
from typing import Any, NamedTuple

import numpy as np

from wartable.bots.planner.forces import Fate, Force
from wartable.bots.planner.scoreboard import Standing
from wartable.bots.planner.situation import Situation
from wartable.table.kernels.layout import Floats

_REPLY = 0.7
"""The share of its best attack that an enemy is expected to make, since it has other things to do as well."""
_SINGLE_MINDED = 2
"""The power of a target's appeal by which an enemy is drawn to it."""
_IN_THE_WAY = 0.6
"""How much more a unit appeals to the enemy for being at one of the mission's places."""
_FIGHTING_ON = 0.7
_SILENCED = 0.6
"""What the next turn's shooting is worth now, to a unit that must give it up to leave close combat."""
_CORNERED = 0.3
"""The chance that a unit which would rather break off from close combat does not."""
_FIRE_BEFORE_A_CHARGE = 0.6
_NEXT_TURN = 0.4
"""What harm in the next turn is worth, as a share of the same harm now."""
_IN_DOUBT = 0.25
"""When one unit's loss is priced, each of the others is taken to be lost with at least this probability."""
_TINY = 1e-9


class Orders(NamedTuple):
    """What units are to do, in rows: one unit's alternatives, or an army's plan. Harm is in points' worth of models."""

    dealt: Floats
    """To each enemy, in this turn."""
    suffered: Floats
    """In this turn."""
    locks: Floats
    """The probability of ending in close combat with each enemy."""
    shocks: Floats
    """The probability of testing each enemy's nerve, other than by its losses."""
    drawn: Floats
    """The fire that each enemy could then bring to bear."""
    reached: Floats
    """The probability that each enemy's charge would then reach."""
    short: Floats
    """The inches by which the unit ends out of reach of each of the mission's places."""
    on: Floats
    """The probability that it ends within reach of each."""
    promise: Floats
    """The harm that it could do to each enemy in its next turn."""
    cost: Floats
    """What else it loses by them."""

    @staticmethod
    def joined(parts: Sequence["Orders"]) -> "Orders":
        """The rows of each, one after another."""
        return Orders(*map(np.concatenate, zip(*parts, strict=True)))

    def taken(self, rows: Any) -> "Orders":
        """Some of the rows."""
        return Orders(*(column[rows] for column in self))

    def varied(self, alternatives: dict[int, "Orders"]) -> "Orders":
        """Plans like this one, in which some units follow each of their alternatives in turn."""
        count = max((len(each.cost) for each in alternatives.values()), default=1)
        plans = Orders(*(np.repeat(column[None], count, axis=0) for column in self))
        for index, own in alternatives.items():
            for column, rows in zip(plans, own, strict=True):
                column[:, index] = rows
        return plans


class Prices(NamedTuple):
    """What the loss of each unit of a force means for the score, beyond the worth of its models."""

    force: Force
    rate: float
    bounties: Floats

    def of(self, harm: Floats) -> Floats:
        """The Victory points that so much harm to each unit is worth."""
        fate = self.force.fate(harm)
        worth: Floats = self.rate * self.force.cost(fate) + self.bounties * (0.7 * fate.gone + 0.3 * fate.lost)
        return worth

    def beyond(self, harm: Floats) -> Callable[[Floats], Floats]:
        """What more harm to each unit is worth, on top of some."""
        already = self.of(harm)
        return lambda more: self.of(harm + more) - already

    @property
    def a_point(self) -> Floats:
        """Roughly what a point of harm to each unit is worth."""
        return self.rate + self.bounties / self.force.worth / 2


class Outlook:
    """Weighs plans, many at once. A plan's worth is the lead in Victory points that it is expected to end in."""

    def __init__(self, situation: Situation) -> None:
        self._situation = situation

    def worth(self, plans: Orders) -> Floats:
        """The worth of each of some plans."""
        situation = self._situation
        ours, theirs, points = self._exchange(plans)
        worth: Floats = situation.scoreboard.lead(ours, theirs) + situation.rate * points
        return worth

    def prices(self, plan: Orders) -> tuple[Prices, Prices]:
        """What each of our units, and each of theirs, means to a plan."""
        situation = self._situation
        sizes = len(situation.ours), len(situation.theirs)
        lost = np.eye(sum(sizes))
        standings = []
        for standing, struck in zip(
            self._exchange(plan.varied({}))[:2], np.split(lost, sizes[:1], axis=1), strict=True
        ):
            kept, gone = np.vstack([struck, 0 * struck]), np.vstack([0 * struck, struck])
            standings.append(_supposing(standing, kept, gone))
        with_it, without = np.split(situation.scoreboard.lead(*standings), 2)
        ours, theirs = np.split(with_it - without, sizes[:1])
        return (
            Prices(situation.ours, situation.rate, np.maximum(0.0, ours)),
            Prices(situation.theirs, situation.rate, np.maximum(0.0, -theirs)),
        )

    def _exchange(self, plans: Orders) -> tuple[Standing, Standing, Floats]:
        """How each side stands after our attacks and their reply, and the balance of losses in points."""
        situation, ours, theirs = self._situation, self._situation.ours, self._situation.theirs
        dealt, fright = plans.dealt.sum(axis=1), plans.shocks.max(axis=1) * theirs.breaks
        our_first, their_first = ours.fate(plans.suffered), theirs.fate(dealt).frightened(fright)
        we_flee, they_flee = situation.routs
        if situation.is_our_turn:
            our_first = our_first.routed((plans.locks * we_flee).sum(axis=2))
            their_first = their_first.routed(1 - (1 - plans.locks * they_flee).prod(axis=1))
        locks = plans.locks * (1 - their_first.gone[:, None]) * (1 - our_first.gone[:, :, None])
        harms, losses = situation.their_assaults[..., 0], situation.their_assaults[..., 1]
        keenness = np.clip(0.5 + 2 * (harms - losses) / (harms + losses + _TINY), 0, 1)
        breaks_off, silences = situation.customs.breaks_off, locks
        if breaks_off:
            locks = locks * np.maximum(_CORNERED, keenness)
            silences = np.where([each.slips_away for each in theirs.bearings], locks, silences)
        we_are_tied, they_are_tied = locks.sum(axis=2), 1 - (1 - silences).prod(axis=1)

        charges = plans.reached * keenness
        fire = plans.drawn * (1 - we_are_tied[:, :, None]) * (1 - (1 - _FIRE_BEFORE_A_CHARGE) * charges)
        appeal = (fire + charges * np.maximum(0.0, harms - losses)) * self._appeal(plans)
        appeal **= _SINGLE_MINDED
        their_strength = theirs.strength(their_first)
        attacks = appeal * (_REPLY * their_strength * (1 - they_are_tied) / (appeal.sum(axis=1) + _TINY))[:, None]
        fights = _FIGHTING_ON * situation.they_reply * locks
        blows = attacks * charges + fights * (their_strength / np.maximum(1.0, locks.sum(axis=1)))[:, None]
        blows_back = (attacks * charges + fights) * ours.strength(our_first)[:, :, None]
        our_last = ours.fate(plans.suffered + (attacks * fire + blows * harms).sum(axis=2))
        their_last = theirs.fate(dealt + (blows_back * losses).sum(axis=1)).frightened(fright)
        rounds = attacks * charges + situation.they_reply * locks + situation.is_our_turn * plans.locks
        our_last = our_last.routed(1 - (1 - np.minimum(1, rounds * we_flee)).prod(axis=2))
        their_last = their_last.routed(1 - (1 - np.minimum(1, rounds * they_flee)).prod(axis=1))

        promise = (plans.promise * (1 - their_last.destroyed[:, None])).max(axis=2) * ours.strength(our_last)
        caught, cost = np.minimum(1.0, we_are_tied + (attacks * charges).sum(axis=2)), plans.cost
        if breaks_off:
            unfired = np.maximum(0.0, promise[:, :, None] - losses) * (locks + attacks * charges / 2)
            cost = cost + _SILENCED * unfired.sum(axis=2) * [not each.slips_away for each in ours.bearings]
        promise *= 1 - we_are_tied / 2
        points = (_NEXT_TURN * promise - cost - ours.cost(our_last)).sum(axis=1)
        held_up = _CORNERED if breaks_off else 1.0
        short, on = situation.their_places
        we_are_on, they_are_on = plans.on, on[None]
        if not situation.customs.holds_in_combat:
            we_are_on = we_are_on * np.maximum(0.0, 1 - we_are_tied)[:, :, None]
            they_are_on = they_are_on * (1 - _FIGHTING_ON * they_are_tied)[:, :, None]
        return (
            _standing(our_first, our_last, held_up * 0.7 * caught, plans.short, we_are_on),
            _standing(their_first, their_last, held_up * they_are_tied, short[None], they_are_on),
            points + theirs.cost(their_last).sum(axis=1),
        )

    def _appeal(self, plans: Orders) -> Floats:
        ours = self._situation.ours
        in_the_way = _IN_THE_WAY * ours.denies * plans.on.max(axis=2, initial=0.0)
        appeal: Floats = (1 + ours.remnant / ours.worth / 2 + in_the_way)[:, :, None]
        return appeal


def _standing(first: Fate, last: Fate, tied: Floats, short: Floats, on: Floats) -> Standing:
    return Standing(1 - first.gone, 1 - last.gone, last.destroyed, 1 - last.lost, tied, short, on)


def _supposing(standing: Standing, kept: Floats, gone: Floats) -> Standing:
    """A standing for each row, in which one unit is sure to be kept, or sure to be gone."""

    def alive(chance: Floats) -> Floats:
        return np.maximum(kept, np.minimum(chance, 1 - _IN_DOUBT)) * (1 - gone)

    return standing._replace(
        present=alive(standing.present),
        lasting=alive(standing.lasting),
        destroyed=np.maximum(gone, standing.destroyed * (1 - kept)),
        left=standing.left * (1 - gone),
    )
