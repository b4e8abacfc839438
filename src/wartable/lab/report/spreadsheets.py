"""A run's rows as CSV files that a spreadsheet opens as they are."""

from collections.abc import Callable, Iterator, Sequence
from typing import TypeAlias

from wartable.engine.narration.names import told_apart
from wartable.lab.results import Result
from wartable.lab.runs import Run
from wartable.spreadsheets import Cell, as_csv

_Row: TypeAlias = list[Cell]
_UNIT_COLUMNS = (
    "army unit points models wounds wounds_dealt points_dealt wounds_taken points_taken "
    "points_taken_otherwise wounds_regained vp models_left destroyed_in_round attacked carried"
)


def battles_csv(run: Run) -> bytes:
    """A row for each battle, those that failed too."""
    sides = range(1, len(run.batches[0].armies) + 1)
    scores = [f"{column}_{side}" for column in ("army", "vp") for side in sides]
    return _as_csv(run, ["map", "rounds", *scores, "first_turn", "winner", "result", "failure"], _battle_rows)


def units_csv(run: Run) -> bytes:
    """A row for each unit in each battle that was played to its end."""
    return _as_csv(run, _UNIT_COLUMNS.split(), _unit_rows)


def _battle_rows(armies: Sequence[str], result: Result) -> Iterator[_Row]:
    yield [
        *((result.ledger.map, len(result.ledger.scores)) if result.ledger else (None, None)),
        *armies,
        *(result.vp or [None] * len(armies)),
        None if result.first_turn is None else armies[result.first_turn],
        " and ".join(armies[army] for army in result.winners),
        result.share(0) if result.failure is None else None,
        result.failure,
    ]


def _unit_rows(armies: Sequence[str], result: Result) -> Iterator[_Row]:
    for unit, dealt in zip(result.ledger.units, result.ledger.dealt(), strict=True) if result.ledger else ():
        yield [
            *(armies[unit.army], unit.name, unit.points, unit.models, unit.wounds, dealt.wounds, dealt.worth),
            *(unit.taken, unit.worth(unit.taken), unit.worth(sum(wounds for _, wounds in unit.mishaps))),
            *(unit.regained, unit.vp, unit.models_left, unit.destroyed_in, int(unit.attacked), int(unit.carried)),
        ]


def _as_csv(run: Run, columns: Sequence[str], rows_of: Callable[[Sequence[str], Result], Iterator[_Row]]) -> bytes:
    rows: list[_Row] = [[*(["list", "opponent"] if run.comparison else []), "battle", "seed", "mission", *columns]]
    for index, batch in enumerate(run.batches):
        armies = told_apart(army.name for army in batch.armies)
        which = [index % 2 + 1, index // 2 + 1] if run.comparison else []
        for result in run.results(index):
            start: _Row = [*which, result.number, result.seed, result.mission]
            rows += [start + row for row in rows_of(armies, result)]
    return as_csv(rows)
