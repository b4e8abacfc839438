"""The steps that place objective markers, and single some out."""

from dataclasses import dataclass, replace

from wartable.engine.decisions import Procedure
from wartable.engine.marks import Note, Status
from wartable.engine.missions.maps import own_zone
from wartable.engine.missions.markers import RULE, MarkerLimits, place_marker, put_marker_near, remove_marker
from wartable.engine.rolling import randomise, roll_off
from wartable.engine.setting_down import table_centre
from wartable.engine.state import Lasts, Marker
from wartable.rulesets.wh40k8.battle import Battle40k
from wartable.rulesets.wh40k8.missions.sides import Side
from wartable.table.measure import Point

WELL_APART = MarkerLimits(from_edges=6.0, from_markers=12.0, strictly=True)
_WORTH = Note("worth of marker", Lasts.BATTLE)
_CORNER = 0.2
"""How far across the table a marker goes to be in one of the zones of nearly every map."""


@dataclass(frozen=True)
class PlaceMarkers:
    """The players take turns to place markers, from the winner of a roll-off. It settles who was LAST_TO_PLACE."""

    count: int
    limits: MarkerLimits = WELL_APART
    last_picks_a_zone: bool = True
    """If so they are advised to crowd one corner, and the other to even things out."""

    def __call__(self, battle: Battle40k) -> Procedure[None]:
        """Place them all."""
        first = yield from roll_off(battle, "the first objective marker")
        players = sorted(battle.state.order, key=lambda player: player != first)
        placers = [players[turn % len(players)] for turn in range(self.count)]
        for player in placers:
            corner = _CORNER * battle.table.width, _CORNER * battle.table.depth
            near = corner if self.last_picks_a_zone and player == placers[-1] else counterweight(battle)
            yield from place_marker(battle, player, self.limits, near)
        Side.LAST_TO_PLACE.appoint(battle, placers[-1])


@dataclass(frozen=True)
class PlaceMarkersAtHome:
    """Each player places a marker in their own zone. It settles who was LAST_TO_PLACE."""

    first: Side
    from_edges: float = 6.0

    def __call__(self, battle: Battle40k) -> Procedure[None]:
        """Place them. In a zone too shallow to keep it from the edges, a marker may go anywhere."""
        first = self.first.player(battle)
        for player in sorted(battle.state.order, key=lambda player: player != first):
            limits = MarkerLimits(self.from_edges, inside=own_zone(battle, player).outline, strictly=True)
            yield from place_marker(
                battle, player, limits if limits.candidates(battle) else replace(limits, from_edges=0)
            )
            Side.LAST_TO_PLACE.appoint(battle, player)


def marker_at_the_centre(battle: Battle40k) -> Procedure[None]:
    """One marker goes as near the centre of the table as it can."""
    return put_marker_near(battle, len(battle.state.markers), table_centre(battle), player=0, rule=RULE)


@dataclass(frozen=True)
class SingleOutAMarker:
    """A random marker, of those not yet singled out, has a name and a worth of its own."""

    name: str
    points: int

    def __call__(self, battle: Battle40k) -> Procedure[None]:
        """Pick it."""
        plain = [marker for marker in battle.state.markers if worth_of(battle, marker) is None]
        marker = plain[(yield from randomise(battle, 0, len(plain), f"{self.name} marker"))]
        battle.note(battle.state, _WORTH.about(marker.id), self.points)
        label = f"Objective {marker.id + 1}: {self.name}, {self.points} VP"
        battle.give(battle.state, Status(label, Lasts.BATTLE, shown=True), rule=f"{self.name} objective marker")


def worth_of(battle: Battle40k, marker: Marker) -> int | None:
    """A marker's own worth, if it has been singled out."""
    return _WORTH.about(marker.id).of(battle.state)


@dataclass(frozen=True)
class KeepOneMarker:
    """All the markers are removed but a random one."""

    rule: str

    def __call__(self, battle: Battle40k) -> Procedure[None]:
        """Pick it."""
        others = list(battle.state.markers)
        del others[(yield from randomise(battle, 0, len(others), "marker"))]
        for marker in others:
            remove_marker(battle, marker, rule=self.rule)


def counterweight(battle: Battle40k) -> Point:
    """Where one more marker would leave neither side of the table the better."""
    (x, y), points = table_centre(battle), [marker.point for marker in battle.state.markers]
    return x + sum(x - each[0] for each in points), y + sum(y - each[1] for each in points)
