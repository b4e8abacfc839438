"""The bot that plans a whole turn, with the enemy's reply and the score to the end of the battle. It knows no rule."""

from wartable.bots.planner.bot import PlannerBot

__all__ = ["PlannerBot"]
