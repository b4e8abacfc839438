"""The questions that rules put to players. They are the same for people, for bots and in every ruleset."""

from wartable.engine.decisions.kinds import Allocate, Barring, Decision, MoveModels, Pick, PlacePoint, ThrowDice
from wartable.engine.decisions.options import Forecast, Intent, Option, Shares
from wartable.engine.decisions.procedures import Procedure, ask, choose

__all__ = [
    "Allocate",
    "Barring",
    "Decision",
    "Forecast",
    "Intent",
    "MoveModels",
    "Option",
    "Pick",
    "PlacePoint",
    "Procedure",
    "Shares",
    "ThrowDice",
    "ask",
    "choose",
]
