"""Answering a campaign's questions, and correcting the answers."""

from collections.abc import Mapping

from fastapi import APIRouter, Response

from wartable.campaigns import secretary
from wartable.campaigns.fighting import is_battle_of
from wartable.campaigns.journal import Campaign
from wartable.campaigns.position import Position
from wartable.campaigns.reports import Matter, SetAside, report
from wartable.engine.setup import Setup
from wartable.errors import BadInputError
from wartable.web.campaigns.forms import answer_in, filled_in
from wartable.web.campaigns.readers import Change, Reader, Reading, digest
from wartable.web.lobby.exchange import Posted, see
from wartable.web.lobby.fields import Fields

router = APIRouter()


@router.get("/entry")
def entry_form(reader: Reading, key: str) -> Response:
    """One question's form. Once it is not the reader's to answer, the way leads back to the campaign."""
    matter = _answerable(reader, key)
    return reader.page("entry", matter=matter, typed=filled_in(matter)) if matter else see(reader.path)


@router.post("/entry")
def enter(reader: Reading, posted: Posted, key: str) -> Response:
    """Take an answer. One that replaces another has first to be confirmed."""
    try:
        return _entered(reader, key, posted)
    except BadInputError as error:
        matter = _answerable(reader, key)
        return reader.page("entry" if matter else "refused", error, matter=matter, typed=posted)


@router.post("/chance")
def leave_to_chance(reader: Reading, key: str) -> Response:
    """Have wartable throw the dice, or choose."""
    return _done(reader, lambda campaign, by: secretary.leave_to_chance(campaign, key, by))


@router.post("/pass")
def pass_for_an_absentee(reader: Reading, key: str) -> Response:
    """Choose nothing, in a secret that is not the organiser's to see."""
    reader.demand_organiser()
    return _done(reader, lambda campaign, by: secretary.enter(campaign, key, secretary.NOTHING, by))


@router.api_route("/strike", methods=["GET", "POST"])
def strike(reader: Reading, posted: Posted, key: str) -> Response:
    """Say what striking an entry out would set aside, and do it once that is confirmed."""
    reader.demand_organiser()
    set_aside = _correct(reader, posted, lambda campaign, by: secretary.strike(campaign, key, by))
    if set_aside is None:
        return see(reader.path)
    was = next((each.retold for each in reader.report.matters if each.key == key), "")
    prompt = reader.campaign.standing_entries()[key].prompt
    return reader.page("confirm", prompt=prompt, was=was, becomes="", set_aside=set_aside, typed=posted)


def _answerable(reader: Reader, key: str) -> Matter | None:
    if reader.must_await_the_game(key):
        return None
    return next((each for each in reader.report.matters if each.key == key and each.can_answer), None)


def _entered(reader: Reader, key: str, posted: Fields) -> Response:
    by, matter, charter = reader.number, reader.matter(key), reader.campaign.charter
    if not (matter.can_answer and matter.question):
        raise BadInputError(secretary.objection_to(Position(reader.campaign).asked(key), by, charter))
    if reader.must_await_the_game(key):
        raise BadInputError("wartable is refereeing that battle, so only the organiser can type in a result for it.")
    answer, correcting = answer_in(posted, matter.question), "correcting" in posted

    def change(campaign: Campaign, by: int) -> Campaign:
        return secretary.enter(campaign, key, answer, by, correcting=correcting)

    if matter.is_awaited and not correcting:
        reader.change(change)
    elif (set_aside := _correct(reader, posted, change)) is not None:
        becomes = matter.question.retold(answer, charter)
        return reader.page(
            "confirm", prompt=matter.prompt, was=matter.retold, becomes=becomes, set_aside=set_aside, typed=posted
        )
    return see(reader.path)


def _correct(reader: Reader, posted: Fields, change: Change) -> list[SetAside] | None:
    """Make a correction if the reader has agreed to all that it sets aside, and otherwise say what that is.

    A commander who thinks again is asked only if there is something to lose.
    """
    unconfirmed, begun = None, reader.clerk.setups(reader.id, reader.campaign)

    def if_confirmed(before: Campaign, by: int) -> Campaign:
        nonlocal unconfirmed
        after, already = change(before, by), {each.key for each in report(before, by).set_aside}
        set_aside = [each for each in report(after, by).set_aside if each.key not in already]
        games = _games_spoilt(reader, begun, after)
        if games and not reader.is_organiser:
            raise BadInputError(f"{games[0].prompt} would no longer count. Ask the organiser to change this.")
        set_aside += games
        if posted.text("confirmed") == digest(set_aside) or not (set_aside or reader.is_organiser):
            return after
        unconfirmed = set_aside
        return before

    reader.change(if_confirmed)
    return unconfirmed


def _games_spoilt(reader: Reader, begun: Mapping[str, Setup], after: Campaign) -> list[SetAside]:
    due = {fixture.key: fixture for fixture in Position(after).due}
    answered = after.standing_entries()
    return [
        SetAside(key, f"The game begun for '{reader.matter(key).prompt}'", "")
        for key, setup in begun.items()
        if key not in answered and not (key in due and is_battle_of(setup, due[key]))
    ]


def _done(reader: Reader, change: Change) -> Response:
    try:
        reader.change(change)
    except BadInputError as error:
        return reader.page("refused", error)
    return see(reader.path)
