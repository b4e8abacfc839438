"""Steps 1 and 2 of a Shooting Attack: whether a unit may be shot at, and the weapons that bear on it."""

from collections.abc import Sequence
from functools import cached_property
from itertools import compress

from wartable.engine.answers import Fault
from wartable.engine.effects_battle import NO_FACTS, Facts
from wartable.engine.state import Unit
from wartable.rulesets.hh3.attacks.aim import Aim
from wartable.rulesets.hh3.attacks.terms import AttackFact
from wartable.rulesets.hh3.battle import Battle3e
from wartable.rulesets.hh3.facings import facing_seen
from wartable.rulesets.hh3.profiles import WeaponProfile
from wartable.rulesets.hh3.shooting.guns import Gun, grenades_of, guns_of, in_arc, uses_left
from wartable.rulesets.hh3.shooting.manner import AIMED, Manner
from wartable.rulesets.hh3.shooting.off_table import distant_targets
from wartable.rulesets.hh3.shooting.shots import Shot, circumstances, licence, target_facts
from wartable.rulesets.hh3.shooting.templates import can_lay
from wartable.rulesets.hh3.shooting.terms import FiringAct, FiringQuantity
from wartable.rulesets.hh3.sight import parts_seen, seen
from wartable.rulesets.hh3.titans import arcs as titan_arcs
from wartable.rulesets.hh3.titans.condition import footing
from wartable.table.measure import TOLERANCE, closer_than

UNSEEN = Fault("Line of Sight", "its bearer cannot see the target")
SPENT = Fault("Limited", "it has no shots left")


class FieldOfFire:
    """The shots that one unit could make at another, as they now stand."""

    def __init__(self, battle: Battle3e, unit: Unit, target: Unit, manner: Manner = AIMED) -> None:
        blurred_from = battle.value(target.models[0], FiringQuantity.BLURRED_FROM, 0)
        if blurred_from and not closer_than(battle.distance(unit, target), blurred_from):
            manner = manner._replace(snap=True)
        self.battle, self.unit, self.target, self.manner = battle, unit, target, manner
        self.silenced: dict[Gun, Fault] = {}
        """Why each weapon that has no shot has none."""
        self._facts = circumstances(battle, unit, manner), target_facts(battle, target)
        self._licences: dict[object, Facts | Fault] = {}
        self._gaps = battle.field.gaps(unit.models, target.models).tolist()
        self._shots = [shot for row, model in enumerate(unit.models) for shot in self._shots_of(row, model)]
        if manner.grenade:
            del self._shots[1:]

    def __bool__(self) -> bool:
        return bool(self._shots)

    @cached_property
    def aims(self) -> list[Aim]:
        """The target, with the facing that is struck; or once for each of a Titan's Profiles that may be chosen."""
        battle, target = self.battle, self.target
        if not (self._shots and battle.is_vehicle(target)):
            return [Aim(target.id)] if self._shots else []
        viewers = list(compress(self.unit.models, map(any, self._seen)))
        if not battle.is_titan(target):
            return [Aim(target.id, facing_seen(battle, viewers or self.unit.models, target.models[0]))]
        parts = parts_seen(battle, viewers, target.models[0]) if viewers else [footing(battle, target)]
        return [aim for part in reversed(parts) if self.shots(aim := Aim(target.id, part=part))]

    def shots(self, aim: Aim) -> list[Shot]:
        """Every weapon that bears, in each of its modes. A template reaches no higher than a Titan's Legs."""
        is_low = aim.part is None or aim.part is footing(self.battle, self.target)
        return [
            Shot(gun, mode, aim, facts, marks) for gun, mode, facts, marks in self._shots if is_low or not mode.template
        ]

    @cached_property
    def _seen(self) -> list[list[bool]]:
        lines: list[list[bool]] = seen(self.battle, self.unit.models, self.target.models).tolist()
        return lines

    def _shots_of(self, row: int, model: int) -> list[tuple[Gun, WeaponProfile, Facts, tuple[int, ...]]]:
        shots = []
        for gun in (grenades_of if self.manner.grenade else guns_of)(self.battle, model):
            verdicts = [(mode, self._verdict(row, gun, mode)) for mode in gun.weapon.ranged_modes]
            shots += [(gun, mode, *verdict) for mode, verdict in verdicts if not isinstance(verdict, Fault)]
            if isinstance(fault := verdicts[0][1], Fault) and not (shots and shots[-1][0] is gun):
                self.silenced[gun] = fault
        return shots

    def _verdict(self, row: int, gun: Gun, mode: WeaponProfile) -> tuple[Facts, tuple[int, ...]] | Fault:
        """The facts of a weapon's shot and the models that it bears on, or why it has none."""
        battle, models, gaps = self.battle, self.target.models, self._gaps[row]
        if min(gaps) > mode.max_range + TOLERANCE:
            return Fault("Range", f'the target is {min(gaps):.1f}" away, and it reaches {mode.max_range:g}"')
        if (facts := self._licences.get(key := (battle.kind(gun.model), gun.slot, mode))) is None:
            facts = self._licences[key] = licence(battle, gun, mode, self.manner, *self._facts)
        if isinstance(facts, Fault):
            return facts
        if uses_left(battle, gun.model, gun.slot, mode) == 0:
            return SPENT
        least, most = mode.min_range - TOLERANCE if mode.min_range else -1.0, mode.max_range + TOLERANCE
        in_range = [least <= gap <= most for gap in gaps]
        marks = [model for model, near, sees in zip(models, in_range, self._seen[row], strict=True) if near and sees]
        if not marks and not self.manner.is_reaction and battle.allows(gun.model, FiringAct.FIRE_UNSEEN, weapon=mode):
            marks, facts = list(compress(models, in_range)), facts | {AttackFact.UNSEEN}
        if not marks:
            return Fault("Range", "no model in its bearer's sight is in range") if any(self._seen[row]) else UNSEEN
        borne_on = self._in_arc(gun, marks)
        if isinstance(borne_on, Fault):
            return borne_on
        if mode.template and not can_lay(battle, gun.model, mode.template, borne_on):
            return Fault("Template", "it cannot touch the target without touching a friend")
        return facts, tuple(borne_on)

    def _in_arc(self, gun: Gun, marks: Sequence[int]) -> Sequence[int] | Fault:
        battle = self.battle
        if not gun.weapon.mount:
            return marks
        if not battle.profiles[gun.model].is_titan:
            return in_arc(battle, gun, marks) or Fault("Firing Arcs", "the target is outside its arc")
        if why := titan_arcs.why_not(battle, gun.model, gun.weapon, self.target):
            return Fault(titan_arcs.RULE, f"the target {why}")
        return list(compress(marks, titan_arcs.in_arc(battle, gun.model, gun.weapon, marks))) or UNSEEN


