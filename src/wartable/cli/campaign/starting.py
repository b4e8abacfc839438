"""The commands that begin a campaign."""

import os.path
import secrets
from functools import cache
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from wartable import files
from wartable.cli.campaign.keeping import keep
from wartable.cli.campaign.options import (
    ArmiesOption,
    FileOption,
    KindArgument,
    PointsOption,
    assigned,
    meant,
    name_from,
    option_meant,
)
from wartable.cli.lineup import LARGEST_SEED, SeedOption, compile_geometry, seed_or_new
from wartable.cli.output import JsonOption, print_json, print_outcome, warn
from wartable.errors import BadInputError
from wartable.rulesets.armies import load_army
from wartable.typography import folded

if TYPE_CHECKING:
    from wartable.campaigns.system import Kind


def kinds(as_json: JsonOption = False) -> None:
    """List the kinds of campaign, and their optional rules."""
    from wartable.campaigns.kinds import KINDS
    from wartable.cli.campaign.layout import heading, say

    if as_json:
        fields = "id", "name", "summary", "ruleset", "sides", "most_sides", "most_in_a_team", "options", "usual_options"
        print_json([{field: getattr(kind, field) for field in fields} for kind in KINDS.values()])
        return
    for kind in KINDS.values():
        heading(f"{kind.id}: {kind.name} ({kind.ruleset})")
        say(kind.summary, 2)
        sides = " and ".join(kind.sides) or f"2 to {kind.most_sides}"
        say(f"Sides: {sides}, of {f'1 to {kind.most_in_a_team}' if kind.most_in_a_team > 1 else 1} each.", 2)
        if kind.chart:
            say(f"Make the {kind.chart.noun} your own: wartable campaign file {kind.id} OUT.toml", 2)
        for option in kind.options:
            say(f"--with{'out' * (option.id in kind.usual_options)} {option.id}: {option.detail}", 2)


def write_file(
    kind: KindArgument,
    out: Annotated[Path, typer.Argument(metavar="OUT.toml", help="A new file.", show_default=False)],
    as_json: JsonOption = False,
) -> None:
    """Write out the tree, the matrix or the map that comes with wartable, to edit and give to --file."""
    chosen = _kind(kind)
    if chosen.chart is None:
        raise BadInputError(f"The {chosen.name} is not fought over a file. `wartable campaign kinds` says which are.")
    if os.path.lexists(out):
        raise BadInputError(f"{out}: there is a file of that name already. Choose another name.")
    files.write_bytes(out, chosen.chart.shipped().encode())
    print_outcome(f"Wrote {out}. Edit it, and give it to `new` with --file.", {"file": str(out)}, as_json=as_json)


def new(
    kind: KindArgument,
    name: Annotated[str, typer.Argument(metavar="NAME", help="What to call it.", show_default=False)],
    sides: Annotated[
        list[str],
        typer.Option("--side", metavar="A,B", help="One side's commanders. Give each side, in the order of `kinds`."),
    ],
    bots: Annotated[
        list[str] | None, typer.Option("--bot", metavar="WHO[=BOT]", help="A commander who is a bot. May be repeated.")
    ] = None,
    armies: ArmiesOption = None,
    own_dice: Annotated[
        list[str] | None, typer.Option(metavar="WHO", help="A commander who types in their own dice, or `all`.")
    ] = None,
    added: Annotated[list[str] | None, typer.Option("--with", metavar="RULE", help="Add an optional rule.")] = None,
    dropped: Annotated[list[str] | None, typer.Option("--without", metavar="RULE", help="Leave one out.")] = None,
    points: PointsOption = None,
    file: FileOption = None,
    seed: Annotated[
        int | None,
        typer.Option(metavar="N", min=0, max=LARGEST_SEED, help="Whoever knows it can foresee the campaign's dice."),
    ] = None,
    as_json: JsonOption = False,
) -> None:
    """Start a campaign, and store it."""
    from wartable.bots.registry import DEFAULT_BOT
    from wartable.campaigns.charter import Commander
    from wartable.campaigns.founding import found
    from wartable.campaigns.running import chart_in

    chosen = _kind(kind)
    if chosen.sides and len(sides) != len(chosen.sides):
        raise BadInputError(f"Give --side once for each of the {chosen.name}'s sides: {', '.join(chosen.sides)}.")
    seated = [(name_from(each), side) for side, team in enumerate(sides) for each in team.split(",")]
    names = [each for each, _ in seated]
    played_by = {who: folded(bot) for who, bot in assigned(bots, names, "--bot", DEFAULT_BOT)}
    lists = {who: load_army(source) for who, source in assigned(armies, names, "--army")}
    rolling = _rolling(own_dice or [], names) - played_by.keys()
    commanders = [
        Commander(called, side, played_by.get(who), lists.get(who), who in rolling)
        for who, (called, side) in enumerate(seated)
    ]
    wanted = {*chosen.usual_options, *_options(added, chosen)} - _options(dropped, chosen)
    campaign = found(
        chosen.id,
        name_from(name),
        commanders,
        seed=secrets.randbelow(LARGEST_SEED) if seed is None else seed,
        points=points,
        options=[each.id for each in chosen.options if each.id in wanted],
        chart=chart_in(file),
    )
    keep(campaign, as_json=as_json)


def run(
    kind: KindArgument,
    seed: SeedOption = None,
    points: PointsOption = None,
    a_side: Annotated[int, typer.Option(metavar="N", help="How many commanders each side has.")] = 1,
    sides: Annotated[int, typer.Option(metavar="N", help="How many sides there are, on a map.")] = 2,
    file: FileOption = None,
    save: Annotated[bool, typer.Option("--save", help="Store the campaign when it is over.")] = False,
    as_json: JsonOption = False,
) -> None:
    """Have bots play a whole campaign with starter armies."""
    import msgspec

    from wartable.campaigns import running
    from wartable.campaigns.reports import report
    from wartable.cli.campaign.desk import opened_store
    from wartable.cli.campaign.layout import print_history, print_sheets, say

    begun = running.between_bots(_kind(kind).id, seed_or_new(seed), points, a_side, sides, running.chart_in(file))
    compile_geometry()
    campaign, told = begun, 0
    for campaign in running.battle_by_battle(begun, cache(warn)):
        if not as_json:
            history = report(campaign, None).history
            print_history(history[told:], history[told - 1].stage if told else "")
            told = len(history)
    stored: dict[str, str] = {}
    if save:
        with opened_store() as store:
            stored["id"] = store.add(campaign)
    if as_json:
        print_json(msgspec.structs.asdict(running.summed_up(campaign)) | stored)
    else:
        print_sheets(report(campaign, None))
        say(f"\nSeed {campaign.charter.seed}." + (f" It is stored as {stored['id']}." if save else ""))


def _kind(typed: str) -> "Kind":
    from wartable.campaigns.kinds import KINDS

    return list(KINDS.values())[meant(typed, list(KINDS), "kind of campaign")]


def _options(typed: list[str] | None, kind: "Kind") -> set[str]:
    return {option_meant(each, kind.options, "optional rule") for each in typed or ()}


def _rolling(typed: list[str], names: list[str]) -> set[int]:
    if "all" in map(folded, typed):
        return set(range(len(names)))
    return {meant(each, names, "commander") for each in typed}
