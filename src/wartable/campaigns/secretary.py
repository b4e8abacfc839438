"""Making entries in a journal. Each function returns the campaign with one more, or refuses with the cause."""

from datetime import UTC, datetime

from msgspec.structs import replace

from wartable.campaigns.answers import Answer, Chosen, Result, Venue
from wartable.campaigns.charter import ORGANISER, Charter
from wartable.campaigns.course import Asked, checked
from wartable.campaigns.journal import Campaign, Entry
from wartable.campaigns.position import Position
from wartable.campaigns.questions import Roll
from wartable.errors import BadInputError

MOST_ENTRIES = 10_000
NOTHING = Chosen(())
"""The one answer that the organiser may give in secret for an absentee."""


def enter(campaign: Campaign, key: str, answer: Answer, by: int, *, correcting: bool = False) -> Campaign:
    """Answer a question, or correct its answer. All that follows from it is worked out again.

    Unless it is `correcting`, it cannot replace an entry: two players may report one battle at the same moment.
    """
    asked = Position(campaign).asked(key)
    passing = by == ORGANISER and asked.is_awaited and answer == NOTHING
    if not passing and (objection := objection_to(asked, by, campaign.charter)):
        raise BadInputError(objection)
    if not correcting and not asked.is_awaited and key in campaign.standing_entries():
        raise BadInputError(f"'{asked.question.prompt}' has been answered already. Correct that entry if it is wrong.")
    if isinstance(answer, Result) and isinstance(asked.answer, Result):  # a corrected result is still of the same game
        answer = replace(answer, venue=asked.answer.venue, game=asked.answer.game)
    return _written(campaign, asked, checked(asked.question, answer, campaign.charter), by)


def leave_to_chance(campaign: Campaign, key: str, by: int) -> Campaign:
    """Have wartable throw the dice, or choose as a bot would. A secret that it chooses is still its owner's alone."""
    asked = Position(campaign).asked(key)
    if by != ORGANISER and (objection := objection_to(asked, by, campaign.charter)):
        raise BadInputError(objection)
    if not asked.is_awaited or asked.suggestion is None:
        raise BadInputError(f"'{asked.question.prompt}' cannot be left to chance.")
    return _written(campaign, asked, asked.suggestion, by)


def strike(campaign: Campaign, key: str, by: int) -> Campaign:
    """Strike an entry out, so that its question is asked again. This is how the organiser corrects a secret."""
    if by != ORGANISER:
        raise BadInputError("Only the organiser can strike an entry out.")
    if (entry := campaign.standing_entries().get(key)) is None:
        raise BadInputError(f"There is no entry '{key}' to strike out.")
    return with_bots_answering(_added(campaign, key, None, by, entry.prompt))


def objection_to(asked: Asked, by: int | None, charter: Charter) -> str:
    """Why someone may not answer a question or change its answer; empty if they may."""
    question = asked.question
    if by == ORGANISER:
        return f"That is a secret of {charter.names_of(question.by)}, who has a link for it." * question.is_secret
    if by not in question.by:
        return f"That is for {charter.names_of(question.by) if question.by else 'the organiser'} to enter."
    if isinstance(asked.answer, Result) and asked.answer.venue is not Venue.TABLE:
        return "wartable refereed that battle, so only the organiser can correct its result."
    if not asked.is_awaited and (asked.is_sealed or isinstance(question, Roll)):
        return "That is settled. Ask the organiser to correct it."
    return ""


def with_bots_answering(campaign: Campaign) -> Campaign:
    """The campaign once bots have made their choices. These go in the journal, so that a better bot changes no past."""
    commanders = campaign.charter.commanders
    for asked in Position(campaign).course.asked.values():
        question = asked.question
        answerers = [commanders[each] for each in question.by] or commanders
        if asked.is_awaited and asked.suggestion is not None and all(each.bot for each in answerers):
            return _written(campaign, asked, asked.suggestion, next(iter(question.by), ORGANISER))
    return campaign


def _written(campaign: Campaign, asked: Asked, answer: Answer, by: int) -> Campaign:
    return with_bots_answering(_added(campaign, asked.question.key, answer, by, asked.question.prompt))


def _added(campaign: Campaign, key: str, answer: Answer | None, by: int, prompt: str) -> Campaign:
    if len(campaign.journal) >= MOST_ENTRIES:
        raise BadInputError(f"The campaign has {MOST_ENTRIES:,} entries, which is all that it can hold.")
    entry = Entry(key, answer, by, datetime.now(UTC).replace(microsecond=0), prompt)
    return replace(campaign, journal=(*campaign.journal, entry))
