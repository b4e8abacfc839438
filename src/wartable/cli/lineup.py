"""The options that say who fights where, which `battle` and `simulate` share."""

import os.path
import secrets
from itertools import combinations, cycle, islice
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, TypeAlias

import typer

from wartable.armies.army import Army
from wartable.cli.output import safe, stderr, warn
from wartable.rulesets.armies import check_army, load_army, starter_armies
from wartable.rulesets.rivals import nearest_to, rivals_of, usual_starters

if TYPE_CHECKING:
    from wartable.engine.setup import OwnMission
    from wartable.table.terrain import Table

STARTER_POINTS = 2000
LARGEST_SEED = 2**63 - 1

MissionOption: TypeAlias = Annotated[
    str | None,
    typer.Option(
        "--mission", metavar="ID|FILE", help="See `wartable missions`, or give your own. Rolled for if left out."
    ),
]
SeedOption: TypeAlias = Annotated[
    int | None,
    typer.Option("--seed", metavar="N", min=0, max=LARGEST_SEED, help="The same seed gives the same dice and terrain."),
]
BotsOption: TypeAlias = Annotated[
    str,
    typer.Option(
        "--bots", metavar="A,B", help="greedy, planner, random or module:Class; one for each army, or one for all."
    ),
]
TableOption: TypeAlias = Annotated[
    Path | None, typer.Option("--table", metavar="FILE", help="Your own terrain layout, in place of a generated one.")
]
BattlezoneOption: TypeAlias = Annotated[
    str | None,
    typer.Option("--battlezone", metavar="ID", help="Conditions to lay over the mission. See `wartable missions`."),
]
CeilingOption: TypeAlias = Annotated[
    bool | None,
    typer.Option("--ceiling/--no-ceiling", help="For a Zone Mortalis. It has one unless its table file says not."),
]


def seed_or_new(seed: int | None) -> int:
    """The seed given, or a new one that is short enough to type again."""
    return secrets.randbelow(1_000_000) if seed is None else seed


def mission_from(named: str | None) -> "str | OwnMission | None":
    """A mission's id as it is, or the mission in a file. No id has a dot or a slash, but nor need a file's name."""
    from wartable.rulesets.own_missions import read_mission
    from wartable.rulesets.registry import RULESETS

    if not named or any(named in ruleset.missions for ruleset in RULESETS.values()):
        return named
    is_file = named != Path(named).stem or os.path.isfile(named)  # noqa: PTH113 - Path.is_file raises on a long name
    return read_mission(named) if is_file else named


def allies_for(named: list[str], mission: "str | OwnMission | None", seats: int) -> tuple[Army, ...]:
    """The armies of a team game: those named, and then the mission's usual two, turn about."""
    from wartable.rulesets.registry import RULESETS

    suited = (key for each in reversed(RULESETS.values()) for key, it in each.missions.items() if it.team_games)
    armies = armies_for(named, mission if named else mission or next(suited))
    return (*armies, *islice(cycle(armies[-2:]), max(0, seats - len(armies))))


def armies_for(named: list[str], mission: "str | OwnMission | None") -> tuple[Army, ...]:
    """The armies named. Any more that the mission needs are its own starters, or the nearest that suit it."""
    from wartable.rulesets.registry import RULESETS, mission_named, ruleset_of_mission

    armies = [load_army(name) for name in named]
    chosen = None if mission is None else mission_named(mission)
    terms = chosen.army_terms if chosen else None
    for name, army in dict(zip(named, armies, strict=True)).items():
        if faults := check_army(army, mission=terms).problems:
            warn(f"{name} is not a legal list, and is played all the same. {' '.join(faults)}")
    ruleset = ruleset_of_mission(mission) if mission is not None else next(iter(RULESETS.values()))
    others = _in_order_of_merit(armies[0].ruleset if armies else ruleset.id, armies, chosen.starters if chosen else ())
    wanted = min(len(others), max(0, (chosen.players if chosen else 2) - len(armies)))
    if chosen is None or any(army.ruleset != ruleset.id for army in armies):
        return (*armies, *others[:wanted])
    suited = (
        rest
        for rest in combinations(others, wanted)
        if not chosen.misfit([*armies, *rest]) and not any(check_army(army, mission=terms).problems for army in rest)
    )
    fielded = (*armies, *next(suited, others[:wanted]))
    if misfit := chosen.misfit(fielded):
        warn(misfit)
    return fielded


def _in_order_of_merit(ruleset: str, named: list[Army], own: tuple[str, ...]) -> list[Army]:
    """The starters that are not yet fielded: a mission's own for its empty seats first, then the best matched."""
    starters = starter_armies(ruleset)
    first = [starters[key] for key in (*own[len(named) :], *own[: len(named)]) if key in starters]
    rest = (rivals_of(named[0]) if named else nearest_to(STARTER_POINTS, usual_starters(ruleset))).values()
    return [army for army in (*first, *(army for army in rest if army not in first)) if army not in named]


def table_from(path: Path | None) -> "Table | None":
    """The layout in a table file, if one is named."""
    from wartable.table.table_file import read_table

    return read_table(path) if path else None


def compile_geometry() -> None:
    """Make the geometry ready, saying so if that will take a while."""
    from wartable.table.kernels.compiler import cache_folder
    from wartable.table.warm_up import warm_up

    how_often = "once" if cache_folder() else "every time, since your cache folder cannot be written"
    notice = f"Compiling the table's geometry. This takes about half a minute, {how_often}."
    warm_up(lambda: stderr.print(safe(notice, "dim")))
