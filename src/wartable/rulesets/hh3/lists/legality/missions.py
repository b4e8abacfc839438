"""What each mission asks of an army."""

from collections.abc import Iterator

from wartable.rulesets.hh3.lists.legality.detachments import Chart
from wartable.rulesets.hh3.lists.roles import Role

WAR_OF_GODS = "war-of-gods"
ENGINE_KILL = (WAR_OF_GODS, "giant-killer")
ENGINE_KILL_POINTS = 3000
"""Players may agree on more."""


def problems(chart: Chart, mission: str, limit: int) -> Iterator[str]:
    """In Giant Killer an army with a Titan Ordinal is the Defender, and any other is the Attacker."""
    ordinals = len(chart.ordinals)
    if mission not in ENGINE_KILL:
        if ordinals:
            yield "A Titan Ordinal may be used only in the Engine Kill Missions: War of Gods and Giant Killer."
        return
    if limit < ENGINE_KILL_POINTS:
        yield f"The Engine Kill Missions have a Points Limit of {ENGINE_KILL_POINTS:,} or more, not {limit:,}."
    if mission == WAR_OF_GODS and not ordinals:
        yield "War of Gods needs a Titan Ordinal as the Primary Detachment."
    if any(all(each.role is not Role.LORD_OF_WAR for each in ordinal.choices) for ordinal in chart.ordinals):
        yield "In the Engine Kill Missions, each Titan Ordinal needs its Titan."
    if mission != WAR_OF_GODS and ordinals > 1:
        yield f"The army has {ordinals} Titan Ordinals, one for each Titan. Only War of Gods allows more than one."


def unchecked(chart: Chart) -> Iterator[str]:
    """What would depend on the mission, when none is given."""
    if len(chart.ordinals) > 1:
        yield "The mission: only War of Gods allows more than one Titan Ordinal."
    elif chart.ordinals:
        yield "The mission: only War of Gods and Giant Killer allow a Titan Ordinal."
