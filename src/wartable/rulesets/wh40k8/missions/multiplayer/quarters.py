"""Deployment in the quarters of the table."""

from wartable.engine.decisions import Option, Procedure, choose
from wartable.engine.events import ZoneClaimed, ZonesDrawn
from wartable.engine.missions.maps import SEARCH_AND_DESTROY
from wartable.engine.rolling import roll_off
from wartable.errors import BadInputError
from wartable.rulesets.wh40k8.battle import Battle40k
from wartable.rulesets.wh40k8.missions.sides import Side
from wartable.table.terrain import Table
from wartable.table.zones import Edge, Zone

RULE = "Deployment"


def quarters(table: Table) -> tuple[Zone, ...]:
    """Each quarter less the ground within 9" of the centre. Opposite ones follow each other."""
    south_west = SEARCH_AND_DESTROY.first_zone(table)
    mirrored = tuple((round(table.width - x, 3), y) for x, y in reversed(south_west.outline))
    south_east = Zone("south-east", mirrored, (Edge.SOUTH, Edge.EAST))
    return south_west, south_west.turned(table, "north-east"), south_east, south_east.turned(table, "north-west")


def choose_quarters(battle: Battle40k) -> Procedure[None]:
    """Those without one roll off, and the winner picks. They will deploy in that order, from the WINNER."""
    if not SEARCH_AND_DESTROY.fits(battle.setup.table):
        raise BadInputError("The table has no room for this mission's deployment zones. Use a larger one.")
    state = battle.state
    state.zones = quarters(battle.setup.table)
    battle.tell(ZonesDrawn("Table Quarters", state.zones, rule="Deployment Maps"))
    free = dict(enumerate(state.zones))
    for place in range(len(state.order)):
        player, *rivals = waiting = sorted(state.order[place:])
        if rivals:
            player = yield from roll_off(battle, "the choice of a quarter", among=waiting)
        choices = [(Option(f"The {zone.name} quarter"), index) for index, zone in free.items()]
        picked = yield from choose(choices, player=player, rule=RULE, prompt="Choose a Deployment Zone")
        del free[picked]
        state.players[player].zone = picked
        state.order.remove(player)
        state.order.insert(place, player)
        battle.tell(ZoneClaimed(player, picked, rule=RULE))
    Side.WINNER.appoint(battle, state.order[0])
