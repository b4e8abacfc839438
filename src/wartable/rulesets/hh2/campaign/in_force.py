"""Laying a set-up's campaign rules over its mission, and showing them to the players."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

from wartable.engine.campaign_notices import Notice, notice_boards, owner_of
from wartable.engine.picture import Panel
from wartable.engine.setup import CampaignRule, Setup
from wartable.errors import BadInputError
from wartable.rulesets.hh2.battle import HeresyBattle
from wartable.rulesets.hh2.campaign.effect import CampaignEffect, Scope, declared
from wartable.rulesets.hh2.missions.mission import HeresyMission, MissionRule


@dataclass(frozen=True)
class Briefing(MissionRule):
    """Tells every campaign rule as the battle starts, and keeps it in view."""

    notices: Sequence[Notice]

    def at_muster(self, battle: HeresyBattle) -> None:
        """Say what each rule does, or why it does nothing."""
        for each in self.notices:
            battle.tell(each.event())

    def panels(self) -> list[Panel]:
        """A card for each rule."""
        return notice_boards(self.notices)


def under_campaign_rules(mission: HeresyMission, setup: Setup) -> HeresyMission:
    """A mission as a set-up's campaign rules leave it. They act after its own parts, in the order given."""
    if not setup.campaign_rules:
        return mission
    briefed: list[Notice] = []
    in_force: list[CampaignEffect] = []
    for rule in setup.campaign_rules:
        each = checked(rule)(rule, setup)
        why_not = each.why_not(mission) or _why_needless(each, in_force)
        briefed.append(Notice(each.wording(rule), rule, setup, why_not))
        if not why_not:
            in_force.append(each)
    for each in in_force:
        mission = each.over(mission)
    return replace(mission, scoring=(*mission.scoring, Briefing(briefed), *in_force))


def checked(rule: CampaignRule) -> type[CampaignEffect]:
    """A rule's declaration. Raises BadInputError unless the rule has the seat and the character that it needs."""
    kind = declared(rule)
    if kind.scope is Scope.EVERYONE and rule.seat is not None:
        raise BadInputError(f"{kind.name} is in force for everyone, so it takes no seat.")
    if kind.scope is not Scope.EVERYONE and rule.seat is None:
        raise BadInputError(f"{kind.name} is one player's, so it needs a seat.")
    if kind.scope is Scope.CHARACTER and not rule.model.strip():
        raise BadInputError(f"{kind.name} needs the name of a character.")
    return kind


def _why_needless(effect: CampaignEffect, in_force: Sequence[CampaignEffect]) -> str:
    for other in in_force:
        if other.id == effect.id and effect.scope is Scope.SIDE and other.player == effect.player:
            return f"it is already in force for {owner_of(other.rule, other.setup)}"
    return ""
