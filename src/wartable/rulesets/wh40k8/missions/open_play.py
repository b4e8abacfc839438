"""Only War, and the three open play missions."""

from wartable.dice import D3
from wartable.engine.missions.markers import MarkerLimits
from wartable.engine.missions.mission import Scoring
from wartable.rulesets.wh40k8.battle import Battle40k
from wartable.rulesets.wh40k8.missions.deployment import ChooseFirstTurn, DeployArmy, DeployInTurns
from wartable.rulesets.wh40k8.missions.holding import HoldMarkers
from wartable.rulesets.wh40k8.missions.length import BattleLength, WipedOut
from wartable.rulesets.wh40k8.missions.markers import KeepOneMarker, PlaceMarkers
from wartable.rulesets.wh40k8.missions.mission import Mission40k, Step
from wartable.rulesets.wh40k8.missions.primary_objectives import PrimaryObjective, PrimaryObjectives
from wartable.rulesets.wh40k8.missions.sides import FindTheUnderdog, RollOff, Side, stronger_army_attacks
from wartable.rulesets.wh40k8.missions.slaying import SlayTheWarlord
from wartable.rulesets.wh40k8.missions.victory import MAJOR, MostModels, MostPoints, NearestTheCentre, Survival
from wartable.rulesets.wh40k8.missions.warlord import name_warlords, take_warlord_traits
from wartable.rulesets.wh40k8.missions.zones import DivideTheTable, PickAZone, Surround
from wartable.rulesets.wh40k8.movement.reinforcements import Reinforcements


def _open_play(
    id_: str, name: str, briefing: str, set_up: tuple[Step, ...], scoring: tuple[Scoring[Battle40k], ...]
) -> Mission40k:
    rules = Reinforcements(), WipedOut(), BattleLength()
    return Mission40k(id_, name, 5, (name_warlords, *set_up), scoring, briefing=briefing, rules=rules)


_HALVES = RollOff("dividing the table"), DivideTheTable(Side.WINNER), PickAZone(Side.LOSER), take_warlord_traits
_PRIMARY_OBJECTIVES = PrimaryObjectives(
    (
        PrimaryObjective("Slay and Secure", (HoldMarkers("Slay and Secure", 2), SlayTheWarlord(D3))),
        PrimaryObjective("Ancient Relic", (HoldMarkers("Ancient Relic", 6),), (KeepOneMarker("Ancient Relic"),)),
        PrimaryObjective("Domination", (HoldMarkers("Domination", 1, every_turn=True),)),
    ),
    D3,
    Side.WINNER,
)

ONLY_WAR = _open_play(
    "only-war",
    "Only War",
    "Four markers, and a roll for how they score. The weaker army has re-rolls, the choice of turn and any tie.",
    (
        PlaceMarkers(4, MarkerLimits(from_markers=10), last_picks_a_zone=False),
        RollOff("the primary objectives"),
        _PRIMARY_OBJECTIVES.roll,
        DivideTheTable(Side.LOSER),
        PickAZone(Side.WINNER),
        take_warlord_traits,
        DeployInTurns(Side.LOSER),
        FindTheUnderdog(if_equal=Side.WINNER),
        ChooseFirstTurn(Side.UNDERDOG),
        _PRIMARY_OBJECTIVES.prepare,
    ),
    (_PRIMARY_OBJECTIVES, MostPoints(MAJOR, ties_go_to=Side.UNDERDOG)),
)
ANNIHILATION = _open_play(
    "annihilation",
    "Annihilation",
    "Wipe the enemy out, or have more models left after five rounds.",
    (*_HALVES, DeployInTurns(Side.WINNER), ChooseFirstTurn(Side.FIRST_READY)),
    (MostModels(),),
)
HOLD_AT_ALL_COSTS = _open_play(
    "hold-at-all-costs",
    "Hold at All Costs",
    "The weaker army starts surrounded. Whoever ends with the model nearest the centre wins.",
    (
        stronger_army_attacks,
        Surround(Side.DEFENDER, radius=18),
        take_warlord_traits,
        DeployArmy(Side.DEFENDER),
        DeployArmy(Side.ATTACKER, clear_of_enemies=12),
        RollOff("the choice of turn"),
        ChooseFirstTurn(Side.WINNER),
    ),
    (NearestTheCentre(),),
)
DEATH_OR_GLORY = _open_play(
    "death-or-glory",
    "Death or Glory",
    "The weaker army wins if a single model of it is still on the table after five rounds.",
    (
        stronger_army_attacks,
        *_HALVES,
        DeployArmy(Side.ATTACKER),
        DeployArmy(Side.DEFENDER),
        ChooseFirstTurn(Side.DEFENDER),
    ),
    (Survival(Side.DEFENDER),),
)
OPEN_PLAY = ONLY_WAR, ANNIHILATION, HOLD_AT_ALL_COSTS, DEATH_OR_GLORY
