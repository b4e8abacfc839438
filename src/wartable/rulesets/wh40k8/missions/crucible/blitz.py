"""Blitz: the Attacker must drive through two lines of defence."""

from dataclasses import dataclass
from functools import partial

import shapely

from wartable.engine.decisions import Procedure
from wartable.engine.marks import Note, Status
from wartable.engine.missions.maps import own_zone
from wartable.engine.missions.stakes import POINTS_A_VP
from wartable.engine.state import Lasts, Unit
from wartable.rulesets.wh40k8.battle import Battle40k
from wartable.rulesets.wh40k8.missions.crucible.break_through import FRONT_LINE, BreakThrough, EachTimeDestroyed
from wartable.rulesets.wh40k8.missions.deployment import FirstTurn
from wartable.rulesets.wh40k8.missions.narrative.bombardment import BombardmentStratagem, PreliminaryBombardment, Salvo
from wartable.rulesets.wh40k8.missions.narrative.booby_traps import spring_a_trap
from wartable.rulesets.wh40k8.missions.narrative.charts import DrawMap, zone_named
from wartable.rulesets.wh40k8.missions.narrative.concealment import ConcealedDeployment, Decoys
from wartable.rulesets.wh40k8.missions.narrative.edges import aim_of
from wartable.rulesets.wh40k8.missions.narrative.missions import narrative
from wartable.rulesets.wh40k8.missions.narrative.stratagems import MissionStratagem, points_left
from wartable.rulesets.wh40k8.missions.narrative.sustained_assault import (
    ReplacementStratagem,
    SustainedAssault,
    worth_of_a_head_start,
)
from wartable.rulesets.wh40k8.missions.narrative.venues import Defended
from wartable.rulesets.wh40k8.missions.sides import Side, stronger_army_attacks
from wartable.rulesets.wh40k8.missions.victory import MAJOR, MostPoints
from wartable.rulesets.wh40k8.movement.placing import Placement
from wartable.rulesets.wh40k8.profiles import Stat
from wartable.rulesets.wh40k8.stratagems import Stratagem
from wartable.rulesets.wh40k8.transports.loading import is_heavily_armed
from wartable.table.marching import Steps
from wartable.table.measure import TOLERANCE

_DEFENCES = "Dug-in Defences"
DUG_IN = Status(f"{_DEFENCES} = Save modifier (+1), against shooting", Lasts.BATTLE, shown=True, label=_DEFENCES)
_ENTERED = Note("has entered the Front Line", Lasts.BATTLE)
"""On a unit: 1 until the mines have been offered, and then 0."""
_SPARED_IN_A_TURN = 0.08
"""What a better save is taken to be worth in each enemy turn, as a share of a unit's points."""
_FORCED_MARCH_BERTH = 9
_STRIDE = 12
"""How much further on a Forced March is taken to leave a unit than the edge would."""


@dataclass(frozen=True)
class HeavyBombardment(BombardmentStratagem):
    """One unit is hit on a 4+."""

    stratagem = Stratagem("Heavy Bombardment", 1)
    side = Side.ATTACKER
    gist = "Before you roll to bombard a unit: it is hit on a 4+."

    def aim(self, battle: Battle40k, unit: Unit, salvo: Salvo) -> Procedure[Salvo]:
        """It is offered for each unit."""
        return self.sharpen(battle, unit, salvo, on=4)


@dataclass(frozen=True)
class CoverGround(MissionStratagem):
    """An Advance of 6."""

    stratagem = Stratagem("Cover Ground", 1)
    side = Side.ATTACKER
    gist = "Before a unit rolls to Advance: it counts as having rolled a 6."

    def fixed_advance(self, battle: Battle40k, unit: Unit) -> Procedure[int]:
        """It is offered for each roll."""
        prompt = f"Count {battle.name(unit)} as rolling a 6 to Advance?"
        return 6 * (yield from self.offer(battle, unit.player, prompt, partial(_worth_of_a_six, battle, unit), unit))


def _worth_of_a_six(battle: Battle40k, unit: Unit) -> float:
    """The chance that a lesser roll would fall short of a line, which matters most when the battle may be ending."""
    move, urgency = battle.stat(unit.models[0], Stat.M), 0.6 ** max(0, battle.mission.rounds - battle.state.round)
    for zone in battle.zones_of(Side.DEFENDER.player(battle)):
        gap = float(battle.field.gaps_to(zone.outline, unit.models).min())
        if 1 < (need := gap + 2 * battle.field.radius(unit.models[0]) - move) <= 6:
            return POINTS_A_VP * urgency**2 * int(need) / 6
    return 0.0


