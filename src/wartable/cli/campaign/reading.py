"""The commands that only look."""

from typing import Annotated

import typer

from wartable.cli.campaign.options import AsOption, CampaignArgument
from wartable.cli.output import JsonOption, print_json, warn
from wartable.cli.play import PORT
from wartable.errors import BadInputError

LOCAL_URL = f"http://127.0.0.1:{PORT}"


def list_campaigns(as_json: JsonOption = False) -> None:
    """List the stored campaigns, the last changed first."""
    from wartable.campaigns.displays import Sheet
    from wartable.campaigns.reports import report
    from wartable.cli.campaign.desk import opened_store
    from wartable.cli.campaign.layout import print_sheet
    from wartable.store.saved import Unreadable

    rows = []
    with opened_store() as store:
        for each in store.listed():
            if isinstance(each, Unreadable):
                warn(f"{each.id}: {each.fault}")
            else:
                seen = report(each.campaign, None)
                stage, day = "Over" if seen.verdict else seen.stage, f"{each.updated.astimezone():%Y-%m-%d}"
                rows.append({"id": each.id, "name": seen.name, "kind": seen.kind, "stage": stage, "changed": day})
    if as_json:
        print_json(rows)
    else:
        columns = "Id", "Name", "Kind", "Stage", "Changed"
        print_sheet(Sheet("Campaigns", columns, tuple(tuple(row.values()) for row in rows)))


def show(
    campaign: CampaignArgument,
    entries: Annotated[bool, typer.Option("--entries", help="Also list every answer, with its number.")] = False,
    secret: AsOption = None,
    as_json: JsonOption = False,
) -> None:
    """Show the standings, the injuries, the history, and what is awaited with the command that answers it."""
    from wartable.cli.campaign.desk import opened
    from wartable.cli.campaign.layout import print_campaign

    with opened(campaign, secret) as desk:
        print_campaign(desk, entries=entries, as_json=as_json)


def links(
    campaign: CampaignArgument,
    url: Annotated[str, typer.Option("--url", metavar="URL", help="Where `wartable play` is served.")] = LOCAL_URL,
    as_json: JsonOption = False,
) -> None:
    """Print the secret links to a campaign's page. Give each commander theirs alone."""
    from wartable.cli.campaign.desk import opened
    from wartable.cli.campaign.layout import print_command, say

    with opened(campaign) as desk:
        name_of = desk.campaign.charter.name_of
        rows = [
            {
                "for": "Anyone" if link.reader is None else name_of(link.reader),
                "secret": link.secret,
                "url": url.rstrip("/") + link.path,
            }
            for link in desk.store.links(desk.id)
        ]
    if as_json:
        print_json(rows)
        return
    for row in rows:
        say(row["for"])
        print_command(row["url"], 2)
    say("Each opens in a browser while `wartable play` runs, and can be given to --as.", style="dim")


def brief(
    campaign: CampaignArgument,
    number: Annotated[
        int | None, typer.Argument(metavar="[NUMBER]", help="The battle's. All that are due, if left out.")
    ] = None,
    secret: AsOption = None,
    as_json: JsonOption = False,
) -> None:
    """Print a battle's mission and every effect in force, to take to the table."""
    from wartable.campaigns.briefings import full_briefing
    from wartable.campaigns.fixtures import Fixture
    from wartable.cli.campaign.desk import opened
    from wartable.cli.campaign.layout import print_briefing

    with opened(campaign, secret) as desk:
        matters = [each for each in desk.report.matters if each.is_awaited]
        if number is not None:
            matters = [desk.matter(number)]
            desk.question(matters[0], Fixture)
    fixtures = [each.question for each in matters if isinstance(each.question, Fixture)]
    if not (briefings := [full_briefing(each, desk.campaign.charter) for each in fixtures]):
        raise BadInputError(f"No battle is due. See what is awaited with: wartable campaign show {desk.id}")
    if as_json:
        print_json(briefings)
        return
    for each in briefings:
        print_briefing(each)
