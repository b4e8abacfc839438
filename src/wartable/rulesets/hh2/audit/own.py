"""What the audit expects of a player's own mission, from what its file says."""

from wartable.engine.missions.own.plan import Plan
from wartable.engine.setup import Setup
from wartable.rulesets.hh2.kit import KIT


def plan_of(setup: Setup) -> Plan | None:
    """What the file says, if the mission is a player's own."""
    return KIT.plan(setup.own_mission) if setup.own_mission else None
