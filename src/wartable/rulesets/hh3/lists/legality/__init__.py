"""Whether an army keeps to the rules for choosing one."""

import math
from collections.abc import Iterator

from wartable.armies.army import Army, Verdict
from wartable.rulesets.heresy.terms import USUAL_POINTS_STEP
from wartable.rulesets.hh3.lists.legality import limits, missions, slots, structure
from wartable.rulesets.hh3.lists.legality.choices import choices
from wartable.rulesets.hh3.lists.legality.detachments import Chart


def check(army: Army, points: int | None = None, mission: str | None = None) -> Verdict:
    """Judge an army by a Points Limit, else its own, else the next usual one that the mission allows."""
    chart = Chart(choices(army), army.faction)
    usual = math.ceil(army.points / USUAL_POINTS_STEP) * USUAL_POINTS_STEP
    least = missions.ENGINE_KILL_POINTS if mission in missions.ENGINE_KILL else 0
    limit = points or max(least, army.points_limit or usual)
    problems = (
        *limits.problems(chart, limit, army.allegiance),
        *(missions.problems(chart, mission, limit) if mission else ()),
        *structure.problems(chart, limit),
        *slots.problems(chart),
    )
    unchecked = (*(() if mission else missions.unchecked(chart)), *_unchecked(army, chart))
    return Verdict(tuple(dict.fromkeys(problems)), tuple(dict.fromkeys(unchecked)))


def _unchecked(army: Army, chart: Chart) -> Iterator[str]:
    if not army.allegiance:
        yield "The army's Allegiance: the list gives none."
    for detachment in chart.detachments:
        if not detachment.kind.slots:
            yield f"The slots of the {detachment.kind.name} Detachment, and who may take it."
    for choice in chart.choices:
        if choice.entry.prime and not choice.prime:
            yield f"Who may take the Prime Advantage {choice.entry.prime}."
