"""Prepared Positions: matched play's Stratagem for the player who has the second turn."""

from functools import partial

from wartable.engine.decisions import Procedure
from wartable.rulesets.wh40k8 import stratagems
from wartable.rulesets.wh40k8.battle import Battle40k
from wartable.rulesets.wh40k8.cover import DUG_IN, can_dig_in, is_in_area_cover, shelter
from wartable.rulesets.wh40k8.missions.mission_rule import MissionRule

PREPARED_POSITIONS = stratagems.Stratagem("Prepared Positions", 2)
_LOST_TO_THE_FIRST_VOLLEY = 0.15
"""The share of an army in the open that bots expect to lose before it moves."""


class PreparedPositions(MissionRule):
    """Until the end of the first turn, an army has the benefit of cover in its deployment zone."""

    def before_round(self, battle: Battle40k) -> Procedure[None]:
        """It is offered once, before the first turn begins."""
        player = battle.state.order[-1]
        prompt = "Give your units in your deployment zone the benefit of cover for the first turn?"
        gain = partial(_spared, battle, player)
        if battle.state.round == 1 and (yield from stratagems.offer(battle, player, PREPARED_POSITIONS, prompt, gain)):
            battle.note(battle.state.players[player], DUG_IN)


def _spared(battle: Battle40k, player: int) -> float:
    exposed = (unit for unit in battle.units_of(player) if can_dig_in(battle, unit))
    return _LOST_TO_THE_FIRST_VOLLEY * sum(
        battle.unit_cards[unit.id].points * shelter(battle, unit)
        for unit in exposed
        if not is_in_area_cover(battle, unit)
    )
