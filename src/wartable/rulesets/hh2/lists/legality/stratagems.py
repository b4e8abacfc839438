"""The Campaign Stratagems that ease the terms on which an army is chosen."""

from collections.abc import Collection

from wartable.rulesets.hh2.lists.legality.chart import Chart, Slots
from wartable.rulesets.hh2.lists.legality.engagement import Engagement
from wartable.rulesets.hh2.lists.roles import Role

BIG_GUNS_NEVER_TIRE = "big-guns-never-tire"
MASTERS_OF_THE_CRUSADE = "masters-of-the-crusade"
TITAN_SUPPORT = "titan-support"


def eased(terms: Engagement, stratagems: Collection[str]) -> Engagement:
    """Some terms, for an army that has declared the Stratagems of these ids."""
    if BIG_GUNS_NEVER_TIRE in stratagems:
        terms = terms._replace(chart=_with_one_more(terms.chart, Role.HEAVY_SUPPORT))
    if MASTERS_OF_THE_CRUSADE in stratagems:
        terms = terms._replace(primarch_limits=(), uncapped=(*terms.uncapped, "Primarch"))
    if TITAN_SUPPORT in stratagems:
        terms = terms._replace(uncapped=(*terms.uncapped, "Titan"))
    return terms


def _with_one_more(chart: Chart, role: Role) -> Chart:
    return {
        kind: {**slots, role: usual._replace(most=usual.most + 1)}
        for kind, slots in chart.items()
        for usual in [slots.get(role, Slots())]
    }
