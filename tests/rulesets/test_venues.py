"""Each mission gets a table that suits it."""

import pytest
from msgspec.structs import replace

from tests.engine.battles import TABLE, small_setup
from wartable.errors import BadInputError
from wartable.lab.batch import Batch
from wartable.rulesets.registry import RULESETS, set_up
from wartable.table.bulkheads import wall
from wartable.table.fittings import barricade
from wartable.table.terrain import Kind, Table
from wartable.table.venues import MORTALIS_BOARD

WALL = wall((10, 10), (16, 10))
BOARD = Table(24, 24, (WALL,), ceiling=True)


@pytest.fixture(scope="module")
def armies():
    return small_setup().armies


@pytest.mark.rule("hh2.zone-mortalis.place-terrain")
def test_a_zone_mortalis_is_four_feet_square_with_a_ceiling_unless_the_players_do_without(armies):
    table = set_up(armies, seed=1, mission="sector-control").table
    batch = Batch(armies, ("greedy", "greedy"), 1, "sector-control", BOARD, ceiling=False)

    assert (table.width, table.depth, table.ceiling) == (48, 48, True)
    assert {Kind.WALL, Kind.DOOR} <= {piece.kind for piece in table.terrain}
    assert batch.setup(0).table == replace(BOARD, ceiling=False)


def test_every_mission_in_a_zone_mortalis_and_no_other_is_fought_on_a_board():
    for mission in (mission for ruleset in RULESETS.values() for mission in ruleset.missions.values()):
        assert (mission.venue is MORTALIS_BOARD) == (mission.setting == MORTALIS_BOARD.name), mission.id


@pytest.mark.parametrize(
    ("mission", "table", "message"),
    [
        ("sector-control", TABLE, "Sector Control is fought in a Zone Mortalis, and this table has no walls"),
        ("sector-control", replace(TABLE, terrain=(*TABLE.terrain, WALL)), "no rules for ruins"),
        ("sector-control", Table(terrain=(WALL, replace(barricade(), dangerous=True))), "only debris"),
        ("crucible-of-war", BOARD, "not fought in a Zone Mortalis, and has no rules for a wall"),
        ("crucible-of-war", replace(TABLE, ceiling=True), "cannot have a Ceiling"),
    ],
)
def test_a_table_that_does_not_suit_the_mission_is_refused(armies, mission, table, message):
    with pytest.raises(BadInputError, match=message):
        set_up(armies, seed=1, mission=mission, table=table)
