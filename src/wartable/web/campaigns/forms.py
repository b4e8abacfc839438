"""The four kinds of answer as the fields of a form, and back."""

from collections.abc import Iterator
from typing import Any

from wartable.campaigns.answers import Absence, Answer, Chosen, Excuse, Paired, Result, Rolled
from wartable.campaigns.fixtures import MOST_VP, Fixture, ahead
from wartable.campaigns.questions import Choice, Pairing, Question, Roll
from wartable.campaigns.reports import Matter, Report
from wartable.engine.campaigning import Character, Debrief
from wartable.errors import BadInputError, unknown
from wartable.typography import folded
from wartable.web.lobby.fields import Fields

_WINNERS = {"first": 0, "second": 1, "draw": None}
_LARGEST_NUMBER = 999


def answer_in(fields: Fields, question: Question[Any]) -> Answer:
    """What a form says. Whether that is possible is for the question to judge."""
    match question:
        case Choice():
            return Chosen(fields.texts("option"))
        case Roll():
            faces = (fields.whole(f"die {die + 1}", 1, 6) for die in range(question.count))
            return Rolled(tuple(filter(None, faces)))
        case Pairing():
            return _pairs_in(fields, question)
    assert isinstance(question, Fixture), "there are four kinds of question"
    return _result_in(fields, question)


def filled_in(matter: Matter) -> Fields:
    """The form for a matter, as it is first shown."""
    match matter.answer or (matter.question.usual if isinstance(matter.question, Pairing) else None):
        case Chosen(ids):
            return Fields(("option", each) for each in ids)
        case Rolled(faces):
            return Fields((f"die {die + 1}", str(face)) for die, face in enumerate(faces))
        case Paired() as paired:
            return Fields(_of_pairs(paired))
        case Result() as result:
            return Fields(_of_result(result))
    return Fields(())


def known_characters(report: Report, fixture: Fixture, seat: int) -> list[Character]:
    """Those whom results have named in a commander's armies, and who can be in this one."""
    commander, named = fixture.seats[seat], list[Character]()
    for matter in report.matters:
        if isinstance(battle := matter.question, Fixture) and isinstance(matter.answer, Result):
            named += matter.answer.debrief(battle.seats.index(commander)).fallen if commander in battle.seats else ()
    barred = {folded(each.name) for each in fixture.barred[seat]}
    return list({folded(each.name): each for each in named if folded(each.name) not in barred}.values())


def _pairs_in(fields: Fields, question: Pairing) -> Paired:
    places = range(1, len(question.usual.pairs) + 1)
    pairs = tuple((_commander(fields, f"pair {n} first"), _commander(fields, f"pair {n} second")) for n in places)
    absences = []
    for commander in question.teams[0] + question.teams[1]:
        if not (excuse := fields.text(f"excuse {commander}")):
            continue
        if excuse not in tuple(Excuse):
            raise unknown("kind of absence", excuse, Excuse)
        substitute = fields.text(f"substitute {commander}") if excuse == Excuse.SUBSTITUTE else ""
        absences.append(Absence(commander, Excuse(excuse), substitute))
    return Paired(pairs, tuple(absences))


def _commander(fields: Fields, name: str) -> int:
    if (commander := fields.whole(name, 0, _LARGEST_NUMBER)) is None:
        raise BadInputError("Choose both commanders of every pair.")
    return commander


def _of_pairs(paired: Paired) -> Iterator[tuple[str, str]]:
    for place, (first, second) in enumerate(paired.pairs, start=1):
        yield f"pair {place} first", str(first)
        yield f"pair {place} second", str(second)
    for absence in paired.absences:
        yield f"excuse {absence.commander}", absence.excuse
        yield f"substitute {absence.commander}", absence.substitute


def _result_in(fields: Fields, fixture: Fixture) -> Result:
    first, second = (fields.whole(f"Victory Points {side}", 0, MOST_VP) for side in (1, 2))
    if (first is None) != (second is None):
        raise BadInputError("Give both sides' Victory Points. Type 0 for a side that scored none.")
    vp = None if first is None or second is None else (first, second)
    if named := fields.text("winner"):
        if named not in _WINNERS:
            raise unknown("winner", named, _WINNERS)
        winner = _WINNERS[named]
    elif vp is None and not fixture.needs_vp:
        raise BadInputError("Give the Victory Points, or say who won.")
    else:
        winner = ahead(vp) if vp else None
    debriefs = tuple(_debrief_in(fields.under(f"seat {seat}")) for seat in range(len(fixture.seats)))
    has_news = any(each != Debrief() for each in debriefs)
    return Result(winner, vp, bool(named and vp), debriefs if has_news else ())


def _debrief_in(fields: Fields) -> Debrief:
    fallen = (
        *(Character(name) for name in fields.texts("warlord")),
        *(Character(name, is_unique=True) for name in fields.texts("unique")),
    )
    return Debrief(fallen, fields.texts("absent"), fields.texts("feat"))


def _of_result(result: Result) -> Iterator[tuple[str, str]]:
    yield from ((f"Victory Points {side}", str(vp)) for side, vp in enumerate(result.vp or (), start=1))
    if result.outright or result.vp is None:
        yield "winner", next(name for name, winner in _WINNERS.items() if winner == result.winner)
    for seat, debrief in enumerate(result.debriefs):
        yield from ((f"seat {seat}.{'unique' if each.is_unique else 'warlord'}", each.name) for each in debrief.fallen)
        yield from ((f"seat {seat}.absent", name) for name in debrief.absent)
        yield from ((f"seat {seat}.feat", feat) for feat in debrief.feats)
