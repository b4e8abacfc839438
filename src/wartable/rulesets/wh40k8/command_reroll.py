"""Command Re-roll. It is offered under a name for each kind of roll, so that each can have its own standing order."""

from collections.abc import Callable, Sequence
from functools import partial
from typing import NamedTuple

from wartable.effects.vocabulary import Roll
from wartable.engine.decisions import Forecast, Intent, Option, Procedure, choose
from wartable.engine.events import Spent
from wartable.rulesets.wh40k8 import stratagems
from wartable.rulesets.wh40k8.battle import Battle40k
from wartable.rulesets.wh40k8.stratagems import Stratagem
from wartable.rulesets.wh40k8.terms import EXPLOSION, FREE_REROLLS, DiceTest

COMMAND_REROLL = Stratagem("Command Re-roll", 1)
SETTLED = f"{COMMAND_REROLL.name}: settled rolls"
"""For a roll that has succeeded, or that one die is not going to better."""
_DICE_OF: dict[str, str] = {
    Roll.HIT: "hit rolls",
    Roll.WOUND: "wound rolls",
    Roll.SAVE: "saving throws",
    Roll.MITIGATION: "saving throws",
    Roll.DAMAGE: "damage",
    Roll.SHOTS: "random attacks",
    DiceTest.ADVANCE: "Advances",
    DiceTest.CHARGE: "charges",
    DiceTest.PSYCHIC: "Psychic tests",
    DiceTest.DENY: "Psychic tests",
    DiceTest.MORALE: "Morale tests",
    EXPLOSION: "explosions",
}
_IMPORTANT: dict[str, str] = {
    Roll.HIT: "important attacks",
    Roll.WOUND: "important attacks",
    Roll.DAMAGE: "important attacks",
    Roll.SAVE: "important saves",
}


class Candidate(NamedTuple):
    """A die that could be picked up."""

    at: int
    face: int
    chance: float | None = None
    """That the roll would then succeed, if it has failed."""


class Offer(NamedTuple):
    """Some dice, of which a player may pay to re-roll one."""

    rule: str
    prompt: str
    dice: Sequence[Candidate]
    gain: Callable[[int], float] | None
    """What re-rolling the die at an index is worth. Without it the matter is routine, and the roll is kept."""


def reroll_rule(purpose: str, *, important: bool = False) -> str:
    """The name under which a re-roll is offered. An attack's die is `important` if several wounds hang on it."""
    names = _DICE_OF | _IMPORTANT if important else _DICE_OF
    return f"{COMMAND_REROLL.name}: {names.get(purpose, 'other rolls')}"


def can_reroll(battle: Battle40k, player: int) -> bool:
    """Whether a player has the means."""
    return bool(FREE_REROLLS.of(battle.state.players[player])) or stratagems.may_use(battle, player, COMMAND_REROLL)


def command_reroll(battle: Battle40k, player: int, unit: int | None, offer: Offer) -> Procedure[int | None]:
    """The index of the die that a player pays to re-roll. Free ones, such as the Underdog's, go first."""
    if not offer.dice or not can_reroll(battle, player):
        return None
    purse = battle.state.players[player]
    is_free = bool(FREE_REROLLS.of(purse))
    one, some = ("a free", "free") if battle.setup.campaign_rules else ("an Underdog's", "Underdog's")
    cost = f"{one} re-roll" if is_free else f"{stratagems.price(battle, COMMAND_REROLL)} CP"

    def forecast(at: int) -> Forecast:
        return stratagems.net_of_cost(battle, player, COMMAND_REROLL, offer.gain(at) if offer.gain else 0.0)

    choices: list[tuple[Option, int | None]] = [(Option("Keep the roll", Intent.PASS), None)]
    for at, face, chance in {die.face: die for die in offer.dice}.values():
        label = f"Re-roll the {face} ({cost})" + ("" if chance is None else f": {chance:.0%} to succeed")
        choices.append((Option(label, Intent.SUPPORT, forecast=partial(forecast, at) if offer.gain else None), at))
    picked = yield from choose(
        choices, player=player, rule=offer.rule, prompt=offer.prompt, unit=unit, routine=offer.gain is None
    )
    if picked is not None and is_free:
        battle.tally(purse, FREE_REROLLS, -1)
        left = FREE_REROLLS.of(purse) or 0
        battle.tell(Spent(player, 1, left, f"of its {some} re-rolls", on_a_roll=True, rule=COMMAND_REROLL.name))
    elif picked is not None:
        stratagems.use(battle, player, COMMAND_REROLL, on_a_roll=True)
    return picked