@dataclass(frozen=True)
class ForcedMarch(ReplacementStratagem):
    """A replacement is set up in the Attacker's zone."""

    stratagem = Stratagem("Forced March", 2)
    side = Side.ATTACKER
    gist = 'When a replacement arrives: set it up anywhere in your deployment zone, more than 9" from the enemy.'

    def divert(self, battle: Battle40k, unit: Unit) -> Procedure[None]:
        """It is offered only if there is room."""
        zone, aim = own_zone(battle, unit.player).outline, aim_of(battle, unit)
        where, berth = "in its deployment zone", _FORCED_MARCH_BERTH
        terms = Placement(battle, unit, self.stratagem.name, zone, where, clear_of_enemies=berth, reinforcing=True)
        if self.is_open_to(battle, unit.player) and terms.somewhere(aim):
            prompt = f"Set {battle.name(unit)} up anywhere in your deployment zone?"
            gain = partial(worth_of_a_head_start, battle, unit, _STRIDE)
            if (yield from self.offer(battle, unit.player, prompt, gain, unit)):
                yield from terms.make(aim)


@dataclass(frozen=True)
class DugInDefences(MissionStratagem):
    """A better save against shooting, until the unit moves."""

    stratagem = Stratagem(_DEFENCES, 2)
    side = Side.DEFENDER
    gist = "When you have set up a unit: +1 to its saves against shooting, until it moves."

    def closing(self, battle: Battle40k) -> Procedure[bool]:
        """It is offered once for the whole army, which is the last to be set up, and again after each use."""
        player = Side.DEFENDER.player(battle)
        return not battle.state.round and (yield from self._dig_in(battle, player, battle.units_of(player)))

    def after_set_up(self, battle: Battle40k, unit: Unit) -> Procedure[None]:
        """And for a unit that arrives later."""
        if battle.state.round:
            yield from self._dig_in(battle, unit.player, [unit])

    def on_move(self, battle: Battle40k, unit: Unit, steps: Steps) -> None:  # noqa: ARG002
        """Any move ends it."""
        battle.lift(unit, DUG_IN, rule=_DEFENCES)

    def _dig_in(self, battle: Battle40k, player: int, units: list[Unit]) -> Procedure[bool]:
        exposed = (unit for unit in units if not DUG_IN.on(unit))
        uses = ((f"Dig in {battle.name(unit)}", partial(_worth_of_digging, battle, unit), unit) for unit in exposed)
        prompt = "Give a unit +1 to its saves against shooting, until it moves?"
        if unit := (yield from self.offer_among(battle, player, prompt, uses)):
            battle.give(unit, DUG_IN, rule=_DEFENCES)
        return unit is not None


def _worth_of_digging(battle: Battle40k, unit: Unit) -> float:
    """A unit with heavy weapons is expected to stay put for a second turn."""
    return _SPARED_IN_A_TURN * points_left(battle, unit) * (1 + is_heavily_armed(battle, unit))


@dataclass(frozen=True)
class ProximityMines(MissionStratagem):
    """A unit that reaches the Front Line loses a model for each 6."""

    stratagem = Stratagem("Proximity Mines", 1)
    side = Side.DEFENDER
    gist = "When an enemy unit first moves into or through your Front Line: a die for each model, and each 6 slays one."

    def on_move(self, battle: Battle40k, unit: Unit, steps: Steps) -> None:
        """Note the first move in which any base touches the zone."""
        if unit.player == Side.ATTACKER.taken_by(battle) and not _ENTERED.on(unit):
            line = zone_named(battle, FRONT_LINE).outline
            tracks = [shapely.LineString([at.point for at in (path[0], *path)]) for _, path in steps]
            reach = [battle.profiles[model].footprint.width / 2 for model, _ in steps]
            ends = battle.field.gaps_to(line, [model for model, _ in steps])
            if ends.min() < -TOLERANCE or (shapely.distance(shapely.Polygon(line), tracks) < reach).any():
                battle.note(unit, _ENTERED)

    def after_move(self, battle: Battle40k, unit: Unit) -> Procedure[None]:
        """It is offered when that move is over."""
        if _ENTERED.of(unit):
            battle.note(unit, _ENTERED, 0)
            yield from spring_a_trap(battle, self, unit, "has reached the Front Line")

    def closing(self, battle: Battle40k) -> Procedure[bool]:
        """After any other kind of move, such as a pile-in, it is offered as the phase ends."""
        for unit in battle.units:
            if _ENTERED.of(unit) and battle.on_table(unit):
                yield from self.after_move(battle, unit)
                return True
        return False


_MAP = DrawMap("blitz")
BLITZ = narrative(
    "blitz",
    "Blitz",
    "The Attacker's losses come back. It scores 1 VP for each unit that ends in the hidden "
    "Defender's Front Line and 2 in the Second Line; the Defender scores 1 for each unit destroyed.",
    (stronger_army_attacks, _MAP, ConcealedDeployment(), FirstTurn(Side.ATTACKER)),
    (EachTimeDestroyed(), BreakThrough(), MostPoints(MAJOR)),
    (
        PreliminaryBombardment(),
        SustainedAssault(wholly=True),
        *(HeavyBombardment(), CoverGround(), ForcedMarch()),
        *(Decoys(), DugInDefences(), ProximityMines()),
    ),
    venue=Defended(_MAP),
)