def fields_of_fire(battle: Battle3e, unit: Unit, manner: Manner = AIMED) -> list[FieldOfFire]:
    """One for each enemy unit that is in no combat and that a unit could shoot at, nearest first."""
    enemies = [each for each in battle.enemies_of(unit.player) if not battle.is_engaged(each)]
    reach = max(
        (mode.max_range for kind in battle.kinds(unit) for gun in guns_of(battle, kind) for mode in gun.weapon.modes),
        default=0.0,
    )
    apart = sorted((battle.distance(unit, each), each.id) for each in enemies)
    near = (battle.units[enemy] for inches, enemy in apart if inches <= reach + TOLERANCE)
    return [field for enemy in near if (field := FieldOfFire(battle, unit, enemy, manner))]


def distant_shots(battle: Battle3e, unit: Unit) -> list[Shot]:
    """The shots that a Titan could make at targets off the table."""
    if not battle.is_titan(unit):
        return []
    given, able = circumstances(battle, unit, AIMED), []
    for gun in guns_of(battle, unit.models[0]):
        for mode in gun.weapon.ranged_modes:
            facts = licence(battle, gun, mode, AIMED, given, NO_FACTS)
            is_loaded = uses_left(battle, gun.model, gun.slot, mode) != 0
            may_fire = is_loaded and battle.allows(gun.model, FiringAct.FIRE_OFF_THE_TABLE, weapon=mode)
            if may_fire and not isinstance(facts, Fault):
                able.append((gun, mode, facts))
    return [Shot(gun, mode, target, facts) for target in distant_targets(battle, unit) for gun, mode, facts in able]
