"""The Reserves of a raid: the raiders' come when they are called, and the Defender's answer the alarm."""

from dataclasses import dataclass

from wartable.engine.decisions import Procedure
from wartable.engine.marks import Note
from wartable.engine.state import Lasts, Unit
from wartable.rulesets.wh40k8.battle import Battle40k
from wartable.rulesets.wh40k8.missions.mission import mission_of
from wartable.rulesets.wh40k8.missions.narrative.charts import edges_not_of
from wartable.rulesets.wh40k8.missions.narrative.edges import by_an_edge
from wartable.rulesets.wh40k8.missions.narrative.reserves import Reserves, worth_of_arriving
from wartable.rulesets.wh40k8.missions.narrative.sentries.alarm import is_quiet
from wartable.rulesets.wh40k8.missions.narrative.stratagems import MissionStratagem
from wartable.rulesets.wh40k8.missions.sides import Side
from wartable.rulesets.wh40k8.stratagems import Stratagem

RAIDERS = Reserves(Side.ATTACKER, from_round=1, on=1, optional=True, wholly=False)
_TURNS_ALERT = Note("Defender's turns since the alarm", Lasts.BATTLE)
_RUSHED = Note("makes a Rapid Response", Lasts.PHASE)
_TURNS_SAVED = 2
"""By a Rapid Response: the roll, and the march from a far edge."""


@dataclass(frozen=True)
class RapidResponse(MissionStratagem):
    """One unit answers the alarm without fail."""

    stratagem = Stratagem("Rapid Response", 3)
    side = Side.DEFENDER
    gist = "In the turn after the alarm, in place of a Reserve roll: the unit arrives, by any edge but the Attacker's."

    def rushes(self, battle: Battle40k, unit: Unit) -> Procedure[bool]:
        """Whether a unit that is about to roll is rushed on."""
        prompt = f"Bring {battle.name(unit)} on without a roll, by any edge but the Attacker's?"
        return self.offer(battle, unit.player, prompt, lambda: _TURNS_SAVED * worth_of_arriving(battle, unit), unit)


@dataclass(frozen=True)
class Response(Reserves):
    """The Defender's Reserves wait for the alarm. They must roll only in the first turn after it."""

    who: Side | None = Side.DEFENDER
    optional: bool = True
    clear_of_enemies: int = 9

    def before_turn(self, battle: Battle40k) -> None:
        """Count the Defender's turns."""
        if not is_quiet(battle) and battle.state.active == Side.DEFENDER.player(battle):
            battle.tally(battle.state, _TURNS_ALERT)

    def due(self, battle: Battle40k, unit: Unit) -> bool:  # noqa: ARG002
        """In any turn that begins after the alarm."""
        return _TURNS_ALERT.on(battle.state)

    def need(self, battle: Battle40k, unit: Unit) -> int:  # noqa: ARG002
        """There is no roll after the first."""
        return self.on if _TURNS_ALERT.of(battle.state) == 1 else 1

    def comes(self, battle: Battle40k, unit: Unit) -> Procedure[bool]:
        """A Stratagem may take the place of the roll."""
        for stratagem in mission_of(battle).parts(RapidResponse) if self.need(battle, unit) > 1 else ():
            if (yield from stratagem.rushes(battle, unit)):
                battle.note(unit, _RUSHED)
                return True
        return (yield from super().comes(battle, unit))

    def enter(self, battle: Battle40k, unit: Unit) -> Procedure[bool]:
        """A unit that is rushed on keeps its distance from the enemy too."""
        if not _RUSHED.on(unit):
            return super().enter(battle, unit)
        edges = edges_not_of(battle, Side.ATTACKER.player(battle))
        rule, clear = RapidResponse.stratagem.name, self.clear_of_enemies
        return by_an_edge(battle, unit, edges, rule=rule, inches=self.within, wholly=False, clear_of_enemies=clear)
