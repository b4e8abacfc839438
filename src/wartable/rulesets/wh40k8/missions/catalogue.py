"""Every mission, and the roll for one."""

from dataclasses import replace

from wartable.dice import SeededDice, derive_seed
from wartable.rulesets.wh40k8.missions.cities.firesweep import FIRESWEEP
from wartable.rulesets.wh40k8.missions.crucible.ambush import AMBUSH
from wartable.rulesets.wh40k8.missions.crucible.blitz import BLITZ
from wartable.rulesets.wh40k8.missions.crucible.dhorak_pass import AMBUSH_AT_DHORAK_PASS
from wartable.rulesets.wh40k8.missions.crucible.meat_grinder import MEAT_GRINDER
from wartable.rulesets.wh40k8.missions.crucible.patrol import PATROL
from wartable.rulesets.wh40k8.missions.crucible.rescue import RESCUE
from wartable.rulesets.wh40k8.missions.crucible.sabotage import SABOTAGE
from wartable.rulesets.wh40k8.missions.eternal_war import ETERNAL_WAR
from wartable.rulesets.wh40k8.missions.maelstrom_of_war import MAELSTROM_OF_WAR
from wartable.rulesets.wh40k8.missions.mission import Mission40k
from wartable.rulesets.wh40k8.missions.multiplayer.carnage import CARNAGE
from wartable.rulesets.wh40k8.missions.open_play import OPEN_PLAY
from wartable.rulesets.wh40k8.missions.planetstrike.planetfall import PLANETFALL
from wartable.rulesets.wh40k8.missions.skies.tactical_strike import TACTICAL_STRIKE
from wartable.rulesets.wh40k8.missions.stronghold.bunker_assault import BUNKER_ASSAULT

_FAMILIES: dict[str, tuple[Mission40k, ...]] = {
    "Open play": OPEN_PLAY,
    "Eternal War": ETERNAL_WAR,
    "Maelstrom of War": MAELSTROM_OF_WAR,
    "Crucible of War": (
        MEAT_GRINDER,
        AMBUSH,
        PATROL,
        BLITZ,
        SABOTAGE,
        RESCUE,
    ),
    "Echoes of War": (AMBUSH_AT_DHORAK_PASS,),
    "Planetstrike": (PLANETFALL,),
    "Cities of Death": (FIRESWEEP,),
    "Stronghold Assault": (BUNKER_ASSAULT,),
    "Death from the Skies": (TACTICAL_STRIKE,),
    "Multiplayer": (CARNAGE,),
}
MISSIONS = {each.id: replace(each, family=family) for family, missions in _FAMILIES.items() for each in missions}


def roll_for_mission(seed: int, players: int = 2) -> str:
    """A matched play mission: one die picks Eternal War or Maelstrom of War, and another is rolled on its table."""
    if players > 2:
        return CARNAGE.id
    which, face = SeededDice(derive_seed(seed, "mission")).throw("mission", 2)
    return (ETERNAL_WAR if which <= 3 else MAELSTROM_OF_WAR)[face - 1].id
