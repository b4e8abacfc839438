"""Every mission, and the roll for one."""

from wartable.dice import SeededDice, derive_seed
from wartable.rulesets.wh40k8.missions.eternal_war import ETERNAL_WAR
from wartable.rulesets.wh40k8.missions.maelstrom_of_war import MAELSTROM_OF_WAR
from wartable.rulesets.wh40k8.missions.open_play import OPEN_PLAY

MISSIONS = {mission.id: mission for mission in (*OPEN_PLAY, *ETERNAL_WAR, *MAELSTROM_OF_WAR)}


def roll_for_mission(seed: int) -> str:
    """A matched play mission: one die picks Eternal War or Maelstrom of War, and another is rolled on its table."""
    which, face = SeededDice(derive_seed(seed, "mission")).throw("mission", 2)
    return (ETERNAL_WAR if which <= 3 else MAELSTROM_OF_WAR)[face - 1].id
