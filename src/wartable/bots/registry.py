"""The bots, by name: those built in, and a player's own as `module:Class`.

To import a module is to run it. So only a name that the user has just typed is ever imported, and never one that was
read from a record, a saved batch or a request.
"""

from collections.abc import Callable, Collection

from wartable.bots.bot import Bot
from wartable.bots.greedy import GreedyBot
from wartable.bots.own import OwnBot
from wartable.bots.planner import PlannerBot
from wartable.bots.random_bot import RandomBot
from wartable.dice import derive_seed
from wartable.engine.setup import Setup
from wartable.errors import BadInputError, unknown

BOTS: dict[str, Callable[[int], Bot]] = {"greedy": GreedyBot, "planner": PlannerBot, "random": RandomBot}
DEFAULT_BOT = "greedy"


def bot_names(typed: str, players: int) -> tuple[str, ...]:
    """One bot's name for each player, from the names that the user has typed between commas. One serves for all.

    A player's own bot is imported and made here, so that a fault in it stops a command before any battle.
    """
    names = tuple(name.strip() if _is_own(name) else name.strip().casefold() for name in typed.split(","))
    if len(names) not in (1, players):
        raise BadInputError(f"{len(names)} bots are named for {players} armies. Name one, or one for each army.")
    for name in names:
        bot_named(name, seed=0, trusted=names)
    return names * (players // len(names))


def bots_for(setup: Setup, *, trusted: Collection[str] = ()) -> list[Bot]:
    """The bots that a set-up names, each with a seed of its own.

    A player's own bot is refused unless it is `trusted`: pass what `bot_names` gave, and never a name from a file.
    """
    return [
        bot_named(name, derive_seed(setup.seed, "bot", player), trusted=trusted)
        for player, name in enumerate(setup.played_by)
    ]


def bot_named(name: str, seed: int, *, trusted: Collection[str] = ()) -> Bot:
    """A built-in bot, or a player's own if it is `trusted`."""
    if name in BOTS:
        return BOTS[name](seed)
    if not _is_own(name):
        raise BadInputError(f"{unknown('bot', name, BOTS)} Name a bot of your own as module:Class.")
    if name not in trusted:
        raise BadInputError(f"The bot '{name}' is not built in, so it is run only when you name it with --bots.")
    return OwnBot(name, seed)


def _is_own(name: str) -> bool:
    return ":" in name
