"""The pages that a campaign's links open, and its files."""

from fastapi import APIRouter, Response
from fastapi.responses import PlainTextResponse

from wartable.campaigns.archive import exported
from wartable.campaigns.charter import ORGANISER
from wartable.campaigns.spreadsheet import as_csv
from wartable.web.campaigns import battles, commanders, entries
from wartable.web.campaigns.readers import Reading
from wartable.web.lobby.shelf import slug
from wartable.web.server.pages import download

router = APIRouter(prefix="/campaign/{secret}")


@router.get("")
def overview(reader: Reading) -> Response:
    """What there is to do, and how the campaign stands."""
    return reader.page("campaign")


@router.get("/edition")
def edition(reader: Reading) -> Response:
    """What an open page asks for, to learn whether the campaign has moved on."""
    return PlainTextResponse(reader.edition)


@router.get("/links")
def links(reader: Reading) -> Response:
    """Everyone's links, for the organiser to hand out. A bot's would only give its secrets away."""
    reader.demand_organiser()
    bots = {number for number, each in enumerate(reader.campaign.charter.commanders) if each.bot}
    handed_out = [link for link in reader.clerk.campaigns.links(reader.id) if link.reader not in bots]
    return reader.page("links", links=handed_out, organiser=ORGANISER)


@router.get("/export")
def export(reader: Reading) -> Response:
    """The whole campaign, with every secret."""
    reader.demand_organiser()
    return download(exported(reader.campaign), f"{slug(reader.report.name) or 'campaign'}.campaign")


@router.get("/standings.csv")
def spreadsheet(reader: Reading) -> Response:
    """Its tables and its history, as anyone may know them."""
    return download(as_csv(reader.campaign), f"{slug(reader.report.name) or 'campaign'}.csv")


for part in (entries, battles, commanders):
    router.include_router(part.router)
