"""All the missions, and the choice of one when the players name none."""

from collections.abc import Sequence

from wartable.armies.army import Army
from wartable.dice import SeededDice, derive_seed
from wartable.effects.attack import FACES
from wartable.rulesets.hh3.missions.core_missions import CORE_MISSIONS
from wartable.rulesets.hh3.missions.engine_kill import GIANT_KILLER, WAR_OF_GODS
from wartable.rulesets.hh3.missions.mission import Mission3e

MISSIONS: dict[str, Mission3e] = {mission.id: mission for mission in (*CORE_MISSIONS, WAR_OF_GODS, GIANT_KILLER)}


def roll_for_mission(seed: int, armies: Sequence[Army] = ()) -> str:
    """A Core Mission, by the roll of a D6; or, where there is a Titan Ordinal, the Engine Kill Mission that suits."""
    table = [mission for mission in MISSIONS.values() if mission.is_usual_for(armies)] or CORE_MISSIONS
    (face,) = SeededDice(derive_seed(seed, "mission")).throw("mission", 1)
    return table[(face - 1) * len(table) // len(FACES)].id
