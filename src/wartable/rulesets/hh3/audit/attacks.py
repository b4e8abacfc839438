"""Who may shoot, charge and strike, and how far they reach."""

from collections import Counter
from collections.abc import Iterator

from wartable.engine import events
from wartable.engine.answers import Fault
from wartable.engine.audit.shapes import exceeds
from wartable.engine.audit.witness import Check
from wartable.rulesets.heresy.terms import LOCKED
from wartable.rulesets.hh3.assault.terms import AssaultAct, AssaultQuantity
from wartable.rulesets.hh3.audit import names, titans
from wartable.rulesets.hh3.audit.witness import Witness3e
from wartable.rulesets.hh3.movement.terms import Pace
from wartable.rulesets.hh3.profiles import Weapon
from wartable.rulesets.hh3.shooting.terms import FiringAct, Grenade
from wartable.rulesets.hh3.terms import Act, Phase
from wartable.rulesets.hh3.titans.terms import AUSPEX_FOULED

LONGEST_CHARGE = 12
_IN_REPLY = names.RETURN_FIRE, names.OVERWATCH, names.INTERCEPT, names.AIR_PATROL


class Shooting(Check[Witness3e]):
    """A unit shoots in its own Shooting phase, in a Reaction or in a volley, and fires each weapon once."""

    def __init__(self, witness: Witness3e) -> None:
        super().__init__(witness)
        self._attacks: dict[int, events.Declared] = {}
        """The last that each unit has declared in this phase."""
        self._fired: Counter[tuple[int, str]] = Counter()
        """How many of each weapon each model has fired, in all the attacks that it is making at once."""
        self._splitting: set[int] = set()
        """The units that have begun to shoot in this phase, and were then free to split their fire."""

    def faults(self, event: events.Event) -> Iterator[Fault]:
        """Judge the declaration of a Shooting Attack, or the firing of a weapon."""
        seen = self.witness
        match event:
            case events.PhaseBegan():
                self._attacks, self._fired, self._splitting = {}, Counter(), set()
            case events.Declared() if event.rule != names.CHARGE:
                if bar := self._bar(event) or self._not_now(event):
                    yield Fault(event.rule, f"{seen.name(event.unit)} may not shoot: {bar}")
                self._begin(event)
            case events.WeaponUsed(melee=False):
                yield from self._fire(event)

    def _begin(self, attack: events.Declared) -> None:
        seen, unit = self.witness, attack.unit
        self._attacks[unit] = attack
        if attack.rule != names.SHOOTING:
            self._fired = Counter({it: count for it, count in self._fired.items() if seen.unit_of(it[0]) != unit})
        elif seen.allows(unit, FiringAct.SPLIT) and not seen.forbids(unit, FiringAct.SPLIT):
            self._splitting.add(unit)

    def _bar(self, attack: events.Declared) -> str:
        seen, unit = self.witness, attack.unit
        is_astray = seen.has(unit, AUSPEX_FOULED.name)
        if bar := _bar_to_target(seen, attack, may_be_a_friend=is_astray):
            return bar
        if exceeds(abs((inches := seen.apart(unit, attack.targets[0])) - attack.inches), 0):
            return f'it is {inches:.2f}" from its target, not {attack.inches:g}"'
        if attack.rule != names.GUN_DOWN and seen.has(attack.targets[0], LOCKED.name) and not is_astray:
            return "its target is locked in combat"
        if attack.rule == names.SHOOTING and unit in self._splitting:
            return ""  # all its attacks were declared with the first
        return f"{rule} forbids it" if (rule := min(seen.bar(model, Act.SHOOT) for model in seen.kinds(unit))) else ""

    def _not_now(self, attack: events.Declared) -> str:
        seen, unit, target, last = self.witness, attack.unit, attack.targets[0], self._attacks.get(attack.unit)
        if attack.rule == names.SHOOTING:
            if last and unit not in self._splitting:
                return "it has had its Shooting Attack"
            return "" if seen.is_its_phase(unit, Phase.SHOOTING) else "it is not its Shooting phase"
        if attack.rule in _IN_REPLY:
            is_due = seen.reaction_of(unit) == attack.rule and seen.reacting[unit].against == target
            return "" if is_due and not (last and last.rule == attack.rule) else "it has no such Reaction to make"
        if attack.rule == names.GUN_DOWN:
            return "" if {unit, target} <= seen.fought else "they have not fought"
        if attack.rule == names.VOLLEY and seen.has_declared(names.CHARGE, unit, target):
            return "its charge is Disordered" if seen.forbids(unit, Act.CHARGE_IN_ORDER) else ""
        is_charged = attack.rule == names.VOLLEY and seen.has_declared(names.CHARGE, target, unit)
        return "" if is_charged else "no charge calls for it"

    def _fire(self, group: events.WeaponUsed) -> Iterator[Fault]:
        seen, attack, targets = self.witness, self._attacks.get(group.unit), self.witness.standing(group.target)
        if attack is None or group.target not in attack.targets:
            yield Fault(names.SHOOTING, f"{seen.name(group.unit)} fires at a unit that is not its target")
            return
        carried = {seen.kind(model): self._weapons(model, group.weapon) for model in seen.kinds(group.unit)}
        for model in group.models:
            weapons = carried[seen.kind(model)] if model in seen.standing(group.unit) else []
            self._fired[model, fired := weapons[0].name if weapons else ""] += 1
            if self._fired[model, fired] > len(weapons):
                yield Fault(names.SHOOTING, f"{seen.label(model)} has no {group.weapon} left to fire")
                continue
            reach = max(mode.max_range for weapon in weapons for mode in weapon.modes if mode.name == group.weapon)
            if exceeds(inches := seen.gap([model], targets), reach):
                yield Fault("Range", f'{seen.label(model)} fires {inches:.2f}", and can reach {reach:g}"')
            elif seen.profiles[model].is_titan and not any(titans.bears(seen, model, it, targets) for it in weapons):
                yield Fault("Titan Firing Arcs", f"the {group.weapon} of {seen.label(model)} does not bear")

    def _weapons(self, model: int, mode: str) -> list[Weapon]:
        seen = self.witness
        grenades = (it.effect.weapon for it in seen.effects(model, Grenade.at) if isinstance(it.effect, Grenade))
        weapons = *seen.profiles[model].weapons, *grenades
        return [weapon for weapon in weapons if any(each.name == mode for each in weapon.ranged_modes)]


