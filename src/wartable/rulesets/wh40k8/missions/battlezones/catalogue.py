"""Every battlezone."""

from wartable.rulesets.wh40k8.missions.battlezones.battlezone import Battlezone40k
from wartable.rulesets.wh40k8.missions.battlezones.chaos_spawn import SPAWN, set_the_spawn_aside
from wartable.rulesets.wh40k8.missions.battlezones.fire_and_fury import BurningSkies, InsaneBravado, TheEarthCracks
from wartable.rulesets.wh40k8.missions.battlezones.meteoroids import MeteoroidDebris, OrbitalBombardment
from wartable.rulesets.wh40k8.missions.battlezones.mysterious_objectives import MysteriousObjectives
from wartable.rulesets.wh40k8.missions.battlezones.night_fight import NIGHT_FIGHT
from wartable.rulesets.wh40k8.missions.battlezones.psychic_maelstrom import MortalPeril, the_warp_swells

_ALL = (
    Battlezone40k(
        "night-fight",
        "Night Fight",
        'Shots are at -1 for each 12" beyond the first, reinforcements may be late, and markers hide surprises.',
        (*NIGHT_FIGHT, MysteriousObjectives()),
    ),
    Battlezone40k(
        "fire-and-fury",
        "Fire and Fury",
        "Debris falls where the players aim it, flying is dangerous, and terrain slows those who stand in it.",
        (BurningSkies(), TheEarthCracks(), OrbitalBombardment(), MeteoroidDebris(), InsaneBravado()),
    ),
    Battlezone40k(
        "psychic-maelstrom",
        "Psychic Maelstrom",
        "Psykers have +2 to their tests, one more power and double range, but any double brings Terrors of the Warp. "
        "The Chaos Spawn's profile is a house rule.",
        (MortalPeril(),),
        set_up=(the_warp_swells, set_the_spawn_aside),
        house_rules=(SPAWN,),
    ),
)
BATTLEZONES = {each.id: each for each in _ALL}
