"""A Shooting Attack, from its declared weapons to the last casualty."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from functools import partial

from wartable.engine.decisions import Procedure
from wartable.engine.events import Declared, Noted
from wartable.engine.narration.lines import counted
from wartable.engine.state import Unit
from wartable.rulesets.hh3.attacks.aim import Aim
from wartable.rulesets.hh3.attacks.foe import about_weapon
from wartable.rulesets.hh3.attacks.hazards import suffer_misfires
from wartable.rulesets.hh3.attacks.hits import Scored
from wartable.rulesets.hh3.attacks.target_model import RULE as ALLOCATION
from wartable.rulesets.hh3.attacks.wounds import resolve_hits
from wartable.rulesets.hh3.battle import Battle3e
from wartable.rulesets.hh3.casualties import remove_casualties
from wartable.rulesets.hh3.psychic.force import channel
from wartable.rulesets.hh3.routines import run_routines, triggered
from wartable.rulesets.hh3.shooting.declaring import choose_a_profile, declare_weapons
from wartable.rulesets.hh3.shooting.discharge import Discharge
from wartable.rulesets.hh3.shooting.field_of_fire import FieldOfFire
from wartable.rulesets.hh3.shooting.fire_groups import FireGroup, fire_groups, select_fire_group
from wartable.rulesets.hh3.shooting.fire_plans import Gunner
from wartable.rulesets.hh3.shooting.guns import spend
from wartable.rulesets.hh3.shooting.manner import AIMED, Manner
from wartable.rulesets.hh3.shooting.morale_sub_phase import count_the_cost, groups_in, owe_a_check
from wartable.rulesets.hh3.shooting.shots import Shot, together
from wartable.rulesets.hh3.shooting.terms import Unnerve, unnerved_by
from wartable.rulesets.hh3.terms import Timing
from wartable.rulesets.hh3.titans.dispersal import disperses
from wartable.rulesets.hh3.titans.terms import DISPERSED

STRAYS = "Hits on Other Units"


def shooting_attack(battle: Battle3e, unit: Unit, target: Unit, manner: Manner = AIMED) -> Procedure[None]:
    """A whole attack to which there is no Reaction, if a unit has a weapon that bears on its target."""
    if not (battle.on_table(unit) and battle.on_table(target) and (lines := FieldOfFire(battle, unit, target, manner))):
        return
    gunner = Gunner(battle, unit)
    aim = yield from choose_a_profile(gunner, {aim: gunner.best(lines.shots(aim)) for aim in lines.aims})
    if shots := together(battle, (yield from declare_weapons(gunner, lines.shots(aim)))):
        attack = ShootingAttack(battle, unit, target, shots, manner)
        attack.declare()
        yield from attack.fire()
        yield from attack.conclude()


@dataclass
class ShootingAttack:
    """One unit shooting at another, with the weapons that it has declared."""

    battle: Battle3e
    unit: Unit
    target: Unit
    shots: Sequence[Shot]
    manner: Manner = AIMED
    _strays: list[tuple[Shot, Aim, Scored]] = field(default_factory=list)
    _misfires: list[tuple[FireGroup, Sequence[int]]] = field(default_factory=list)
    _before: dict[int, tuple[int, int]] = field(default_factory=dict)
    """For each unit that has been hit, how many models it had, and in how many groups."""

    def declare(self) -> None:
        """Name the target."""
        action, inches = self.manner.action, self.battle.distance(self.unit, self.target)
        self.battle.tell(Declared(action, self.unit.id, (self.target.id,), round(inches, 3), rule=self.manner.name))

    def fire(self) -> Procedure[None]:
        """Steps 4 to 10. The dead stay where they are."""
        battle, shots = self.battle, self.shots
        due = triggered(
            each for it in shots for each in battle.in_force(it.model, Timing.BEFORE_FIRE_GROUPS, it.facts, it.mode)
        )
        yield from run_routines(battle, self.unit, due)
        for shot in shots:
            yield from channel(battle, shot.model, shot.mode, partial(self._harm_of, shot))
        shots = [shot for shot in shots if not battle.models[shot.model].slain]
        for shot in shots:
            spend(battle, shot.model, shot.gun.slot, shot.mode)
        groups = fire_groups(battle, shots) if battle.on_table(self.target) else []
        while groups := [group for group in groups if self._is_worth_rolling(group)]:
            group = yield from select_fire_group(battle, groups)
            groups = [other for other in groups if other is not group]
            is_dispersed = yield from disperses(battle, self.target, group.uses, [each.uses for each in groups])
            yield from self._resolve(group)
            if is_dispersed:
                battle.lift(self.target, DISPERSED)

    def conclude(self) -> Procedure[None]:
        """Step 11; then the hits on other units, and those of weapons that have misfired."""
        battle = self.battle
        yield from self._remove_casualties(self.target)
        for victim in [battle.units[each] for each in dict.fromkeys(aim.target for _, aim, _ in self._strays)]:
            for shot, aim, scored in self._strays:
                if aim.target == victim.id and battle.on_table(victim) and battle.standing(victim):
                    text = f"is caught by the {shot.mode.name}, and takes {counted(scored.total(), 'hit')}"
                    battle.tell(Noted(text, victim.id, rule=STRAYS))
                    yield from self._strike(shot, aim, scored, STRAYS)
            yield from self._remove_casualties(victim)
        for group, models in self._misfires:
            firers = list(dict.fromkeys(shot.model for shot in group.shots))
            yield from suffer_misfires(battle, self.unit, group.weapon, models, group.shots[0].facts, firers)
        if self._misfires:
            yield from remove_casualties(battle, self.unit)

    def _harm_of(self, shot: Shot) -> float:
        return Gunner(self.battle, self.unit).harm([shot])

    def _is_worth_rolling(self, group: FireGroup) -> bool:
        """Once the target is dead, only a weapon that could hurt another unit is."""
        if not (self.battle.on_table(self.target) and self.battle.on_table(self.unit)):
            return False
        return bool(self.battle.standing(self.target) or group.attack.backfire or group.covers_ground(self.battle))

    def _resolve(self, group: FireGroup) -> Procedure[None]:
        discharge, first = Discharge(self.battle, group), group.shots[0]
        yield from discharge.fire()
        if discharge.misfires:
            self._misfires.append((group, discharge.misfires))
        for aim, scored in discharge.hits.items():
            if aim.target == self.target.id:
                yield from self._strike(first, aim, scored)
            else:
                self._strays.append((first, aim, scored))

    def _strike(self, shot: Shot, aim: Aim, scored: Scored, rule: str = ALLOCATION) -> Procedure[None]:
        """Steps 7 to 9, and the Checks that they call for."""
        battle, victim = self.battle, self.battle.units[aim.target]
        if not battle.standing(victim):
            return
        if self.manner.unnerves and victim.id not in self._before:
            self._before[victim.id] = len(victim.models), groups_in(battle, victim)
        toll = yield from resolve_hits(battle, self.unit, aim, scored, rule=rule)
        for each in battle.in_force(shot.model, Unnerve.at, shot.facts, shot.mode) if self.manner.unnerves else ():
            is_immune = battle.forbids(victim, unnerved_by(each.rule), about_weapon(shot.mode))
            if isinstance(dread := each.effect, Unnerve) and not is_immune and (dread.on_a_hit or toll.wounds):
                owe_a_check(battle, victim, dread.status, each.written, dread.penalty)

    def _remove_casualties(self, victim: Unit) -> Procedure[None]:
        yield from remove_casualties(self.battle, victim)
        if victim.id in self._before:
            count_the_cost(self.battle, victim, *self._before[victim.id])
