"""Spending Command Points."""

from collections.abc import Callable
from typing import NamedTuple

from wartable.engine.decisions import Forecast, Intent, Option, Procedure, choose
from wartable.engine.events import Spent
from wartable.engine.marks import Note
from wartable.engine.state import Lasts, Unit
from wartable.rulesets.wh40k8.abilities.command_points import after_spending
from wartable.rulesets.wh40k8.battle import Battle40k
from wartable.rulesets.wh40k8.terms import COMMAND_POINTS

COST_MULTIPLIER = Note("Stratagems cost times", Lasts.BATTLE)
"""On the battle."""
_USED = Note("used", Lasts.PHASE)
_PURSE = 0.12
"""The share of an army's points that bots take a whole battle's Command Points to be worth."""


class Stratagem(NamedTuple):
    """A Stratagem's name, and its printed cost."""

    name: str
    cost: int


def command_points(battle: Battle40k, player: int) -> int:
    """How many a player has left."""
    return COMMAND_POINTS.of(battle.state.players[player]) or 0


def price(battle: Battle40k, stratagem: Stratagem) -> int:
    """What a Stratagem costs now."""
    return stratagem.cost * (COST_MULTIPLIER.of(battle.state) or 1)


def may_use(battle: Battle40k, player: int, stratagem: Stratagem) -> bool:
    """Whether a player can pay for a Stratagem, and in matched play has not used it in this phase."""
    is_repeat = battle.is_matched_play and _USED.about(stratagem.name).on(battle.state.players[player])
    return not is_repeat and command_points(battle, player) >= price(battle, stratagem)


def use(battle: Battle40k, player: int, stratagem: Stratagem, *, on_a_roll: bool = False) -> None:
    """Pay for a Stratagem."""
    purse, cost = battle.state.players[player], price(battle, stratagem)
    battle.tally(purse, COMMAND_POINTS, -cost)
    if battle.state.phase and battle.state.round:
        battle.note(purse, _USED.about(stratagem.name))
    battle.tell(Spent(player, cost, command_points(battle, player), on_a_roll=on_a_roll, rule=stratagem.name))
    after_spending(battle, player, cost)


def net_of_cost(battle: Battle40k, player: int, stratagem: Stratagem, gain: float) -> Forecast:
    """A Stratagem's gain in points, against what its Command Points might gain later. Scarce ones are dearer."""
    army = sum(card.points for card in battle.unit_cards if card.player == player)
    rounds_left = max(0.2, 1 - (battle.state.round - 1) / battle.mission.rounds)
    return Forecast(gain, price(battle, stratagem) * _PURSE * army * rounds_left / (3 + command_points(battle, player)))


def offer(
    battle: Battle40k,
    player: int,
    stratagem: Stratagem,
    prompt: str,
    gain: Callable[[], float],
    unit: Unit | None = None,
) -> Procedure[bool]:
    """Whether a player uses a Stratagem that is expected to gain so many points' worth. If they do, it is paid for."""
    if not may_use(battle, player, stratagem):
        return False
    label = f"{stratagem.name} ({price(battle, stratagem)} CP)"
    spend = Option(label, Intent.SUPPORT, forecast=lambda: net_of_cost(battle, player, stratagem, gain()))
    choices = [(Option("Keep the Command Points", Intent.PASS), False), (spend, True)]
    about = unit.id if unit else None
    if used := (yield from choose(choices, player=player, rule=stratagem.name, prompt=prompt, unit=about)):
        use(battle, player, stratagem)
    return used
