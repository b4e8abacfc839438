"""The Planetfall mission."""

from dataclasses import dataclass

from wartable.rulesets.wh40k8.keywords import Keyword
from wartable.rulesets.wh40k8.missions.deployment import DeployArmy, FirstTurn
from wartable.rulesets.wh40k8.missions.fortifications.raising import RaiseDefences, garrison_the_defences
from wartable.rulesets.wh40k8.missions.fortifications.stock import DEVISED_STOCK, Defences, Stock, choose_the_defender
from wartable.rulesets.wh40k8.missions.fortifications.venues import BuildingSite
from wartable.rulesets.wh40k8.missions.holding import HoldMarkers
from wartable.rulesets.wh40k8.missions.length import BattleLength
from wartable.rulesets.wh40k8.missions.narrative.missions import narrative
from wartable.rulesets.wh40k8.missions.narrative.reserves import HoldInReserve
from wartable.rulesets.wh40k8.missions.planetstrike.assault import (
    PlanetaryAssault,
    RapidDropAssault,
    choose_a_landing_zone,
)
from wartable.rulesets.wh40k8.missions.planetstrike.firestorm import (
    Firestorm,
    FortifiedStronghold,
    ScorchedSkies,
    TargetingJammers,
)
from wartable.rulesets.wh40k8.missions.planetstrike.objectives import MarkersInTheRubble, PlaceMarkersInBastions
from wartable.rulesets.wh40k8.missions.sides import Side
from wartable.rulesets.wh40k8.missions.slaying import SlayTheWarlord
from wartable.rulesets.wh40k8.missions.victory import MostPoints


@dataclass(frozen=True)
class PlanetstrikeDefences(Defences):
    """Bastions and Defence Emplacements."""

    kinds = Keyword.BASTION, Keyword.DEFENCE_EMPLACEMENT

    def in_stock(self, stock: Stock) -> tuple[str, ...]:
        """Those for Planetstrike."""
        return stock.planetstrike


PLANETFALL = narrative(
    "planetfall",
    "Planetfall",
    "The Attacker drops from orbit behind a Firestorm. Six markers, some in the Defender's Bastions, are worth "
    "3 VP each after six rounds.",
    (
        choose_the_defender,
        RaiseDefences(optional=True),
        choose_a_landing_zone,
        PlaceMarkersInBastions(),
        garrison_the_defences,
        DeployArmy(Side.DEFENDER),
        HoldInReserve(Side.ATTACKER),
        FirstTurn(Side.ATTACKER),
    ),
    (HoldMarkers("Storm and Defend", 3), SlayTheWarlord(), MostPoints()),
    (
        PlanetstrikeDefences(),
        Firestorm(),
        PlanetaryAssault(),
        MarkersInTheRubble(),
        ScorchedSkies(),
        RapidDropAssault(),
        TargetingJammers(),
        FortifiedStronghold(),
    ),
    length=BattleLength(),
    rounds=6,
    venue=BuildingSite((0.32, 0.27, 0.68, 0.73)),
    starters=("death-guard-1000", "space-marines-1000"),
    devised=(DEVISED_STOCK,),
)
