"""Mission rules that wear down an army's command."""

from dataclasses import dataclass

from wartable.engine.events import Noted
from wartable.rulesets.wh40k8.battle import Battle40k
from wartable.rulesets.wh40k8.missions.mission_rule import MissionRule
from wartable.rulesets.wh40k8.stratagems import COST_MULTIPLIER


@dataclass(frozen=True)
class DearerStratagems(MissionRule):
    """From one round on, every Stratagem costs several times as much."""

    times: int
    from_round: int

    def before_round(self, battle: Battle40k) -> None:
        """Raise the prices when that round comes."""
        if battle.state.round == self.from_round:
            battle.note(battle.state, COST_MULTIPLIER, self.times)
            battle.tell(Noted(f"Stratagems now cost {self.times} times as much", rule="Strategic Deadlock"))
