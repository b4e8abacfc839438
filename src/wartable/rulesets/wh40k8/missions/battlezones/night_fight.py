"""Battlezone: Night Fight."""

from dataclasses import dataclass
from functools import partial

from wartable.dice import D6
from wartable.engine.analyst import harm_at
from wartable.engine.decisions import Procedure
from wartable.engine.events import Noted
from wartable.engine.marks import Note, Status
from wartable.engine.state import Lasts, Unit
from wartable.rulesets.wh40k8 import rolls
from wartable.rulesets.wh40k8.battle import Battle40k
from wartable.rulesets.wh40k8.missions.mission_rule import MissionRule
from wartable.rulesets.wh40k8.missions.narrative.reserves import worth_of_arriving
from wartable.rulesets.wh40k8.missions.narrative.stratagems import MissionStratagem
from wartable.rulesets.wh40k8.missions.terms import DELAYED
from wartable.rulesets.wh40k8.shooting.targeting import is_visible
from wartable.rulesets.wh40k8.stratagems import Stratagem
from wartable.rulesets.wh40k8.terms import Phase

FOG_OF_WAR = "Fog of War"
LIT_UP = Status("Lit up", Lasts.TURN, shown=True)
_BAND = 12
_BANDS = {1: 'beyond 12", within 24"', 2: 'beyond 24", within 36"', 3: 'beyond 36"'}
LOW_VISIBILITY = Status(
    "Low Visibility = "
    + "; ".join(
        f"Hit modifier (-{penalty}), in the shooting phase, {band}, not against units marked ({LIT_UP.name})"
        for penalty, band in _BANDS.items()
    ),
    Lasts.BATTLE,
    shown=True,
    label="Low Visibility",
)
_ROLLED = Note("has rolled for the Fog of War", Lasts.BATTLE)
_LOST_ON = 2
_MORE_HITS = 0.25
"""What lifting a penalty of 1 gains, as a share of the fire that could reach a unit, of which half is aimed there."""


@dataclass(frozen=True)
class LowVisibility(MissionRule):
    """Shots in the Shooting phase have -1 to hit for each full 12" that they exceed, up to -3."""

    def before_round(self, battle: Battle40k) -> None:
        """Night falls."""
        battle.give(battle.state, LOW_VISIBILITY, rule=LOW_VISIBILITY.label)


@dataclass(frozen=True)
class FogOfWar(MissionRule):
    """The first time that a unit would arrive, it is a turn late on a 1 or a 2."""

    def delays(self, battle: Battle40k, unit: Unit) -> Procedure[bool]:
        """Roll for it, once."""
        if _ROLLED.on(unit):
            return False
        battle.note(unit, _ROLLED)
        battle.tell(Noted(f"finds its way on a {_LOST_ON + 1}+", unit.id, opens=True, rule=FOG_OF_WAR))
        stake = worth_of_arriving(battle, unit)
        rolled = yield from rolls.roll(
            battle, unit, D6, "fog of war", rule=FOG_OF_WAR, worth=lambda at: stake * (at > _LOST_ON)
        )
        if rolled <= _LOST_ON:
            battle.note(unit, DELAYED)
            battle.tell(Noted("is delayed until its next turn", unit.id, rule=FOG_OF_WAR))
        return rolled <= _LOST_ON


@dataclass(frozen=True)
class LightEmUp(MissionStratagem):
    """One enemy unit can be shot at as if by day."""

    stratagem = Stratagem("Light 'Em Up", 1)
    side = None
    gist = "As your Shooting phase begins: Low Visibility does not protect one enemy unit in this turn."

    def before_phase(self, battle: Battle40k) -> Procedure[None]:
        """It is offered again after each use."""
        while battle.state.phase == Phase.SHOOTING and (lit := (yield from self._pick(battle, battle.state.active))):
            battle.give(lit, LIT_UP, rule=self.stratagem.name)

    def _pick(self, battle: Battle40k, player: int) -> Procedure[Unit | None]:
        dark = (enemy for enemy in battle.enemies_of(player) if not LIT_UP.on(enemy))
        uses = (
            (f"Light up {battle.name(each)}", partial(_worth_of_light, battle, player, each), each) for each in dark
        )
        return self.offer_among(battle, player, "Shoot at one enemy unit this turn without Low Visibility?", uses)


def _worth_of_light(battle: Battle40k, player: int, enemy: Unit) -> float:
    """Each unit that is lit already will draw some of the fire."""
    analyst, gaps = battle.analyst(), ((unit, battle.distance(unit, enemy)) for unit in battle.units_of(player))
    gain = sum(
        _MORE_HITS * min(len(_BANDS), gap // _BAND) * harm_at(analyst.firepower(unit.id, enemy.id, moved=0), gap)
        for unit, gap in gaps
        if gap > _BAND and is_visible(battle, unit.models[0], enemy)
    )
    return min(gain, analyst.worth(enemy.id) / 2) / (1 + sum(map(LIT_UP.on, battle.enemies_of(player)))) ** 2


NIGHT_FIGHT = LowVisibility(), FogOfWar(), LightEmUp()
