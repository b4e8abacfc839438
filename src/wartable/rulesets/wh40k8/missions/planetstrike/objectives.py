"""Objective markers that may be inside Bastions."""

from dataclasses import dataclass, replace

import shapely

from wartable.engine.answers import Fault
from wartable.engine.decisions import Intent, Option, PlacePoint, Procedure, ask, choose
from wartable.engine.missions.markers import RULE, Clearance, MarkerLimits, place_marker, put_marker
from wartable.engine.state import Marker
from wartable.rulesets.wh40k8.battle import Battle40k
from wartable.rulesets.wh40k8.keywords import Keyword
from wartable.rulesets.wh40k8.missions.fortifications.stock import standing
from wartable.rulesets.wh40k8.missions.mission_rule import MissionRule
from wartable.rulesets.wh40k8.missions.sides import Side
from wartable.rulesets.wh40k8.missions.terms import HOUSED_IN
from wartable.table.measure import TOLERANCE, Point
from wartable.table.templates import blast_outline

IN_THE_RUBBLE = "Marker in the Rubble"
_SPREAD = 12
"""How far apart markers are suggested, so that no one landing takes two."""


@dataclass(frozen=True)
class PlaceMarkersInBastions:
    """A step: the Defender may put one marker inside each Bastion, and places the rest in the open."""

    count: int = 6
    apart: float = 6.0

    def __call__(self, battle: Battle40k) -> Procedure[None]:
        """Those in the open keep their distance from each other, the Bastions and the edges."""
        player, state = Side.DEFENDER.player(battle), battle.state
        bastions = {unit.models[0]: battle.field.position(unit.models[0]) for unit in standing(battle, Keyword.BASTION)}
        for model, at in bastions.items():
            unit = battle.unit_of(model)
            choices = [(Option("Place one inside"), True), (Option("Leave it empty", Intent.PASS), False)]
            prompt = f"Does {battle.name(unit)} hold an objective marker?"
            asking = choose(choices, player=player, rule=RULE, prompt=prompt, unit=unit.id)
            if len(state.markers) < self.count and (yield from asking):
                battle.note(state, HOUSED_IN.about(len(state.markers)), model)
                put_marker(battle, len(state.markers), at.point, rule=RULE, player=player)
        walls = tuple(battle.profiles[model].footprint.outline(at) for model, at in bastions.items())
        clearance = Clearance(walls, self.apart + TOLERANCE, f'it must be more than {self.apart:g}" from every Bastion')
        limits = MarkerLimits(self.apart, self.apart, strictly=True, clearance=clearance)
        while len(state.markers) < self.count:
            spread = replace(limits, shuns=[blast_outline(each.point, 2 * _SPREAD) for each in state.markers])
            yield from place_marker(battle, player, spread if spread.candidates(battle) else limits)


@dataclass(frozen=True)
class MarkersInTheRubble(MissionRule):
    """The Defender puts the marker of a fallen Bastion somewhere on the ground where it stood."""

    def closing(self, battle: Battle40k) -> Procedure[bool]:
        """This is done as the phase ends."""
        for marker in list(battle.state.markers):
            housed = HOUSED_IN.about(marker.id)
            if (bastion := housed.of(battle.state)) is not None and (at := battle.models[bastion].fell_at):
                del battle.state.notes[housed.name]
                yield from _dig_out(battle, marker, shapely.Polygon(battle.profiles[bastion].footprint.outline(at)))
        return False


def _dig_out(battle: Battle40k, marker: Marker, site: shapely.Polygon) -> Procedure[None]:
    def check(point: Point) -> list[Fault]:
        return [] if shapely.intersects_xy(site, *point) else [Fault(IN_THE_RUBBLE, "it must be where the Bastion was")]

    player, prompt = Side.DEFENDER.player(battle), f"Place Objective {marker.id + 1} where its Bastion stood"
    asked = PlacePoint(
        player=player, rule=IN_THE_RUBBLE, prompt=prompt, check=check, candidates=[marker.point], routine=True
    )
    put_marker(battle, marker.id, (yield from ask(asked)).point, rule=IN_THE_RUBBLE, player=player)
