"""Whether an army keeps to the rules for choosing one."""

import math
from collections.abc import Iterator

from wartable.armies.army import Army, Verdict
from wartable.armies.printed import mentions
from wartable.rulesets.heresy.terms import USUAL_POINTS_STEP
from wartable.rulesets.hh2.lists.datasheets import datasheets
from wartable.rulesets.hh2.lists.legality import (
    attachments,
    chart,
    cohorts,
    commanders,
    consuls,
    dark_angels,
    factions,
    rites,
    spending,
)
from wartable.rulesets.hh2.lists.legality.names import rites_of_war
from wartable.rulesets.hh2.lists.legality.reading import Units


def check(army: Army, points: int | None = None, mission: str | None = None) -> Verdict:
    """Judge an army by a points limit, else its own, else the next usual one. Every mission uses the Crusade chart."""
    units = datasheets(army)
    limit = points or army.points_limit or math.ceil(army.points / USUAL_POINTS_STEP) * USUAL_POINTS_STEP
    by_crusade_chart = mission is not None or not army.chart
    problems = (
        *spending.problems(units, limit),
        *(chart.problems(units) if by_crusade_chart else ()),
        *factions.problems(units, army.allegiance),
        *commanders.problems(units),
        *attachments.problems(units),
        *rites.problems(units, army.allegiance),
        *consuls.problems(units),
        *dark_angels.problems(units),
        *cohorts.problems(units),
    )
    unchecked = _unchecked(army, units, by_crusade_chart=by_crusade_chart)
    return Verdict(tuple(dict.fromkeys(problems)), tuple(unchecked))


def _unchecked(army: Army, units: Units, *, by_crusade_chart: bool) -> Iterator[str]:
    if not by_crusade_chart:
        yield f"The slots of the {army.chart}: only the Crusade chart is checked."
    if not army.allegiance:
        yield "The army's Allegiance: the list gives none."
    for rite in rites_of_war(units):
        if mentions(rite, rites.LIMITS):
            yield f"The roles and upgrades that {rite} lets units take."
        else:
            yield f"The limits that {rite} sets on the list, and the roles that it lets units take."
