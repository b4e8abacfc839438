"""The ways in which the Core Missions score Objective markers at the end of each turn."""

from collections.abc import Callable
from dataclasses import dataclass

from wartable.dice import Dice
from wartable.engine.decisions import Option, Pick, Procedure, ask
from wartable.engine.missions.markers import put_marker_near, remove_marker
from wartable.engine.missions.mission import Prize, Scoring
from wartable.engine.missions.stakes import Holding, Stake
from wartable.engine.rolling import scatter
from wartable.engine.state import Marker
from wartable.engine.turns import score
from wartable.rulesets.hh2.battle import HeresyBattle
from wartable.rulesets.hh2.missions.control import CONTROL_REACH, controlled_markers
from wartable.rulesets.hh2.missions.preparation import advantaged


@dataclass(frozen=True)
class HoldMarkers(Scoring[HeresyBattle]):
    """Points for the markers that the active player controls."""

    name: str
    points: Callable[[int, int], int]
    """From the number of markers controlled, and the Game Turn."""
    then_scatter: Dice | None = None
    """How far a marker moves once it has been scored."""

    def after_turn(self, battle: HeresyBattle) -> Procedure[None]:
        """Score the markers, and move them if they move."""
        player = battle.state.active
        markers = yield from controlled_markers(battle, player)
        points = self.points(len(markers), battle.state.round) if markers else 0
        _score(battle, points, markers, self.name)
        if self.then_scatter:
            for marker in markers:
                yield from scatter_marker(battle, marker, self.then_scatter, rule=self.name)

    def prizes(self, battle: HeresyBattle, player: int) -> list[Prize]:  # noqa: ARG002
        """Each marker's share of the points for holding them all."""
        markers = battle.state.markers
        total = self.points(len(markers), max(1, battle.state.round)) if markers else 0
        return [Prize(total / len(markers), marker.point, CONTROL_REACH) for marker in markers]

    def stakes(self, battle: HeresyBattle, player: int) -> list[Stake]:  # noqa: ARG002
        """The markers pay in every turn."""
        places = tuple(marker.point for marker in battle.state.markers)
        drift = self.then_scatter.mean if self.then_scatter else 0.0
        return [Holding(places, CONTROL_REACH, lambda held, turn: held and self.points(held, turn), drift=drift)]


@dataclass(frozen=True)
class CaptureMarkers(Scoring[HeresyBattle]):
    """A point for each controlled marker that the active player chooses to take off the table."""

    name: str
    most: Callable[[int], int]
    """How many may be taken in a turn, from the Game Turn."""

    def after_turn(self, battle: HeresyBattle) -> Procedure[None]:
        """Let the player choose, score and remove markers."""
        player = battle.state.active
        markers = yield from controlled_markers(battle, player)
        most = min(len(markers), self.most(battle.state.round))
        if not most:
            return
        options = [Option(f"Objective {marker.id + 1}", marker=marker.id) for marker in markers]
        prompt = "Choose the markers to score and remove"
        decision = Pick(
            player=player,
            rule=self.name,
            prompt=prompt,
            options=options,
            least=0,
            most=most,
            default=tuple(range(most)),
        )
        held = list(markers.items())
        taken = dict(held[index] for index in (yield from ask(decision)).options)
        _score(battle, len(taken), taken, self.name)
        for marker in taken:
            remove_marker(battle, marker, rule=self.name)

    def prizes(self, battle: HeresyBattle, player: int) -> list[Prize]:  # noqa: ARG002
        """A point on each marker that is left."""
        return [Prize(1, marker.point, CONTROL_REACH) for marker in battle.state.markers]

    def stakes(self, battle: HeresyBattle, player: int) -> list[Stake]:  # noqa: ARG002
        """Each marker pays once."""
        places = tuple(marker.point for marker in battle.state.markers)
        return [Holding(places, CONTROL_REACH, lambda held, turn: min(held, self.most(turn)), is_used_up=True)]


def _score(battle: HeresyBattle, points: int, held: dict[Marker, int], rule: str) -> None:
    markers = tuple(marker.id for marker in held)
    score(battle, battle.state.active, points, rule=rule, markers=markers, units=tuple(held.values()))


def scatter_marker(battle: HeresyBattle, marker: Marker, distance: Dice, *, rule: str) -> Procedure[None]:
    """A marker always scatters, and the player with Strategic Advantage moves it clear if it must be."""
    player = advantaged(battle)
    landed = yield from scatter(battle, player, marker.point, distance, always=True)
    yield from put_marker_near(battle, marker.id, landed, player=player, rule=rule)
