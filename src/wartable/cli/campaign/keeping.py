"""The commands that amend, copy and remove a stored campaign."""

from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from wartable import files
from wartable.cli.campaign.options import AsOption, CampaignArgument, meant, name_from
from wartable.cli.output import JsonOption, print_outcome
from wartable.errors import BadInputError
from wartable.rulesets.armies import load_army

if TYPE_CHECKING:
    from wartable.campaigns.journal import Campaign


def commander(
    campaign: CampaignArgument,
    who: Annotated[str, typer.Argument(metavar="WHO", help="Enough of their name.", show_default=False)],
    name: Annotated[str | None, typer.Option("--name", metavar="NAME", help="A new name.")] = None,
    army: Annotated[str | None, typer.Option("--army", metavar="ARMY", help="Their usual list.")] = None,
    no_army: Annotated[bool, typer.Option("--no-army", help="Go back to a starter army.")] = False,
    own_dice: Annotated[
        bool | None, typer.Option("--own-dice/--no-own-dice", help="Whether they type in the campaign's dice.")
    ] = None,
    secret: AsOption = None,
    as_json: JsonOption = False,
) -> None:
    """Change a commander's name, list or dice from now on."""
    from msgspec.structs import replace

    from wartable.campaigns.amending import amend
    from wartable.cli.campaign.desk import opened
    from wartable.cli.campaign.layout import print_change

    changes: dict[str, object] = {} if own_dice is None else {"own_dice": own_dice}
    changes |= {} if name is None else {"name": name_from(name)}
    changes |= {"army": load_army(army)} if army else {"army": None} if no_army else {}
    if not changes or (army and no_army):
        raise BadInputError("Say what is to change: --name, --own-dice or --no-own-dice, --army or else --no-army.")
    with opened(campaign, secret) as desk:
        number = meant(who, desk.names, "commander")
        desk.change(lambda was: amend(was, number, replace(was.charter.commanders[number], **changes), desk.by))
        now = desk.campaign.charter.commanders[number]
        dice = "types in their own dice" if now.own_dice else "leaves the dice to wartable"
        print_change(
            desk, f"{now.name} fields {now.army.name if now.army else 'a starter'}, and {dice}.", as_json=as_json
        )


def export(
    campaign: CampaignArgument,
    out: Annotated[Path, typer.Argument(metavar="OUT", help="A .json file, or a .csv one.", show_default=False)],
    as_json: JsonOption = False,
) -> None:
    """Write a campaign to a file, with every secret. A .csv file has only its public tables and its history."""
    from wartable.campaigns.archive import exported
    from wartable.campaigns.spreadsheet import as_csv
    from wartable.cli.campaign.desk import opened

    is_public = out.suffix.casefold() == ".csv"
    with opened(campaign) as desk:
        files.write_bytes(out, (as_csv if is_public else exported)(desk.campaign))
    warning = " It holds every commander's secrets, so keep it to yourself." * (not is_public)
    print_outcome(
        f"Wrote {out}.{warning}", {"id": desk.id, "file": str(out), "has_secrets": not is_public}, as_json=as_json
    )


def import_campaign(
    file: Annotated[Path, typer.Argument(metavar="FILE", help="One that `export` wrote.", show_default=False)],
    as_json: JsonOption = False,
) -> None:
    """Take in an exported campaign as a new one, with new links."""
    from wartable.campaigns.archive import LARGEST_FILE, imported

    keep(imported(files.read_bytes(file, LARGEST_FILE), str(file)), as_json=as_json)


def delete(
    campaign: Annotated[str, typer.Argument(metavar="ID", help="Its id: a name is not enough.", show_default=False)],
    as_json: JsonOption = False,
) -> None:
    """Remove a campaign and its links for good. Its saved games are kept."""
    from wartable.cli.campaign.desk import found_in, opened_store

    with opened_store() as store:
        if (key := found_in(store, campaign)) != campaign:
            raise BadInputError(f"Deleting cannot be undone, so it takes the id: wartable campaign delete {key}")
        store.delete(key)
    print_outcome(f"Deleted {key}.", {"id": key}, as_json=as_json)


def keep(campaign: "Campaign", *, as_json: bool) -> None:
    """Store a new campaign, and say how to go on with it."""
    from wartable.cli.campaign.desk import Desk, opened_store
    from wartable.cli.campaign.layout import print_change

    with opened_store() as store:
        desk = Desk(store, store.add(campaign))
        done = f"{desk.report.name} is stored as {desk.id}. Its secret links: wartable campaign links {desk.id}"
        print_change(desk, done, as_json=as_json)
