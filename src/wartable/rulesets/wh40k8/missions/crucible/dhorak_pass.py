"""Ambush at Dhorak Pass: Ambush! by night, with mines, wrecks and Daemons."""

from dataclasses import dataclass
from functools import partial
from random import Random

import shapely
from msgspec.structs import replace

from wartable.dice import D6
from wartable.engine.agenda import activation
from wartable.engine.decisions import Procedure
from wartable.engine.events import Noted
from wartable.engine.marks import Note, Status
from wartable.engine.missions.maps import to_scale
from wartable.engine.state import Lasts, Unit
from wartable.rulesets.wh40k8 import rolls
from wartable.rulesets.wh40k8.attacks.wounds import inflict_mortal_wounds
from wartable.rulesets.wh40k8.battle import Battle40k
from wartable.rulesets.wh40k8.keywords import Keyword
from wartable.rulesets.wh40k8.missions.battlezones.night_fight import NIGHT_FIGHT
from wartable.rulesets.wh40k8.missions.crucible.ambush import WHATEVER_THE_LIGHT
from wartable.rulesets.wh40k8.missions.crucible.escape_route import EscapeRoute
from wartable.rulesets.wh40k8.missions.deployment import FirstTurn
from wartable.rulesets.wh40k8.missions.mission_rule import MissionRule
from wartable.rulesets.wh40k8.missions.narrative.bombardment import harm
from wartable.rulesets.wh40k8.missions.narrative.charts import DrawMap, zone_named
from wartable.rulesets.wh40k8.missions.narrative.concealment import ConcealedDeployment
from wartable.rulesets.wh40k8.missions.narrative.missions import narrative
from wartable.rulesets.wh40k8.missions.narrative.reserves import Reserves, place_in_reserve
from wartable.rulesets.wh40k8.missions.narrative.venues import Roadside
from wartable.rulesets.wh40k8.missions.narrative.victory import EndsWithout, declare
from wartable.rulesets.wh40k8.missions.presence import army
from wartable.rulesets.wh40k8.missions.sides import Side, appointed_attacker, name_the_attacker, power_levels
from wartable.rulesets.wh40k8.missions.terms import Exit
from wartable.rulesets.wh40k8.missions.warlord import warlord_of
from wartable.rulesets.wh40k8.movement.arriving import Landing
from wartable.rulesets.wh40k8.movement.reinforcements import with_passengers
from wartable.rulesets.wh40k8.movement.terms import BLOCKS_FLIGHT, Arrival
from wartable.table import pieces
from wartable.table.marching import Steps
from wartable.table.terrain import Kind, Table
from wartable.table.terrain_collections import Collection

ODOSKI = "Commissar Odoski"
IS_ODOSKI = "wins the battle by escaping"
ROAD = "Dhorak Road"
QUAKE_MINES = "Quake-mines"
SURESHOTS = Status(
    "The Sureshots = Re-roll hits (1), in the shooting phase, if stationary",
    Lasts.BATTLE,
    shown=True,
    label="The Sureshots",
    quiet=True,
)
_GUARD = "ASTRA MILITARUM"
_ODOSKI = Note(ODOSKI, Lasts.BATTLE)
"""On the battle: a unit."""
_WRECK = 5.0, 3.5
_ASKEW = 35


def the_guard_defends(battle: Battle40k) -> None:
    """A step: unless a campaign says, the army with more ASTRA MILITARUM is the DEFENDER, or else the stronger."""
    levels = power_levels(battle, lambda sheet: sheet.power_rating)

    def claim(player: int) -> tuple[int, int]:
        return sum(battle.has(unit, _GUARD) for unit in army(battle, player)), levels[player]

    appointed = appointed_attacker(battle.setup)
    name_the_attacker(battle, min(battle.state.order, key=claim) if appointed is None else appointed)


def muster_the_cadians(battle: Battle40k) -> None:
    """A step: the INFANTRY are Sureshots. Odoski is the unit of that name, or else a COMMISSAR, or else the Warlord."""
    player = Side.DEFENDER.player(battle)
    column, warlord = army(battle, player), warlord_of(battle, player)
    for unit in column:
        if battle.has(unit, Keyword.INFANTRY):
            battle.give(unit, SURESHOTS, rule=SURESHOTS.label)
    odoski = max(
        column, key=lambda unit: ("Odoski" in battle.name(unit), battle.has(unit, "COMMISSAR"), warlord in unit.models)
    )
    battle.note(battle.state, _ODOSKI, odoski.id)
    battle.tell(Noted(IS_ODOSKI, odoski.id, rule=ODOSKI))


def block_the_road(battle: Battle40k) -> None:
    """A step: the impassable terrain on the road is the wrecks, over which not even a unit that can FLY passes."""
    road = shapely.Polygon(zone_named(battle, ROAD).outline)
    for index, piece in enumerate(battle.table.terrain):
        if piece.kind is Kind.IMPASSABLE and road.intersects(shapely.Polygon(piece.outline)):
            battle.note(battle.state, BLOCKS_FLIGHT.about(index))


