"""What this edition shows beside the table and draws on it."""

from collections.abc import Iterator

from wartable.engine.analyst import Analyst
from wartable.engine.picture import Overlay, Panel
from wartable.engine.state import Marker, Unit
from wartable.rulesets.hh3.analyst import Analyst3e
from wartable.rulesets.hh3.battle import Battle3e
from wartable.rulesets.hh3.missions import control
from wartable.rulesets.hh3.missions.reserves.declaring import AERIAL, RULE, in_reserves, is_flyer
from wartable.rulesets.hh3.missions.sides import is_defender
from wartable.rulesets.hh3.missions.strategic_objectives import active_objective, state_of
from wartable.rulesets.hh3.missions.worth import COUNTER_OFFENSIVE, value_of
from wartable.rulesets.hh3.reactions.allotment import allotment, reactions_left
from wartable.rulesets.hh3.shooting import reach
from wartable.rulesets.hh3.titans import drawing, emerging


class DisplayedBattle(Battle3e):
    """A battle that has panels, arcs and estimates."""

    def analyst(self) -> Analyst:
        """This edition's estimates."""
        return Analyst3e(self)

    def holder(self, marker: Marker) -> int | None:
        """The player who would control a marker if it were judged now."""
        return control.holder(self, marker)

    def panels(self, player: int | None) -> list[Panel]:  # noqa: ARG002
        """Each army's counters, and the markers' values. None is a secret."""
        armies = enumerate(self.setup.armies)
        panels = [Panel(army.name, tuple(self._counters(number)), number) for number, army in armies]
        values = tuple((f"{each.id + 1}:", f"{value_of(self, each)} VP") for each in self.state.markers)
        return panels + [Panel("Objectives", values)] * bool(values)

    def overlays(self, player: int | None) -> list[Overlay]:  # noqa: ARG002
        """The markers of macro-drills."""
        return emerging.markers(self)

    def arcs(self, unit: Unit) -> list[Overlay]:
        """A unit's facings, and the arcs and ranges of its weapons."""
        if not self.on_table(unit):
            return []
        return drawing.arcs_of(self, unit) if self.is_titan(unit) else reach.arcs(self, unit)

    def _counters(self, player: int) -> Iterator[tuple[str, str]]:
        if is_defender(self, player):
            yield "Side", "Defender"
        most = allotment(self, player) if self.state.round and self.are_enemies(player, self.state.active) else 0
        yield "Reaction Points", f"{reactions_left(self, player)}/{most}" if most else "\N{EN DASH}"
        flying = [is_flyer(self, unit) for unit in in_reserves(self, player)]
        if not all(flying):
            yield RULE, str(flying.count(False))
        if any(flying):
            yield AERIAL, str(sum(flying))
        if objective := active_objective(self, player):
            yield objective.name, state_of(self, player, objective)
        if COUNTER_OFFENSIVE.on(self.state.players[player]):
            yield COUNTER_OFFENSIVE.name, "markers score double"
