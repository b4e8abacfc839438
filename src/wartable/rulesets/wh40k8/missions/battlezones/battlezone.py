"""A battlezone of this edition."""

from dataclasses import dataclass, replace
from typing import Any

from wartable.engine.missions.battlezones import Battlezone
from wartable.engine.missions.house_rules import HouseRules
from wartable.rulesets.wh40k8.missions.mission import Mission40k, Step
from wartable.rulesets.wh40k8.missions.mission_rule import MissionRule


@dataclass(frozen=True)
class Battlezone40k(Battlezone[Mission40k]):
    """Special rules that act after a mission's own, and steps that come before its set-up."""

    rules: tuple[MissionRule, ...]
    set_up: tuple[Step, ...] = ()
    house_rules: tuple[HouseRules[Any], ...] = ()

    def over(self, mission: Mission40k) -> Mission40k:
        """A rule that the mission has already is not added again."""
        own = set(map(type, mission.rules))
        return replace(
            mission,
            name=f"{mission.name} ({self.name})",
            set_up=(*self.set_up, *mission.set_up),
            rules=(*mission.rules, *(rule for rule in self.rules if type(rule) not in own)),
            house_rules=tuple(dict.fromkeys((*mission.house_rules, *self.house_rules))),
        )
