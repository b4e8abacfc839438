"""A campaign as one reader may see it. Front ends show nothing else, so this is the one place that keeps secrets."""

from collections import Counter
from datetime import datetime
from typing import Any

from msgspec import Struct

from wartable.campaigns.answers import Answer
from wartable.campaigns.briefings import Briefing, briefing
from wartable.campaigns.charter import ORGANISER
from wartable.campaigns.course import Asked, Happening
from wartable.campaigns.displays import Diagram, Sheet
from wartable.campaigns.fixtures import Fixture
from wartable.campaigns.journal import Campaign, Entry
from wartable.campaigns.kinds import kind_named
from wartable.campaigns.position import Position
from wartable.campaigns.questions import Choice, Option, Question
from wartable.campaigns.secretary import objection_to

IN_SECRET = "in secret"


class Matter(Struct, frozen=True):
    """A question that the campaign has come to, answered or not."""

    key: str
    stage: str
    prompt: str
    whose: str
    is_awaited: bool
    question: Question[Any] | None
    """None if it is another's secret, and so is its answer."""
    answer: Answer | None
    retold: str
    can_answer: bool
    """Whether the reader may answer it, or change its answer."""
    can_leave_to_chance: bool
    can_pass: bool
    """Whether the reader may choose nothing for an absentee whose secret it is."""
    can_strike: bool
    briefing: Briefing | None


class Correction(Struct, frozen=True):
    """An entry that replaced another, or struck it out."""

    prompt: str
    by: str
    at: datetime
    is_struck: bool


class SetAside(Struct, frozen=True):
    """An entry that does not count since a correction. It is kept, and counts again if its question comes back."""

    key: str
    prompt: str
    why: str


class Report(Struct, frozen=True):
    """How a campaign stands."""

    name: str
    kind: str
    kind_name: str
    sides: tuple[str, ...]
    commanders: tuple[tuple[str, int], ...]
    """Each one's name and side."""
    points: int | None
    options: tuple[Option, ...]
    reader: int | None
    stage: str
    stages: tuple[str, ...]
    """All that have a matter or a happening, in order."""
    verdict: str | None
    winner: int | None
    sheets: tuple[Sheet, ...]
    diagram: Diagram | None
    matters: tuple[Matter, ...]
    history: tuple[Happening, ...]
    corrections: tuple[Correction, ...]
    set_aside: tuple[SetAside, ...]


def report(campaign: Campaign, reader: int | None) -> Report:
    """For a commander, for the organiser, or, with None, for anyone."""
    charter, position = campaign.charter, Position(campaign)
    course, verdict, kind = position.course, position.verdict, kind_named(charter.kind)
    entries = campaign.standing_entries()
    return Report(
        charter.name,
        kind.id,
        kind.name,
        charter.sides,
        tuple((each.name, each.side) for each in charter.commanders),
        charter.points,
        tuple(option for option in kind.options if option.id in charter.options),
        reader,
        course.stage,
        tuple(course.stages),
        verdict.text if verdict else None,
        verdict.winner if verdict else None,
        tuple(position.system.sheets(None if reader == ORGANISER else reader)),
        position.system.diagram(),
        tuple(_matter(asked, campaign, reader, key in entries) for key, asked in course.asked.items()),
        tuple(course.history),
        tuple(_corrections(campaign)),
        tuple(aside for entry in entries.values() if (aside := _set_aside(entry, position, reader))),
    )


def _is_hidden(asked: Asked, reader: int | None) -> bool:
    return asked.question.is_secret and reader not in asked.question.by


def _matter(asked: Asked, campaign: Campaign, reader: int | None, is_entered: bool) -> Matter:
    question, charter, is_hidden = asked.question, campaign.charter, _is_hidden(asked, reader)
    can_answer, is_organiser = not objection_to(asked, reader, charter), reader == ORGANISER
    retold = "" if asked.answer is None else IN_SECRET if is_hidden else question.retold(asked.answer, charter)
    return Matter(
        question.key,
        asked.stage,
        question.prompt,
        charter.names_of(question.by),
        asked.is_awaited,
        None if is_hidden else question,
        None if is_hidden else asked.answer,
        retold,
        can_answer,
        can_leave_to_chance=asked.is_awaited and asked.suggestion is not None and (can_answer or is_organiser),
        can_pass=asked.is_awaited
        and is_organiser
        and is_hidden
        and isinstance(question, Choice)
        and not question.least,
        can_strike=is_organiser and is_entered,
        briefing=briefing(question, charter) if isinstance(question, Fixture) else None,
    )


def _corrections(campaign: Campaign) -> list[Correction]:
    times, corrections = Counter[str](), []
    for entry in campaign.journal:
        if times[entry.key]:
            corrections.append(
                Correction(entry.prompt, campaign.charter.name_of(entry.by), entry.at, entry.answer is None)
            )
        times[entry.key] += 1
    return corrections


def _set_aside(entry: Entry, position: Position, reader: int | None) -> SetAside | None:
    asked, refused = position.course.asked.get(entry.key), position.course.refused
    if asked is None:
        return SetAside(entry.key, entry.prompt, "The campaign has not come to it since a correction.")
    if entry.key not in refused:
        return None
    cause = "" if _is_hidden(asked, reader) else f" {refused[entry.key]}"
    return SetAside(entry.key, entry.prompt, f"A correction has made it impossible.{cause}")
