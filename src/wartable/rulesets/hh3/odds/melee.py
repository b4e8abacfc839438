"""The ways in which a unit's models could strike a target."""

from collections.abc import Iterator

from wartable.engine.effects_battle import NO_FACTS, Facts
from wartable.engine.state import Unit
from wartable.odds.answer import Reason
from wartable.odds.loadouts import Loadout
from wartable.rulesets.hh3.assault.melee_weapons import arsenal, circumstances, combat_initiative, usable_weapons
from wartable.rulesets.hh3.assault.terms import AssaultAct
from wartable.rulesets.hh3.attacks.foe import is_aimed_high
from wartable.rulesets.hh3.odds.quarry import Quarry
from wartable.rulesets.hh3.odds.uses import Armed, use_of
from wartable.rulesets.hh3.profiles import UNARMED, WeaponProfile


class Striking:
    """A unit whose models are all engaged with a target. `allowed` has the weapons that it may choose from."""

    def __init__(self, unit: Unit, quarry: Quarry, allowed: set[WeaponProfile], facts: Facts = NO_FACTS) -> None:
        self._battle, self._unit, self._quarry, self._allowed = quarry.battle, unit, quarry, allowed
        self._facts = facts | circumstances(quarry.battle, unit, [unit, quarry.unit])
        self.armed: Armed = {}
        self.reasons: dict[str, Reason] = {}
        """Why each weapon that could not be used could not."""

    def choices(self) -> list[list[Loadout]]:
        """For each kind of model, its attacks with each weapon that it could fight with. A Vehicle has none."""
        battle = self._battle
        return (
            [] if battle.is_vehicle(self._unit) else [list(self._loadouts(each)) for each in battle.kinds(self._unit)]
        )

    def _loadouts(self, model: int) -> Iterator[Loadout]:
        battle, quarry, facts = self._battle, self._quarry, self._facts
        models = tuple(each for each in self._unit.models if battle.kind(each) == battle.kind(model))
        usable = usable_weapons(battle, model, facts)
        is_high = is_aimed_high(battle, quarry.aim)
        for weapon in filter(self._allowed.__contains__, arsenal(battle, model)):
            if is_high and not battle.allows(model, AssaultAct.STRIKE_HIGH):
                self.reasons[weapon.name] = Reason(name=weapon.name, why="its bearer cannot reach that Profile")
            elif weapon in usable:
                attack = quarry.attack(model, weapon, facts)
                self.armed[attack] = weapon, facts
                yield (use_of(battle, attack, models, step=combat_initiative(battle, model, weapon, facts)),)
            elif weapon is not UNARMED:
                self.reasons[weapon.name] = Reason(name=weapon.name, why="it cannot be used on this target")
