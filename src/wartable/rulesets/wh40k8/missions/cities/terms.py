"""The words that a city's rules share with the rest of the game."""

from wartable.engine.marks import Note, Status
from wartable.engine.state import Lasts

CRITICAL_RUIN = Note("ruin denoted by marker", Lasts.BATTLE)
"""On the battle, about a marker: a piece of terrain."""
HUNKERED_DOWN = Status("Hunkered down = Cover bonus (2)", Lasts.BATTLE, shown=True, label="Hunkered down", quiet=True)
IN_A_MEDICAE_FACILITY = "in a Medicae Facility"
"""A fact about a model."""
