"""How often each side wins an Engine Kill Mission, and how its Titans die."""

import argparse
from collections import Counter
from itertools import cycle, product

from wartable import load_army
from wartable.bots.bot import play_out
from wartable.bots.registry import bots_for
from wartable.dice import derive_seed
from wartable.engine.events import Slain
from wartable.rulesets.registry import new_game, set_up

DEFENDERS = "titans-warlord", "titans-warbringer"
ATTACKERS = ("legion-titan-hunters",)


def main() -> None:
    """Print the results of each pairing, and the fates of its Titans."""
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--titans", nargs="+", default=DEFENDERS, metavar="ARMY")
    parser.add_argument("--against", nargs="+", default=ATTACKERS, metavar="ARMY")
    parser.add_argument("--mission", default="giant-killer")
    parser.add_argument("--bots", nargs=2, default=("greedy", "greedy"), metavar="BOT")
    parser.add_argument("--games", type=int, default=100, help="in all")
    parser.add_argument("--seed", type=int, default=1)
    options = parser.parse_args()

    pairings = list(product(options.titans, options.against))
    ends = {pairing: Counter[str]() for pairing in pairings}
    fates = {pairing: Counter[str]() for pairing in pairings}
    for number, pairing in zip(range(options.games), cycle(pairings)):
        armies, seed = [load_army(name) for name in pairing], derive_seed(options.seed, "engine kill", number)
        setup = set_up(armies, seed=seed, mission=options.mission, played_by=options.bots)
        game = new_game(setup)
        play_out(game, bots_for(setup))
        outcome, cards = game.battle.state.outcome, game.battle.model_cards
        assert outcome is not None
        ends[pairing][{(0,): "won", (): "drawn"}.get(outcome.winners, "lost")] += 1
        deaths = {event.model: event.rule for event in game.events if isinstance(event, Slain)}
        fates[pairing].update(deaths.get(model, "survived") for model, card in enumerate(cards) if card.parts)
    for pairing in pairings:
        print(" against ".join(pairing), *(f"{ends[pairing][end]} {end}" for end in ("won", "drawn", "lost")), sep=", ")
        print("    Titans:", ", ".join(f"{count} {fate}" for fate, count in fates[pairing].most_common()))


if __name__ == "__main__":
    main()
