"""Who may shoot, charge and strike, and how far they reach."""

from collections.abc import Iterator

from wartable.engine import events
from wartable.engine.answers import Fault
from wartable.engine.audit.shapes import exceeds
from wartable.engine.audit.witness import Check
from wartable.rulesets.hh2.audit import names
from wartable.rulesets.hh2.audit.earned_moves import DIFFICULT_TERRAIN
from wartable.rulesets.hh2.audit.witness import LONGEST_CHARGE, HeresyWitness
from wartable.rulesets.hh2.movement.terms import Going
from wartable.rulesets.hh2.profiles import Stat, WeaponProfile, WeaponType
from wartable.rulesets.hh2.shooting.terms import FiringAct, FiringQuantity
from wartable.rulesets.hh2.special_rules.legions.terms import GAVE_GROUND, Riposte
from wartable.rulesets.hh2.terms import LOCKED, Act, Phase, Quantity
from wartable.rulesets.hh2.wargear_terms import BORROWING_REACH, GearAct

RANGE = "Check Range"
_ANY_DISTANCE = 1000
_ACTIONS = {"shooting": (Phase.SHOOTING, Act.SHOOT), "charge": (Phase.ASSAULT, Act.CHARGE)}
_LIKE_OVERWATCH = names.OVERWATCH, Riposte.GORGONS_SPITE
_REACTIONS = {
    Act.SHOOT: (
        *(*_LIKE_OVERWATCH, names.RETURN_FIRE, names.INTERCEPTOR, names.SUPPRESS),
        *(Riposte.DEATH_DEALERS, Riposte.BITTER_FURY, Riposte.UNITY_OF_PURPOSE, Riposte.PERFECT_COUNTER),
    ),
    Act.CHARGE: (
        *(Riposte.BEST_DEFENCE, Riposte.NO_PREY_ESCAPES, Riposte.WRATH_OF_ANGELS),
        *(Riposte.SAVAGE_TIDE, Riposte.PERFECT_COUNTER),
    ),
}
"""The Reactions in which a unit may shoot, and those in which it may charge."""


