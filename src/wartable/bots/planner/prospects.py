"""What a unit could do from each of some spots, and what could be done to it there."""

from collections.abc import Callable, Sequence
from typing import NamedTuple

import numpy as np

from wartable.bots.planner.forces import floats
from wartable.bots.planner.ground import Spots
from wartable.bots.planner.matchups import FURTHEST, at_gaps, charge_curves
from wartable.bots.planner.outlook import Orders
from wartable.bots.planner.situation import Situation, riding
from wartable.engine.analyst import Aspect
from wartable.engine.decisions import Intent
from wartable.table.kernels.layout import Floats

_RETURNS_FIRE = 0.45
"""The share of a target's answer that is counted against a shot, since another unit might draw it instead."""
_COSTLY = 0.1
"""The share of its worth that a shot may cost a unit before holding fire is weighed as well."""
_OVERWATCH = 0.8
_FIRE_BEFORE_A_CHARGE = 0.5
_FIGHTING_ON = 0.75
"""The harm of a later round of combat, as a share of the first's."""
_IN_COMBAT = 1.0
_FINDS_A_LINE = 0.45
"""The chance that an enemy which cannot see a unit can once it has moved."""
_OUTFLANKED_WITHIN = 24.0
_FADES_OVER = 9.0
"""Inches, over which the worth of a target that is out of reach falls by half."""
_DETOUR = 1.0
"""The inches by which a move and a charge fall short of a straight line."""
_INERTIA = 1.0
_SURGE = 2.5
"""The inches that a unit is guessed to stray by a charge that fails."""
_ROUGHLY = 3.0


class Gait(NamedTuple):
    """How a unit gets to a spot, and what it may do afterwards."""

    moved: float
    """As a share of its speed."""
    shoots: bool
    charges: bool
    aboard: bool = False


HURRIED = Gait(1.0, shoots=False, charges=False)


