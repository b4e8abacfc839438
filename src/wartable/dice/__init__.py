"""Dice expressions, and the sources that throw dice."""

from wartable.dice.expression import D3, D6, Dice
from wartable.dice.rollers import Roller, ScriptedDice, ScriptError, SeededDice, derive_seed

__all__ = ["D3", "D6", "Dice", "Roller", "ScriptError", "ScriptedDice", "SeededDice", "derive_seed"]