class Assaults(Check[Witness3e]):
    """A unit declares one charge in its own Assault phase and rolls once for it. Only those in a combat strike."""

    def __init__(self, witness: Witness3e) -> None:
        super().__init__(witness)
        self._charged: set[int] = set()
        self._rolled: set[int] = set()

    def faults(self, event: events.Event) -> Iterator[Fault]:
        """Judge a charge, its roll, or a blow."""
        seen = self.witness
        match event:
            case events.PhaseBegan():
                self._charged, self._rolled = set(), set()
            case events.Declared(rule=names.CHARGE):
                if bar := _bar_to_target(seen, event) or self._bar(event.unit, event.targets[0]):
                    yield Fault(event.rule, f"{seen.name(event.unit)} may not charge: {bar}")
                self._charged.add(event.unit)
            case events.Rolled(purpose="charge", unit=int(unit)):
                if unit in self._rolled or not seen.has_declared(names.CHARGE, unit) or len(event.faces) != 2:
                    yield Fault(event.rule, f"{seen.name(unit)} is not due this Charge Roll")
                elif event.modifier > (due := self._bonus(unit)):
                    yield Fault(event.rule, f"{seen.name(unit)} adds {event.modifier} to its roll, and is due {due}")
                self._rolled.add(unit)
            case events.WeaponUsed(melee=True) if not self._are_fighting(event.unit, event.target):
                yield Fault("Fight Sub-Phase", f"{seen.name(event.unit)} strikes a unit that it is not fighting")

    def _bar(self, unit: int, target: int) -> str:
        seen = self.witness
        if not seen.is_its_phase(unit, Phase.ASSAULT) or unit in self._charged:
            return "it is not its Assault phase, or it has had its charge"
        if rule := seen.forbids(unit, Act.CHARGE) or seen.forbids(target, AssaultAct.BE_CHARGED):
            return f"{rule} forbids it"
        return (
            f'its target is {inches:.2f}" away' if exceeds(inches := seen.apart(unit, target), LONGEST_CHARGE) else ""
        )

    def _bonus(self, unit: int) -> int:
        seen, kinds = self.witness, self.witness.kinds(unit)
        own = min((seen.value(it, AssaultQuantity.CHARGE_ROLL, LONGEST_CHARGE) for it in kinds), default=0)
        return own - LONGEST_CHARGE + min((seen.value(it, Pace.HASTE, 0) for it in kinds), default=0)

    def _are_fighting(self, unit: int, target: int) -> bool:
        seen = self.witness
        are_in_combat = all(each in seen.fought or seen.has(each, LOCKED.name) for each in (unit, target))
        return seen.phase == Phase.ASSAULT and seen.are_foes(unit, target) and are_in_combat


def _bar_to_target(seen: Witness3e, action: events.Declared, *, may_be_a_friend: bool = False) -> str:
    if not seen.standing(action.unit):
        return "it is not on the table"
    is_fair = len(action.targets) == 1 and (may_be_a_friend or seen.are_foes(action.unit, action.targets[0]))
    return "" if is_fair and seen.standing(action.targets[0]) else "its target is not one enemy on the table"