class Prospects:
    """One unit at each of some spots. Its tables have a row for each spot and a column for each enemy."""

    def __init__(self, situation: Situation, index: int, spots: Spots, gaits: Sequence[Gait]) -> None:
        self._situation, self._index, self._spots = situation, index, spots
        ours, theirs = situation.ours, situation.theirs
        moved, shoots, charges, aboard = np.array(gaits, dtype=np.float64).T[:, :, None]
        is_held = ours.engaged[index]
        if is_held and situation.customs.breaks_off:
            is_held = spots.gaps.min(axis=1, keepdims=True) <= _IN_COMBAT
        self._afoot, is_free = 1 - aboard, (1 - aboard) * (1 - is_held) * (1 - ours.shaken[index])
        self._company = company = situation.company(index)
        self._allowed = company.may_target(theirs.units, spots.gaps)
        self.support = company.support(spots.centres) * self._afoot[:, 0]
        """What its auras are worth at each spot."""
        self._melee = np.array([situation.attacks.assault(index, enemy) for enemy in range(len(theirs))]).T
        self._charge_curves = charge_curves((ours.charge_chances[index],) * len(theirs))

        self.fire = np.zeros_like(spots.gaps)
        for share in sorted(set(moved[shoots > 0].tolist())):
            self.fire += (moved == share) * self._fire(share, spots.gaps)
        self.fire *= shoots * is_free * spots.sight * self._allowed
        self.chance = at_gaps(self._charge_curves, spots.gaps + _DETOUR) * charges * is_free
        self.chance *= theirs.afoot * ((spots.sight > 0) | (not situation.customs.binds_charge))
        self._standing_threat = self._incoming(spots.gaps, moving=False) * spots.exposure
        self.answer = self._standing_threat * (1 - theirs.engaged) * theirs.afoot
        """What each enemy would do if it fired back."""
        self.answer *= 1 - theirs.shaken
        self._earnings = situation.scoreboard.earnings[0][index] * (shoots * is_free)[:, 0]
        self.idle = self._orders_to_stand(moved[:, 0])
        """Its orders at each spot if it makes no attack."""

    def orders(self, gain: Callable[[Floats], Floats], dearness: float) -> tuple[Orders, list[int]]:
        """For each spot its best shot, and then its best charge where it has one, with the spot of each.

        `gain` says what more harm to each enemy is worth, and `dearness` what a point of harm to this unit costs.
        """
        spots, cost = list(range(len(self.fire))), _RETURNS_FIRE * self._situation.they_react * self.answer
        worths = gain(self.fire) - dearness * cost
        aims = np.eye(worths.shape[1])[worths.argmax(axis=1)] * (worths > 0)
        shots = self.attacking(spots, aims * self.fire, (aims * cost).sum(axis=1))
        if costly := np.flatnonzero(
            (aims * cost).sum(axis=1) > _COSTLY * self._situation.ours.worth[self._index]
        ).tolist():
            shots, spots = Orders.joined([shots, self.idle.taken(costly)]), spots + costly
        if earning := np.flatnonzero(self._earnings).tolist():
            paid = self.idle._replace(cost=self.idle.cost - self._earnings / self._situation.rate)
            shots, spots = Orders.joined([shots, paid.taken(earning)]), spots + earning
        if not (near := np.flatnonzero(self.chance.any(axis=1)).tolist()):
            return shots, spots
        is_bound, chance = self._situation.customs.binds_charge, self.chance[near]
        fire = _FIRE_BEFORE_A_CHARGE * self.fire[near] if is_bound else (aims * self.fire)[near]
        suffered = self.cost_of_charging(near)
        worths = chance * gain(fire + self._melee[0]) + (1 - chance) * gain(fire) - dearness * suffered
        worths = worths if is_bound else worths - gain(fire)
        aims = np.eye(worths.shape[1])[np.where(chance > 0, worths, -np.inf).argmax(axis=1)]
        dealt = aims * (fire + chance * self._melee[0]) if is_bound else fire + aims * chance * self._melee[0]
        charges = self.attacking(near, dealt, (aims * suffered).sum(axis=1), aims * chance)
        return Orders.joined([shots, charges]), spots + near

    def standing_fire(self) -> Floats:
        """What the unit would do to each enemy if it fired back."""
        fire: Floats = self._fire(0.0, self._spots.gaps) * self._spots.sight * self._afoot
        return fire

    def cost_of_charging(self, spots: list[int]) -> Floats:
        """The harm that the unit can expect from a charge at each enemy."""
        overwatch = _OVERWATCH * self._situation.customs.overwatch
        cost: Floats = self.chance[spots] * self._melee[1] + overwatch * self.answer[spots]
        return cost

    @property
    def blows(self) -> Floats:
        """The harm to each enemy of a charge that reaches it."""
        blows: Floats = self._melee[0]
        return blows

    def attacking(self, spots: list[int], dealt: Floats, suffered: Floats, locks: Floats | None = None) -> Orders:
        """The orders for some attacks, each from a spot. A charge takes the unit to where its target is."""
        idle = self.idle.taken(spots)
        orders = idle._replace(dealt=idle.dealt + dealt, suffered=idle.suffered + suffered)
        if locks is None:
            return orders
        chance, aims = locks.sum(axis=1, keepdims=True), 1.0 * (locks > 0)
        theirs = aims @ self._situation.their_places[0]
        beside = np.minimum(theirs, (theirs + idle.short) / 2) + 1.0
        surge = _SURGE * self._situation.customs.surges
        fallen_short = idle.short + np.clip(beside - idle.short, -surge, surge)
        stays_on = _within_reach(fallen_short) if surge else 1.0
        return orders._replace(
            locks=locks,
            short=chance * beside + (1 - chance) * fallen_short,
            on=chance * _within_reach(beside) + (1 - chance) * idle.on * stays_on,
        )

    def _orders_to_stand(self, moved: Floats) -> Orders:
        situation, index, spots = self._situation, self._index, self._spots
        ours, theirs = situation.ours, situation.theirs
        locks = ours.engaged[index] * theirs.engaged * theirs.afoot * (spots.gaps <= _IN_COMBAT)
        locks /= np.maximum(1.0, locks.sum(axis=1, keepdims=True))
        fights = _FIGHTING_ON * locks * situation.is_our_turn
        stake = ours.worth[index] + ours.remnant[index]
        return Orders(
            dealt=fights * self._melee[0],
            suffered=fights @ self._melee[1],
            locks=locks,
            shocks=np.zeros_like(locks),
            drawn=self._fire_drawn() * self._afoot,
            reached=self._charges_drawn() * self._afoot,
            short=np.where(self._afoot, spots.short, riding(spots.short)),
            on=spots.on * self._afoot,
            promise=self._promise() * situation.we_act_again,
            cost=(moved > 0) * (_INERTIA + stake * spots.hazard * self._afoot[:, 0])
            + stake * spots.peril * self._afoot[:, 0]
            - self.support,
        )

    def _fire(self, moved: float, gaps: Floats) -> Floats:
        curves = self._situation.attacks.fire_by
        front = at_gaps(curves(self._index, moved, Aspect.FRONT), gaps)
        if not (self._spots.flanks * self._spots.sight * self._situation.theirs.hulls).any():
            return front
        return np.where(self._spots.flanks, at_gaps(curves(self._index, moved, Aspect.SIDE), gaps), front)

    def _incoming(self, gaps: Floats, *, moving: bool) -> Floats:
        curves, index = self._situation.threats.fire_at, self._index
        fire = at_gaps(curves(index, moving=moving), gaps)
        if self._situation.ours.hulls[index]:
            side = at_gaps(curves(index, moving=moving, aspect=Aspect.SIDE), gaps)
            fire += np.clip(1 - gaps / _OUTFLANKED_WITHIN, 0.2, 0.8) * (side - fire)
        return fire

    def _fire_drawn(self) -> Floats:
        situation, spots, strides = self._situation, self._spots, self._situation.their_strides
        standing = self._standing_threat * situation.theirs.afoot
        lines = spots.exposure + _FINDS_A_LINE * (strides > 0) * (1 - spots.exposure) * spots.directness
        moving = self._incoming(spots.gaps - strides + _DETOUR * (strides > 0), moving=True) * lines
        has_moved = floats(each.moved > 0 for each in situation.theirs.readiness)
        drawn: Floats = np.maximum(standing * (1 - has_moved), moving) * (1 - spots.shelter[:, None])
        return drawn * situation.they_may(Intent.SHOOT) * self._company.is_targeted(situation.theirs.units, spots.gaps)

    def _charges_drawn(self) -> Floats:
        situation, theirs, strides = self._situation, self._situation.theirs, self._situation.their_strides
        holds = [None if unit.aboard is None else situation.analyst.hold(unit.aboard) for unit in theirs.units]
        may = situation.they_may(Intent.CHARGE) * floats(hold is None or hold.lets_charge for hold in holds)
        gaps = self._spots.gaps - strides + _DETOUR * (strides > 0)
        reached: Floats = at_gaps(charge_curves(tuple(theirs.charge_chances)), gaps) * may
        return reached

    def _promise(self) -> Floats:
        """The harm that the unit could do to each enemy in its next turn, or less of it later."""
        situation, index, spots = self._situation, self._index, self._spots
        hull, speed = situation.ours.hulls[index], situation.ours.speed[index]
        closed = spots.gaps - speed * (2 - self._afoot) * (situation.customs.steady_pace if hull else 1.0)
        standing = situation.attacks.fire_by(index, 0.0, Aspect.FRONT)
        moving = situation.attacks.fire_by(index, 0.5 if hull else 1.0, Aspect.FRONT)
        promise = np.maximum(
            at_gaps(standing, spots.gaps) * (0.2 + 0.8 * spots.sight) * self._afoot,
            at_gaps(np.maximum(moving, _fading(standing) / 2), closed) * (0.5 + 0.5 * spots.sight),
        )
        gains = np.maximum(0.0, self._melee[0] - self._melee[1]) * situation.theirs.afoot
        chances = at_gaps(_fading(self._charge_curves), closed + speed * (1 - self._afoot))
        best: Floats = np.maximum(promise * self._allowed, gains * chances)
        return best


def _within_reach(short: Floats) -> Floats:
    """The chance that a unit whose place is only roughly known is in reach."""
    chance: Floats = np.clip(0.5 - short / _ROUGHLY, 0, 1)
    return chance


def _fading(curves: Floats) -> Floats:
    """Curves that fall away slowly, since a target that is out of reach now may not be later."""
    decay = 0.5 ** (np.arange(FURTHEST + 1) / _FADES_OVER)
    faded: Floats = np.maximum.accumulate(curves / decay, axis=1) * decay
    return faded
