"""Changing a commander's particulars once a campaign has begun. No such change alters its past."""

from datetime import UTC, datetime

from msgspec.structs import replace

from wartable.campaigns.charter import ORGANISER, Commander
from wartable.campaigns.founding import check_charter
from wartable.campaigns.journal import Campaign, Entry
from wartable.campaigns.kinds import kind_named
from wartable.campaigns.position import Position
from wartable.campaigns.questions import Roll
from wartable.campaigns.secretary import with_bots_answering
from wartable.errors import BadInputError


def amend(campaign: Campaign, number: int, commander: Commander, by: int | None) -> Campaign:
    """Give a commander another name, army or way of rolling. They can do so themselves, and so can the organiser."""
    charter = campaign.charter
    before = charter.commanders[number]
    if by not in (number, ORGANISER):
        raise BadInputError(f"That is for {before.name} or the organiser to change.")
    if (commander.side, commander.bot) != (before.side, before.bot):
        raise BadInputError(f"{before.name} cannot change sides, or between a person and a bot.")
    commanders = (*charter.commanders[:number], commander, *charter.commanders[number + 1 :])
    sides = charter.sides if kind_named(charter.kind).sides else tuple(each.name for each in commanders)
    charter = replace(charter, commanders=commanders, sides=sides)
    check_charter(charter)
    thrown = _thrown_for(campaign, number) if commander.own_dice and not before.own_dice else []
    return with_bots_answering(Campaign(charter, (*campaign.journal, *thrown)))


def _thrown_for(campaign: Campaign, commander: int) -> list[Entry]:
    """Entries for the dice that wartable has thrown, which a commander who takes up their own must not throw again."""
    entered, now = campaign.standing_entries(), datetime.now(UTC).replace(microsecond=0)
    return [
        Entry(key, asked.answer, commander, now, asked.question.prompt)
        for key, asked in Position(campaign).course.asked.items()
        if isinstance(asked.question, Roll) and commander in asked.question.by and asked.answer and key not in entered
    ]
