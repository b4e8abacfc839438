"""What the audit must know of a mission besides its length: its own checks, and its own ways to end."""

from collections.abc import Callable
from typing import NamedTuple

from wartable.engine.audit.witness import Check
from wartable.rulesets.wh40k8.audit import battlezones, expansions, multiplayer, sieges
from wartable.rulesets.wh40k8.audit.narrative import ambush, patrol, sentries
from wartable.rulesets.wh40k8.audit.narrative.arrivals import Replacements, ReserveArrivals
from wartable.rulesets.wh40k8.audit.narrative.bombardment import Bombardment
from wartable.rulesets.wh40k8.audit.narrative.concealment import Concealment
from wartable.rulesets.wh40k8.audit.narrative.results import Breaches, LastStand, MissionStratagems
from wartable.rulesets.wh40k8.audit.sequence import TurnSequence
from wartable.rulesets.wh40k8.audit.witness import Witness40k
from wartable.rulesets.wh40k8.missions.battlezones.fire_and_fury import BurningSkies
from wartable.rulesets.wh40k8.missions.battlezones.meteoroids import MeteoroidDebris
from wartable.rulesets.wh40k8.missions.battlezones.mysterious_objectives import MysteriousObjectives
from wartable.rulesets.wh40k8.missions.battlezones.psychic_maelstrom import MortalPeril
from wartable.rulesets.wh40k8.missions.cities.ruins import CityRuins
from wartable.rulesets.wh40k8.missions.crucible import spy
from wartable.rulesets.wh40k8.missions.crucible.ambush import BombardmentOnCall
from wartable.rulesets.wh40k8.missions.crucible.break_through import BreakThrough, EachTimeDestroyed
from wartable.rulesets.wh40k8.missions.crucible.dhorak_pass import ODOSKI, DaemonicAmbush, OdoskisEscape
from wartable.rulesets.wh40k8.missions.crucible.escape_route import EscapeRoute
from wartable.rulesets.wh40k8.missions.crucible.patrol import DrawnToBattle
from wartable.rulesets.wh40k8.missions.crucible.patrols import DeployPatrol
from wartable.rulesets.wh40k8.missions.crucible.rescue import SpyLives
from wartable.rulesets.wh40k8.missions.crucible.sabotage import Detonation
from wartable.rulesets.wh40k8.missions.fortifications.stock import Defences
from wartable.rulesets.wh40k8.missions.mission import Mission40k
from wartable.rulesets.wh40k8.missions.multiplayer.bribe import Bribes
from wartable.rulesets.wh40k8.missions.multiplayer.ranking import MostPointsOrLowestRank, Ranks
from wartable.rulesets.wh40k8.missions.narrative import victory
from wartable.rulesets.wh40k8.missions.narrative.bombardment import PreliminaryBombardment
from wartable.rulesets.wh40k8.missions.narrative.concealment import ConcealedDeployment
from wartable.rulesets.wh40k8.missions.narrative.reserves import Reserves
from wartable.rulesets.wh40k8.missions.narrative.sentries.response import Response
from wartable.rulesets.wh40k8.missions.narrative.sentries.watch import Sentries
from wartable.rulesets.wh40k8.missions.narrative.stratagems import MissionStratagem
from wartable.rulesets.wh40k8.missions.narrative.sustained_assault import SustainedAssault
from wartable.rulesets.wh40k8.missions.planetstrike.assault import PlanetaryAssault
from wartable.rulesets.wh40k8.missions.planetstrike.firestorm import Firestorm
from wartable.rulesets.wh40k8.missions.skies.dogfights import Dogfights
from wartable.rulesets.wh40k8.missions.skies.tactical_strike import DestroyGroundObjectives
from wartable.rulesets.wh40k8.missions.stronghold.auger import TargetingAuger
from wartable.rulesets.wh40k8.missions.stronghold.bunker_assault import RubbleAndRuin
from wartable.rulesets.wh40k8.missions.victory import Survival


class Conduct(NamedTuple):
    """What a part of a mission adds to the audit."""

    checks: tuple[Callable[[Witness40k], Check[Witness40k]], ...] = ()
    otherwise_decided: tuple[str, ...] = ()
    """The rules by which it is won whatever the score."""
    ends_early: tuple[str, ...] = ()
    """The rules by which it may end before its last round is over."""
    sequence: type[TurnSequence] = TurnSequence
    """The check of its order of play."""


_CONDUCTS: dict[type, Conduct] = {
    ConcealedDeployment: Conduct((Concealment,)),
    PreliminaryBombardment: Conduct((Bombardment,)),
    Reserves: Conduct((ReserveArrivals,)),
    SustainedAssault: Conduct((Replacements,)),
    MissionStratagem: Conduct((MissionStratagems,)),
    Sentries: Conduct((sentries.Watchfulness,), sequence=sentries.AlarmedSequence),
    Response: Conduct((sentries.Responders,)),
    Detonation: Conduct((sentries.Demolition,), (Detonation.rule,)),
    SpyLives: Conduct((sentries.Extraction,), (SpyLives.rule, spy.RULE), ends_early=(spy.RULE,)),
    EscapeRoute: Conduct((ambush.Escapes,), (EscapeRoute.rule,), ends_early=(EscapeRoute.rule,)),
    OdoskisEscape: Conduct(otherwise_decided=(ODOSKI,), ends_early=(ODOSKI,)),
    BombardmentOnCall: Conduct((ambush.PaidFor,)),
    DaemonicAmbush: Conduct((ambush.Summoning,)),
    DeployPatrol: Conduct((patrol.Patrols,)),
    DrawnToBattle: Conduct((patrol.Reinforcement,)),
    Survival: Conduct((LastStand,)),
    BreakThrough: Conduct((Breaches,)),
    EachTimeDestroyed: Conduct((Breaches,)),
    victory.EndsWithout: Conduct(ends_early=("Survival",)),
    Defences: Conduct((sieges.Garrisons,)),
    PlanetaryAssault: Conduct((sieges.Landings,)),
    Firestorm: Conduct((sieges.Firestorm,)),
    TargetingAuger: Conduct((sieges.Artillery,)),
    RubbleAndRuin: Conduct((sieges.Strongholds,)),
    CityRuins: Conduct((expansions.CityFight,)),
    Dogfights: Conduct((expansions.AirWar,), sequence=expansions.DogfightSequence),
    DestroyGroundObjectives: Conduct(
        (expansions.AirRaid,), (DestroyGroundObjectives.rule,), ends_early=(DestroyGroundObjectives.rule,)
    ),
    MysteriousObjectives: Conduct((battlezones.Identifications,)),
    MeteoroidDebris: Conduct((battlezones.Debris,)),
    BurningSkies: Conduct((battlezones.Flights,)),
    MortalPeril: Conduct((battlezones.Terrors,)),
    Ranks: Conduct((multiplayer.Rivalry,), sequence=multiplayer.FreeForAll),
    Bribes: Conduct((multiplayer.Rivalry,)),
    MostPointsOrLowestRank: Conduct((multiplayer.Rivalry,), (multiplayer.RANKING,)),
}
"""By the class of a part, for every mission that has one."""


def conduct_of(mission: Mission40k) -> Conduct:
    """All that a mission's parts add."""
    own = [each for kind, each in _CONDUCTS.items() if mission.parts(kind)]
    return Conduct(
        tuple(dict.fromkeys(check for each in own for check in each.checks)),
        tuple(rule for each in own for rule in each.otherwise_decided),
        tuple(rule for each in own for rule in each.ends_early),
        next((each.sequence for each in own if each.sequence is not TurnSequence), TurnSequence),
    )
