"""Dawn Raid: all shooting is harder until the sun is up."""

from dataclasses import dataclass

from wartable.engine.marks import Note, Status
from wartable.engine.state import Lasts
from wartable.rulesets.wh40k8.battle import Battle40k
from wartable.rulesets.wh40k8.missions.mission_rule import MissionRule

RULE = "Dawn Raid"
HALF_LIGHT = Status(f"{RULE} = Hit modifier (-1), in the shooting phase", Lasts.BATTLE, shown=True, label=RULE)
MORE_ROUNDS = Note("further rounds of Dawn Raid", Lasts.BATTLE)
"""On the battle."""


@dataclass(frozen=True)
class DawnRaid(MissionRule):
    """Both players have -1 to hit in the Shooting phases of the first battle round."""

    def before_round(self, battle: Battle40k) -> None:
        """Darkness lies on the table, or lifts."""
        if battle.state.round <= 1 + (MORE_ROUNDS.of(battle.state) or 0):
            battle.give(battle.state, HALF_LIGHT, rule=RULE)
        else:
            battle.lift(battle.state, HALF_LIGHT, rule=RULE)
