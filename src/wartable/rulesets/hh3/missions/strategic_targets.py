"""The three Strategic Objectives, as printed."""

from typing import NamedTuple


class StrategicObjective(NamedTuple):
    """A target beyond the table, which pays `points` for every `step` Hull Points that it loses."""

    name: str
    armour: int
    hull_points: int
    """For one that cannot be destroyed, the most that count in a turn."""
    step: int
    points: int
    is_endless: bool = False

    def earned(self, left: int) -> int:
        """The Victory Points for bringing it down to so many Hull Points."""
        return (self.hull_points - left) // self.step * self.points


MACRO_EMPLACEMENT = StrategicObjective("Macro Emplacement", 15, 15, step=5, points=5, is_endless=True)
COMMUNICATIONS_BUNKER = StrategicObjective("Communications Bunker", 14, 20, step=20, points=10)
COMMAND_POST = StrategicObjective("Command Post", 14, 20, step=20, points=10)
STRATEGIC_OBJECTIVES = MACRO_EMPLACEMENT, COMMUNICATIONS_BUNKER, COMMAND_POST
"""In the order of the Dynamic Uplink table, two faces to each."""
