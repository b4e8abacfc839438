"""`wartable simulate`, `wartable compare` and `wartable resume`."""

import os
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from wartable.cli.lineup import (
    BattlezoneOption,
    BotsOption,
    CeilingOption,
    SeedOption,
    TableOption,
    armies_for,
    mission_from,
    seed_or_new,
    table_from,
)
from wartable.cli.output import JsonOption
from wartable.cli.run_options import (
    CsvOption,
    FixedSidesOption,
    GamesOption,
    JobsOption,
    MissionsOption,
    OwnBotsOption,
    PrecisionOption,
    ReportOption,
    RunArgument,
    SaveOption,
    SchedulerOption,
    UnitsCsvOption,
    goal_from,
    new_run_file,
    own_bots,
    saved_run,
)
from wartable.errors import BadInputError, WartableError

if TYPE_CHECKING:
    from wartable.cli.sitting import Sitting
    from wartable.lab.batch import Batch
    from wartable.lab.saved import Goal, SavedRun


def simulate(
    first: Annotated[str, typer.Argument(metavar="ARMY", help="The army whose win rate is wanted.")],
    second: Annotated[str, typer.Argument(metavar="ARMY", help="Its opponent.")],
    games: GamesOption = None,
    precision: PrecisionOption = None,
    mission: MissionsOption = None,
    seed: SeedOption = None,
    bots: BotsOption = "greedy",
    table: TableOption = None,
    ceiling: CeilingOption = None,
    battlezone: BattlezoneOption = None,
    fixed_sides: FixedSidesOption = False,
    jobs: JobsOption = None,
    scheduler: SchedulerOption = None,
    save: SaveOption = None,
    report: ReportOption = None,
    csv: CsvOption = None,
    units_csv: UnitsCsvOption = None,
    as_json: JsonOption = False,
) -> None:
    """Fight many battles between bots, and give the first army's win rate."""
    from wartable.bots.registry import bot_names
    from wartable.cli.sitting import Sitting
    from wartable.lab.batch import Batch

    sitting, goal = Sitting(jobs, scheduler, report, csv, units_csv, as_json), goal_from(games, precision)
    sitting.check(save, inputs=[first, second, table, mission])
    chosen = mission_from(mission)
    armies = armies_for([first, second], chosen)
    batch = Batch(
        armies,
        bot_names(bots, len(armies)),
        _seed(seed, save),
        chosen,
        table_from(table),
        fixed_sides,
        ceiling,
        battlezone,
    )
    _start(sitting, (batch,), [first, second], goal, save)


def compare(
    first: Annotated[str, typer.Argument(metavar="ARMY", help="A list as it is.")],
    second: Annotated[str, typer.Argument(metavar="CHANGED", help="The list with a change.")],
    opponents: Annotated[list[str], typer.Argument(metavar="OPPONENT...", help="The armies that both are to fight.")],
    games: GamesOption = None,
    precision: PrecisionOption = None,
    mission: MissionsOption = None,
    seed: SeedOption = None,
    bots: BotsOption = "greedy",
    table: TableOption = None,
    ceiling: CeilingOption = None,
    battlezone: BattlezoneOption = None,
    fixed_sides: FixedSidesOption = False,
    jobs: JobsOption = None,
    scheduler: SchedulerOption = None,
    save: SaveOption = None,
    report: ReportOption = None,
    csv: CsvOption = None,
    units_csv: UnitsCsvOption = None,
    as_json: JsonOption = False,
) -> None:
    """Say whether a change makes a list better. Each version fights --games battles against each opponent."""
    from wartable.bots.registry import bot_names
    from wartable.cli.sitting import Sitting
    from wartable.lab.batch import Batch
    from wartable.lab.comparison import paired_batches

    sitting, goal = Sitting(jobs, scheduler, report, csv, units_csv, as_json), goal_from(games, precision)
    names = [first, second, *opponents]
    sitting.check(save, inputs=[*names, table, mission])
    chosen = mission_from(mission)
    one, other, *enemies = armies_for(names, chosen)
    like = Batch((), bot_names(bots, 2), _seed(seed, save), chosen, table_from(table), fixed_sides, ceiling, battlezone)
    _start(sitting, paired_batches((one, other), enemies, like), names, goal, save)


def resume(
    run: RunArgument,
    games: GamesOption = None,
    precision: PrecisionOption = None,
    bots: OwnBotsOption = None,
    jobs: JobsOption = None,
    scheduler: SchedulerOption = None,
    report: ReportOption = None,
    csv: CsvOption = None,
    units_csv: UnitsCsvOption = None,
    as_json: JsonOption = False,
) -> None:
    """Finish a run of `simulate` or `compare`, take it further, or report on it again."""
    from wartable.cli.sitting import Sitting

    sitting, saved = Sitting(jobs, scheduler, report, csv, units_csv, as_json), saved_run(run)
    sitting.check(None, inputs=[saved.path, *saved.names])
    goal = saved.goal() if games is None and precision is None else goal_from(games, precision)
    sitting.carry_on(saved, goal, trusted=own_bots(saved, bots))


def _already_saved(save: Path | None) -> "SavedRun | None":
    from wartable.lab.saved import SavedRun

    return SavedRun.open(save) if save and os.path.lexists(save) else None


def _seed(seed: int | None, save: Path | None) -> int:
    saved = _already_saved(save)
    return saved.batches[0].seed if saved and seed is None else seed_or_new(seed)


def _start(sitting: "Sitting", batches: "tuple[Batch, ...]", names: list[str], goal: "Goal", save: Path | None) -> None:
    from wartable.lab.saved import SavedRun

    for batch in batches:
        batch.setup(0)  # refuses armies that cannot meet
    earlier = _already_saved(save)
    saved = earlier or SavedRun.create(save or new_run_file(), batches, names, goal)
    if differences := saved.differences(batches):
        raise BadInputError(
            f"{save}: the run that is saved there differs in its {' and '.join(differences)}, and the two cannot be "
            "mixed. Give --save another file, or go on with that run by `wartable resume`."
        )
    try:
        sitting.carry_on(saved, goal, trusted=batches[0].bots)
    except WartableError:
        if not earlier and not any(saved.rows()):
            saved.path.unlink()
        raise
