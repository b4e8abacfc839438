"""Rescue: the Attacker must find the Spy, and keep it alive."""

from dataclasses import dataclass

from wartable.engine.missions.maps import own_zone
from wartable.engine.missions.mission import Prize, stakes_in
from wartable.engine.missions.stakes import Contest, Stake
from wartable.rulesets.wh40k8.battle import Battle40k
from wartable.rulesets.wh40k8.missions.crucible.spy import (
    A_SEARCH,
    REACH,
    PlaceHidingPlaces,
    ScanForDistressBeacons,
    Search,
    spy_of,
)
from wartable.rulesets.wh40k8.missions.narrative.charts import DrawMap
from wartable.rulesets.wh40k8.missions.narrative.sentries.extras import Extras
from wartable.rulesets.wh40k8.missions.narrative.sentries.posting import PostSentries
from wartable.rulesets.wh40k8.missions.narrative.sentries.raid import RaidGoal, raid
from wartable.rulesets.wh40k8.missions.narrative.sentries.response import RapidResponse, Response
from wartable.rulesets.wh40k8.missions.narrative.sentries.stratagems import (
    ExtraSentries,
    NightRaid,
    Sensors,
    SilencedWeapons,
)
from wartable.rulesets.wh40k8.missions.narrative.victory import declare
from wartable.rulesets.wh40k8.missions.presence import WELL_INSIDE, way_in
from wartable.rulesets.wh40k8.missions.sides import Side
from wartable.rulesets.wh40k8.missions.victory import A_WIN, VICTORY

_CLOSE_ESCORT = 6.0


@dataclass(frozen=True)
class SpyLives(RaidGoal):
    """The Attacker wins if the Spy has been found, and is alive."""

    rule = "The Spy"

    def winner(self, battle: Battle40k) -> Side:
        """There is no draw."""
        return Side.ATTACKER if (spy := spy_of(battle)) and spy.models else Side.DEFENDER

    def after_battle(self, battle: Battle40k) -> None:
        """It is neither a major victory nor a minor one."""
        declare(battle, self.winner(battle), rule=self.rule, verdict=VICTORY)

    def prizes(self, battle: Battle40k, player: int) -> list[Prize]:
        """The hiding places. Then the Spy makes for home with an escort, and the Defender hunts it."""
        attacks = player == Side.ATTACKER.taken_by(battle)
        if (spy := spy_of(battle)) is None:
            worth = A_SEARCH if attacks else A_SEARCH / 4
            return [Prize(worth, each.point, REACH, contest=Contest.NONE, by_any=True) for each in battle.state.markers]
        if not spy.models or not (at := battle.models[spy.models[0] if spy.inside is None else spy.inside].position):
            return []
        if not attacks:
            return [Prize(A_WIN, unit=spy.id)]
        escort = tuple(unit.id for unit in battle.units_of(player) if unit is not spy)
        home = way_in(battle, own_zone(battle, player), at.point)
        return [
            Prize(A_WIN / 2, home, WELL_INSIDE, contest=Contest.NONE, only=(spy.id,), by_any=True),
            Prize(A_WIN / 20, at.point, _CLOSE_ESCORT, only=escort, by_any=True),
        ]

    def stakes(self, battle: Battle40k, player: int) -> list[Stake]:
        """Each of those pays once."""
        return stakes_in(self.prizes(battle, player), pays_once=True)


RESCUE = raid(
    "rescue",
    "Rescue",
    "The Attacker searches six hiding places for the Spy, and wins if the Spy is found and is alive at the end.",
    (DrawMap("rescue"), PlaceHidingPlaces(), PostSentries(one_in=3)),
    SpyLives(),
    (
        Response(on=4),
        Search(),
        *(SilencedWeapons(), NightRaid(), ScanForDistressBeacons()),
        *(Sensors(), RapidResponse(), ExtraSentries()),
    ),
    Extras(with_a_spy=True),
)
