"""The steps by which missions are set up, other than forming units and declaring Reserves."""

from collections.abc import Callable
from typing import TypeAlias

from wartable.dice import D6
from wartable.engine.decisions import Intent, Option, Procedure, choose
from wartable.engine.events import Noted
from wartable.engine.missions import maps
from wartable.engine.missions.markers import RULE as PLACING_MARKERS
from wartable.engine.missions.markers import MarkerLimits, place_marker, put_marker_near
from wartable.engine.rolling import roll, roll_off
from wartable.rulesets.hh3.battle import Battle3e
from wartable.rulesets.hh3.missions.deployment import deploy_a_unit
from wartable.rulesets.hh3.missions.worth import VALUE

SetUpStep: TypeAlias = Callable[[Battle3e], Procedure[None] | None]
SEIZE = "Seize the Initiative"
SEIZE_ON = 6
MAP_TABLE = (maps.SEARCH_AND_DESTROY, *[maps.HAMMER_AND_ANVIL] * 2, *[maps.DAWN_OF_WAR] * 3)
"""By the roll of a D6."""


def fixed_markers(*markers: tuple[int, float, float]) -> SetUpStep:
    """The step that puts down markers, each with its value and its place as shares of the table's width and depth."""

    def put(battle: Battle3e) -> Procedure[None]:
        for value, x, y in markers:
            marker, point = len(battle.state.markers), (x * battle.table.width, y * battle.table.depth)
            battle.note(battle.state, VALUE.about(marker), value)
            yield from put_marker_near(battle, marker, point, player=0, rule=PLACING_MARKERS, value=value)

    return put


def placed_markers(count: int, value: int, limits: MarkerLimits) -> SetUpStep:
    """The step in which the players take turns to place markers, the winner of a roll-off first."""

    def place(battle: Battle3e) -> Procedure[None]:
        first, players = (yield from roll_off(battle, "placing the first marker")), len(battle.state.players)
        for turn in range(count):
            battle.note(battle.state, VALUE.about(len(battle.state.markers)), value)
            yield from place_marker(battle, (first + turn) % players, limits, value=value)

    return place


def roll_for_map(battle: Battle3e) -> Procedure[None]:
    """The winner of a roll-off rolls for the map, and has its first zone."""
    player = yield from roll_off(battle, "the deployment map")
    MAP_TABLE[(yield from roll(battle, player, D6, "map", rule="Deployment Maps")) - 1].draw(battle)
    maps.claim_zone(battle, player, 0)


def roll_off_to_deploy(battle: Battle3e) -> Procedure[None]:
    """The loser of a roll-off deploys first, and is due to have the first turn."""
    winner = yield from roll_off(battle, "deploying second")
    battle.state.order.sort(key=lambda player: player == winner)


def deploy_armies(battle: Battle3e) -> None:
    """Each player in turn deploys all their units."""
    battle.schedule(*map(deploy_a_unit, battle.state.order))


def seize_the_initiative(battle: Battle3e) -> Procedure[None]:
    """The player who is due to go second may try to go first."""
    player = battle.state.order[-1]
    choices = [(Option(f"Try to {SEIZE}"), True), (Option("Go second", Intent.PASS), False)]
    tries = yield from choose(choices, player=player, rule=SEIZE, prompt=f"{SEIZE}?")
    if tries and (yield from roll(battle, player, D6, "seize", rule=SEIZE)) >= SEIZE_ON:
        battle.state.order.reverse()
        battle.tell(Noted("takes the first turn", player=player, rule=SEIZE))
