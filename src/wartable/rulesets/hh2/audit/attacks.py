"""Who may shoot, charge and strike, and how far they reach."""

from collections.abc import Iterator

from wartable.engine import events
from wartable.engine.answers import Fault
from wartable.engine.audit.shapes import exceeds
from wartable.engine.audit.witness import Check
from wartable.rulesets.hh2.audit.allowances import DIFFICULT_TERRAIN
from wartable.rulesets.hh2.audit.witness import LONGEST_CHARGE, HeresyWitness
from wartable.rulesets.hh2.terms import LOCKED, Act, Phase, Quantity

RANGE = "Check Range"
RETURN_FIRE, OVERWATCH = "Return Fire", "Overwatch"
_ANY_DISTANCE = 1000
_ACTIONS = {"shooting": (Phase.SHOOTING, Act.SHOOT), "charge": (Phase.ASSAULT, Act.CHARGE)}


class Attacks(Check[HeresyWitness]):
    """Each unit makes one Shooting Attack or one charge in a phase, in its own turn or as a Reaction."""

    def __init__(self, witness: HeresyWitness) -> None:
        super().__init__(witness)
        self._declared: dict[int, events.Declared] = {}
        self._reacting: dict[int, events.Reacted] = {}
        self._rolled: set[int] = set()

    def faults(self, event: events.Event) -> Iterator[Fault]:
        """Judge a declaration, a Charge roll or the use of a weapon."""
        seen = self.witness
        match event:
            case events.PhaseBegan():
                self._declared, self._reacting, self._rolled = {}, {}, set()
            case events.Reacted() if event.rule in (RETURN_FIRE, OVERWATCH):
                self._reacting[event.unit] = event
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
                yield from self._volley(event)

    def _bar(self, event: events.Declared) -> str:
        seen, unit = self.witness, event.unit
        if event.action not in _ACTIONS or unit in self._declared:
            return "it has no such action left"
        if not event.targets or not all(seen.are_foes(unit, each) and seen.standing(each) for each in event.targets):
            return "its target is not an enemy on the table"
        phase, act = _ACTIONS[event.action]
        answers = act is Act.SHOOT and unit in self._reacting and event.targets == (self._reacting[unit].against,)
        if not answers and (seen.phase, seen.player) != (phase, seen.owner(unit)):
            return f"it is not its {phase} phase"
        if act is Act.SHOOT and seen.has(event.targets[0], LOCKED.name):
            return "its target is locked in combat"
        return f"{rule} forbids it" if (rule := seen.forbids(unit, act)) else ""

    def _distances(self, event: events.Declared) -> Iterator[Fault]:
        seen, name = self.witness, self.witness.name(event.unit)
        apart = [seen.distance(seen.standing(event.unit), seen.standing(target)) for target in event.targets]
        if exceeds(abs(apart[0] - event.inches), 0):
            yield Fault(event.rule, f'{name} is {apart[0]:.2f}" from its target, not {event.inches:g}"')
        if event.action == "charge" and exceeds(max(apart), LONGEST_CHARGE):
            yield Fault(event.rule, f'{name} charges a unit {max(apart):.2f}" away')

    def _charge_roll(self, roll: events.Rolled, unit: int) -> Iterator[Fault]:
        seen = self.witness
        if unit in self._rolled or unit not in self._declared or len(roll.faces) != 2:
            yield Fault(roll.rule, f"{seen.name(unit)} is not due this Charge roll")
            return
        self._rolled.add(unit)
        due = seen.charge_modifier(unit)
        if roll.modifier not in (due, due - DIFFICULT_TERRAIN):
            yield Fault(roll.rule, f"{seen.name(unit)} adds {roll.modifier} to its Charge roll, and is due {due}")

    def _volley(self, volley: events.WeaponUsed) -> Iterator[Fault]:
        seen, declared = self.witness, self._declared.get(volley.unit)
        if declared is None or (declared.action, declared.targets) != ("shooting", (volley.target,)):
            yield Fault("Choose a Target", f"{seen.name(volley.unit)} fires at a unit that is not its target")
            return
        is_overwatch = volley.unit in self._reacting and self._reacting[volley.unit].rule == OVERWATCH
        sight = max((seen.value(model, Quantity.SIGHT, _ANY_DISTANCE) for model in seen.kinds(volley.unit)), default=0)
        for model in volley.models:
            modes = [mode for each in seen.profiles[model].weapons for mode in each.modes if mode.name == volley.weapon]
            if not modes or model not in seen.standing(volley.unit):
                yield Fault("Select a Weapon", f"{seen.label(model)} is not there to fire a {volley.weapon}")
                continue
            reach = sight if modes[0].template and is_overwatch else min(sight, modes[0].max_range)
            if exceeds(inches := seen.distance([model], seen.standing(volley.target)), reach):
                yield Fault(RANGE, f'{seen.label(model)} fires {inches:.2f}", and can reach {reach:g}"')