def hold_back_the_daemons(battle: Battle40k) -> None:
    """A step: the Attacker's DAEMONS wait in Reserve."""
    for unit in army(battle, Side.ATTACKER.player(battle)):
        if battle.has(unit, "DAEMON"):
            place_in_reserve(battle, unit)


@dataclass(frozen=True)
class DaemonicAmbush(Reserves):
    """In the third round they appear anywhere, more than 9" from the enemy."""

    who: Side | None = Side.ATTACKER
    from_round: int = 3
    on: int = 1
    clear_of_enemies: int = 9
    name: str = "Daemonic Ambush"

    def enter(self, battle: Battle40k, unit: Unit) -> Procedure[bool]:
        """As if by an ability of its own."""
        landing = Landing.of(battle, unit, Arrival(self.clear_of_enemies), self.name)
        return landing.make(landing.aim)


@dataclass(frozen=True)
class QuakeMines(MissionRule):
    """ASTRA MILITARUM that Advance along the road suffer D6 mortal wounds on a 1."""

    def after_advance(self, battle: Battle40k, unit: Unit, steps: Steps) -> Procedure[None]:
        """It is enough for the middle of one model to travel on it."""
        road = shapely.Polygon(zone_named(battle, ROAD).outline)
        tracks = [shapely.LineString([at.point for at in (path[0], *path)]) for _, path in steps]
        if not (battle.has(unit, _GUARD) and any(map(road.intersects, tracks))):
            return
        roll, stake = partial(rolls.roll, battle, unit, D6, rule=QUAKE_MINES), harm(battle, unit, D6)
        if (yield from roll("mines", worth=lambda rolled: stake * (rolled > 1))) == 1:
            yield from inflict_mortal_wounds(battle, unit, (yield from roll("mortal wounds")), rule=QUAKE_MINES)


@dataclass(frozen=True)
class OdoskisEscape(EscapeRoute):
    """The Escape Route, by which one man's leaving wins the battle at once."""

    def share(self, battle: Battle40k, unit: Unit) -> float:
        """His is the whole of it."""
        return 1.0 if unit.id == _ODOSKI.of(battle.state) else super().share(battle, unit)

    def way_out(self, battle: Battle40k, unit: Unit) -> Exit | None:
        """He may leave on foot or as a passenger."""
        by, party = super().way_out(battle, unit), [each.id for each in with_passengers(battle, unit)]
        return by._replace(sequel=(_odoski_escapes(),)) if by and _ODOSKI.of(battle.state) in party else by


@activation("wh40k8: Odoski escapes")
def _odoski_escapes(battle: Battle40k) -> None:
    declare(battle, Side.DEFENDER, rule=ODOSKI)


@dataclass(frozen=True)
class BlockedRoute(Roadside):
    """Always the same table, with a wreck at each of its map's points."""

    def lay_out(self, seed: int, size: tuple[float, float], collection: Collection) -> Table:  # noqa: ARG002
        """The battle's seed changes nothing."""
        table, random = super().lay_out(0, size, collection), Random(0)
        wrecks = (
            pieces.stood_at(pieces.wreck(random, *_WRECK), at, 90 + random.uniform(-_ASKEW, _ASKEW))
            for at in to_scale(table, *self.map.current().points.values())
        )
        return replace(table, terrain=(*table.terrain, *wrecks), name="Dhorak Pass")

    def objection(self, table: Table) -> str:
        """A table of the players' own needs something to stand for the wrecks."""
        if all(piece.kind is not Kind.IMPASSABLE for piece in table.terrain):
            return "needs impassable terrain for the wrecks that block its road. Add some, or use its own table."
        return super().objection(table)


_MAP = DrawMap("ambush-at-dhorak-pass")
AMBUSH_AT_DHORAK_PASS = narrative(
    "ambush-at-dhorak-pass",
    "Ambush at Dhorak Pass",
    "Ambush! by night, on a mined road, with Daemons to come in round 3. The Cadians win by moving a third of their "
    "Power Level, or Commissar Odoski, off the Escape Route. Its armies are house lists.",
    (
        *(the_guard_defends, _MAP, block_the_road, muster_the_cadians, hold_back_the_daemons),
        *(ConcealedDeployment(Side.ATTACKER), FirstTurn(Side.ATTACKER)),
    ),
    (OdoskisEscape(),),
    (*NIGHT_FIGHT, OdoskisEscape(), EndsWithout(Side.DEFENDER), DaemonicAmbush(), QuakeMines(), *WHATEVER_THE_LIGHT),
    venue=BlockedRoute(_MAP),
    starters=("dhorak-alpha-legion", "dhorak-cadians"),
)
