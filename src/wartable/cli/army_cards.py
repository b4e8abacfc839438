"""Armies laid out for a terminal."""

from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from itertools import groupby

from rich import box
from rich.console import Group, RenderableType
from rich.padding import Padding
from rich.panel import Panel
from rich.table import Table
from rich.text import Text

from wartable.armies.army import Army, ModelEntry, Printed, RuleUse, UnitEntry, Verdict
from wartable.cli.output import safe

_WIDEST_CELL = 6
"""A model's value that is longer, such as a transport's access points, goes below its profile."""


def starters_table(starters: Mapping[str, Army]) -> Table:
    """The starter armies, a line each."""
    table = _table("Name", "Ruleset", "Points", "Units", "Models", "Allegiance")
    for name, army in starters.items():
        _add_row(table, name, army.ruleset, army.points, len(army.units), _model_count(army), army.allegiance)
    return table


def army_sheet(army: Army, uses: Sequence[RuleUse]) -> Group:
    """A whole army: its heading, a card for each unit, its weapons, and the rules that are not applied."""
    facts = (army.ruleset, army.allegiance, f"{army.points:,g} points", _counted(_model_count(army), "model"))
    return Group(
        Text.assemble(safe(army.name, "bold"), safe(f" ({', '.join(filter(None, facts))})")),
        *_labelled("Army rules", army.rules),
        *(_unit_card(unit, army) for unit in army.units),
        *([_weapons_table(army)] if army.weapons else []),
        Text(),
        *(safe(f"Note: {note}", "yellow") for note in army.notes),
        *_unapplied(uses),
    )


def verdict_sheet(army: Army, verdict: Verdict) -> Group:
    """Whether an army is legal, with each problem and each limit that was not checked."""
    name = f"{army.name} ({army.points:,g} points)"
    if verdict.problems:
        heading = safe(f"{name} is not legal: {_counted(len(verdict.problems), 'problem')}.", "bold red")
    else:
        heading = safe(f"{name} is legal{', as far as it was checked' if verdict.unchecked else ''}.", "green")
    return Group(
        heading,
        *(Padding.indent(safe(problem), 2) for problem in verdict.problems),
        *([Text("Not checked", "bold yellow")] if verdict.unchecked else []),
        *(Padding.indent(safe(limit), 2) for limit in verdict.unchecked),
    )


def _unit_card(unit: UnitEntry, army: Army) -> Panel:
    parts: list[RenderableType] = []
    for (unit_type, profile), models in groupby(unit.models, key=lambda model: (model.type, model.profile)):
        parts.extend(_profile_lines(unit_type, profile))
        parts.extend(_model_line(model) for model in models)
    parts.extend(_labelled("Rules", unit.rules))
    role = unit.role if unit.parent is None else f"{unit.role} with {army.units[unit.parent].name}".strip()
    facts = ", ".join(filter(None, (unit.detachment, role, unit.slot, f"{unit.points:,g} points")))
    title = Text.assemble(safe(unit.name, "bold"), safe(f" ({facts})"))
    return Panel(Group(*parts), title=title, title_align="left")


def _profile_lines(unit_type: str, profile: Printed) -> Iterator[Text]:
    short = [f"{column} {value}" for column, value in profile.items() if len(str(value)) <= _WIDEST_CELL]
    yield Text.assemble(safe("  ".join(short), "cyan"), safe(f"  {unit_type}", "italic"))
    for column, value in profile.items():
        if len(str(value)) > _WIDEST_CELL:
            yield from _labelled(column, [str(value)])


def _model_line(model: ModelEntry) -> Padding:
    weapons = Counter(f"{each.name} [{each.mount}]" if each.mount else each.name for each in model.weapons)
    gear = [name if copies == 1 else f"{copies} x {name}" for name, copies in weapons.items()]
    gear += [*model.rules, *([f"base {model.base}"] if model.base else [])]
    line = Text.assemble(safe(f"{model.count} x {model.name}", "bold"), safe(f": {', '.join(gear)}" if gear else ""))
    return Padding.indent(line, 2)


def _weapons_table(army: Army) -> Table:
    lines = [
        (f"{name} ({mode.name})" if mode.name else name, mode.profile)
        for name, modes in army.weapons.items()
        for mode in modes
    ]
    columns = list(dict.fromkeys(column for _, profile in lines for column in profile))
    table = _table("Weapon", *columns)
    for name, profile in sorted(lines, key=lambda line: line[0].casefold()):
        _add_row(table, name, *(profile.get(column, "") for column in columns))
    return table


def _unapplied(uses: Sequence[RuleUse]) -> Iterator[Text]:
    unapplied = [use for use in uses if not use.applied]
    if not unapplied:
        yield Text("Every rule on this army is applied.", "green")
        return
    yield Text(f"Not applied: {len(unapplied)} of {_counted(len(uses), 'rule')}", "bold yellow")
    for use in unapplied:
        where = "whole army" if use.army_wide else _counted(use.units, "unit")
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


def _counted(count: int, thing: str) -> str:
    return f"{count} {thing}{'' if count == 1 else 's'}"


def _model_count(army: Army) -> int:
    return sum(model.count for unit in army.units for model in unit.models)
