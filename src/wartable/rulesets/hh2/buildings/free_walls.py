"""The Fortified Wall that the Imperial Fists have for nothing on Cthonia."""

from functools import cache

from wartable.armies.army import Army, ModelEntry, UnitEntry
from wartable.engine.setup import Setup
from wartable.rulesets.hh2.buildings.raising import in_parts
from wartable.rulesets.hh2.lists.datasheets import datasheets
from wartable.rulesets.hh2.lists.roles import Role
from wartable.rulesets.hh2.profiles import Datasheet
from wartable.rulesets.hh2.seats import seats_led_by
from wartable.rulesets.hh2.special_rules.legions.terms import Legion

WALL = "Fortified Wall"
STRONGPOINTS = 3


def free_walls(setup: Setup) -> list[tuple[int, Datasheet]]:
    """Each Strongpoint after its player, for every army whose Primary Detachment is of the Imperial Fists."""
    seats = seats_led_by(setup, Legion.IMPERIAL_FISTS)
    return [(setup.seats[seat].player, part) for seat in seats for part in wall_of(seat)]


@cache
def wall_of(seat: int) -> list[Datasheet]:
    """The Strongpoints of one seat."""
    strongpoints = ModelEntry(WALL, {}, STRONGPOINTS)
    wall = UnitEntry(WALL, (strongpoints,), Role.FORTIFICATION.value, slot=f"free wall of seat {seat}")
    return in_parts(datasheets(Army("hh2", WALL, (wall,))))
