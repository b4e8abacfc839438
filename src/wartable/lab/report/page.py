"""The report as HTML. To import this is to import Matplotlib, so leave it until a report is wanted."""

from collections.abc import Callable
from functools import partial
from typing import TypeAlias

from jinja2 import Environment, PackageLoader, StrictUndefined
from markupsafe import Markup

from wartable.armies.cards import counted
from wartable.lab.report import charts, findings, heat_map
from wartable.lab.report.figures import Figures
from wartable.lab.report.titles import run_title
from wartable.lab.report.versions import Versions
from wartable.lab.runs import Run

Watch: TypeAlias = Callable[[int, int], str]
"""How to watch a battle again, from its batch's index and its number: a command, or a link as `Markup`."""

_templates = Environment(loader=PackageLoader("wartable.lab.report"), autoescape=True, undefined=StrictUndefined)
_templates.filters["percent"] = "{:.0%}".format
_templates.filters["interval"] = lambda ends: f"{ends[0]:.0%} to {ends[1]:.0%}"
_templates.globals |= {"charts": charts, "heat": heat_map, "judge": findings, "counted": counted}


def report_page(run: Run, watch: Watch) -> str:
    """The report on a run or a comparison, as far as it has been played, as a page that needs nothing else."""
    return _templates.get_template("page.html").render(title=run_title(run.saved), body=report_body(run, watch))


def report_body(run: Run, watch: Watch) -> Markup:
    """The same with its styles, to go inside a page that has the app's colours."""
    batches = [Figures(batch, run.results(index)) for index, batch in enumerate(run.batches)]
    watches = [partial(watch, index) for index in range(len(batches))]
    versions = run.comparison and Versions(run.comparison, run.saved.names, batches)
    return Markup(_templates.get_template("body.html").render(batches=batches, watches=watches, versions=versions))
