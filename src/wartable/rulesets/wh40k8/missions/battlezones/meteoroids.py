"""Meteoroid Debris, and the Stratagem that brings more of it."""

from dataclasses import dataclass
from itertools import islice

from wartable.dice import D3, D6
from wartable.engine.decisions import Procedure
from wartable.engine.events import Noted
from wartable.engine.marks import Note
from wartable.engine.state import Lasts
from wartable.rulesets.wh40k8 import rolls
from wartable.rulesets.wh40k8.battle import Battle40k
from wartable.rulesets.wh40k8.missions.mission_rule import MissionRule
from wartable.rulesets.wh40k8.missions.narrative.stratagems import MissionStratagem
from wartable.rulesets.wh40k8.missions.strikes import Strike, suffer
from wartable.rulesets.wh40k8.stratagems import Stratagem
from wartable.rulesets.wh40k8.terms import Phase

RULE = "Meteoroid Debris"
USUAL_DICE, MOST_DICE = 3, 6
REACH, APART = 6, 12
_DICE = tuple(Strike(f"Debris die {face}", RULE, D3, REACH) for face in range(1, MOST_DICE + 1))
_BOMBARDING = Note("has called down an Orbital Bombardment", Lasts.PHASE)


@dataclass(frozen=True)
class MeteoroidDebris(MissionRule):
    """As their Shooting phase begins, a player places numbered dice, and rolls for the one on which debris falls."""

    def before_phase(self, battle: Battle40k) -> Procedure[None]:
        """It wounds friend and foe alike."""
        if battle.state.phase != Phase.SHOOTING:
            return
        player, dice = battle.state.active, _DICE[: MOST_DICE if _BOMBARDING.on(battle.state) else USUAL_DICE]
        for die in dice:
            yield from die.aim(battle, player, others=dice, apart=APART)
        gains = {face: die.worth(battle, player) for face, die in enumerate(dice, start=1)}
        face = yield from rolls.roll(battle, player, D6, "debris", rule=RULE, worth=lambda face: gains.get(face, 0.0))
        victims = dice[face - 1].victims(battle) if face in gains else []
        for number, die in enumerate(dice, start=1):
            die.take_up(battle, "struck" if number == face else "missed")
        for unit in filter(battle.on_table, victims):
            battle.tell(Noted("is caught by falling debris", unit.id, rule=RULE))
            yield from suffer(battle, unit, D3, RULE, rolled_by=player)


@dataclass(frozen=True)
class OrbitalBombardment(MissionStratagem):
    """Six dice in place of three. It is listed before the debris that it adds to."""

    stratagem = Stratagem("Orbital Bombardment", 2)
    side = None
    gist = f"As your Shooting phase begins: place {MOST_DICE} dice for {RULE}, so that one is sure to be hit."

    def before_phase(self, battle: Battle40k) -> Procedure[None]:
        """It gains what the three next best spots would."""
        player = battle.state.active

        def gain() -> float:
            return sum(islice(_DICE[0].best_spots(battle, player, APART), USUAL_DICE, MOST_DICE)) / D6.sides

        prompt = f"Place {MOST_DICE} dice for {RULE}, and not {USUAL_DICE}?"
        if battle.state.phase == Phase.SHOOTING and (yield from self.offer(battle, player, prompt, gain)):
            battle.note(battle.state, _BOMBARDING)
