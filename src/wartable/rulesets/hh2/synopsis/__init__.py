"""This edition's missions in words, for a campaign's briefings."""

from wartable.engine.missions.synopsis import Section, synopsis
from wartable.rulesets.hh2.missions.mission import HeresyMission
from wartable.rulesets.hh2.synopsis import apex, core, mortalis

_WORDINGS = {**core.WORDINGS, **apex.WORDINGS, **mortalis.WORDINGS}


def synopsis_of(mission: HeresyMission) -> tuple[Section, ...]:
    """The mission itself is worded first, for its length and whatever else it has no part for."""
    return synopsis((mission, *mission.set_up, *mission.scoring, mission.victory), _WORDINGS)
