"""`wartable watch`."""

from itertools import islice
from typing import TYPE_CHECKING, Annotated

import typer

from wartable.cli.battle import HtmlOption, RecordOption, show_battle
from wartable.cli.lineup import compile_geometry
from wartable.cli.output import JsonOption, check_outputs, complain, warn
from wartable.cli.run_options import MOST_GAMES, OwnBotsOption, RunArgument, own_bots, saved_run
from wartable.errors import BadInputError

if TYPE_CHECKING:
    from wartable.lab.saved import SavedRun

FAILED = 1


def watch(
    run: RunArgument,
    number: Annotated[int, typer.Argument(metavar="N", min=0, max=MOST_GAMES, help="The battle's number, from 0.")],
    version: Annotated[int, typer.Option("--list", metavar="N", min=1, max=2, help="In a comparison, which list.")] = 1,
    opponent: Annotated[int, typer.Option(metavar="N", min=1, help="In a comparison, against which opponent.")] = 1,
    bots: OwnBotsOption = None,
    record: RecordOption = None,
    html: HtmlOption = None,
    as_json: JsonOption = False,
) -> None:
    """Fight one battle of a run again, and tell it turn by turn. One that failed is told as far as it came."""
    from wartable.lab.runs import check_bots

    saved = saved_run(run)
    check_outputs([record, html], inputs=[saved.path, *saved.names])
    batch = _batch_of(saved, version, opponent)
    check_bots(saved, own_bots(saved, bots))
    compile_geometry()
    result, game = saved.batches[batch].fight(number)

    then = next(islice(saved.rows(), number, None), None)
    if then is None:
        warn(f"the run has not come as far as battle {number}. This is how it would go.")
    elif then[batch] != result:
        warn("this battle went otherwise in the run. wartable, a bot or the platform has changed since.")
    if game:
        show_battle(game, record, html, as_json=as_json)
    if result.failure is not None:
        complain(f"battle {number} failed {'here' if game else 'as it was set up'}: {result.failure}")
        raise typer.Exit(FAILED)


def _batch_of(saved: "SavedRun", version: int, opponent: int) -> int:
    batch = 2 * (opponent - 1) + version - 1
    if batch >= len(saved.batches):
        pairs = len(saved.batches) // 2
        way_out = f"Give --opponent from 1 to {pairs}." if pairs else "--list and --opponent are for comparisons."
        raise BadInputError(f"{saved.path}: the run has no list {version} against opponent {opponent}. {way_out}")
    return batch
