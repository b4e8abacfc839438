"""The commands that settle a campaign's battles."""

import re
from collections.abc import Iterable, Iterator
from typing import TYPE_CHECKING, Annotated, TypeVar

import typer

from wartable.armies.unit_names import best_fits
from wartable.cli.battle import HtmlOption, RecordOption, point_to_replay, write_battle
from wartable.cli.campaign.options import (
    ArmiesOption,
    AsOption,
    CampaignArgument,
    NumberArgument,
    assigned,
    is_correction,
    meant,
    name_from,
    option_meant,
)
from wartable.cli.lineup import TableOption, compile_geometry, table_from
from wartable.cli.output import JsonOption, check_outputs, warn
from wartable.errors import BadInputError
from wartable.rulesets.armies import load_army
from wartable.typography import plain

if TYPE_CHECKING:
    from wartable.campaigns.charter import Charter
    from wartable.campaigns.fixtures import Fixture

_T = TypeVar("_T")


def result(
    context: typer.Context,
    campaign: CampaignArgument,
    number: NumberArgument,
    vp: Annotated[
        str | None, typer.Option("--vp", metavar="A-B", help="Victory Points, in the order of the battle's title.")
    ] = None,
    winner: Annotated[
        str | None, typer.Option(metavar="WHO", help="A commander who won. It follows from --vp, if left out.")
    ] = None,
    draw: Annotated[bool, typer.Option("--draw", help="Nobody won.")] = False,
    outright: Annotated[
        bool, typer.Option("--outright", help="A concession or the mission's conditions decided it, not the points.")
    ] = False,
    warlord: Annotated[
        list[str] | None, typer.Option(metavar="WHO=MODEL", help="A fallen Warlord who is not Unique.")
    ] = None,
    unique: Annotated[list[str] | None, typer.Option(metavar="WHO=MODEL", help="A fallen Unique model.")] = None,
    absent: Annotated[
        list[str] | None, typer.Option(metavar="WHO=MODEL", help="A character in the briefing who was not fielded.")
    ] = None,
    achieved: Annotated[
        list[str] | None, typer.Option(metavar="WHO=NAME", help="An achievement whose conditions an army met.")
    ] = None,
    secret: AsOption = None,
    as_json: JsonOption = False,
) -> None:
    """Type in the result of a battle that was fought at a real table."""
    from wartable.campaigns.answers import Result
    from wartable.campaigns.fixtures import Fixture, ahead
    from wartable.cli.campaign.desk import opened
    from wartable.cli.campaign.layout import print_answer
    from wartable.engine.campaigning import Character, Debrief

    if (winner and draw) or not (vp or winner or draw):
        raise BadInputError("Say how the battle ended: give --vp, and --winner or --draw if you like, but not both.")
    scores = _scores(vp) if vp else None
    with opened(campaign, secret) as desk:
        fixture, charter = desk.question(matter := desk.matter(number), Fixture), desk.campaign.charter
        names, team = [charter.name_of(each) for each in fixture.seats], ahead(scores) if scores and not draw else None
        if winner:
            team = int(fixture.seats[meant(winner, names, "commander")] in fixture.teams[1])
        fallen = [
            (seat, Character(_character(typed, _known(charter, fixture, seat, is_unique)), is_unique))
            for flag, given, is_unique in (("--warlord", warlord, False), ("--unique", unique, True))
            for seat, typed in assigned(given, names, flag)
        ]
        away = [
            (seat, _character(typed, _known(charter, fixture, seat)))
            for seat, typed in assigned(absent, names, "--absent")
        ]
        feats = [
            (seat, option_meant(typed, fixture.feats, "achievement"))
            for seat, typed in assigned(achieved, names, "--achieved")
        ]
        debriefs = [Debrief(_of(seat, fallen), _of(seat, away), _of(seat, feats)) for seat in range(len(names))]
        answer = Result(team, scores, outright, tuple(debriefs) if fallen or away or feats else ())
        desk.enter(matter, answer, correcting=is_correction(context))
        print_answer(desk, number, as_json=as_json)


def fight(
    campaign: CampaignArgument,
    number: NumberArgument,
    armies: ArmiesOption = None,
    bots: Annotated[
        str | None, typer.Option(metavar="A,B", help="One for each army, or one for all, as for `wartable battle`.")
    ] = None,
    table: TableOption = None,
    record: RecordOption = None,
    html: HtmlOption = None,
    secret: AsOption = None,
    as_json: JsonOption = False,
) -> None:
    """Have bots fight a battle that is due, and enter its result. A commander with no list fields a starter."""
    from msgspec.structs import replace

    from wartable.bots.registry import bot_names
    from wartable.campaigns import fighting
    from wartable.campaigns.answers import Venue
    from wartable.campaigns.mustering import muster
    from wartable.cli.campaign.desk import opened
    from wartable.cli.campaign.layout import print_answer

    with opened(campaign, secret) as desk:
        matter, by = desk.matter(number), desk.by
        fixture = fighting.due(desk.campaign, matter.key)
        if not matter.can_answer:
            raise BadInputError(f"That battle is for {matter.whose} or the organiser to leave to bots.")
        lists = dict(assigned(armies, [desk.names[each] for each in fixture.seats], "--army"))
        check_outputs([record, html], inputs=[*lists.values(), table])
        brought = {fixture.seats[seat]: load_army(source) for seat, source in lists.items()}
        setup, warnings = muster(desk.campaign.charter, fixture, brought, table_from(table))
        named = bot_names(bots, len(fixture.seats)) if bots else ()
        for warning in warnings:
            warn(warning)
        compile_geometry()
        game = fighting.fought_by_bots(replace(setup, played_by=named or setup.played_by), trusted=named)
        write_battle(game, record, html)
        desk.change(lambda stored: fighting.settle(stored, matter.key, game.battle, Venue.BOTS, by))
        print_answer(desk, number, as_json=as_json)
    point_to_replay(html)


def _scores(typed: str) -> tuple[int, int]:
    if (match := re.fullmatch(r"(\d{1,9}) ?[-:, ] ?(\d{1,9})", plain(typed))) is None:
        raise BadInputError(f"--vp takes both sides' Victory Points, such as 7-3, not '{typed}'.")
    return int(match[1]), int(match[2])


def _character(typed: str, known: Iterable[str]) -> str:
    """A name in full, if it fits one that is known. Any other will do, since a real table needs no list."""
    names = list(dict.fromkeys(known))
    return names[meant(typed, names, "character")] if best_fits(typed, names) else name_from(typed)


def _known(charter: "Charter", fixture: "Fixture", seat: int, is_unique: bool | None = None) -> Iterator[str]:
    """Those whom a battle's rules name, and on the list a Unique model by its own name and any other by its unit's."""
    for named in (*fixture.marked[seat : seat + 1], *fixture.barred[seat : seat + 1]):
        yield from (each.name for each in named if is_unique in (each.is_unique, None))
    army = charter.commanders[fixture.seats[seat]].army
    for unit in army.units if army and is_unique is not None else ():
        yield from (model.name for model in unit.models) if is_unique else [unit.name]


def _of(seat: int, reported: list[tuple[int, _T]]) -> tuple[_T, ...]:
    return tuple(dict.fromkeys(each for whose, each in reported if whose == seat))
