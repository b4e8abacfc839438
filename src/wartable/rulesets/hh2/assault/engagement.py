"""Who is engaged with whom at one moment of a combat."""

from collections.abc import Sequence

from wartable.engine.state import Unit
from wartable.rulesets.heresy.sides import foes
from wartable.rulesets.hh2.assault.terms import DUELLING
from wartable.rulesets.hh2.battle import HeresyBattle


class Engagement:
    """Base contact and coherency as they are at the start of an Initiative step."""

    def __init__(self, battle: HeresyBattle, combat: Sequence[Unit]) -> None:
        self._battle = battle
        self._touching: dict[tuple[int, int], frozenset[int]] = {}
        self._neighbours: dict[int, frozenset[int]] = {}
        for unit in combat:
            links = battle.coherency(unit).links(battle.field, unit.models).tolist()
            for model, linked in zip(unit.models, links, strict=True):
                self._neighbours[model] = frozenset(
                    other for other, near in zip(unit.models, linked, strict=True) if near
                )
            for enemy in foes(battle, unit, combat):
                touches = battle.ground.contact.touching(battle.field, unit.models, enemy.models)
                self._touching[unit.id, enemy.id] = frozenset(touches)

    def touching(self, unit: Unit, enemy: Unit) -> frozenset[int]:
        """The models of a unit that are in base contact with an enemy unit."""
        return self._touching.get((unit.id, enemy.id), frozenset())

    def engaged(self, unit: Unit, enemy: Unit) -> list[int]:
        """The models of a unit, with Wounds left, that touch an enemy unit or are in coherency with one that does."""
        alive = [model for model in unit.models if self._battle.models[model].wounds]
        front = self.touching(unit, enemy).intersection(alive)
        return [model for model in alive if front & self._neighbours[model]]

    def exposed(self, unit: Unit, enemy: Unit) -> list[int]:
        """The engaged models of a unit that an enemy unit can wound: all but those in a challenge."""
        return [model for model in self.engaged(unit, enemy) if not DUELLING.on(self._battle.models[model])]

    def targets(self, unit: Unit, enemies: Sequence[Unit]) -> dict[int, list[Unit]]:
        """For each engaged model, the units that it may attack: those it touches, or else those its neighbours do."""
        targets = {}
        engaged = {enemy.id: self.engaged(unit, enemy) for enemy in enemies}
        for model in unit.models:
            touched = [enemy for enemy in enemies if model in self.touching(unit, enemy)]
            if options := touched or [enemy for enemy in enemies if model in engaged[enemy.id]]:
                targets[model] = options
        return targets
