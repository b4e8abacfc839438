"""A referee, opponent and analyst for miniatures wargames.

What this module exports is the public Python API. Each name is imported when it is first used, so that the commands
which need no geometry start at once.
"""

from importlib import import_module
from typing import TYPE_CHECKING, Any

if TYPE_CHECKING:
    from wartable.bots.bot import Bot, play_out
    from wartable.bots.greedy import GreedyBot
    from wartable.bots.planner import PlannerBot
    from wartable.bots.random_bot import RandomBot
    from wartable.campaigns.running import run_campaign
    from wartable.engine.answers import Answer, Arranged, IllegalAnswerError, Picked, Pointed, Shared, Thrown
    from wartable.engine.decisions import Allocate, Decision, Intent, MoveModels, Pick, PlacePoint, ThrowDice
    from wartable.engine.record import read_record, write_record
    from wartable.engine.setup import CampaignRule
    from wartable.engine.views import View
    from wartable.errors import BadInputError, WartableError
    from wartable.learning import pettingzoo_env
    from wartable.odds.question import Question
    from wartable.rulesets.armies import load_army
    from wartable.rulesets.odds import attack_odds, matchup
    from wartable.rulesets.own_missions import read_mission
    from wartable.rulesets.registry import new_game, resume_game, set_up
    from wartable.simulation import simulate
    from wartable.table.table_file import read_table

__all__ = [
    "Allocate",
    "Answer",
    "Arranged",
    "BadInputError",
    "Bot",
    "CampaignRule",
    "Decision",
    "GreedyBot",
    "IllegalAnswerError",
    "Intent",
    "MoveModels",
    "Pick",
    "Picked",
    "PlacePoint",
    "PlannerBot",
    "Pointed",
    "Question",
    "RandomBot",
    "Shared",
    "ThrowDice",
    "Thrown",
    "View",
    "WartableError",
    "attack_odds",
    "load_army",
    "matchup",
    "new_game",
    "pettingzoo_env",
    "play_out",
    "read_mission",
    "read_record",
    "read_table",
    "resume_game",
    "run_campaign",
    "set_up",
    "simulate",
    "write_record",
]
_HOMES = {
    "bots.bot": ("Bot", "play_out"),
    "bots.greedy": ("GreedyBot",),
    "bots.planner": ("PlannerBot",),
    "bots.random_bot": ("RandomBot",),
    "campaigns.running": ("run_campaign",),
    "engine.answers": ("Answer", "Arranged", "IllegalAnswerError", "Picked", "Pointed", "Shared", "Thrown"),
    "engine.decisions": ("Allocate", "Decision", "Intent", "MoveModels", "Pick", "PlacePoint", "ThrowDice"),
    "engine.record": ("read_record", "write_record"),
    "engine.setup": ("CampaignRule",),
    "engine.views": ("View",),
    "errors": ("BadInputError", "WartableError"),
    "learning": ("pettingzoo_env",),
    "odds.question": ("Question",),
    "rulesets.armies": ("load_army",),
    "rulesets.odds": ("attack_odds", "matchup"),
    "rulesets.own_missions": ("read_mission",),
    "rulesets.registry": ("new_game", "resume_game", "set_up"),
    "simulation": ("simulate",),
    "table.table_file": ("read_table",),
}

if not TYPE_CHECKING:

    def __getattr__(name: str) -> Any:
        for module, names in _HOMES.items():
            if name in names:
                return getattr(import_module(f"{__name__}.{module}"), name)
        raise AttributeError(f"module 'wartable' has no attribute '{name}'")
