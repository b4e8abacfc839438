"""`wartable battle` and `wartable missions`."""

from pathlib import Path
from typing import TYPE_CHECKING, Annotated, TypeAlias

import typer

from wartable import files
from wartable.cli.lineup import (
    BattlezoneOption,
    BotsOption,
    CeilingOption,
    MissionOption,
    SeedOption,
    TableOption,
    allies_for,
    armies_for,
    compile_geometry,
    mission_from,
    seed_or_new,
    table_from,
)
from wartable.cli.output import JsonOption, check_outputs, print_json, safe, stderr, stdout

if TYPE_CHECKING:
    from wartable.engine.game import Game

RecordOption: TypeAlias = Annotated[
    Path | None, typer.Option("--record", metavar="FILE", help="Save the battle, for `wartable replay`.")
]
TeamsOption: TypeAlias = Annotated[
    str | None,
    typer.Option("--teams", metavar="TEAMS", help="A team game: the sizes, as 2v1, or each army's team, as a,b,a."),
]
HtmlOption: TypeAlias = Annotated[
    Path | None, typer.Option("--html", metavar="OUT", help="Write a replay that opens in a browser.")
]


def battle(
    armies: Annotated[
        list[str] | None,
        typer.Argument(metavar="[ARMY]...", help="Rosters, army files or starters' names.", show_default=False),
    ] = None,
    mission: MissionOption = None,
    seed: SeedOption = None,
    bots: BotsOption = "greedy",
    table: TableOption = None,
    ceiling: CeilingOption = None,
    battlezone: BattlezoneOption = None,
    teams: TeamsOption = None,
    record: RecordOption = None,
    html: HtmlOption = None,
    as_json: JsonOption = False,
) -> None:
    """Fight one battle between bots, and tell it turn by turn. With no armies, the starters fight."""
    check_outputs([record, html], inputs=[*(armies or []), table, mission])
    layout = table_from(table)  # a faulty one is refused before the rules are loaded

    from wartable.bots.bot import play_out
    from wartable.bots.registry import bot_names, bots_for
    from wartable.engine.teams import teams_in
    from wartable.rulesets.registry import new_game, set_up

    chosen = mission_from(mission)
    sides = () if teams is None else teams_in(teams)
    fielded = allies_for(armies or [], chosen, len(sides)) if sides else armies_for(armies or [], chosen)
    played_by = bot_names(bots, len(fielded))
    setup = set_up(
        fielded,
        seed=seed_or_new(seed),
        mission=chosen,
        table=layout,
        played_by=played_by,
        teams=sides,
        ceiling=ceiling,
        battlezone=battlezone,
    )
    compile_geometry()
    game = new_game(setup)
    play_out(game, bots_for(setup, trusted=played_by))
    show_battle(game, record, html, as_json=as_json)


def show_battle(game: "Game", record: Path | None, html: Path | None, *, as_json: bool) -> None:
    """Tell a battle as far as it has come, and write the files that were asked for."""
    from wartable.cli.report import print_report

    write_battle(game, record, html)
    if as_json:
        print_json(_summary(game))
    else:
        print_report(game.battle.setup, game.events)
    point_to_replay(html)


def write_battle(game: "Game", record: Path | None, html: Path | None) -> None:
    """Write a battle's record and its replay, where they were asked for."""
    from wartable.engine.record import write_record
    from wartable.web.replay import replay_page

    if record:
        write_record(game.record(), record)
    if html:
        files.write_bytes(html, replay_page(game.battle.setup, game.events).encode())


def point_to_replay(html: Path | None) -> None:
    """Say where a replay is, if one was written."""
    if html:
        stderr.print(safe(f"Open the replay in a browser: {html.resolve().as_uri()}"), soft_wrap=True)


def missions(as_json: JsonOption = False) -> None:
    """List the missions, and the battlezones that can be laid over them."""
    from rich.table import Table

    from wartable.rulesets.registry import RULESETS

    rows = [
        {"id": mission.id, "ruleset": ruleset.id, "name": mission.name, "players": mission.players}
        | ({"most_players": mission.most_players} if mission.most_players else {})
        for ruleset in RULESETS.values()
        for mission in ruleset.missions.values()
    ]
    if as_json:
        print_json(rows)
        return
    listing = Table("Id", "Ruleset", "Name", "Players", box=None, pad_edge=False)
    for row in rows:
        mission_id, ruleset_id, name, *players = map(str, row.values())
        listing.add_row(*map(safe, (mission_id, ruleset_id, name, "-".join(players))))
    battlezones = Table("Battlezone", "Ruleset", "Name", box=None, pad_edge=False)
    for ruleset in RULESETS.values():
        for each in ruleset.battlezones.values():
            battlezones.add_row(each.id, ruleset.id, each.name)
    stdout.print(listing, "", battlezones)


def _summary(game: "Game") -> dict[str, object]:
    setup, state = game.battle.setup, game.battle.state
    outcome = game.outcome
    return {
        "ruleset": setup.ruleset,
        "mission": setup.mission,
        **({"battlezone": setup.battlezone} if setup.battlezone else {}),
        "seed": setup.seed,
        "rounds": state.round,
        "winner": next(iter(outcome.winners), None) if outcome else None,
        "vp": outcome and outcome.vp,
        **({"teams": [seat.player for seat in setup.commands]} if setup.commands else {}),
        "verdict": outcome and outcome.verdict,
        "decisions": state.decisions,
        "unapplied": game.battle.unapplied,
    }
