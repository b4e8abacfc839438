"""The set-up steps of the Core Missions, other than deploying the armies."""

from dataclasses import dataclass

from wartable.dice import D3
from wartable.engine.decisions import Intent, Option, Procedure, choose
from wartable.engine.events import Noted
from wartable.engine.marks import Note
from wartable.engine.missions import maps
from wartable.engine.missions.markers import RULE as PLACING_MARKERS
from wartable.engine.missions.markers import MarkerLimits, place_marker, put_marker_near
from wartable.engine.rolling import roll, roll_off
from wartable.engine.state import Lasts
from wartable.rulesets.hh2.battle import HeresyBattle
from wartable.rulesets.hh2.missions.first_turn import SEIZE, may_seize, roll_off_to_go_first, seizes
from wartable.rulesets.hh2.terms import NIGHT

ADVANTAGE = Note("Strategic Advantage", Lasts.BATTLE)
CORE_MAPS = (maps.HAMMER_AND_ANVIL, maps.DAWN_OF_WAR, maps.SEARCH_AND_DESTROY)
MARKER_FROM_EDGES = 6.0
MARKER_FROM_MARKERS = 12.0


def advantaged(battle: HeresyBattle) -> int:
    """The player with Strategic Advantage."""
    return ADVANTAGE.of(battle.state) or 0


def roll_for_map(battle: HeresyBattle) -> Procedure[None]:
    """The winner of a roll-off rolls for the deployment map."""
    player = yield from roll_off(battle, "the deployment map")
    CORE_MAPS[(yield from roll(battle, player, D3, "map", rule="Deployment Maps")) - 1].draw(battle)


def roll_for_strategic_advantage(battle: HeresyBattle) -> Procedure[None]:
    """The winner of a roll-off places the first marker, picks a zone, deploys first and is due to go first."""
    player = yield from roll_off_to_go_first(battle, ADVANTAGE.name)
    battle.note(battle.state, ADVANTAGE, player)
    battle.state.order.sort(key=lambda other: other != player)


def choose_night(battle: HeresyBattle) -> Procedure[None]:
    """The player with Strategic Advantage may have the battle begin at night."""
    choices = [(Option("Begin by day", Intent.PASS), False), (Option("Begin at night"), True)]
    if (yield from choose(choices, player=advantaged(battle), rule=NIGHT.name, prompt="Begin the battle at night?")):
        battle.give(battle.state, NIGHT, rule=NIGHT.name)


def choose_zones(battle: HeresyBattle) -> Procedure[None]:
    """The player with Strategic Advantage picks a Deployment Zone."""
    return maps.choose_zone(battle, advantaged(battle))


@dataclass(frozen=True)
class MarkersBetweenTheZones:
    """The step in which the players take turns to place so many markers outside every Deployment Zone."""

    count: int

    def __call__(self, battle: HeresyBattle) -> Procedure[None]:
        """Place them all."""
        order = battle.state.order
        limits = MarkerLimits(
            MARKER_FROM_EDGES, MARKER_FROM_MARKERS, outside=[zone.outline for zone in battle.state.zones]
        )
        for turn in range(self.count):
            yield from place_marker(battle, order[turn % len(order)], limits)


def markers_in_the_enemy_zones(battle: HeresyBattle) -> Procedure[None]:
    """Each player places one marker in the opposing Deployment Zone."""
    for player in battle.state.order:
        zone = battle.zone_of(battle.opponents(player)[0])
        assert zone is not None, "the zones are chosen first"
        yield from place_marker(battle, player, MarkerLimits(MARKER_FROM_EDGES, inside=zone.outline))


def marker_at_the_centre(battle: HeresyBattle) -> Procedure[None]:
    """One marker goes as near the centre of the table as it can."""
    centre = battle.setup.table.width / 2, battle.setup.table.depth / 2
    return put_marker_near(battle, 0, centre, player=advantaged(battle), rule=PLACING_MARKERS)


def seize_the_initiative(battle: HeresyBattle) -> Procedure[None]:
    """The player who is due to go second may try to go first."""
    player = battle.opponents(advantaged(battle))[0]
    if not may_seize(battle, player):
        return
    choices = [(Option(f"Try to {SEIZE}"), True), (Option("Go second", Intent.PASS), False)]
    if not (yield from choose(choices, player=player, rule=SEIZE, prompt=f"{SEIZE}?")):
        return
    if (yield from seizes(battle, player)):
        battle.state.order.sort(key=lambda other: other != player)
        battle.tell(Noted("takes the first turn", player=player, rule=SEIZE))
