"""This edition's part in campaigns."""

from collections.abc import Mapping, Sequence
from typing import Any

from wartable.armies.army import Army
from wartable.engine.battle import Battle
from wartable.engine.campaigning import Debrief, NoCampaignRules, Wording
from wartable.engine.missions.mission import Mission
from wartable.engine.missions.synopsis import Section
from wartable.engine.setup import CampaignRule
from wartable.rulesets.hh2.campaign.debrief import debrief
from wartable.rulesets.hh2.campaign.effect import declared, declared_ids
from wartable.rulesets.hh2.campaign.in_force import checked
from wartable.rulesets.hh2.campaign.injuries import Bar
from wartable.rulesets.hh2.campaign.refitting import without
from wartable.rulesets.hh2.lists.legality import check
from wartable.rulesets.hh2.missions.core_missions import MISSION_TABLE
from wartable.rulesets.hh2.missions.mission import HeresyMission
from wartable.rulesets.hh2.mortalis.missions.catalogue import MORTALIS_TABLE
from wartable.rulesets.hh2.synopsis import synopsis_of


class HeresyCampaigning(NoCampaignRules):
    """The engine's Campaigning."""

    @property
    def mission_tables(self) -> Mapping[str, Sequence[str]]:
        """The Core Missions, and those for a Zone Mortalis."""
        return {table[0].family: [each.id for each in table] for table in (MISSION_TABLE, MORTALIS_TABLE)}

    @property
    def rule_ids(self) -> Sequence[str]:
        """The Stratagems, the injuries and the conditions."""
        return declared_ids()

    def wording(self, rule: CampaignRule) -> Wording:
        """What a rule is called and does."""
        return declared(rule).wording(rule)

    def synopsis(self, mission: Mission[Any], rules: Sequence[CampaignRule]) -> tuple[Section, ...]:  # noqa: ARG002
        """A rule that changes the mission says so in its own wording."""
        assert isinstance(mission, HeresyMission)
        return synopsis_of(mission)

    def check(self, rule: CampaignRule) -> None:
        """Raise BadInputError unless a rule is known, and has the seat and the character that it needs."""
        checked(rule)

    def problems(self, army: Army, rules: Sequence[CampaignRule], points: int | None, mission: str) -> list[str]:
        """Why an army is not legal in a battle where these rules are its own."""
        verdict = check(army, points, mission, amendments=[declared(rule).army_terms for rule in rules])
        return [*verdict.problems, *(each for rule in rules for each in declared(rule).objections(rule, army))]

    def fit(self, army: Army, rules: Sequence[CampaignRule]) -> Army:
        """An army without the units that these rules bar, and with a Warlord. Nothing is bought in their place."""
        bars = [kind.barred(rule, army) for rule in rules if issubclass(kind := declared(rule), Bar)]
        return without(army, set[int]().union(*bars))

    def debrief(self, battle: Battle) -> tuple[Debrief, ...]:
        """Each seat's, from a battle that has ended."""
        return tuple(debrief(battle, seat) for seat in range(len(battle.setup.seats)))
