"""What the narrative missions have in common."""

from typing import Any

from wartable.engine.missions.house_rules import Devised
from wartable.engine.missions.mission import Scoring
from wartable.rulesets.wh40k8.battle import Battle40k
from wartable.rulesets.wh40k8.missions.length import RANDOM_BATTLE_LENGTH, BattleLength
from wartable.rulesets.wh40k8.missions.mission import Mission40k, Step
from wartable.rulesets.wh40k8.missions.mission_rule import MissionRule
from wartable.rulesets.wh40k8.missions.narrative.charts import DrawMap
from wartable.rulesets.wh40k8.missions.warlord import name_warlords, take_warlord_traits


def narrative(
    id_: str,
    name: str,
    briefing: str,
    set_up: tuple[Step, ...],
    scoring: tuple[Scoring[Battle40k], ...],
    rules: tuple[MissionRule, ...] = (),
    *,
    length: BattleLength = RANDOM_BATTLE_LENGTH,
    rounds: int = 5,
    devised: tuple[Devised, ...] = (),
    **details: Any,
) -> Mission40k:
    """A mission whose armies begin by naming their Warlords. `details` are any other fields of a Mission."""
    devised = (*(Devised("the map", step.file) for step in set_up if isinstance(step, DrawMap)), *devised)
    return Mission40k(
        id_,
        name,
        rounds,
        (name_warlords, take_warlord_traits, *set_up),
        scoring,
        briefing=briefing,
        devised=devised,
        rules=(*rules, length),
        house_rules=tuple(each.rules for each in devised),
        **details,
    )
