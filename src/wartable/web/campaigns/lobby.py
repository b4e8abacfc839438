"""The lobby's pages that list, set up, import and delete campaigns."""

import secrets
from typing import Annotated, Any, NamedTuple, TypeAlias

from fastapi import APIRouter, Depends, Request, Response, UploadFile

from wartable.bots.registry import BOTS
from wartable.campaigns.archive import imported
from wartable.campaigns.charter import Commander
from wartable.campaigns.founding import MOST_POINTS, found
from wartable.campaigns.journal import Campaign
from wartable.campaigns.kinds import KINDS, kind_named
from wartable.campaigns.names import LONGEST_NAME
from wartable.campaigns.reports import Report, report
from wartable.campaigns.system import Kind
from wartable.errors import BadInputError, WartableError
from wartable.files import as_text
from wartable.store.campaigns import CampaignStore, Kept
from wartable.web.campaigns.commanders import Uploads, armies_for
from wartable.web.lobby.exchange import Posted, Visiting, see
from wartable.web.lobby.fields import Fields
from wartable.web.lobby.library import Library, LibraryHere

router = APIRouter(prefix="/campaigns")


async def _store(request: Request) -> CampaignStore:
    store: CampaignStore = request.app.state.clerk.campaigns
    return store


_Campaigns: TypeAlias = Annotated[CampaignStore, Depends(_store)]


class _Listed(NamedTuple):
    kept: Kept
    report: Report
    path: str


@router.get("")
def list_campaigns(visit: Visiting, store: _Campaigns) -> Response:
    """The stored campaigns."""
    return visit.page("campaigns/list", **_all(store))


@router.get("/new")
def set_up_form(visit: Visiting, library: LibraryHere) -> Response:
    """The form, filled in as its address says."""
    return visit.page("campaigns/new", **_form(visit.asked, library))


@router.post("/new")
def set_up(visit: Visiting, library: LibraryHere, store: _Campaigns, posted: Posted, uploads: Uploads) -> Response:
    """Start a campaign, and go to its links."""
    try:
        kind, file = _kind_in(posted), uploads.get("file")
        campaign = found(
            kind.id,
            posted.text("name"),
            _commanders_in(posted, kind, library),
            seed=secrets.randbits(63),
            points=posted.whole("points", 1, MOST_POINTS),
            options=_options_in(posted, kind),
            chart=(as_text(*file), file[1]) if file else None,
        )
    except BadInputError as error:
        return visit.refusal("campaigns/new", error, **_form(posted, library))
    return _added(campaign, store)


@router.post("/import")
def import_campaign(visit: Visiting, store: _Campaigns, file: UploadFile) -> Response:
    """Keep an exported campaign as a new one, with new links."""
    try:
        campaign = imported(file.file.read(), file.filename or "The file")
    except BadInputError as error:
        return visit.refusal("campaigns/list", error, **_all(store))
    return _added(campaign, store)


@router.post("/{campaign}/delete")
def delete(store: _Campaigns, campaign: str) -> Response:
    """Delete a campaign. Its links stop working, and its games are kept."""
    store.delete(campaign)
    return see("/campaigns")


def _added(campaign: Campaign, store: CampaignStore) -> Response:
    return see(f"{store.links(store.add(campaign))[0].path}/links")


def _all(store: CampaignStore) -> dict[str, Any]:
    listed, unreadable = [], {}
    for each in store.listed():
        if not isinstance(each, Kept):
            unreadable[each.id] = each.fault
            continue
        try:
            listed.append(_Listed(each, report(each.campaign, None), store.links(each.id)[0].path))
        except WartableError as error:
            unreadable[each.id] = f"{each.campaign.charter.name}: {error}"
    return {"campaigns": listed, "unreadable": unreadable}


def _kind_in(fields: Fields) -> Kind:
    return kind_named(fields.text("kind") or next(iter(KINDS)))


def _options_in(fields: Fields, kind: Kind) -> tuple[str, ...]:
    """What was ticked for another kind does not count."""
    return fields.texts("option") if fields.text("options of") == kind.id else kind.usual_options


def _places(kind: Kind) -> int:
    """How many commanders the form has room for in one list: a side's, or everyone if each is their own side."""
    return kind.most_in_a_team if kind.sides else kind.most_sides


def _commanders_in(fields: Fields, kind: Kind, library: Library) -> list[Commander]:
    commanders: list[Commander] = []
    for group in range(len(kind.sides) or 1):
        for place in range(_places(kind)):
            if "name" in (row := fields.under(f"commander {group} {place}")):
                side, bot = group if kind.sides else len(commanders), row.text("bot") or None
                army = library.playable_army(row.text("army")) if "army" in row else None
                commanders.append(Commander(row.text("name"), side, bot, army, "own dice" in row and not bot))
    return commanders


def _form(fields: Fields, library: Library) -> dict[str, Any]:
    kind = _kind_in(fields)
    return {
        "typed": fields,
        "kinds": KINDS.values(),
        "kind": kind,
        "places": _places(kind),
        "options": _options_in(fields, kind),
        "bots": BOTS,
        "armies": armies_for(kind.id, library),
        "longest_name": LONGEST_NAME,
    }
