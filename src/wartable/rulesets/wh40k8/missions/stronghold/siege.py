"""The rules for storming Bunkers and Fortresses, and the two Stratagems."""

from dataclasses import dataclass

from wartable.engine.decisions import Procedure
from wartable.engine.marks import Status
from wartable.engine.state import Lasts, Unit
from wartable.rulesets.wh40k8.battle import Battle40k
from wartable.rulesets.wh40k8.keywords import Keyword
from wartable.rulesets.wh40k8.missions.fortifications.stock import Defences, Stock, is_any, standing
from wartable.rulesets.wh40k8.missions.narrative.stratagems import MissionStratagem, points_left
from wartable.rulesets.wh40k8.missions.sides import Side
from wartable.rulesets.wh40k8.stratagems import Stratagem
from wartable.rulesets.wh40k8.terms import Phase
from wartable.rulesets.wh40k8.transports.terms import CAPTURED_FORTRESS, WAY_OUT

STRONGHOLDS = Keyword.BUNKER, Keyword.FORTRESS
_AGAINST_THEM = f"against [{' or '.join(STRONGHOLDS)}]"
BIG_GUNS = Status(f"Big Guns Never Tire = No Heavy penalty, {_AGAINST_THEM}", Lasts.BATTLE)
DEMOLITIONS = Status(f"Demolitions = On wound (6+: 1 mortal wound), in melee, {_AGAINST_THEM}", Lasts.BATTLE)
SAPPING = Status(f"Sappers = Wound modifier (+1), in melee, {_AGAINST_THEM}", Lasts.PHASE, shown=True, label="Sappers")
_UP_FOR_GRABS = Status(f"{CAPTURED_FORTRESS} = Can be captured", Lasts.BATTLE)
_SPARED_BY_A_HATCH = 1 / 3


@dataclass(frozen=True)
class StrongholdDefences(Defences):
    """Bunkers and Fortresses."""

    kinds = STRONGHOLDS

    def in_stock(self, stock: Stock) -> tuple[str, ...]:
        """Those for Stronghold Assault."""
        return stock.stronghold_assault

    def counters(self, battle: Battle40k, player: int) -> list[tuple[str, str]]:
        """Who is in each building that a player holds."""
        held = (unit for unit in standing(battle, *STRONGHOLDS) if unit.player == player)
        return [
            (
                battle.name(unit),
                ", ".join(map(battle.name, battle.passengers(unit.models[0]))) or "Empty: can be captured",
            )
            for unit in held
        ]


def lay_siege(battle: Battle40k) -> None:
    """A step: the Attacker has Big Guns Never Tire and Demolitions, and an empty stronghold can be captured."""
    for status in (BIG_GUNS, DEMOLITIONS):
        battle.give(battle.state.players[Side.ATTACKER.player(battle)], status)
    for unit in battle.units:
        if is_any(battle, unit, STRONGHOLDS):
            battle.give(unit, _UP_FOR_GRABS)


@dataclass(frozen=True)
class Sappers(MissionStratagem):
    """A unit has +1 to wound strongholds for a Fight phase."""

    stratagem = Stratagem("Sappers", 1)
    side = Side.ATTACKER
    gist = "As a unit fights a Bunker or a Fortress: +1 to its wound rolls against them in this phase."

    def before_attacks(self, battle: Battle40k, unit: Unit, target: Unit) -> Procedure[None]:
        """It doubles the chance of Demolitions, and so about doubles the harm."""
        if battle.state.phase != Phase.FIGHT or SAPPING.on(unit) or not is_any(battle, target, STRONGHOLDS):
            return

        def gain() -> float:
            harm = battle.analyst().assault(unit.id, target.id).inflicted
            return min(harm, points_left(battle, target) - harm)

        prompt = f"Give {battle.name(unit)} +1 to wound {battle.name(target)}?"
        if (yield from self.offer(battle, unit.player, prompt, gain, unit)):
            battle.give(unit, SAPPING, rule=self.stratagem.name)


@dataclass(frozen=True)
class EscapeHatch(MissionStratagem):
    """The garrison of a fallen stronghold is slain only on a 1."""

    stratagem = Stratagem("Escape Hatch", 1)
    side = Side.DEFENDER
    gist = "When your Bunker or Fortress is destroyed: its garrison is slain only on rolls of 1."

    def before_bailing_out(self, battle: Battle40k, transport: int) -> Procedure[None]:
        """It spares a third of them."""
        building = battle.unit_of(transport)
        if not is_any(battle, building, STRONGHOLDS):
            return
        gain = _SPARED_BY_A_HATCH * sum(points_left(battle, unit) for unit in battle.passengers(transport))
        prompt = f"{battle.name(building)} falls. Lose its garrison only on 1s, not on 1-3?"
        if (yield from self.offer(battle, building.player, prompt, lambda: gain)):
            battle.note(battle.models[transport], WAY_OUT)
