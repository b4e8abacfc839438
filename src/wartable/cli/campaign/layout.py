"""A campaign in the terminal."""

from collections.abc import Iterable, Iterator

import msgspec
from rich.padding import Padding
from rich.table import Table
from rich.text import Text

from wartable.campaigns.briefings import Briefing
from wartable.campaigns.charter import ORGANISER
from wartable.campaigns.course import Happening
from wartable.campaigns.displays import Diagram, Sheet
from wartable.campaigns.fixtures import Fixture
from wartable.campaigns.questions import Choice, Pairing
from wartable.campaigns.reports import Matter, Report
from wartable.cli.campaign.desk import Desk
from wartable.cli.output import print_json, safe, stdout


def say(text: str, indent: int = 0, style: str = "") -> None:
    """Print a line. Only a terminal has it wrapped: a file or a pipe gets it whole."""
    if stdout.is_terminal:
        stdout.print(Padding.indent(safe(text, style), indent))
    else:
        stdout.print(safe(" " * indent + text), soft_wrap=True)


def heading(text: str) -> None:
    """Begin a section."""
    stdout.print(safe(f"\n{text}", "bold"), soft_wrap=True)


def print_command(command: str, indent: int = 5) -> None:
    """Print a command or a link on one line, so that it can be copied."""
    stdout.print(safe(" " * indent + command, "cyan"), soft_wrap=True)


def print_campaign(desk: Desk, *, entries: bool, as_json: bool) -> None:
    """All that the reader may know."""
    if as_json:
        print_json(document(desk))
        return
    report = desk.report
    _print_title(desk)
    print_sheets(report)
    print_history(report.history)
    _print_corrections(report)
    if entries:
        _print_entries(desk)
    _print_what_is_left(desk, in_full=True)


def print_change(desk: Desk, done: str, *, as_json: bool) -> None:
    """What a command has done, what has followed from it, and what is awaited now."""
    if as_json:
        print_json(document(desk))
        return
    for line in (done, *desk.news):
        say(line)
    _print_what_is_left(desk, in_full=False)


def print_answer(desk: Desk, number: int, *, as_json: bool) -> None:
    """The same, for an answer."""
    matter = desk.matter(number)
    print_change(desk, f"Entered. {matter.prompt}: {matter.retold}.", as_json=as_json)


def document(desk: Desk) -> dict[str, object]:
    """The reader's report, with each question's number and the command that answers it."""
    report = desk.report
    matters = [
        {"number": desk.numbers[each.key], "command": desk.command(each), **msgspec.structs.asdict(each)}
        for each in report.matters
    ]
    set_aside = [{"number": desk.numbers[each.key], **msgspec.structs.asdict(each)} for each in report.set_aside]
    history = [each._asdict() for each in report.history]
    return {
        "id": desk.id,
        **msgspec.structs.asdict(report),
        "matters": matters,
        "history": history,
        "set_aside": set_aside,
    }


def print_sheets(report: Report) -> None:
    """A report's tables, and its drawing as text."""
    for sheet in report.sheets:
        print_sheet(sheet)
    if report.diagram:
        heading(report.diagram.title)
        for line in _diagram_lines(report.diagram, report.sides):
            say(line, 2)


def print_sheet(sheet: Sheet) -> None:
    """A table. A cell that stands out has an asterisk."""
    heading(sheet.title + " (only you see this)" * sheet.is_secret)
    table = Table(box=None, pad_edge=False)
    for column in sheet.columns:
        table.add_column(safe(column), overflow="fold")
    for row, cells in enumerate(sheet.rows):
        table.add_row(*(safe(f"{cell}{' *' * ((row, at) in sheet.marked)}") for at, cell in enumerate(cells)))
    stdout.print(Padding.indent(table if sheet.rows else Text("None"), 2))
    if sheet.note:
        say(sheet.note, 2, "dim")


def print_history(history: Iterable[Happening], stage: str = "") -> None:
    """Some lines of a history, under their stages' names. `stage` is one whose name is printed already."""
    for each in history:
        if each.stage != stage:
            heading(stage := each.stage)
        say(each.text, 2)


def print_briefing(briefing: Briefing) -> None:
    """All that the players of a battle need."""
    heading(briefing.title)
    for line in (f"Mission: {briefing.mission}. {briefing.objectives}", *briefing.notes):
        say(line, 2)
    heading("In force")
    for each in briefing.effects:
        say(f"{each.whose}: {each.name}", 2, "bold")
        say(each.effect, 4)
    if not briefing.effects:
        say("No campaign rule changes this battle.", 2)
    if not briefing.synopsis:
        say("The rest of the mission's rules are in its rulebook.", 2)
    elif briefing.effects:
        say("These take the place of the mission's own rules, below, wherever they differ.", 2)
    for section in briefing.synopsis:
        heading(section.title)
        for clause in section.clauses:
            say(f"{clause.name}. {clause.text}" if clause.name else clause.text, 2)


def _print_title(desk: Desk) -> None:
    report = desk.report
    limit = f", {report.points:,} points" if report.points else ""
    say(f"{report.name} ({desk.id}): {report.kind_name}{limit}, {report.stage}", style="bold")
    for side, title in enumerate(report.sides):
        if (team := [name for name, own in report.commanders if own == side]) != [title]:
            say(f"{title}: {', '.join(team)}", 2)
    if report.options:
        say(f"Optional rules: {', '.join(each.name for each in report.options)}", 2)
    if report.reader is not None:
        say(f"You are {'the organiser' if report.reader == ORGANISER else desk.names[report.reader]}.", 2)


