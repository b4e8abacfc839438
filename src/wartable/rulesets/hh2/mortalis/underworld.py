"""Putting the terrain features of the Cthonian underworld into play."""

import shapely
from msgspec.structs import replace

from wartable.engine.added_terrain import alter_terrain
from wartable.rulesets.hh2.battle import HeresyBattle
from wartable.rulesets.hh2.fixtures.sorts import TANK, length_of
from wartable.rulesets.hh2.fixtures.terms import TANK_TERRAIN
from wartable.rulesets.hh2.mortalis.cover import HARDENED
from wartable.rulesets.hh2.mortalis.fire_terms import UNSTABLE
from wartable.table.measure import TOLERANCE, within
from wartable.table.terrain import Kind
from wartable.table.zones import Zone

HARDENED_BARRICADES = "Hardened Barricades"
MOST_HARDENED = 2
LONGEST_HARDENED = 6.0
MOST_TANKS = 3


def unsettle(battle: HeresyBattle) -> None:
    """From now on heavy blasts may bring down the roof, or open the floor."""
    battle.give(battle.state, UNSTABLE, rule=UNSTABLE.name)


def tank_sites(battle: HeresyBattle) -> list[int]:
    """The pieces that could be designated as Promethium Condenser Tanks."""
    pieces = (piece for sort, _, piece in battle.fixtures.values() if sort is TANK and piece is not None)
    return [piece for piece in pieces if battle.table.terrain[piece].kind in TANK.made_from]


def designate_tank(battle: HeresyBattle, piece: int) -> None:
    """Make one of those a tank."""
    tank = replace(battle.table.terrain[piece], kind=TANK.kind, name=TANK.name)
    alter_terrain(battle, piece, tank, "machinery becomes a promethium tank", rule=TANK_TERRAIN)


def barricade_sites(battle: HeresyBattle, zone: Zone) -> list[int]:
    """The barricades that could be Hardened: those in the Defender's zone that are short enough."""
    ground = shapely.Polygon(zone.outline).buffer(TOLERANCE)
    return [
        index
        for index, piece in enumerate(battle.table.terrain[: len(battle.setup.table.terrain)])
        if piece.kind is Kind.BARRICADE and piece.name != HARDENED
        if ground.covers(shapely.Polygon(piece.outline)) and within(length_of(piece), LONGEST_HARDENED)
    ]


def harden(battle: HeresyBattle, piece: int) -> None:
    """Make one of those a Hardened Barricade."""
    hardened = replace(battle.table.terrain[piece], name=HARDENED)
    alter_terrain(battle, piece, hardened, "barricade is Hardened", rule=HARDENED_BARRICADES)
