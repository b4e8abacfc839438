"""Whether an army keeps to the rules for choosing one."""

import math
from collections.abc import Callable, Iterable, Iterator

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
from wartable.rulesets.hh2.lists.legality.engagement import Engagement
from wartable.rulesets.hh2.lists.legality.missions import engagement_for
from wartable.rulesets.hh2.lists.legality.names import rites_of_war
from wartable.rulesets.hh2.lists.legality.reading import Units


def check(
    army: Army,
    points: int | None = None,
    mission: str | None = None,
    amendments: Iterable[Callable[[Engagement], Engagement]] = (),
) -> Verdict:
    """Judge an army by a points limit, else its own, else the next usual one. A mission sets the chart.

    Each of the `amendments` changes the terms on which the mission has armies chosen.
    """
    units = datasheets(army)
    limit = points or army.points_limit or math.ceil(army.points / USUAL_POINTS_STEP) * USUAL_POINTS_STEP
    known = engagement_for(army, mission)
    terms = known or Engagement()
    for amend in amendments:
        terms = amend(terms)
    must_defend = limit < army.points and terms.defenders_share > 1
    agreed, limit = limit, round(limit * terms.defenders_share) if must_defend else limit
    problems = (
        *spending.problems(units, limit, terms.uncapped),
        *(chart.problems(units, terms.chart) if known else ()),
        *(problem for beyond in (*terms.limits, *terms.primarch_limits) for problem in beyond(units, limit)),
        *factions.problems(units, army.allegiance),
        *commanders.problems(units, with_a_trait=limit > terms.traits_above),
        *attachments.problems(units),
        *rites.problems(units, army.allegiance),
        *consuls.problems(units),
        *dark_angels.problems(units),
        *cohorts.problems(units),
    )
    unchecked = list(_unchecked(army, units, by_a_chart=known is not None))
    if must_defend:
        unchecked.append(f"Its role: under a limit of {agreed:,} it must be the Defender, who may spend {limit:,}.")
    return Verdict(tuple(dict.fromkeys(problems)), tuple(unchecked))


def _unchecked(army: Army, units: Units, *, by_a_chart: bool) -> Iterator[str]:
    if not by_a_chart:
        yield f"The slots of the {army.chart}: only the Crusade and Zone Mortalis charts are checked."
    if not army.allegiance:
        yield "The army's Allegiance: the list gives none."
    for rite in rites_of_war(units):
        if mentions(rite, rites.LIMITS):
            yield f"The roles and upgrades that {rite} lets units take."
        else:
            yield f"The limits that {rite} sets on the list, and the roles that it lets units take."