def _diagram_lines(diagram: Diagram, sides: tuple[str, ...]) -> Iterator[str]:
    names = {place.id: place.name for place in diagram.places}
    for place in sorted(diagram.places, key=lambda place: (place.y, place.x)):
        holder = "" if place.side is None else f"{'held' if diagram.is_map else 'won'} by {sides[place.side]}"
        facts = "; ".join(filter(None, (place.detail, holder, "being fought now" * place.is_current)))
        yield place.name + f" ({facts})" * bool(facts)
        routes = [route for route in diagram.routes if place.id in (route.start, route.end)]
        if diagram.is_map and routes:
            yield "  borders " + ", ".join(names[each.end if each.start == place.id else each.start] for each in routes)
        for route in () if diagram.is_map else (each for each in routes if each.start == place.id):
            yield f"  {route.label} -> {names[route.end]}{' (taken)' * route.is_taken}"
    yield from filter(None, [diagram.note])


def _print_corrections(report: Report) -> None:
    if report.corrections:
        heading("Corrections")
    for each in report.corrections:
        deed = "struck out" if each.is_struck else "changed"
        say(f"{each.at.astimezone():%Y-%m-%d %H:%M}: {each.by} {deed} '{each.prompt}'.", 2)


def _print_entries(desk: Desk) -> None:
    answered = (each for each in desk.report.matters if not each.is_awaited)
    rows = tuple((desk.numbers[each.key], each.stage, each.prompt, each.retold) for each in answered)
    note = "Change one with `wartable campaign correct`, or have it asked again with `wartable campaign strike`."
    print_sheet(Sheet("Entries", ("Number", "Stage", "Question", "Answer"), rows, note))


def _print_what_is_left(desk: Desk, *, in_full: bool) -> None:
    report = desk.report
    if report.set_aside:
        heading("Set aside")
    for aside in report.set_aside:
        say(f"{desk.numbers[aside.key]:>3}. {aside.prompt}. {aside.why}")
    heading(f"The campaign is over. {report.verdict}" if report.verdict else "Awaited")
    for matter in report.matters:
        if matter.is_awaited:
            say(f"{desk.numbers[matter.key]:>3}. {matter.prompt}")
            _print_ways_to_answer(desk, matter, in_full=in_full)
    if in_full and (open_to_change := [each for each in report.matters if _is_open_to_change(each, report)]):
        heading("Unless you change it")
        for matter in open_to_change:
            say(f"{desk.numbers[matter.key]:>3}. {matter.prompt}: {matter.retold or 'left to the dice'}.")
            print_command(desk.command(matter))


def _is_open_to_change(matter: Matter, report: Report) -> bool:
    """Whether it is a choice of this stage that the reader can take back, or that has been assumed for them."""
    is_current = matter.stage == report.stage and not (report.verdict or matter.is_awaited or matter.can_strike)
    return is_current and matter.can_answer and isinstance(matter.question, Choice | Pairing)


def _print_ways_to_answer(desk: Desk, matter: Matter, *, in_full: bool) -> None:
    question, command = matter.question, desk.command(matter)
    if not matter.can_answer and desk.report.reader != ORGANISER:
        say(f"For: {matter.whose}", 5)
        return
    if isinstance(question, Choice):
        for option in question.options if in_full else ():
            say(f"- {option.name}{f': {option.detail}' * bool(option.detail)}", 5)
        wanted = question.most if question.least == question.most else f"{question.least} to {question.most}"
        listed = "these" if in_full else ", ".join(each.name for each in question.options)
        say(f"Choose {wanted} of {listed}." if question.options else "There is nothing left to choose.", 5)
    elif isinstance(question, Pairing):
        say(f"Unless you name others: {question.retold(question.usual, desk.campaign.charter)}.", 5)
    print_command(command)
    if isinstance(question, Fixture):
        _print_what_else_counts(question, in_full=in_full)
    if matter.briefing:
        say(f"The mission is {matter.briefing.mission}. Read its briefing, or leave it to bots:", 5)
        print_command(desk.line("brief", matter))
        print_command(desk.line("fight", matter))
    flags = ["--none"] * (matter.can_pass or (isinstance(question, Choice) and not question.least))
    flags += ["--chance"] * (matter.can_leave_to_chance and not isinstance(question, Pairing))
    if flags and in_full:
        say(f"{'Or' if question else 'For an absentee, leave --as out and'} give {' or '.join(flags)}.", 5, "dim")


def _print_what_else_counts(fixture: Fixture, *, in_full: bool) -> None:
    if fixture.has_casualties:
        say("Add --warlord WHO=MODEL for a fallen Warlord, or --unique WHO=MODEL for any fallen Unique model.", 5)
        if marked := [each.name for seat in fixture.marked for each in seat]:
            say(f"Add --absent WHO=MODEL if an army was without {' or '.join(marked)}.", 5)
    if fixture.feats:
        say(f"Add --achieved WHO=NAME for {' or '.join(each.name for each in fixture.feats)}.", 5)
        for each in fixture.feats if in_full else ():
            say(f"- {each.name}: {each.detail}", 5)
