"""Armies laid out for a terminal."""

from collections.abc import Iterator, Mapping, Sequence

from rich import box
from rich.console import Group, RenderableType
from rich.padding import Padding
from rich.panel import Panel
from rich.table import Table
from rich.text import Text

from wartable.armies import cards
from wartable.armies.army import Army, ModelEntry, Printed, RuleUse, UnitEntry, Verdict
from wartable.armies.cards import counted, model_count
from wartable.cli.output import safe


def starters_table(starters: Mapping[str, Army]) -> Table:
    """The starter armies, a line each."""
    table = _table("Name", "Ruleset", "Points", "Units", "Models", "Allegiance")
    for name, army in starters.items():
        _add_row(table, name, army.ruleset, army.points, len(army.units), model_count(*army.units), army.allegiance)
    return table


def army_sheet(army: Army, uses: Sequence[RuleUse], command_points: int | None) -> Group:
    """A whole army: its heading, a card for each unit, its weapons, and how its rules were read or are not applied."""
    models = counted(model_count(*army.units), "model")
    facts = (
        army.ruleset,
        army.allegiance,
        army.faction,
        f"{army.points:,g} points",
        *cards.resources(army, command_points),
        models,
    )
    return Group(
        Text.assemble(safe(army.name, "bold"), safe(f" ({', '.join(filter(None, facts))})")),
        *_labelled("Army rules", cards.rule_names(army.rules)),
        *(_unit_card(unit, army) for unit in army.units),
        *(_named_rows("Weapon", each) for each in cards.weapon_tables(army, army.weapons)),
        Text(),
        *_readings(uses),
        *(safe(f"Note: {note}", "yellow") for note in army.notes),
        *_unapplied(uses),
    )


def verdict_sheet(army: Army, verdict: Verdict, command_points: int | None) -> Group:
    """Whether an army is legal, with each problem and each limit that was not checked."""
    facts = ", ".join((f"{army.points:,g} points", *cards.resources(army, command_points)))
    name = f"{army.name} ({facts})"
    if verdict.problems:
        heading = safe(f"{name} is not legal: {counted(len(verdict.problems), 'problem')}.", "bold red")
    else:
        heading = safe(f"{name} is legal{', as far as it was checked' if verdict.unchecked else ''}.", "green")
    return Group(
        heading,
        *(Padding.indent(safe(problem), 2) for problem in verdict.problems),
        *([Text("Not checked", "bold yellow")] if verdict.unchecked else []),
        *(Padding.indent(safe(limit), 2) for limit in verdict.unchecked),
    )


def _unit_card(unit: UnitEntry, army: Army) -> Panel:
    parts = [part for line in cards.profile_lines(unit) for part in _profile(line)]
    facts = ", ".join((*cards.place_in_army(unit, army), f"{unit.points:,g} points"))
    title = Text.assemble(safe(unit.name, "bold"), safe(f" ({facts})"))
    parts += [*_labelled("Rules", cards.rule_names(unit.rules)), *_labelled("Factions", cards.factions(unit))]
    return Panel(Group(*parts), title=title, title_align="left")


def _profile(line: cards.ProfileLine) -> Iterator[RenderableType]:
    yield Text("  ").join(filter(None, (safe(_cells(line.cells), "cyan"), safe(line.type, "italic"))))
    if line.parts:
        yield _named_rows("Profile", cards.part_table(line.parts))
    yield from (Padding.indent(safe(_cells(row), "dim cyan"), 4) for row in line.track)
    for column, value in line.remarks.items():
        yield from _labelled(column, [str(value)])
    yield from map(_model_line, line.models)


def _cells(row: Printed) -> str:
    return "  ".join(f"{column} {value}" for column, value in row.items())


def _model_line(model: ModelEntry) -> Padding:
    base = [f"base {model.base}"] if model.base else []
    traits = [f"Traits: {' / '.join(model.traits)}"] if model.traits else []
    gear = [*cards.weapons_carried(model), *cards.rule_names(model.rules), *traits, *base]
    line = Text.assemble(safe(f"{model.count} x {model.name}", "bold"), safe(f": {', '.join(gear)}" if gear else ""))
    return Padding.indent(line, 2)


def _named_rows(heading: str, rows: cards.NamedRows) -> Table:
    columns, lines = rows
    table = _table(heading, *columns)
    for name, profile in lines:
        _add_row(table, name, *(profile.get(column, "") for column in columns))
    return table


def _readings(uses: Sequence[RuleUse]) -> Iterator[RenderableType]:
    if read := [(use.name, reading) for use in uses for reading in use.readings]:
        table = _table("Ability", "Read as")
        for row in read:
            _add_row(table, *row)
        yield from (table, Text())


def _unapplied(uses: Sequence[RuleUse]) -> Iterator[Text]:
    unapplied = [use for use in uses if not use.applied]
    if not unapplied:
        yield Text("Every rule on this army is applied.", "green")
        return
    yield Text(f"Not applied: {len(unapplied)} of {counted(len(uses), 'rule')}", "bold yellow")
    for use in unapplied:
        where = cards.holders(use)
        yield Text.assemble(safe(f"  {use.name}"), safe(f" ({where})" + (f": {use.lacks}" if use.lacks else ""), "dim"))


def _labelled(label: str, names: Sequence[str]) -> Iterator[Text]:
    if names:
        yield Text.assemble(safe(f"{label}: ", "dim"), safe(", ".join(names)))


def _table(*headings: str) -> Table:
    table = Table(box=box.SIMPLE_HEAD, show_edge=False)
    for heading in headings:
        table.add_column(safe(heading), overflow="fold")
    return table


def _add_row(table: Table, *cells: object) -> None:
    table.add_row(*map(safe, cells))
