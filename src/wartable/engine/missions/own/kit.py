"""What a ruleset offers to mission files."""

from dataclasses import dataclass, replace
from functools import lru_cache
from typing import Any

from wartable.engine.missions.mission import Mission
from wartable.engine.missions.own.plan import Plan, Style
from wartable.engine.missions.own.reader import heading_of, read_plan
from wartable.engine.setup import OWN_MISSION, OwnMission
from wartable.errors import naming
from wartable.files import as_toml

FAMILY = "Your missions"
_A_COPY = "The battle's copy of its mission"


@dataclass(frozen=True, eq=False)
class Kit:
    """A ruleset's styles of mission. The first is that of a file which names none."""

    styles: tuple[Style, ...]

    def plan(self, own: OwnMission, source: str = _A_COPY) -> Plan:
        """What a file says. A mistake in it is put down to `source`."""
        return _read(self, own.text, source)[0]

    def mission(self, own: OwnMission, source: str = _A_COPY) -> Mission[Any]:
        """The mission that it describes."""
        return _read(self, own.text, source)[1]


@lru_cache(maxsize=64)
def _read(kit: Kit, text: str, source: str) -> tuple[Plan, Mission[Any]]:
    document = as_toml(text, source)
    with naming(source):
        plan = read_plan(heading_of(document), kit.styles)
        mission = plan.style.assemble(plan)
    named = replace(mission, id=OWN_MISSION, name=plan.name, briefing=plan.briefing, family=FAMILY)
    return plan, replace(named, rounds=plan.rounds, limits_of=plan.style.like.id, devised=())
