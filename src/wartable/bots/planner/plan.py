"""A plan for the whole army's turn, improved one unit at a time."""

from collections.abc import Sequence
from functools import cached_property
from typing import NamedTuple

import numpy as np

from wartable.bots.planner.ground import Ground
from wartable.bots.planner.outlook import Orders, Outlook, Prices
from wartable.bots.planner.prospects import Gait, Prospects
from wartable.bots.planner.situation import Situation
from wartable.engine.decisions import Intent
from wartable.table.kernels.layout import Floats

_A_FAIR_CHANCE = 0.2
"""Of a charge, for it to be weighed before its time comes."""


class Choices(NamedTuple):
    """Alternative orders for a unit and any passengers, row by row, with the spot and the worth of each."""

    orders: dict[int, Orders]
    spots: list[int]
    worths: Floats

    def by_spot(self) -> Floats:
        """The worth of the best orders for each spot."""
        best = np.full(max(self.spots) + 1, -np.inf)
        np.maximum.at(best, self.spots, self.worths)
        return best


class Plan:
    """It starts with every unit where it is, making the attack that adds most to those before it."""

    def __init__(self, situation: Situation) -> None:
        self.situation, self.ground, self.outlook = situation, Ground(situation), Outlook(situation)
        self.standing = [self._as_it_stands(index) for index in range(len(situation.ours))]
        """Each unit's prospects where it is."""
        self.orders = Orders.joined([each.idle for each in self.standing])
        self.share_out_targets(range(len(self.standing)))

    @cached_property
    def prices(self) -> tuple[Prices, Prices]:
        """What each of our units, and each of theirs, means for the score."""
        return self.outlook.prices(self.orders)

    def reprice(self) -> None:
        """Take account of what has been planned since the prices were set."""
        self.__dict__.pop("prices", None)

    def share_out_targets(self, units: Sequence[int]) -> None:
        """Give each of some units in turn the attack that adds most to the plan, the most powerful first."""
        for index in sorted(units, key=lambda index: -self.standing[index].fire.max()):
            own = self.standing[index]
            if own.fire.any() or own.chance.any():
                orders, _ = self._attacks(index, own)
                is_in_doubt = len(orders.cost) > 1 and (own.chance.max() > _A_FAIR_CHANCE or orders.suffered[0])
                self.give(index, orders, int(self.worth_of({index: orders}).argmax()) if is_in_doubt else 0)

    def weigh(self, party: dict[int, Prospects]) -> Choices:
        """The plan's worth with a unit at each of its spots, and any passengers at theirs."""
        (leader, own), *riders = party.items()
        orders, spots = self._attacks(leader, own)
        every = {leader: orders} | {index: self._attacks(index, theirs)[0].taken(spots) for index, theirs in riders}
        return Choices(every, spots, self.worth_of(every))

    def adopt(self, choices: Choices) -> None:
        """Make the best of some choices part of the plan."""
        for index, orders in choices.orders.items():
            self.give(index, orders, int(choices.worths.argmax()))

    def give(self, index: int, orders: Orders, row: int = 0) -> None:
        """Give a unit one row of some orders."""
        for column, rows in zip(self.orders, orders, strict=True):
            column[index] = rows[row]

    def worth_of(self, alternatives: dict[int, Orders]) -> Floats:
        """The plan's worth with each of some units' alternatives in it."""
        return self.outlook.worth(self.orders.varied(alternatives))

    def may(self, index: int, intent: Intent) -> bool:
        """Whether a unit is still to move, shoot or charge in this turn, and no rule bars it."""
        ours, analyst = self.situation.ours, self.situation.analyst
        return intent in ours.readiness[index].to_come and not analyst.is_barred(ours.units[index].id, intent)

    def _attacks(self, index: int, own: Prospects) -> tuple[Orders, list[int]]:
        ours, theirs = self.prices
        by_others = np.maximum(0.0, self.orders.dealt.sum(axis=0) - self.orders.dealt[index])
        return own.orders(theirs.beyond(by_others), ours.a_point[index])

    def _as_it_stands(self, index: int) -> Prospects:
        situation, unit = self.situation, self.situation.ours.units[index]
        hold = None if unit.aboard is None else situation.analyst.hold(unit.aboard)
        moved = situation.ours.readiness[index].moved
        gait = Gait(moved, self.may(index, Intent.SHOOT), self.may(index, Intent.CHARGE), hold is not None)
        own = Prospects(situation, index, spots := self.ground.measure(index), [gait])
        own.idle.cost[:] = -own.support
        if hold and hold.is_a_post:
            own.idle.short[:], own.idle.on[:] = spots.short, spots.on
        if own.chance.any() and Intent.SHOOT not in situation.ours.readiness[index].to_come:
            own.chance *= [situation.analyst.may_charge(unit.id, enemy.id) for enemy in situation.theirs.units]
        return own
