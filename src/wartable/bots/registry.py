"""The bots, by name."""

from collections.abc import Callable

from wartable.bots.bot import Bot
from wartable.bots.greedy import GreedyBot
from wartable.bots.random_bot import RandomBot
from wartable.dice import derive_seed
from wartable.engine.setup import Setup
from wartable.errors import BadInputError, unknown

BOTS: dict[str, Callable[[int], Bot]] = {"greedy": GreedyBot, "random": RandomBot}
DEFAULT_BOT = "greedy"


def bot_names(listed: str, players: int) -> tuple[str, ...]:
    """One bot's name for each player, from names between commas. A single name serves for all."""
    names = tuple(name.strip().casefold() for name in listed.split(","))
    for name in names:
        if name not in BOTS:
            raise unknown("bot", name, BOTS)
    if len(names) not in (1, players):
        raise BadInputError(f"{len(names)} bots are named for {players} armies. Name one, or one for each army.")
    return names * (players // len(names))


def bots_for(setup: Setup) -> list[Bot]:
    """The bots that a set-up names, each with a seed of its own."""
    return [BOTS[name](derive_seed(setup.seed, "bot", player)) for player, name in enumerate(setup.played_by)]
