"""A mission of this edition, and the points of the turn at which it has a say."""

from dataclasses import dataclass

from wartable.engine.decisions import Procedure
from wartable.engine.missions.mission import Mission
from wartable.rulesets.hh3.battle import Battle3e


@dataclass(frozen=True)
class Mission3e(Mission[Battle3e]):
    """A mission with special rules."""

    def before_round(self, battle: Battle3e) -> Procedure[None]:  # noqa: ARG002
        """What happens as a Battle Turn begins."""
        yield from ()

    def before_turn(self, battle: Battle3e) -> Procedure[None]:  # noqa: ARG002
        """What happens in the Start phase."""
        yield from ()

    def after_round(self, battle: Battle3e) -> Procedure[None]:  # noqa: ARG002
        """End the battle, if it is over."""
        yield from ()


def mission_of(battle: Battle3e) -> Mission3e:
    """A battle's mission."""
    assert isinstance(battle.mission, Mission3e)
    return battle.mission
