"""`wartable army`: the starter armies, and players' lists as wartable reads them."""

import os.path
from pathlib import Path
from typing import Annotated, TypeAlias

import msgspec
import typer

from wartable.armies.army import Army, ModelEntry, RuleUse, UnitEntry
from wartable.armies.army_writer import army_as_toml, written_weapon
from wartable.cli.army_cards import army_sheet, starters_table, verdict_sheet
from wartable.cli.lineup import mission_from
from wartable.cli.output import JsonOption, print_json, safe, stdout, warn
from wartable.errors import BadInputError, unknown
from wartable.files import write_bytes
from wartable.rulesets.armies import (
    check_army,
    command_points,
    in_full,
    load_army,
    read_army,
    rule_uses,
    starter_armies,
    validate,
)

ArmyArgument: TypeAlias = Annotated[
    str, typer.Argument(metavar="ARMY", help="A roster (.rosz, .ros, .json), an army file (.toml) or a starter's name.")
]

app = typer.Typer(
    help="List the starter armies, and show, check or convert a list of your own.",
    epilog="Example: wartable army show imperial-fists-2000",
    no_args_is_help=True,
)


@app.command("list", epilog="Example: wartable army list")
def list_starters(as_json: JsonOption = False) -> None:
    """List the starter armies."""
    starters = starter_armies()
    if as_json:
        print_json([{"name": name, "ruleset": army.ruleset, "points": army.points} for name, army in starters.items()])
    else:
        stdout.print(starters_table(starters))


@app.command(epilog="Example: wartable army show my-legion.rosz")
def show(source: ArmyArgument, as_json: JsonOption = False) -> None:
    """Show an army as wartable reads it, and the rules on it that are not applied."""
    army = load_army(source)
    if as_json:
        print_json(_army_json(in_full(army), rule_uses(army)))
    else:
        stdout.print(army_sheet(in_full(army), rule_uses(army), command_points(army)))


@app.command(epilog="Example: wartable army check my-legion.rosz --points 3000")
def check(
    source: ArmyArgument,
    mission: Annotated[str | None, typer.Option(metavar="ID|FILE", help="Judge it by this mission's limits.")] = None,
    points: Annotated[int | None, typer.Option(metavar="N", min=1, help="In place of the list's own limit.")] = None,
    as_json: JsonOption = False,
) -> None:
    """Check that an army is legal. The exit status is 1 if it is not."""
    army = load_army(source)
    verdict = check_army(army, points, None if mission is None else _army_terms(mission, army))
    if as_json:
        found = {"legal": not verdict.problems, "problems": verdict.problems, "unchecked": verdict.unchecked}
        print_json(found | _resources_json(army))
    else:
        stdout.print(verdict_sheet(army, verdict, command_points(army)))
    if verdict.problems:
        raise typer.Exit(1)


@app.command(epilog="Example: wartable army convert my-legion.rosz my-legion.toml")
def convert(
    source: ArmyArgument,
    out: Annotated[Path, typer.Argument(metavar="OUT.toml", help="The army file to write.", readable=False)],
    force: Annotated[bool, typer.Option("--force", help="Replace the file if it exists.")] = False,
    as_json: JsonOption = False,
) -> None:
    """Write a roster or a starter as an army file that you can edit."""
    army = read_army(source)
    if os.path.lexists(out) and not force:
        raise BadInputError(f"{out}: the file exists already. Choose another name, or add --force to replace it.")
    write_bytes(out, army_as_toml(army).encode())
    try:
        validate(army)
    except BadInputError as error:
        warn(f"mend this in {out} before you play it: {error}")
    if as_json:
        print_json({"file": str(out), "ruleset": army.ruleset, "name": army.name, "points": army.points})
    else:
        stdout.print(safe(f"Wrote {army.name} ({army.points:,g} points) to {out}"), soft_wrap=True)


def _army_terms(named: str, army: Army) -> str:
    """The id by which an army is checked for a mission of its ruleset."""
    from wartable.engine.ruleset import mission_of
    from wartable.rulesets.registry import ruleset_named

    ruleset, mission = ruleset_named(army.ruleset), mission_from(named) or named
    if isinstance(mission, str) and mission not in ruleset.missions:
        raise unknown(f"{army.ruleset} mission", mission, ruleset.missions)
    return mission_of(ruleset, mission).army_terms


def _army_json(army: Army, uses: list[RuleUse]) -> dict[str, object]:
    return {
        "ruleset": army.ruleset,
        "name": army.name,
        "allegiance": army.allegiance,
        "points": army.points,
        **_resources_json(army),
        "units": [_unit_json(unit) for unit in army.units],
        "weapons": army.weapons,
        "notes": army.notes,
        "rules": [msgspec.structs.asdict(use) for use in uses],
    }


def _resources_json(army: Army) -> dict[str, object]:
    """Its Power Level and its Command Points, of those that it has."""
    resources = {"power": army.power or None, "command_points": command_points(army)}
    return {key: value for key, value in resources.items() if value is not None}


def _unit_json(unit: UnitEntry) -> dict[str, object]:
    return msgspec.structs.asdict(unit) | {"models": [_model_json(model) for model in unit.models]}


def _model_json(model: ModelEntry) -> dict[str, object]:
    """A model as an army file has it, with every key."""
    return msgspec.structs.asdict(model) | {"weapons": list(map(written_weapon, model.weapons))}
