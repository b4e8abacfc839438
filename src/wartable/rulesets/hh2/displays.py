"""What this edition shows beside the table and draws on it: Reactions left, Reserves, facings and weapons' reach."""

from collections.abc import Iterator

import shapely

from wartable.engine.picture import Overlay, Panel
from wartable.engine.state import Unit
from wartable.rulesets.heresy.presence import off_the_table
from wartable.rulesets.hh2.buildings.claiming import FortifiedBattle
from wartable.rulesets.hh2.missions.reserves.flanking import flanking_marker
from wartable.rulesets.hh2.missions.terms import HELD_BACK
from wartable.rulesets.hh2.profiles import Mount, Stat
from wartable.rulesets.hh2.reactions.allotment import allotment, reactions_left
from wartable.rulesets.hh2.shooting.arcs import arcs_of
from wartable.rulesets.hh2.shooting.guns import guns_of
from wartable.rulesets.hh2.shooting.sighting import greatest_range
from wartable.rulesets.hh2.shooting.terms import Occasion
from wartable.rulesets.hh2.vehicles.facings import is_armoured
from wartable.table.drawn import outlines_of
from wartable.table.templates import blast_outline

_FACING_DEPTH = 3.5
"""How far from a hull its facings are drawn."""
_MARKER_SIZE = 2.0
_FACINGS = {Mount.HULL_FRONT: Stat.FRONT, Mount.HULL_SIDE: Stat.SIDE, Mount.HULL_REAR: Stat.REAR}


class DisplayedBattle(FortifiedBattle):
    """A battle that has panels, overlays and arcs."""

    def panels(self, player: int | None) -> list[Panel]:  # noqa: ARG002
        """Each army's Reactions and Reserves. Neither is a secret."""
        armies = enumerate(self.setup.armies)
        return [Panel(army.name, tuple(self._counters(number)), number) for number, army in armies]

    def overlays(self, player: int | None) -> list[Overlay]:  # noqa: ARG002
        """Each army's Flanking marker."""
        markers = ((owner, flanking_marker(self, owner)) for owner in range(len(self.setup.armies)))
        return [Overlay("marker", blast_outline(at, _MARKER_SIZE), "Flanking", owner) for owner, at in markers if at]

    def arcs(self, unit: Unit) -> list[Overlay]:
        """Each hull's facings with their Armour Values, and how far each line of each weapon reaches."""
        models = unit.models if self.on_table(unit) else []
        return [*(each for model in models for each in self._facings(model)), *self._reaches(models)]

    def _counters(self, player: int) -> Iterator[tuple[str, str]]:
        most = allotment(self, player) if self.state.round and self.are_enemies(player, self.state.active) else 0
        yield "Reactions", f"{reactions_left(self, player)} of {most}" if most else "\N{EN DASH}"
        in_reserve = [unit for unit in off_the_table(self, player) if self.state.round or HELD_BACK.on(unit)]
        yield "In Reserve", str(len(in_reserve))

    def _facings(self, model: int) -> Iterator[Overlay]:
        if is_armoured(self, model):
            hull = self._base(model)
            for mount, facing in _FACINGS.items():
                for arc in arcs_of(self, model, mount):
                    shape = hull.buffer(_FACING_DEPTH).intersection(shapely.Polygon(arc)).difference(hull)
                    label = f"{facing.value} {self.stat(model, facing)}"
                    yield from (Overlay("facing", outline, label) for outline in outlines_of(shape))

    def _reaches(self, models: list[int]) -> Iterator[Overlay]:
        for gun in (gun for model in models for gun in guns_of(self, model)):
            arcs = [shapely.Polygon(arc) for arc in arcs_of(self, gun.model, gun.weapon.mount)]
            for mode in gun.modes:
                reach = self._base(gun.model).buffer(greatest_range(self, gun.model, mode, Occasion.SHOOTING_PHASE))
                shape = reach.intersection(shapely.union_all(arcs)) if arcs else reach
                yield from (Overlay("reach", outline, mode.name) for outline in outlines_of(shape))

    def _base(self, model: int) -> shapely.Polygon:
        return shapely.Polygon(self.profiles[model].footprint.outline(self.field.position(model)))
