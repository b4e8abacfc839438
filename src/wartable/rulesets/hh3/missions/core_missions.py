"""The three Core Missions."""

from collections.abc import Sequence
from dataclasses import dataclass

from wartable.armies.army import Army
from wartable.engine.decisions import Procedure
from wartable.engine.events import Noted
from wartable.engine.missions.markers import MarkerLimits
from wartable.engine.missions.mission import Scoring
from wartable.engine.turns import score, team_scores
from wartable.rulesets.heresy.presence import is_present
from wartable.rulesets.hh3.battle import Battle3e
from wartable.rulesets.hh3.missions import preparation as steps
from wartable.rulesets.hh3.missions.capturing import CaptureMarkers
from wartable.rulesets.hh3.missions.forming import form_units
from wartable.rulesets.hh3.missions.mission import BATTLE_TURNS, Mission3e, decide_victor
from wartable.rulesets.hh3.missions.reserves.declaring import declare_reserves
from wartable.rulesets.hh3.missions.secondary_objectives import (
    FirstStrike,
    LastManStanding,
    giant_killer,
    slay_the_warlord,
)
from wartable.rulesets.hh3.missions.sides import calls_for_engine_kill
from wartable.rulesets.hh3.missions.worth import COUNTER_OFFENSIVE

SUDDEN_DEATH = "Sudden Death"
SUDDEN_DEATH_POINTS = 3
DEPLOYMENT = form_units, declare_reserves, steps.roll_off_to_deploy, steps.deploy_armies


@dataclass(frozen=True)
class CoreMission(Mission3e):
    """A mission with Counter Offensive and Sudden Death."""

    def is_usual_for(self, armies: Sequence[Army]) -> bool:
        """It is not for a Titan Ordinal."""
        return not calls_for_engine_kill(armies)

    def before_round(self, battle: Battle3e) -> Procedure[None]:
        """In the last Battle Turn, a player who has at most half the enemy's points scores double for markers."""
        scores = team_scores(battle)
        for player, vp in enumerate(scores):
            if battle.state.round == self.rounds and vp < max(scores) and 2 * vp <= max(scores):
                battle.note(battle.state.players[player], COUNTER_OFFENSIVE)
                text = "scores double for Objectives in this Battle Turn"
                battle.tell(Noted(text, player=player, rule=COUNTER_OFFENSIVE.name))
        return super().before_round(battle)

    def after_round(self, battle: Battle3e) -> Procedure[None]:
        """The battle also ends if a player has nothing on the table."""
        present = {unit.player for unit in battle.units if is_present(battle, unit)}
        standing = [player for player in battle.state.order if player in present]
        if len(standing) == len(battle.state.order):
            yield from super().after_round(battle)
            return
        for player in standing:
            score(battle, player, SUDDEN_DEATH_POINTS, rule=SUDDEN_DEATH)
        decide_victor(battle, rule=SUDDEN_DEATH)


def _core_mission(
    mission: str, name: str, markers: tuple[steps.SetUpStep, ...], *scoring: Scoring[Battle3e], briefing: str
) -> CoreMission:
    set_up = *markers, steps.roll_for_map, *DEPLOYMENT, steps.seize_the_initiative
    return CoreMission(mission, name, BATTLE_TURNS, set_up, scoring, briefing=briefing, family="Core Missions")


def _secondaries(*, warlord: int, giant: int, last: int, first: int) -> tuple[Scoring[Battle3e], ...]:
    return slay_the_warlord(warlord), giant_killer(giant), LastManStanding(last), FirstStrike(first)


HEART_OF_BATTLE = _core_mission(
    "hh3-heart-of-battle",
    "The Heart of Battle",
    (steps.fixed_markers((3, 0.5, 0.5)), steps.placed_markers(2, 1, MarkerLimits(6, 6, from_the_first=12))),
    CaptureMarkers(),
    *_secondaries(warlord=3, giant=3, last=3, first=3),
    briefing="A marker at the centre that is worth 3 VP a turn, and two that are worth 1.",
)
CRUCIBLE_OF_WAR = _core_mission(
    "hh3-crucible-of-war",
    "The Crucible of War",
    (steps.placed_markers(4, 2, MarkerLimits(12, 12)),),
    CaptureMarkers(),
    *_secondaries(warlord=2, giant=2, last=2, first=4),
    briefing="Four markers, each worth 2 VP a turn.",
)
TAKE_AND_HOLD = _core_mission(
    "hh3-take-and-hold",
    "Take and Hold",
    (steps.placed_markers(2, 3, MarkerLimits(12, 18)),),
    CaptureMarkers(dwindles=True),
    *_secondaries(warlord=2, giant=4, last=4, first=2),
    briefing="Two markers, worth 3 VP at first and 1 less each time that they are scored.",
)

CORE_MISSIONS = HEART_OF_BATTLE, CRUCIBLE_OF_WAR, TAKE_AND_HOLD
