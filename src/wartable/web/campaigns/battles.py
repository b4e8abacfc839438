"""A campaign's battles: their briefings, fighting them in wartable, and their replays."""

from typing import NamedTuple

from fastapi import APIRouter, Response
from msgspec.structs import replace

from wartable.armies.army import Army
from wartable.bots.registry import BOTS, DEFAULT_BOT
from wartable.campaigns.amending import amend
from wartable.campaigns.answers import Result
from wartable.campaigns.briefings import full_briefing
from wartable.campaigns.charter import Charter
from wartable.campaigns.fighting import due
from wartable.campaigns.fixtures import Fixture
from wartable.campaigns.journal import Campaign
from wartable.campaigns.mustering import Muster, muster, usual_army
from wartable.errors import BadInputError, unknown
from wartable.store.saved import Participant
from wartable.web.campaigns.commanders import TAKES_ROSTERS, Uploads, armies_for, uploaded_army
from wartable.web.campaigns.readers import Reader, Reading, digest
from wartable.web.lobby.exchange import Posted, Visiting, see
from wartable.web.lobby.fields import Fields
from wartable.web.lobby.library import Library, LibraryHere
from wartable.web.lobby.seats import PERSON
from wartable.web.server.dependencies import GamesHere
from wartable.web.server.games import LONGEST_NAME
from wartable.web.server.pages import replay_response

router = APIRouter()


class _Seat(NamedTuple):
    commander: int
    usual: Army
    player: Participant


@router.get("/briefing")
def briefing(reader: Reading, key: str) -> Response:
    """A battle's mission and every effect in force, to read or to print."""
    if not isinstance(fixture := (matter := reader.matter(key)).question, Fixture):
        raise BadInputError(f"'{matter.prompt}' is not a battle, so it has no briefing.")
    return reader.page("briefing", matter=matter, briefing=full_briefing(fixture, reader.campaign.charter))


@router.get("/replay")
def replay(reader: Reading, games: GamesHere, key: str) -> Response:
    """A battle that was fought in wartable."""
    matter = reader.matter(key)
    if not (isinstance(matter.answer, Result) and matter.answer.game):
        raise BadInputError(f"'{matter.prompt}' was not fought in wartable, so it has no replay.")
    return replay_response(games.public_record(matter.answer.game))


@router.get("/muster")
def muster_form(reader: Reading, visit: Visiting, library: LibraryHere, key: str) -> Response:
    """Who is to play with what, as the address says. Once the battle is begun, the way leads back to the campaign."""
    if (fighting := reader.fighting.get(key)) is None or fighting.is_begun:
        return see(reader.path)
    return _form(reader, _fixture(reader, key), library, visit.asked)


@router.post("/muster", dependencies=TAKES_ROSTERS)
def begin(reader: Reading, library: LibraryHere, posted: Posted, uploads: Uploads, key: str) -> Response:
    """Begin a battle, once whatever is amiss with its armies has been seen. An upload becomes its commander's list."""
    try:
        fixture = _fixture(reader, key)
    except BadInputError as error:
        return reader.page("refused", error)
    try:
        for commander in fixture.seats:
            if upload := uploads.get(f"file {commander}"):
                _keep_army(reader, commander, uploaded_army(*upload))
                posted = posted.without(f"army {commander}")
        setup, warnings = _muster(reader.campaign.charter, fixture, library, posted)
        if warnings and posted.text("seen") != digest(warnings):
            return _form(reader, fixture, library, posted)
        players = [each.player for each in _seats(reader.campaign.charter, fixture, posted)]
        if all(each.bot for each in players):
            bots = tuple(each.name for each in players)
            reader.marshal.leave_to_bots(reader.id, key, replace(setup, played_by=bots))
        else:
            reader.marshal.begin(reader.id, key, setup, players, one_screen="one screen" in posted)
    except BadInputError as error:
        return _form(reader, fixture, library, posted, error)
    return see(reader.path)


@router.post("/abandon")
def abandon(reader: Reading, key: str) -> Response:
    """Let a battle's game go on as one of no campaign, so that the battle can be begun again."""
    reader.demand_organiser()
    if begun := reader.clerk.engagements(reader.id, reader.campaign).get(key):
        reader.clerk.campaigns.untie(begun.game)
    return see(reader.path)


def _fixture(reader: Reader, key: str) -> Fixture:
    fixture = due(reader.campaign, key)
    if not reader.matter(key).can_answer:
        raise BadInputError(f"That battle is for {reader.matter(key).whose}, or the organiser, to begin.")
    return fixture


def _keep_army(reader: Reader, commander: int, army: Army) -> None:
    def change(campaign: Campaign, by: int) -> Campaign:
        return amend(campaign, commander, replace(campaign.charter.commanders[commander], army=army), by)

    reader.change(change)


def _muster(charter: Charter, fixture: Fixture, library: Library, fields: Fields) -> Muster:
    keys = {commander: fields.text(f"army {commander}") for commander in fixture.seats}
    return muster(charter, fixture, {commander: library.playable_army(key) for commander, key in keys.items() if key})


def _seats(charter: Charter, fixture: Fixture, fields: Fields) -> list[_Seat]:
    seats = []
    for number in fixture.seats:
        commander = charter.commanders[number]
        who = fields.text(f"player {number}") or commander.bot or (DEFAULT_BOT if "bots" in fields else PERSON)
        if who not in (PERSON, *BOTS):
            raise unknown("player", who, (PERSON, *BOTS))
        player = Participant(commander.name[:LONGEST_NAME]) if who == PERSON else Participant(who, bot=True)
        seats.append(_Seat(number, usual_army(charter, fixture, number), player))
    return seats


def _form(
    reader: Reader, fixture: Fixture, library: Library, typed: Fields, problem: Exception | None = None
) -> Response:
    charter = reader.campaign.charter
    try:
        warnings = _muster(charter, fixture, library, typed).warnings
    except BadInputError as error:
        warnings = () if problem else (str(error),)
    return reader.page(
        "muster",
        problem,
        matter=reader.matter(fixture.key),
        seats=_seats(charter, fixture, typed),
        armies=armies_for(charter.kind, library),
        bots=BOTS,
        warnings=warnings,
        typed=typed,
    )
