"""The bot that takes the best immediate gain. It weighs everything in points' worth of models, and knows no rule."""

from wartable.bots.greedy.bot import GreedyBot

__all__ = ["GreedyBot"]
