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
    rule: CampaignRule
    setup: Setup
    why_not: str
    """The reason, if it has no effect."""

    @property
    def owner(self) -> str:
        """Whose it is; empty if it is everyone's."""
        return owner_of(self.rule, self.setup)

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

    def card(self) -> tuple[str, str]:
        """Its name and its text. The card's colour says whose it is, except among allies."""
        name = self.heading if self.setup.commands else self.wording.name
        return (f"{name}: no effect", f"({self.why_not})") if self.why_not else (name, self.wording.effect)


def owner_of(rule: CampaignRule, setup: Setup) -> str:
    """The name of the seat whose rule it is; empty if it is everyone's."""
    return "" if rule.seat is None else told_apart(each.name for each in setup.seats)[rule.seat]


def notice_boards(notices: Iterable[Notice]) -> list[Panel]:
    """A hand of cards for each player who has any rules, and one for those that are everyone's."""
    hands: dict[int | None, list[tuple[str, str]]] = {}
    for each in notices:
        seat = each.rule.seat
        hands.setdefault(None if seat is None else each.setup.seats[seat].player, []).append(each.card())
    return [Panel(TITLE, tuple(cards), player, cards=True) for player, cards in hands.items()]
