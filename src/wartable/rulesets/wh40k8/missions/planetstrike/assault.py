"""Planetary Assault: the Attacker arrives from orbit, or from a landing zone."""

from dataclasses import dataclass

from wartable.dice import D3
from wartable.engine.decisions import Option, Pick, Procedure, ask, choose
from wartable.engine.events import Noted, ZonesDrawn
from wartable.engine.marks import Note, Status
from wartable.engine.missions.maps import claim_zone
from wartable.engine.setting_down import table_centre, whole_table
from wartable.engine.state import Lasts, Unit
from wartable.rulesets.wh40k8 import rolls
from wartable.rulesets.wh40k8.battle import Battle40k
from wartable.rulesets.wh40k8.keywords import Keyword
from wartable.rulesets.wh40k8.missions.narrative.reserves import A_TURN_SOONER, Reserves
from wartable.rulesets.wh40k8.missions.narrative.stratagems import MissionStratagem, points_left
from wartable.rulesets.wh40k8.missions.sides import Side
from wartable.rulesets.wh40k8.movement.arriving import Landing, strip
from wartable.rulesets.wh40k8.movement.reinforcements import in_reserve, with_passengers
from wartable.rulesets.wh40k8.movement.terms import Arrival
from wartable.rulesets.wh40k8.stratagems import Stratagem
from wartable.rulesets.wh40k8.terms import Phase
from wartable.table.measure import centre_of
from wartable.table.zones import Edge, Zone

RULE = "Planetary Assault"
FROM_ORBIT = "From orbit"
IN_ORBIT = Keyword.INFANTRY, Keyword.FLY
BERTH = 6
_FIRST_WAVE = Note("arrives without a roll", Lasts.TURN)
_LEFT_BEHIND = 1 / 3
"""The chance that a Reserve roll fails."""


def choose_a_landing_zone(battle: Battle40k) -> Procedure[None]:
    """A step: the Attacker picks an edge, and the Defender has the whole table. The nearest edge is suggested."""
    player, table = Side.ATTACKER.player(battle), battle.table
    works = [battle.field.position(unit.models[0]).point for unit in battle.enemies_of(player)]
    heart = centre_of(works) if works else table_centre(battle)
    choices = [(Option(f"The {it} edge"), it) for it in sorted(Edge, key=lambda edge: edge.distance(table, heart))]
    prompt = "Choose your landing zone, where units that are not INFANTRY and cannot FLY will arrive"
    edge = yield from choose(choices, player=player, rule=RULE, prompt=prompt)
    battle.state.zones = (
        Zone("table-wide", whole_table(battle), ()),
        Zone("landing", strip(table, edge, BERTH), (edge,)),
    )
    battle.tell(ZonesDrawn(f"Landing zone to the {edge}", battle.state.zones, rule=RULE))
    claim_zone(battle, player, 1)


@dataclass(frozen=True)
class PlanetaryAssault(Reserves):
    """Reserves that are rolled for from the first turn. INFANTRY and units that can FLY may land anywhere."""

    who: Side | None = Side.ATTACKER
    from_round: int = 1
    wholly: bool = False

    def need(self, battle: Battle40k, unit: Unit) -> int:
        """A unit picked for a Rapid Drop Assault makes no roll."""
        return 1 if _FIRST_WAVE.on(unit) else super().need(battle, unit)

    def enter(self, battle: Battle40k, unit: Unit) -> Procedure[bool]:
        """A unit from orbit is marked as such until its player's next turn."""
        if not any(battle.has(unit, keyword) for keyword in IN_ORBIT):
            return (yield from super().enter(battle, unit))
        landing = Landing.of(battle, unit, Arrival(BERTH), RULE)
        if has_landed := (yield from landing.make(landing.aim)):
            until = unit.player, Phase.MOVEMENT.value
            battle.give(unit, Status(FROM_ORBIT, Lasts.BATTLE, shown=True, until=until, quiet=True), rule=RULE)
        return has_landed


@dataclass(frozen=True)
class RapidDropAssault(MissionStratagem):
    """D3 units arrive in the first turn without a roll."""

    stratagem = Stratagem("Rapid Drop Assault", 1)
    side = Side.ATTACKER
    gist = "At the start of your first turn: D3 units of your choice arrive without a Reserve roll."

    def before_turn(self, battle: Battle40k) -> Procedure[None]:
        """The dearest are suggested."""
        player, name = battle.state.active, self.stratagem.name
        own = (unit for unit in in_reserve(battle) if unit.player == player)
        worths = {unit.id: sum(points_left(battle, each) for each in with_passengers(battle, unit)) for unit in own}
        waiting = sorted(worths, key=lambda unit: -worths[unit])
        gain = _LEFT_BEHIND * A_TURN_SOONER * sum(worths[unit] for unit in waiting[: round(D3.mean)])
        if battle.state.round != 1 or not waiting:
            return
        if not (yield from self.offer(battle, player, "Bring D3 units on without a Reserve roll?", lambda: gain)):
            return
        count = min(len(waiting), (yield from rolls.roll(battle, player, D3, "rapid drop", rule=name)))
        pick = Pick(
            player=player,
            rule=RULE,
            prompt=f"Choose {count} to arrive without a roll",
            options=[Option(battle.name(battle.units[unit]), unit=unit) for unit in waiting],
            least=count,
            most=count,
            default=tuple(range(count)),
        )
        for unit in (battle.units[waiting[at]] for at in (yield from ask(pick)).options):
            battle.note(unit, _FIRST_WAVE)
            battle.tell(Noted("will arrive without a roll", unit.id, rule=name))
