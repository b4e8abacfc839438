"""What the matched play missions have in common."""

from wartable.engine.missions.mission import Scoring
from wartable.rulesets.wh40k8.battle import Battle40k
from wartable.rulesets.wh40k8.missions.deployment import ChooseFirstTurn, DeployInTurns
from wartable.rulesets.wh40k8.missions.holding import Linebreaker
from wartable.rulesets.wh40k8.missions.length import RANDOM_BATTLE_LENGTH, BattleLength, SuddenDeath
from wartable.rulesets.wh40k8.missions.mission import Mission40k, Step
from wartable.rulesets.wh40k8.missions.mission_rule import MissionRule
from wartable.rulesets.wh40k8.missions.sides import Side
from wartable.rulesets.wh40k8.missions.slaying import FirstBlood, SlayTheWarlord
from wartable.rulesets.wh40k8.missions.victory import MostPoints
from wartable.rulesets.wh40k8.missions.warlord import name_warlords, take_warlord_traits
from wartable.rulesets.wh40k8.missions.zones import PickAZone, RollForMap
from wartable.rulesets.wh40k8.movement.reinforcements import Reinforcements
from wartable.rulesets.wh40k8.prepared_positions import PreparedPositions

FIRST_TURN = ChooseFirstTurn(Side.FIRST_READY, may_be_seized=True)
ON_POINTS = SlayTheWarlord(), FirstBlood(), Linebreaker(), MostPoints()
"""The three lesser ways to score, and victory to the higher total."""


def deployment(picker: Side, *then: Step) -> tuple[Step, ...]:
    """One player rolls for the map and picks a zone. After any other steps, their opponent deploys first."""
    return RollForMap(picker), PickAZone(picker), *then, take_warlord_traits, DeployInTurns(picker.opposite)


def matched_play(
    id_: str,
    name: str,
    briefing: str,
    set_up: tuple[Step, ...],
    scoring: tuple[Scoring[Battle40k], ...],
    rules: tuple[MissionRule, ...] = (),
    length: BattleLength = RANDOM_BATTLE_LENGTH,
) -> Mission40k:
    """A mission of five rounds and any that its `length` adds, under the matched play rules."""
    rules = Reinforcements(), PreparedPositions(), SuddenDeath(), *rules, length
    return Mission40k(
        id_, name, 5, (name_warlords, *set_up), scoring, briefing=briefing, matched_play=True, rules=rules
    )
