"""Which models of a unit can fire which weapons at a target."""

import re
from collections import defaultdict
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, field

from wartable.engine.effects_battle import NO_FACTS, Facts
from wartable.rulesets.hh2.battle import HeresyBattle
from wartable.rulesets.hh2.foe import Foe
from wartable.rulesets.hh2.profiles import WeaponProfile
from wartable.rulesets.hh2.shooting.arcs import in_arc
from wartable.rulesets.hh2.shooting.field_of_fire import FieldOfFire
from wartable.rulesets.hh2.shooting.guns import Gun, guns_of
from wartable.rulesets.hh2.shooting.shots import Gunlayer, Shot
from wartable.rulesets.hh2.shooting.sighting import sighting
from wartable.rulesets.hh2.shooting.speed_bands import Use, handicap
from wartable.rulesets.hh2.shooting.terms import FiringAct, Occasion
from wartable.rulesets.hh2.terms import Act, Quantity
from wartable.rulesets.hh2.vehicles.facings import is_armoured
from wartable.rulesets.hh2.vehicles.terms import WEAPON_LOST

_COMBI_PART = re.compile(r"\((primary|secondary)\)", re.IGNORECASE)


@dataclass(frozen=True)
class Volley:
    """The shots that a unit can make with weapons of one name."""

    weapon: WeaponProfile
    shots: tuple[Shot, ...]

    @property
    def models(self) -> list[int]:
        """The models that can fire it."""
        return list(dict.fromkeys(each.model for each in self.shots))


@dataclass
class Armoury:
    """A unit's weapons while it shoots at one target, and which of them it has used."""

    battle: HeresyBattle
    lines: FieldOfFire
    occasion: Occasion
    is_allotted: Callable[[Gun], bool] = lambda _: True
    """Whether a weapon is to fire at this target, and not at another."""
    fired: dict[int, list[Use]] = field(default_factory=lambda: defaultdict(list))
    """By model, at any target of the attack."""
    silenced: dict[str, str] = field(default_factory=dict)
    """Each weapon that was in range of the target and that no model could fire, with the reason."""
    _selected: set[str] = field(default_factory=set)

    def volleys(self) -> list[Volley]:
        """The weapons that can still be fired at the target, in the order in which the unit lists them."""
        shots: dict[WeaponProfile, list[Shot]] = defaultdict(list)
        for each in self._shots():
            shots[each.mode].append(each)
        return [Volley(mode, tuple(found)) for mode, found in shots.items()]

    def has_a_shot(self) -> bool:
        """Whether there is any such weapon."""
        return next(self._shots(), None) is not None

    def _shots(self) -> Iterator[Shot]:
        battle, lines = self.battle, self.lines
        targets = battle.standing(lines.target)
        if not (targets and battle.on_table(lines.target)):
            return
        layer = Gunlayer(battle, lines, self.occasion, Foe.of(battle, targets), self.silenced)
        for model, visible in lines.ranges().items():
            own: list[Shot] = []
            for gun in filter(self.is_allotted, guns_of(battle, model)):
                for mode in [mode for mode in gun.modes if mode.name not in self._selected]:
                    earlier = self.fired[model] + [each.use for each in own if each.mode is mode]
                    if has_a_free_hand(battle, gun, mode, earlier):
                        seen = sighting(battle, lines, visible, (gun, mode), self.occasion)
                        if seen and (found := layer.lay(gun, mode, seen, earlier)):
                            own.append(found)
            yield from own
            self._explain_arcs(model, visible)

    def _explain_arcs(self, model: int, visible: dict[int, float]) -> None:
        if visible and is_armoured(self.battle, model):
            for gun in filter(self.is_allotted, guns_of(self.battle, model)):
                if not in_arc(self.battle, model, gun.weapon.mount, visible):
                    for name in (mode.name for mode in gun.modes if mode.name not in self._selected):
                        self.silenced.setdefault(name, f"the target is outside its {gun.weapon.mount} arc")

    def spend(self, weapon: WeaponProfile, shots: list[Shot]) -> None:
        """A weapon has been selected, and these shots are fired with it."""
        self._selected.add(weapon.name)
        self.silenced.pop(weapon.name, None)
        for each in shots:
            self.fired[each.model].append(each.use)
            if self.battle.forbids(each.model, FiringAct.FIRE_AGAIN, weapon=weapon):
                self.battle.note(self.battle.models[each.model], WEAPON_LOST.about(each.gun.slot))

    def may_fire_both(self, first: Shot, second: Shot) -> bool:
        """Whether a model could still make one shot after another."""
        earlier = [*self.fired[first.model], first.use]
        return (
            has_a_free_hand(self.battle, second.gun, second.mode, earlier)
            and not handicap(self.battle, second.gun, second.mode, second.facts, earlier).barred_by
        )


def has_a_free_hand(
    battle: HeresyBattle, gun: Gun, mode: WeaponProfile, earlier: Sequence[Use], facts: Facts = NO_FACTS
) -> bool:
    """Whether a model may fire one more weapon, after those that it has fired already."""
    if not earlier:
        return True
    model, modes = gun.model, [mode, *(use.mode for use in earlier)]
    if any(use.gun.slot == gun.slot for use in earlier):
        return False
    if any(battle.forbids(model, Act.FIRE_OTHER_WEAPONS, facts, each) for each in modes):
        return False
    if len(modes) == 2 and all(battle.allows(model, Act.FIRE_AS_A_PAIR, facts, each) for each in modes):
        return True
    combined = _combi_weapons(modes) if battle.allows(model, FiringAct.FIRE_BOTH_BARRELS, facts) else 0
    return len(modes) - combined <= battle.value(model, Quantity.WEAPONS_FIRED, 1, facts)


def _combi_weapons(modes: list[WeaponProfile]) -> int:
    """How many pairs of a primary and a secondary part there are among some weapons."""
    parts = [part[1].casefold() for mode in modes if (part := _COMBI_PART.search(mode.name))]
    return min(parts.count("primary"), parts.count("secondary"))
