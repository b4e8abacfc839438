"""A Shooting Attack, from selecting a weapon to the last casualty."""

from collections import defaultdict
from collections.abc import Mapping
from dataclasses import dataclass, field, replace

from wartable.engine.decisions import Procedure
from wartable.engine.events import Declared, NotApplied
from wartable.engine.state import Unit
from wartable.rulesets.hh2.attack_data import shot
from wartable.rulesets.hh2.battle import HeresyBattle
from wartable.rulesets.hh2.casualties import LOST, LOST_TO_REACTIONS
from wartable.rulesets.hh2.foe import Foe
from wartable.rulesets.hh2.routines import own_routines, run_for_unit, run_routines, triggered
from wartable.rulesets.hh2.shooting.discharge import Discharge
from wartable.rulesets.hh2.shooting.field_of_fire import FieldOfFire
from wartable.rulesets.hh2.shooting.guns import Gun
from wartable.rulesets.hh2.shooting.hooks import TO_FIRE
from wartable.rulesets.hh2.shooting.selection import select_weapon
from wartable.rulesets.hh2.shooting.shots import Shot
from wartable.rulesets.hh2.shooting.speed_bands import Use
from wartable.rulesets.hh2.shooting.terms import (
    MAY_ALSO_CHARGE,
    RANGED_IN,
    SHOT_AT,
    TOO_LADEN_TO_CHARGE,
    FiringAct,
    FiringTiming,
    Occasion,
)
from wartable.rulesets.hh2.shooting.vantage import has_a_vantage, vantage
from wartable.rulesets.hh2.shooting.volleys import Armoury
from wartable.rulesets.hh2.terms import Act, Timing


@dataclass
class ShootingAttack:
    """One unit shooting at another."""

    battle: HeresyBattle
    firer: Unit
    target: Unit
    occasion: Occasion = Occasion.SHOOTING_PHASE
    elsewhere: Mapping[Gun, Unit] = field(default_factory=dict)
    """The weapons that have targets of their own."""
    _fired: dict[int, list[Use]] = field(default_factory=lambda: defaultdict(list))
    _aftermath: dict[int, list[str]] = field(default_factory=dict)

    @property
    def targets(self) -> list[Unit]:
        """The main target, and then any others."""
        return list({unit.id: unit for unit in (self.target, *self.elsewhere.values())}.values())

    def declare(self) -> None:
        """Name the targets."""
        eyes, targets = [vantage(self.battle, model) for model in self.firer.models], (each.id for each in self.targets)
        inches = round(max(0.0, self.battle.field.distance(eyes, self.target.models)), 3)
        self.battle.tell(Declared("shooting", self.firer.id, tuple(targets), inches, rule="Choose a Target"))

    def fire(self) -> Procedure[None]:
        """Fire at each target in turn. A model that splits its fire from its unit's goes first."""
        battle = self.battle
        lost_before = {unit.id: LOST.of(unit) or 0 for unit in battle.units}
        for target in reversed(self.targets) if battle.allows(self.firer, FiringAct.SPLIT_FIRE) else self.targets:
            if has_a_vantage(battle, self.firer) and battle.on_table(target):
                yield from self._fire_at(target)
        if any(self._fired.values()):
            yield from run_for_unit(battle, self.firer, FiringTiming.AFTER_SHOOTING)
        if self.occasion is not Occasion.SHOOTING_PHASE:
            for unit in battle.units:
                if lost := (LOST.of(unit) or 0) - lost_before[unit.id]:
                    battle.tally(unit, LOST_TO_REACTIONS, lost)

    def conclude(self) -> Procedure[None]:
        """Take the tests that its wounds call for, once for each unit."""
        for unit, names in self._aftermath.items():
            yield from run_routines(self.battle, self.battle.units[unit], dict.fromkeys(names))

    def _fire_at(self, target: Unit) -> Procedure[None]:
        """Fire one weapon after another, for as long as the player wishes and there is one to fire."""
        battle, lines = self.battle, FieldOfFire(self.battle, self.firer, target)
        armoury = Armoury(
            battle, lines, self.occasion, lambda gun: self.elsewhere.get(gun, self.target) is target, self._fired
        )
        aboard = {unit.id: model for model in target.models for unit in battle.passengers(model)}
        after_targeting = own_routines(battle, self.firer, FiringTiming.AFTER_TARGETING)
        while selected := (yield from select_weapon(armoury)):
            shots = yield from self._prepare(selected, target)
            armoury.spend(selected[0].mode, shots)
            if shots:
                yield from self._volley(shots, lines)
        for weapon, why in armoury.silenced.items():
            battle.tell(NotApplied(why, self.firer.id, rule=weapon))
        for model in battle.models_of(self.firer):
            battle.lift(model, RANGED_IN)
        for passengers, transport in aboard.items():
            if self.occasion is Occasion.SHOOTING_PHASE and not battle.models[transport].wounds:
                battle.note(self.firer, MAY_ALSO_CHARGE.about(passengers))
        yield from run_routines(battle, target, after_targeting)

    def _prepare(self, shots: list[Shot], target: Unit) -> Procedure[list[Shot]]:
        """The shots that can still be made once their firers have done what they first must, as they then are."""
        battle, ready = self.battle, []
        for each in shots:
            if not TO_FIRE.due(battle, each.model, each.mode):
                ready.append(each)
                continue
            may_fire = yield from TO_FIRE.make(battle, each.model, each.mode)
            if may_fire and not battle.models[each.model].slain and battle.standing(target):
                foe = Foe.of(battle, battle.standing(target), facing=each.facing)
                ready.append(replace(each, attack=shot(battle, each.model, each.mode, foe, each.facts)))
        return [each for each in ready if not battle.models[each.model].slain]

    def _volley(self, shots: list[Shot], lines: FieldOfFire) -> Procedure[None]:
        battle, weapon = self.battle, shots[0].mode
        models = list(dict.fromkeys(each.model for each in shots))
        if self.occasion is Occasion.SHOOTING_PHASE:
            battle.note(self.firer, SHOT_AT, self.target.id)
            if lines.target is not self.target:
                battle.note(self.firer, MAY_ALSO_CHARGE.about(lines.target.id))
            if any(battle.forbids(model, Act.CHARGE_AFTER_FIRING, weapon=weapon) for model in models):
                battle.note(self.firer, TOO_LADEN_TO_CHARGE)
        after_wounding = triggered(
            each for model in models for each in battle.in_force(model, Timing.AFTER_WOUNDING, weapon=weapon)
        )
        for unit in (yield from Discharge(battle, lines, self.occasion, shots).resolve()):
            self._aftermath.setdefault(unit, []).extend(after_wounding)
