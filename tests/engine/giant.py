"""The skirmish, with a tank that has parts and shields, and is hurt in all of them."""

from msgspec.structs import replace

from tests.engine import skirmish
from tests.engine.skirmish import FIRST_SQUAD, TANK
from wartable.engine import events as e

GIANT = 8
*_TROOPS, _TANK = skirmish.muster().models
CARD = replace(_TANK, hull_points=True, parts=(("Head", 1), ("Legs", 3)), shields=2, solid=False)
MUSTER = replace(skirmish.muster(), models=(*_TROOPS, CARD))
HISTORY = [
    MUSTER,
    e.Deployed(TANK, skirmish.in_line(range(GIANT, GIANT + 1), 30, 30)),
    e.ShieldsChanged(GIANT, -1, 1),
    e.ShieldsChanged(GIANT, -1, 0),
    e.Wounded(GIANT, 3, 1, FIRST_SQUAD, "Legs"),
    e.Wounded(GIANT, 1, 0, FIRST_SQUAD, "Head"),
    e.PhaseEnded(),
    e.ShieldsChanged(GIANT, 1, 1),
    e.Healed(GIANT, 2, 2, "Legs"),
]
