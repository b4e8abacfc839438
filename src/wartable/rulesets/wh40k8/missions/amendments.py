"""The kinds of mission rule that amend shooting, moving and deploying."""

from collections.abc import Callable, Iterable, Mapping

from wartable.engine.answers import Fault
from wartable.engine.decisions import Option, Procedure
from wartable.engine.state import Unit
from wartable.rulesets.wh40k8.battle import Battle40k
from wartable.rulesets.wh40k8.missions.mission_rule import MissionRule
from wartable.rulesets.wh40k8.profiles import WeaponProfile


class FireRule(MissionRule):
    """It tells on shots. `firer` is the model from which range and sight are measured."""

    def objection(self, battle: Battle40k, firer: int, mode: WeaponProfile, target: Unit) -> Fault | None:  # noqa: ARG002
        """Why a weapon may not be fired at a target."""
        return None

    def facts(self, battle: Battle40k, firer: int, target: Unit) -> Iterable[str]:  # noqa: ARG002
        """What is true of a model's shots at a target, for abilities to ask about."""
        return ()

    def shelters(self, battle: Battle40k, firer: int, target: Unit) -> bool:  # noqa: ARG002
        """Whether a target has the cover that it would have if it stood in ruins."""
        return False


class FlightRule(MissionRule):
    """It gives units other things to do with their moves."""

    def manoeuvres(
        self, battle: Battle40k, unit: Unit, moves: Mapping[int, float]
    ) -> list[tuple[Option, Callable[[], Procedure[None] | None]]]:
        """What a unit can do in place of a move on the table. One that has any need not crash."""
        raise NotImplementedError


class DeploymentRule(MissionRule):
    """It may keep a unit off the table."""

    def diverts(self, battle: Battle40k, unit: Unit) -> Procedure[bool]:
        """Whether it has taken a unit that was about to be deployed."""
        raise NotImplementedError
