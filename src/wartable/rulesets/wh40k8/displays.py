"""What this edition shows beside the table and draws on it."""

import shapely

from wartable.effects.vocabulary import Aura
from wartable.engine.analyst import Analyst
from wartable.engine.picture import Overlay, Panel
from wartable.engine.state import Marker, Unit
from wartable.rulesets.wh40k8.analyst import Analyst40k
from wartable.rulesets.wh40k8.battle import Battle40k
from wartable.rulesets.wh40k8.missions.control import holder
from wartable.rulesets.wh40k8.missions.mission import mission_of
from wartable.rulesets.wh40k8.missions.panels import panels
from wartable.rulesets.wh40k8.shooting.guns import Armoury
from wartable.table.drawn import outlines_of


class DisplayedBattle(Battle40k):
    """A battle that has panels, ranges and estimates."""

    def analyst(self) -> Analyst:
        """This edition's estimates."""
        return Analyst40k(self)

    def holder(self, marker: Marker) -> int | None:
        """The player who would control a marker if it were judged now."""
        return holder(self, marker)

    def panels(self, player: int | None) -> list[Panel]:
        """Each army's counters and hand, as a player or a spectator may see them."""
        return panels(self, player)

    def overlays(self, player: int | None) -> list[Overlay]:
        """What the mission's rules draw, as a player or a spectator may see it."""
        return [overlay for rule in mission_of(self).rules for overlay in rule.overlays(self, player)]

    def arcs(self, unit: Unit) -> list[Overlay]:
        """How far each of a unit's weapons and auras reaches, from all the models that have it."""
        if not self.on_table(unit):
            return []
        armoury, bearers = Armoury(self, unit), dict[tuple[str, float], list[int]]()
        for gun in armoury.guns():
            for mode in gun.weapon.ranged_modes:
                bearers.setdefault((mode.name, armoury.reach(gun.model, mode)), []).append(gun.model)
        for model in unit.models:
            for each in (each for written in self.profiles[model].rules for each in self.rulebook.effects(written)):
                if isinstance(each.effect, Aura):
                    bearers.setdefault((each.rule, each.effect.inches), []).append(model)
        return [
            Overlay("reach", outline, name)
            for (name, inches), models in bearers.items()
            for outline in outlines_of(shapely.union_all([self._base(model).buffer(inches) for model in models]))
        ]

    def _base(self, model: int) -> shapely.Polygon:
        return shapely.Polygon(self.profiles[model].footprint.outline(self.field.position(model)))
