"""The two Engine Kill Missions."""

from collections.abc import Sequence
from dataclasses import dataclass

from wartable.armies.army import Army
from wartable.engine.decisions import Procedure
from wartable.engine.events import Noted
from wartable.engine.missions import maps
from wartable.engine.rolling import roll_off
from wartable.rulesets.hh3.battle import Battle3e
from wartable.rulesets.hh3.missions import preparation as steps
from wartable.rulesets.hh3.missions.capturing import CaptureMarkers
from wartable.rulesets.hh3.missions.deployment import deploy_a_titan
from wartable.rulesets.hh3.missions.felling import EngineKill
from wartable.rulesets.hh3.missions.forming import form_units
from wartable.rulesets.hh3.missions.mission import BATTLE_TURNS, Mission3e
from wartable.rulesets.hh3.missions.reserves.declaring import declare_reserves
from wartable.rulesets.hh3.missions.secondary_objectives import FirstStrike, LastManStanding
from wartable.rulesets.hh3.missions.sides import DEFENDER, calls_for_engine_kill, has_titans, is_defender, titans_of
from wartable.rulesets.hh3.missions.strategic_objectives import StrategicObjectives, dynamic_uplink, lose_command

FAMILY = "Engine Kill Missions"
MAP = maps.HAMMER_AND_ANVIL
MARKER_PLACES = (0.5, 0.5), (0.5, 0.25), (0.5, 0.75)
"""As shares of the table's width and depth. These and War of Gods' map stand in for the book's, which are lost."""
DEFENDING_TITANS_WITHIN = 12
_HOW_MANY = "neither army", "only one army", "both armies"


@dataclass(frozen=True)
class EngineKillMission(Mission3e):
    """A mission with Dynamic Uplink."""

    armies_with_titans: int = 2
    otherwise: str = ""
    """How it is played by armies that it is not meant for."""

    def before_turn(self, battle: Battle3e) -> Procedure[None]:
        """The active player learns their Strategic Objective."""
        return dynamic_uplink(battle)

    def after_turn(self, battle: Battle3e) -> Procedure[None]:
        """The loss of a Command Post is felt."""
        return lose_command(battle)

    def is_usual_for(self, armies: Sequence[Army]) -> bool:
        """It is for a Titan Ordinal."""
        return calls_for_engine_kill(armies) and not self.misfit(armies)

    def misfit(self, armies: Sequence[Army]) -> str:
        """It needs Titans in one army, or in both."""
        found = sum(map(has_titans, armies))
        if found == self.armies_with_titans:
            return ""
        wanted, given = _HOW_MANY[self.armies_with_titans], _HOW_MANY[min(found, self.players)]
        return f"{self.name} needs Titans in {wanted}, and they are in {given}. {self.otherwise}"


def _choose_zones(battle: Battle3e) -> Procedure[None]:
    MAP.draw(battle)
    yield from maps.choose_zone(battle, (yield from roll_off(battle, "the choice of Deployment Zones")))


def _markers(*values: int) -> steps.SetUpStep:
    return steps.fixed_markers(*((value, x, y) for value, (x, y) in zip(values, MARKER_PLACES, strict=True)))


def _deploy_titans(battle: Battle3e) -> Procedure[None]:
    """If both players have Titans, the loser of a roll-off places all theirs first."""
    players = [player for player in battle.state.order if titans_of(battle, player)]
    if len(players) > 1:
        winner = yield from roll_off(battle, "deploying Titans second")
        players.sort(key=lambda player: player == winner)
    battle.schedule(*(deploy_a_titan(player, 0) for player in players))


def _settle_the_first_turn(battle: Battle3e) -> None:
    """A player who alone has Titans goes second."""
    battle.state.order.sort(key=lambda player: bool(titans_of(battle, player)))


def _name_the_defender(battle: Battle3e) -> None:
    """The army with more points of Titans defends, and the Attacker deploys first and goes first."""
    battle.state.order.sort(key=lambda player: sum(titan.points or 1 for titan in titans_of(battle, player)))
    defender = battle.state.order[-1]
    battle.note(battle.state.players[defender], DEFENDER)
    battle.tell(Noted("is the Defender", player=defender, rule=battle.mission.name))


def _deploy_defending_titans(battle: Battle3e) -> None:
    players = battle.state.order
    battle.schedule(*(deploy_a_titan(each, DEFENDING_TITANS_WITHIN * is_defender(battle, each)) for each in players))


WAR_OF_GODS = EngineKillMission(
    "war-of-gods",
    "War of Gods",
    BATTLE_TURNS,
    (
        _choose_zones,
        _markers(2, 2, 2),
        form_units,
        declare_reserves,
        _deploy_titans,
        steps.roll_off_to_deploy,
        steps.deploy_armies,
        _settle_the_first_turn,
        steps.seize_the_initiative,
    ),
    (CaptureMarkers(), EngineKill(), StrategicObjectives(), LastManStanding(3), FirstStrike(1)),
    briefing="Titans against Titans: 8 to 15 VP for each that falls, Strategic Objectives, and three markers worth 2.",
    family=FAMILY,
    otherwise="An army without them has no Strategic Objectives.",
)
GIANT_KILLER = EngineKillMission(
    "giant-killer",
    "Giant Killer",
    BATTLE_TURNS,
    (
        _name_the_defender,
        _choose_zones,
        _markers(3, 2, 2),
        form_units,
        declare_reserves,
        _deploy_defending_titans,
        steps.deploy_armies,
    ),
    (CaptureMarkers(), EngineKill(), StrategicObjectives(), LastManStanding(2), FirstStrike(1)),
    briefing="The Attacker scores for markers and for felling Titans, and the Titans for Strategic Objectives.",
    family=FAMILY,
    armies_with_titans=1,
    otherwise="The army with more points of Titans is the Defender, or else the second.",
)
