"""A mission of this edition: the engine's parts, and special rules that act as rounds, turns and phases go by."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import TypeAlias

from wartable.engine.decisions import Procedure
from wartable.engine.missions.mission import Mission
from wartable.rulesets.wh40k8.battle import Battle40k

Step: TypeAlias = Callable[[Battle40k], Procedure[None] | None]
"""One step of a mission's set-up."""


class MissionRule:
    """One of a mission's special rules, or its length. Any of them may end the battle."""

    def before_round(self, battle: Battle40k) -> Procedure[None] | None:  # noqa: ARG002
        """Act at the start of a battle round."""
        return None

    def before_turn(self, battle: Battle40k) -> Procedure[None] | None:  # noqa: ARG002
        """Act at the start of the active player's turn."""
        return None

    def after_phase(self, battle: Battle40k, phase: str) -> Procedure[None] | None:  # noqa: ARG002
        """Act once a phase has ended."""
        return None

    def after_turn(self, battle: Battle40k) -> Procedure[None] | None:  # noqa: ARG002
        """Act once a turn has been scored."""
        return None

    def after_round(self, battle: Battle40k) -> Procedure[None] | None:  # noqa: ARG002
        """Act at the end of a battle round."""
        return None


@dataclass(frozen=True)
class Mission40k(Mission[Battle40k]):
    """Each of its rules acts in turn, until one ends the battle."""

    matched_play: bool = False
    rules: tuple[MissionRule, ...] = ()

    def before_round(self, battle: Battle40k) -> Procedure[None]:
        """All that its rules do at the start of a battle round."""
        for rule in self.rules:
            yield from rule.before_round(battle) or ()

    def before_turn(self, battle: Battle40k) -> Procedure[None]:
        """All that its rules do at the start of a turn."""
        for rule in self.rules:
            yield from rule.before_turn(battle) or ()

    def after_phase(self, battle: Battle40k, phase: str) -> Procedure[None]:
        """All that its rules do once a phase has ended."""
        for rule in self.rules:
            if battle.state.outcome is None:
                yield from rule.after_phase(battle, phase) or ()

    def after_turn(self, battle: Battle40k) -> Procedure[None]:
        """All that its rules do once a turn has been scored."""
        for rule in self.rules:
            if battle.state.outcome is None:
                yield from rule.after_turn(battle) or ()

    def after_round(self, battle: Battle40k) -> Procedure[None]:
        """All that its rules do at the end of a battle round."""
        for rule in self.rules:
            if battle.state.outcome is None:
                yield from rule.after_round(battle) or ()


def mission_of(battle: Battle40k) -> Mission40k:
    """The mission that is being played."""
    assert isinstance(battle.mission, Mission40k)
    return battle.mission
