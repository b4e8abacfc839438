"""All that the planner reads from a view before it weighs anything."""

from collections.abc import Callable
from functools import cache, cached_property, partial

import numpy as np

from wartable.bots.company import Company
from wartable.bots.planner.forces import Force, floats
from wartable.bots.planner.matchups import Matchups
from wartable.bots.planner.scoreboard import Scoreboard, Side
from wartable.bots.wayfinding import Corridors, Ways, units_in, ways_of
from wartable.engine.decisions import Intent
from wartable.engine.views import SeenUnit, View
from wartable.table.kernels.layout import Floats
from wartable.table.measure import TOLERANCE

_TO_THE_LAST = 0.1
"""The share of an army's worth that is left in the last turn."""
_HEAD_START = 2.5
"""The inches that a ride gains a unit on its way to a place."""
_GETTING_OUT = 0.6
_IN_A_ZONE = 1.0
"""The inches that a unit has to spare when it is well inside a zone."""


class Situation:
    """The battle at one Decision."""

    def __init__(self, view: View, seed: int) -> None:
        self.view, self.seed, self.analyst, self.field = view, seed, view.analyst, view.battlefield()
        self.customs, units = self.analyst.customs, units_in(view)
        self.ways: Callable[[int], Ways] = cache(partial(ways_of, view))
        """Those by which a unit can go."""
        self.ours = Force(view, [unit for unit in units if not view.is_enemy(unit.player)])
        self.theirs = Force(view, [unit for unit in units if view.is_enemy(unit.player)])
        self.attacks = Matchups(self.analyst, self.ours, self.theirs)
        self.threats = Matchups(self.analyst, self.theirs, self.ours)
        self._turns = view.turns if view.round else [(0, self.ours.units[0].player), *view.turns]
        """Deployment is a turn that scores nothing."""
        self._played = np.ones(len(self._turns))
        """For each turn, the probability that it is played. Rounds that may not be matter only near the end."""
        if view.round >= view.rounds - 1 and (overtime := self.analyst.overtime()):
            extra = [(view.rounds + 1, player) for player in view.order]
            self._turns, self._played = self._turns + extra, np.append(self._played, [overtime] * len(extra))
        own_turns = floats(not view.is_enemy(player) for _, player in self._turns)
        self.is_our_turn = bool(own_turns[0])
        self.we_act_again = float((own_turns * self._played)[1:].max(initial=0.0))
        """The probability of it."""
        self.they_reply = not own_turns.all()
        self._own_turns = own_turns

        army = sum(card.points for card in view.unit_cards) / len(view.armies) or self.ours.worth.sum()
        to_play = (float(self._played.sum()) - 1) / (view.rounds * len(view.armies))
        self.rate = self.customs.an_army / army * (_TO_THE_LAST + to_play)
        """The Victory points that a point's worth of models is worth."""

    @cached_property
    def scoreboard(self) -> Scoreboard:
        """The mission."""
        ours, theirs = (
            Side(force, self.view.stakes(force.units[0].player, self.seed), turns, self._waiting(force))
            for force, turns in ((self.ours, self._own_turns), (self.theirs, 1 - self._own_turns))
        )
        return Scoreboard((ours, theirs), [number for number, _ in self._turns], self._played)

    @cached_property
    def their_assaults(self) -> Floats:
        """For each of our units and each of theirs, the harm that ours suffers and does if it is charged."""
        return self.threats.assaults().transpose(1, 0, 2)

    @cached_property
    def routs(self) -> tuple[Floats, Floats]:
        """For each of our units and each of theirs, the chances that a round of combat routs ours, and theirs."""
        ours, theirs, harms = self.ours, self.theirs, self.their_assaults
        if self.customs.breaks_off:
            return 0 * harms[..., 0], 0 * harms[..., 1]
        we_lose = harms[..., 0] * (ours.wounds / ours.worth)[:, None]
        they_lose = harms[..., 1] * (theirs.wounds / theirs.worth)
        return ours.routs(we_lose, they_lose), theirs.routs(they_lose.T, we_lose.T).T

    @cached_property
    def their_places(self) -> tuple[Floats, Floats]:
        """For each of their units and each place, how far short of it the unit is, and whether it is on it."""
        short = np.array([self.short_of_places(self.theirs, index) for index in range(len(self.theirs))])
        return short, (short <= TOLERANCE) * (1 - self.theirs.shaken[:, None])

    @cached_property
    def they_react(self) -> Floats:
        """For each of their units, 1 if it may answer our next attacks."""
        if not self.customs.returns_fire:
            return np.zeros(len(self.theirs))
        if self.ours.has_yet_to(Intent.MOVE).any():
            return np.ones(len(self.theirs))
        has_one_left = self.analyst.reactions(self.theirs.units[0].player) > 0
        return floats(has_one_left and each.may_react for each in self.theirs.readiness)

    @cached_property
    def their_strides(self) -> Floats:
        """How far each of their units can go and still attack. A passenger rides first."""
        theirs = self.theirs
        strides: Floats = theirs.speed * (2 - theirs.afoot) * np.where(theirs.hulls, self.customs.steady_pace, 1.0)
        return strides * self.they_may(Intent.MOVE)

    def company(self, index: int) -> Company:
        """One of our units among the rest."""
        ours = self.ours
        return Company(self.analyst, ours.units[index], ours.units, self._spreads)

    def they_may(self, intent: Intent) -> Floats:
        """For each of their units, 1 if it may move, shoot or charge before our next turn."""
        may = np.full(len(self.theirs), float(self.they_reply)) if self.is_our_turn else self.theirs.has_yet_to(intent)
        return may * (1 - self.theirs.shaken)

    def short_of_places(self, force: Force, index: int) -> Floats:
        """The inches by which a unit is out of reach of each place."""
        unit, board = force.units[index], self.scoreboard
        models = self.standing_in(force, index)
        straight = floats(self.field.distances_to((x, y), 0.0, models).min() for x, y in board.places) - board.reach
        short: Floats = self.by_the_way(unit.id, np.array([unit.centre]), float(force.spread[index]), straight[None])[0]
        if unit.aboard is None or ((hold := self.analyst.hold(unit.aboard)) and hold.is_a_post):
            return short
        return riding(short)

    def by_the_way(self, unit: int, centres: Floats, spread: float, straight: Floats) -> Floats:
        """How far a unit at each of some points is short of each place, given how far in a straight line.

        Walls may make that further, and a place that is a zone need only be entered.
        """
        board, ways, short = self.scoreboard, self.ways(unit), straight
        if isinstance(ways, Corridors) and not all(board.areas):
            walking = ways.distances(centres, board.places) - spread - board.reach
            short = np.where(straight > TOLERANCE, np.maximum(straight, walking), straight)
        for place, area in enumerate(board.areas):
            if area:
                short[:, place] = ways.short_of(area, centres) - _IN_A_ZONE
        return short

    def standing_in(self, force: Force, index: int) -> tuple[int, ...]:
        """A unit's models, or those of the unit that carries it."""
        unit = force.units[index]
        return (unit if unit.aboard is None else force.units[force.index.get(unit.aboard, index)]).models

    @cached_property
    def _spreads(self) -> Callable[[SeenUnit], float]:
        forces = self.ours, self.theirs
        spreads = {unit.id: it for force in forces for unit, it in zip(force.units, force.spread.tolist(), strict=True)}
        return lambda unit: spreads[unit.id]

    def _waiting(self, force: Force) -> int:
        players = {unit.player for unit in force.units}
        cards = enumerate(self.view.unit_cards)
        return sum(card.player in players and bool(self.analyst.worth(unit)) for unit, card in cards) - len(force)


def riding(short: Floats) -> Floats:
    """How far from some places a passenger counts as being, given how far its transport is."""
    return np.maximum(_GETTING_OUT, short - _HEAD_START)
