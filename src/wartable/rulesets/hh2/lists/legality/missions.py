"""The missions for which armies are not chosen on the usual terms."""

from collections.abc import Mapping

from wartable.armies.army import Army
from wartable.rulesets.hh2.lists.legality.apex import PYRE_ENGAGEMENT
from wartable.rulesets.hh2.lists.legality.engagement import Engagement
from wartable.rulesets.hh2.lists.legality.mortalis import MORTALIS_ENGAGEMENT, is_for_a_zone_mortalis

ENGAGEMENTS: Mapping[str, Engagement] = {
    "sector-control": MORTALIS_ENGAGEMENT,
    "sweep-and-clear": MORTALIS_ENGAGEMENT,
    "strategium-assault": MORTALIS_ENGAGEMENT,
    "that-which-waits-below": MORTALIS_ENGAGEMENT,
    "rewards-of-corruption": MORTALIS_ENGAGEMENT,
    "pyre-of-ambition": PYRE_ENGAGEMENT,
}
"""By id, since reading a list loads no mission."""


def engagement_for(army: Army, mission: str | None) -> Engagement | None:
    """The terms of a mission, or else those that an army was chosen on; None if its chart is not known."""
    if mission is not None:
        return ENGAGEMENTS.get(mission, Engagement())
    if is_for_a_zone_mortalis(army):
        return MORTALIS_ENGAGEMENT
    return None if army.chart else Engagement()
