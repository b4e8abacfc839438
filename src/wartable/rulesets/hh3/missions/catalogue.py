"""All the missions, and the choice of one when the players name none."""

from collections.abc import Sequence

from wartable.armies.army import Army
from wartable.dice import SeededDice, derive_seed
from wartable.rulesets.hh3.lists.datasheets import datasheets
from wartable.rulesets.hh3.missions.core_missions import CORE_MISSIONS
from wartable.rulesets.hh3.missions.engine_kill import GIANT_KILLER, WAR_OF_GODS, has_titans
from wartable.rulesets.hh3.missions.mission import Mission3e
from wartable.rulesets.hh3.missions.sides import titans_among

MISSIONS: dict[str, Mission3e] = {mission.id: mission for mission in (*CORE_MISSIONS, WAR_OF_GODS, GIANT_KILLER)}
_ORDINAL = "titan ordinal"
_LORDS_OF_WAR_SHARE = 0.25


def roll_for_mission(seed: int, armies: Sequence[Army] = ()) -> str:
    """A Core Mission, by the roll of a D6; or, where there is a Titan Ordinal, the Engine Kill Mission that suits."""
    if any(map(_needs_engine_kill, armies)):
        return WAR_OF_GODS.id if all(map(has_titans, armies)) else GIANT_KILLER.id
    (face,) = SeededDice(derive_seed(seed, "mission")).throw("mission", 1)
    return CORE_MISSIONS[(face - 1) // 2].id


def _needs_engine_kill(army: Army) -> bool:
    """Whether an army has a Titan Ordinal, or more points of Titans than it could have without one."""
    points = sum(titan.points for titan in titans_among(datasheets(army)))
    is_named = any(unit.detachment.casefold().startswith(_ORDINAL) for unit in army.units)
    return is_named or points > _LORDS_OF_WAR_SHARE * (army.points_limit or army.points)