class Attacks(Check[HeresyWitness]):
    """Each unit makes one Shooting Attack or one charge in a phase, in its own turn or as a Reaction."""

    def __init__(self, witness: HeresyWitness) -> None:
        super().__init__(witness)
        self._declared: dict[int, events.Declared] = {}
        self._rolled: set[int] = set()

    def faults(self, event: events.Event) -> Iterator[Fault]:
        """Judge a declaration, a Charge roll or the use of a weapon."""
        seen = self.witness
        match event:
            case events.PhaseBegan():
                self._declared, self._rolled = {}, set()
            case events.Declared():
                if bar := self._bar(event):
                    yield Fault(event.rule, f"{seen.name(event.unit)} may not declare this {event.action}: {bar}")
                else:
                    yield from self._distances(event)
                self._declared[event.unit] = event
            case events.Rolled(purpose="charge", unit=int(unit)):
                yield from self._charge_roll(event, unit)
            case events.WeaponUsed(melee=True) if event.target not in seen.fighting(event.unit):
                yield Fault("Fight Close Combat", f"{seen.name(event.unit)} strikes a unit that it is not fighting")
            case events.WeaponUsed(melee=False):
                yield from self._bomb(event) if event.rule == WeaponType.BOMB else self._volley(event)

    def _bar(self, event: events.Declared) -> str:
        seen, unit = self.witness, event.unit
        if event.action not in _ACTIONS or (unit in self._declared and not self._is_redirected(event)):
            return "it has no such action left"
        if not event.targets or not all(seen.are_foes(unit, each) and seen.standing(each) for each in event.targets):
            return "its target is not an enemy on the table"
        phase, act = _ACTIONS[event.action]
        answers = seen.reaction_of(unit) in _REACTIONS[act] and event.targets == (seen.reacting[unit].against,)
        if not answers and not seen.is_its_phase(unit, phase):
            return f"it is not its {phase} phase"
        if not (seen.vantages(unit) if act is Act.SHOOT else seen.standing(unit)):
            return "it is not on the table"
        if act is Act.SHOOT and (bar := self._bar_to_targets(event)):
            return bar
        bars = [seen.bar(model, act) for model in seen.kinds(unit)]
        return f"{rule} forbids it" if (rule := min(bars) if act is Act.SHOOT else max(bars)) else ""

    def _is_redirected(self, event: events.Declared) -> bool:
        first = self._declared[event.unit]
        gave_ground = self.witness.reaction_of(first.targets[0]) == Riposte.BETTER_PART_OF_VALOUR
        return gave_ground and first.rule != event.rule == GAVE_GROUND.name

    def _bar_to_targets(self, event: events.Declared) -> str:
        seen = self.witness
        if any(seen.has(target, LOCKED.name) for target in event.targets):
            return "its target is locked in combat"
        if len(event.targets) == 1 or any(map(self._may_divide_its_fire, seen.kinds(event.unit))):
            return ""
        return "no rule gives it a second target"

    def _may_divide_its_fire(self, model: int) -> bool:
        seen = self.witness
        weapons = [(), *(mode.rules for weapon in seen.profiles[model].weapons for mode in weapon.modes)]
        acts = FiringAct.SPLIT_FIRE, FiringAct.TARGET_EACH_WEAPON
        return bool(seen.printed(model, Stat.HP)) or any(seen.may(model, act, each) for act in acts for each in weapons)

    def _distances(self, event: events.Declared) -> Iterator[Fault]:
        seen, name = self.witness, self.witness.name(event.unit)
        each = ([seen.distance(eyes, seen.standing(it)) for it in event.targets] for eyes in seen.vantages(event.unit))
        apart = min(each, key=lambda distances: abs(distances[0] - event.inches))
        if exceeds(abs(apart[0] - event.inches), 0):
            yield Fault(event.rule, f'{name} is {apart[0]:.2f}" from its target, not {event.inches:g}"')
        if event.action == "charge" and exceeds(max(apart[0] + self._veil(event.targets[0]), *apart), LONGEST_CHARGE):
            yield Fault(event.rule, f'{name} charges a unit {max(apart):.2f}" away')

    def _charge_roll(self, roll: events.Rolled, unit: int) -> Iterator[Fault]:
        seen, reaction = self.witness, self.witness.reaction_of(unit)
        is_due = unit in self._declared or reaction == Riposte.PERFECT_COUNTER
        if unit in self._rolled or not is_due or len(roll.faces) != (1 if reaction == Riposte.BEST_DEFENCE else 2):
            yield Fault(roll.rule, f"{seen.name(unit)} is not due this Charge roll")
            return
        self._rolled.add(unit)
        due = seen.charge_modifiers(unit)
        if roll.modifier not in due and roll.modifier + DIFFICULT_TERRAIN not in due:
            yield Fault(roll.rule, f"{seen.name(unit)} adds {roll.modifier} to its Charge roll, and is due {due[-1]}")

    def _bomb(self, drop: events.WeaponUsed) -> Iterator[Fault]:
        seen = self.witness
        for model in drop.models:
            modes = (mode for weapon in seen.profiles[model].weapons for mode in weapon.modes)
            has_one = any((mode.name, mode.type) == (drop.weapon, WeaponType.BOMB) for mode in modes)
            if not (has_one and seen.is_its_phase(drop.unit, Phase.MOVEMENT) and seen.may(model, Going.ZOOM)):
                yield Fault("Bombing Run", f"{seen.label(model)} is not Zooming on with a {drop.weapon} to drop")

    def _volley(self, volley: events.WeaponUsed) -> Iterator[Fault]:
        seen, declared = self.witness, self._declared.get(volley.unit)
        if declared is None or declared.action != "shooting" or volley.target not in declared.targets:
            yield Fault("Choose a Target", f"{seen.name(volley.unit)} fires at a unit that is not its target")
            return
        further = self._veil(volley.target)
        sight, reaches = self._sight(volley), dict[object, float]()
        posts = [] if seen.standing(volley.unit) else [model for eyes in seen.vantages(volley.unit) for model in eyes]
        for model in volley.models:
            if any(self._could_lend(lender, model, volley) for lender in self._lenders(model)):
                continue
            modes = self._modes(model, volley.weapon)
            if not modes or model not in seen.living[volley.unit] or not (posts or model in seen.positions):
                yield Fault("Select a Weapon", f"{seen.label(model)} is not there to fire a {volley.weapon}")
                continue
            if (kind := seen.kind(model)) not in reaches:
                reaches[kind] = max(self._reach(model, mode, sight) for mode in modes)
                reaches[kind] -= 0 if seen.may(model, FiringAct.JUDGE_RANGE_TRULY) else further
            if exceeds(inches := seen.distance(posts or [model], seen.standing(volley.target)), reaches[kind]):
                yield Fault(RANGE, f'{seen.label(model)} fires {inches:.2f}", and can reach {reaches[kind]:g}"')

    def _modes(self, model: int, name: str) -> list[WeaponProfile]:
        return [mode for each in self.witness.profiles[model].weapons for mode in each.modes if mode.name == name]

    def _lenders(self, model: int) -> list[int]:
        """The Vehicles whose weapons a model may now fire."""
        seen = self.witness
        if seen.reaction_of(seen.unit_of(model)) != names.INTERCEPTOR or not seen.may(model, GearAct.BORROW_A_GUN):
            return []
        hulls = (each for each in seen.positions if seen.printed(each, Stat.HP))
        return [hull for hull in hulls if not exceeds(seen.distance([model], [hull]), BORROWING_REACH)]

    def _could_lend(self, lender: int, model: int, volley: events.WeaponUsed) -> bool:
        inches, sight = self.witness.distance([lender], self.witness.standing(volley.target)), self._sight(volley)
        return any(not exceeds(inches, self._reach(model, mode, sight)) for mode in self._modes(lender, volley.weapon))

    def _veil(self, unit: int) -> int:
        return min((self.witness.least(model, Quantity.VEIL, 0) for model in self.witness.kinds(unit)), default=0)

    def _sight(self, volley: events.WeaponUsed) -> int:
        seen = self.witness
        if seen.allows(volley.target, FiringAct.SHOW_IN_THE_DARK):
            return _ANY_DISTANCE
        return max((seen.value(model, Quantity.SIGHT, _ANY_DISTANCE) for model in seen.kinds(volley.unit)), default=0)

    def _reach(self, model: int, mode: WeaponProfile, sight: int) -> float:
        seen = self.witness
        if mode.template and seen.reaction_of(seen.unit_of(model)) in _LIKE_OVERWATCH:
            return sight
        inches = mode.max_range + (seen.value(model, FiringQuantity.TORRENT, 0, mode.rules) if mode.template else 0)
        return inches if seen.may(model, FiringAct.FIRE_UNSEEN, mode.rules) else min(sight, inches)
