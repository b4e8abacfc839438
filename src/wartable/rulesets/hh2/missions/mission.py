"""A mission of this edition: the engine's parts, and how it is conducted from the first Game Turn to the verdict."""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass, replace
from typing import Self, TypeAlias

from wartable.armies.army import Army
from wartable.engine.agenda import Activation
from wartable.engine.decisions import Procedure
from wartable.engine.events import Scored
from wartable.engine.missions.maps import own_zone
from wartable.engine.missions.mission import Mission, Scoring
from wartable.engine.picture import Overlay, Panel
from wartable.engine.state import Marker, Unit
from wartable.rulesets.heresy.gateways import Gateway
from wartable.rulesets.hh2.battle import HeresyBattle
from wartable.rulesets.hh2.lists.legality.mortalis import is_for_a_zone_mortalis
from wartable.rulesets.hh2.missions.ending import GameLength, most_victory_points
from wartable.rulesets.hh2.mortalis.terms import ZONE_MORTALIS
from wartable.rulesets.hh2.movement.havens import Haven, own_edges
from wartable.rulesets.hh2.profiles import Datasheet
from wartable.rulesets.hh2.routines import Action

Step: TypeAlias = Callable[[HeresyBattle], Procedure[None] | None]
"""One step of a mission's set-up."""


class MissionRule(Scoring[HeresyBattle]):
    """A part of a mission that also acts as Game Turns go by, or has something to show. It need not score."""

    def issued(self) -> Iterable[tuple[int, Datasheet]]:
        """The units that it adds to the armies, each after its player."""
        return ()

    def hurt(self) -> Iterable[int]:
        """The models that start the battle with a Wound fewer than their profiles have."""
        return ()

    def at_muster(self, battle: HeresyBattle) -> None:
        """Act once the armies are mustered, before the first step of the set-up."""

    def before_game_turn(self, battle: HeresyBattle) -> Procedure[None] | None:  # noqa: ARG002
        """Act at the start of a Game Turn."""
        return None

    def after_game_turn(self, battle: HeresyBattle) -> Procedure[None] | None:  # noqa: ARG002
        """Act at the end of a Game Turn, before it is known whether another follows."""
        return None

    def entrances(self, battle: HeresyBattle, unit: Unit) -> list[Gateway]:  # noqa: ARG002
        """Where it lets a unit move on from Reserve, besides the mission's own ways."""
        return []

    def on_arrival(self, battle: HeresyBattle, unit: Unit, rule: str) -> None:
        """Act as a unit, with any passengers, enters play from Reserve by some rule."""

    def after_scoring(self, battle: HeresyBattle, scored: Sequence[Scored]) -> Procedure[None] | None:  # noqa: ARG002
        """Act once points have been scored for a turn, for a Game Turn or for the battle."""
        return None

    def instead_of_shooting(self, battle: HeresyBattle, unit: Unit) -> list[Action]:  # noqa: ARG002
        """What it lets a unit do in its Shooting phase."""
        return []

    def counters(self, battle: HeresyBattle, player: int) -> Iterable[tuple[str, str]]:  # noqa: ARG002
        """Labelled values for a player's panel, which everyone sees."""
        return ()

    def panels(self) -> Iterable[Panel]:
        """Panels of its own, which everyone sees."""
        return ()

    def overlays(self, battle: HeresyBattle, viewer: int | None) -> Iterable[Overlay]:  # noqa: ARG002
        """What it draws on the table, as a player or a spectator may see it."""
        return ()


def along_own_edges(battle: HeresyBattle, unit: Unit) -> list[Gateway]:
    """The edges of a unit's Deployment Zone."""
    return [Gateway.along(battle, edge) for edge in own_zone(battle, unit.player).edges]


@dataclass(frozen=True, kw_only=True)
class HeresyMission(Mission[HeresyBattle]):
    """Whatever it leaves out is as in the Core Missions."""

    length: GameLength = GameLength()  # noqa: RUF009 - it is frozen
    team_games: bool = True
    sudden_death: bool = True
    victory: Callable[[HeresyBattle], None] = most_victory_points
    """Ends the battle, once all has been scored."""
    arrivals: Activation | None = None
    """What begins each Movement phase, in place of the Reserve rolls."""
    entrances: Callable[[HeresyBattle, Unit], list[Gateway]] = along_own_edges
    """Where a unit may move on from Reserve."""
    havens: Callable[[HeresyBattle, Unit], Sequence[Haven]] = own_edges
    """A unit Falls Back towards the nearest of these."""
    controllers: Callable[[HeresyBattle, Marker], list[Unit]] | None = None
    """The units that could control a marker, if they are not those that are near it."""
    waiting_in: str = "Reserve"
    """Where the units are that have yet to come on."""

    def is_usual_for(self, armies: Sequence[Army]) -> bool:
        """Armies that were chosen for a Zone Mortalis fight in one, and no others do."""
        return super().is_usual_for(armies) and are_for_a_zone_mortalis(armies) == (self.setting == ZONE_MORTALIS.name)

    def with_step(self, step: Step, *, before: Step | None = None) -> Self:
        """The mission with a step in its set-up, before another or else last, unless it has that step already."""
        if step in self.set_up:
            return self
        place = self.set_up.index(before) if before else len(self.set_up)
        return replace(self, set_up=(*self.set_up[:place], step, *self.set_up[place:]))

    @property
    def rules(self) -> list[MissionRule]:
        """Those of its parts that do more than score a turn or the battle."""
        return [part for part in self.scoring if isinstance(part, MissionRule)]


def are_for_a_zone_mortalis(armies: Sequence[Army]) -> bool:
    """Whether there are armies, and all were chosen from its chart."""
    return bool(armies) and all(map(is_for_a_zone_mortalis, armies))


_NO_MISSION = HeresyMission("", "", 0, (), ())


def mission_of(battle: HeresyBattle) -> HeresyMission:
    """The mission that is being played. A proving ground has none."""
    return battle.mission if isinstance(battle.mission, HeresyMission) else _NO_MISSION
