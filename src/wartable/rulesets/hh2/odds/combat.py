"""A whole round of combat: both sides' blows, the winner, the Morale check and the Sweeping Advance."""

from collections.abc import Sequence
from functools import cache
from itertools import product
from typing import NamedTuple

import numpy as np

from wartable.dice import Dice
from wartable.effects.attack import FACES
from wartable.engine.state import Unit
from wartable.odds.answer import Combat, Fate
from wartable.odds.exchange import Exchange
from wartable.rulesets.heresy.charts import is_passed
from wartable.rulesets.hh2.assault.combats import is_vehicle
from wartable.rulesets.hh2.assault.pursuit import combat_bonus, escape_bonus, pursuit
from wartable.rulesets.hh2.leadership import leadership
from wartable.rulesets.hh2.odds.proving_ground import ProvingGround
from wartable.rulesets.hh2.odds.quarry import Quarry
from wartable.rulesets.hh2.routines import own_routines
from wartable.rulesets.hh2.terms import Act, Fact, Timing

_Present = tuple[bool, ...]
"""Whether any model is left of each of a unit's victims."""


class _Verdict(NamedTuple):
    """The winner of a combat, if it has one, and the probabilities that the loser breaks and is swept."""

    winner: int | None
    breaks: float = 0.0
    swept: float = 0.0


def combat_of(ground: ProvingGround, sides: Sequence[Quarry], blows: Exchange) -> Combat:
    """How a round ends, given the chances of what its blows leave."""

    @cache
    def verdict(ahead: int, *present: _Present) -> _Verdict:
        for quarry, kinds in zip(sides, present, strict=True):
            ground.leave(quarry.unit, quarry.standing(tuple(map(int, kinds))))
        return _verdict(ground, [quarry.unit for quarry in sides], ahead)

    fates, draws = np.zeros((2, 3)), 0.0
    first, second = blows.sides
    for a, b in np.argwhere(blows.chances > 0).tolist():
        present = (tuple(map(bool, each)) for each in (first.survivors[a], second.survivors[b]))
        winner, breaks, swept = verdict(int(second.wounds_lost[b] - first.wounds_lost[a]), *present)
        if winner is None:
            draws += blows.chances[a, b]
        else:
            fates[winner, 0] += blows.chances[a, b]
            fates[1 - winner, 1:] += blows.chances[a, b] * np.array([breaks, swept])
    for quarry in sides:
        ground.leave(quarry.unit, quarry.models)
    attacker, target = (Fate(wins=wins, breaks=breaks, swept=swept) for wins, breaks, swept in fates.tolist())
    return Combat(attacker=attacker, target=target, draws=float(draws))


def _verdict(ground: ProvingGround, units: list[Unit], ahead: int) -> _Verdict:
    """`ahead` is how many more Wounds the first unit has taken than it has lost."""
    if not all(unit.models for unit in units):
        return _Verdict(next((side for side, unit in enumerate(units) if unit.models), None))
    ahead += combat_bonus(ground, units[:1]) - combat_bonus(ground, units[1:])
    ahead = ahead or bool(ground.allows(units[0], Act.WIN_DRAWS)) - bool(ground.allows(units[1], Act.WIN_DRAWS))
    if not ahead:
        return _Verdict(None)
    winner, loser = units if ahead > 0 else units[::-1]
    breaks = _breaks(ground, loser, abs(ahead))
    return _Verdict(units.index(winner), breaks, breaks * _is_caught(ground, winner, loser))


def _breaks(ground: ProvingGround, unit: Unit, lost_by: int) -> float:
    never_flees = is_vehicle(ground, unit) or own_routines(ground, unit, Timing.INSTEAD_OF_FALLING_BACK)
    if never_flees or ground.allows(unit, Act.PASS_MORALE_CHECKS):
        return 0.0
    against, _ = leadership(ground, unit, frozenset({Fact.MORALE_CHECK}), lost_by)
    return sum(chance for total, chance in Dice(2).chances() if not is_passed(total, against))


def _is_caught(ground: ProvingGround, winner: Unit, loser: Unit) -> float:
    if is_vehicle(ground, winner) or ground.forbids(winner, Act.SWEEP):
        return 0.0
    if ground.forbids(loser, Act.ESCAPE_A_SWEEP):
        return 1.0
    (dice, bonus), escape = pursuit(ground, winner), escape_bonus(ground, loser)
    caught = [max(chase) + bonus > flight + escape for flight, *chase in product(FACES, repeat=1 + dice)]
    return sum(caught) / len(caught)
