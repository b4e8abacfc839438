"""The limits on an army as a whole: its points, its Allegiance and its Unique models."""

import math
from collections import Counter
from collections.abc import Iterable, Iterator

from wartable.rulesets.hh3.lists.legality.choices import Choice
from wartable.rulesets.hh3.lists.legality.detachments import Chart
from wartable.rulesets.hh3.lists.legality.kinds import Rank
from wartable.rulesets.hh3.lists.roles import Role
from wartable.table.terrain import ALLEGIANCES

LORDS_SHARE, ALLIES_SHARE = 0.25, 0.5


def problems(chart: Chart, limit: int, allegiance: str) -> Iterator[str]:
    """Each of these limits that is broken."""
    if (total := sum(each.points for each in chart.choices)) > limit:
        yield f"The army costs {total:,g} points, which is over the limit of {limit:,}."
    if not chart.ordinals:
        lords = (each for each in chart.choices if each.role in (Role.LORD_OF_WAR, Role.WARLORD))
        yield from _share("Lords of War and Warlords", lords, LORDS_SHARE, limit)
    linked = (choice for each in chart.of(Rank.ALLIED, Rank.AUXILIARY, Rank.APEX) for choice in each.choices)
    yield from _share("Allies", (each for each in linked if not each.is_of(chart.faction)), ALLIES_SHARE, limit)
    yield from _allegiance(chart, allegiance)
    for name, copies in Counter(name for each in chart.choices for name in each.unique_models).items():
        if copies > 1:
            yield f"{name} is Unique, and the army has {copies}."


def _share(who: str, choices: Iterable[Choice], share: float, limit: int) -> Iterator[str]:
    if (spent := sum(each.points for each in choices)) > (most := math.ceil(limit * share)):
        yield f"{who} cost {spent:,g} points, and may cost {most:,}: {share:.0%} of the limit of {limit:,}."


def _allegiance(chart: Chart, allegiance: str) -> Iterator[str]:
    """An army that gives none has that of its first unit to have one."""
    sworn = [
        (choice.name, cause)
        for choice in chart.choices
        for cause in ALLEGIANCES
        if any(cause in model.traits for model in choice.models)
    ]
    for name, cause in sworn:
        if cause != (own := allegiance or sworn[0][1]):
            yield f"{name} is {cause}, and the army is {own}."
