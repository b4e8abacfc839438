"""Telling a battle's players of its campaign rules."""

from collections.abc import Iterable
from typing import NamedTuple

from wartable.engine.campaigning import Wording
from wartable.engine.events import NotApplied, Noted
from wartable.engine.narration.names import told_apart
from wartable.engine.picture import Panel
from wartable.engine.setup import CampaignRule, Setup

TITLE = "Campaign rules"


class Notice(NamedTuple):
    """What is said of one rule."""

    wording: Wording
    owner: str
    why_not: str
    """The reason, if it has no effect."""

    @property
    def heading(self) -> str:
        """Its name, and whose it is."""
        return f"{self.wording.name} ({self.owner})" if self.owner else self.wording.name

    def event(self) -> Noted | NotApplied:
        """What it does, or why it does nothing, as the battle starts."""
        if self.why_not:
            return NotApplied(self.why_not, rule=self.heading)
        name, effect = self.wording
        return Noted(f"In force for {self.owner or 'everyone'}: {effect}", opens=True, rule=name)


def owner_of(rule: CampaignRule, setup: Setup) -> str:
    """The name of the seat whose rule it is; empty if it is everyone's."""
    return "" if rule.seat is None else told_apart(each.name for each in setup.seats)[rule.seat]


def notice_board(notices: Iterable[Notice]) -> Panel:
    """A card for each rule."""
    cards = ((each.heading, f"No effect: {each.why_not}." if each.why_not else each.wording.effect) for each in notices)
    return Panel(TITLE, tuple(cards), cards=True)
