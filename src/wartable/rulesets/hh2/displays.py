"""What this edition shows beside the table and draws on it: Reactions left, Reserves, facings and weapons' reach."""

from collections.abc import Iterator

from wartable.engine.picture import Overlay, Panel
from wartable.engine.state import Unit
from wartable.rulesets.heresy.drawing import facing_overlays, reach_overlays
from wartable.rulesets.heresy.presence import off_the_table
from wartable.rulesets.hh2.buildings.claiming import FortifiedBattle
from wartable.rulesets.hh2.missions.mission import mission_of
from wartable.rulesets.hh2.missions.reserves.flanking import flanking_marker
from wartable.rulesets.hh2.missions.sides import side_of
from wartable.rulesets.hh2.missions.terms import HELD_BACK
from wartable.rulesets.hh2.mortalis.doors import MASTER
from wartable.rulesets.hh2.profiles import Stat
from wartable.rulesets.hh2.reactions.allotment import allotment, reactions_left
from wartable.rulesets.hh2.shooting.arcs import arcs_of
from wartable.rulesets.hh2.shooting.guns import guns_of
from wartable.rulesets.hh2.shooting.sighting import greatest_range
from wartable.rulesets.hh2.shooting.terms import Occasion
from wartable.rulesets.hh2.vehicles.facings import is_armoured
from wartable.table.templates import blast_outline

_MARKER_SIZE = 2.0


class DisplayedBattle(FortifiedBattle):
    """A battle that has panels, overlays and arcs."""

    def panels(self, player: int | None) -> list[Panel]:  # noqa: ARG002
        """Each army's Reactions and Reserves, and what the mission shows. None is a secret."""
        armies = enumerate(self.setup.armies)
        counters = [Panel(army.name, tuple(self._counters(number)), number) for number, army in armies]
        return [*counters, *(each for rule in mission_of(self).rules for each in rule.panels())]

    def overlays(self, player: int | None) -> list[Overlay]:
        """Each army's Flanking marker, and what the mission draws."""
        markers = ((owner, flanking_marker(self, owner)) for owner in range(len(self.setup.armies)))
        drawn = [Overlay("marker", blast_outline(at, _MARKER_SIZE), "Flanking", owner) for owner, at in markers if at]
        return [*drawn, *(each for rule in mission_of(self).rules for each in rule.overlays(self, player))]

    def arcs(self, unit: Unit) -> list[Overlay]:
        """Each hull's facings with their Armour Values, and how far each line of each weapon reaches."""
        models = unit.models if self.on_table(unit) else []
        return [*(each for model in models for each in self._facings(model)), *self._reaches(models)]

    def _counters(self, player: int) -> Iterator[tuple[str, str]]:
        if side := side_of(self, player):
            yield "Role", side.value
        most = allotment(self, player) if self.state.round and self.are_enemies(player, self.state.active) else 0
        yield "Reactions", f"{reactions_left(self, player)} of {most}" if most else "\N{EN DASH}"
        in_reserve = [unit for unit in off_the_table(self, player) if self.state.round or HELD_BACK.on(unit)]
        yield f"In {mission_of(self).waiting_in}", str(len(in_reserve))
        if (master := MASTER.of(self.state)) is not None:
            yield "Doors", "Controlled" if master == player else "Locked"
        for rule in mission_of(self).rules:
            yield from rule.counters(self, player)

    def _facings(self, model: int) -> Iterator[Overlay]:
        if is_armoured(self, model):
            front, side, rear = (self.stat(model, facing) for facing in (Stat.FRONT, Stat.SIDE, Stat.REAR))
            yield from facing_overlays(self.field, model, front, side, rear)

    def _reaches(self, models: list[int]) -> Iterator[Overlay]:
        for gun in (gun for model in models for gun in guns_of(self, model)):
            for mode in gun.modes:
                inches = greatest_range(self, gun.model, mode, Occasion.SHOOTING_PHASE)
                yield from reach_overlays(
                    self.field, gun.model, mode.name, inches, arcs_of(self, gun.model, gun.weapon.mount)
                )
