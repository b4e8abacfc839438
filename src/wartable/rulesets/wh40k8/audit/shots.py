"""Who shoots, with what, at whom and how often."""

from collections import Counter
from collections.abc import Iterator

from wartable.engine import events
from wartable.engine.answers import Fault
from wartable.engine.audit.shapes import SLACK, exceeds
from wartable.engine.audit.witness import Check
from wartable.rulesets.wh40k8.audit.witness import Witness40k
from wartable.rulesets.wh40k8.keywords import Keyword
from wartable.rulesets.wh40k8.profiles import WeaponProfile, WeaponType
from wartable.rulesets.wh40k8.shooting.terms import RANGE, Firing
from wartable.rulesets.wh40k8.terms import ADVANCED, ENGAGEMENT_RANGE, FELL_BACK, Phase
from wartable.rulesets.wh40k8.transports.terms import Carriage
from wartable.table.measure import Position

RULE = "Shooting"
_PHASE_OF = {"shooting": Phase.SHOOTING, "overwatch": Phase.CHARGE}


class Shots(Check[Witness40k]):
    """Range is judged as the table stood when the targets were declared. Sight is not judged."""

    def __init__(self, witness: Witness40k) -> None:
        super().__init__(witness)
        self._declared: events.Declared | None = None
        self._table: dict[int, Position] = {}
        self._targets: dict[int, list[int]] = {}
        self._is_engaged = False
        self._in_combat: set[int] = set()
        """The targets that were within 1" of the friends of a firer that was not engaged itself."""
        self._times = Counter[int]()
        self._returns_fire: int | None = None
        """The player who has just paid to shoot out of turn."""
        self._fired = Counter[tuple[int, str]]()

    def faults(self, event: events.Event) -> Iterator[Fault]:
        """Judge a declaration, or the weapons that follow it."""
        match event:
            case events.PhaseBegan():
                self._declared, self._times, self._returns_fire = None, Counter(), None
            case events.Spent(rule="Return Fire"):
                self._returns_fire = event.player
            case events.Declared() if event.action in _PHASE_OF:
                yield from self._declaration(event)
            case events.WeaponUsed(melee=False):
                yield from self._volley(event)

    def _declaration(self, event: events.Declared) -> Iterator[Fault]:
        seen, unit, name = self.witness, event.unit, self.witness.name(event.unit)
        self._declared, self._table, self._fired = event, dict(seen.positions), Counter()
        self._targets = {target: seen.standing(target) for target in event.targets}
        platform = seen.unit_of(seen.inside[unit]) if unit in seen.inside else unit
        is_a_garrison = unit in seen.inside and seen.effects_at(seen.inside[unit], Carriage.GARRISON)
        self._is_engaged = not is_a_garrison and bool(seen.surely_engaged_with(platform))
        is_overwatch = event.action == "overwatch"
        has_the_turn, self._returns_fire = seen.owner(unit) in (seen.player, self._returns_fire), None
        is_a_dogfight = seen.phase == Phase.DOGFIGHT and not is_overwatch
        if not is_a_dogfight and (seen.phase != _PHASE_OF[event.action] or has_the_turn == is_overwatch):
            yield Fault(RULE, f"{name} shoots in player {seen.player}'s {seen.phase} phase")
        if is_overwatch:
            self._in_combat = set()
            if self._is_engaged:
                yield Fault("Overwatch", f'{name} is within 1" of an enemy')
            return
        self._times[unit] += 1
        if self._times[unit] > 1 + seen.unit_may(unit, Firing.TWICE):
            yield Fault(RULE, f"{name} shoots again in the same phase")
        may_fall_back = seen.is_a(unit, Keyword.FLY) or seen.unit_may(unit, Firing.AFTER_FALLING_BACK)
        if seen.has(unit, FELL_BACK.name) and not may_fall_back:
            yield Fault(RULE, f"{name} shoots after Falling Back")
        may_be_engaged = seen.enemies_near(seen.standing(platform), ENGAGEMENT_RANGE + SLACK)
        self._in_combat = set() if may_be_engaged else {each for each in event.targets if self._holds_up(each, unit)}

    def _holds_up(self, target: int, firer: int) -> bool:
        """Whether a target is within 1" of the firer's own side, and not only of a third."""
        seen = self.witness
        return any(
            not seen.are_enemies(seen.owner(each), seen.owner(firer)) for each in seen.surely_engaged_with(target)
        )

    def _volley(self, event: events.WeaponUsed) -> Iterator[Fault]:
        seen = self.witness
        if self._declared is None or self._declared.unit != event.unit or event.target not in self._targets:
            yield Fault(RULE, f"{seen.name(event.unit)} has not declared {seen.name(event.target)} as a target")
            return
        for model in event.models:
            modes = [mode for weapon in seen.profiles[model].weapons for mode in weapon.ranged_modes]
            carried = [mode for mode in modes if mode.name == event.weapon]
            self._fired[model, event.weapon] += 1
            if self._fired[model, event.weapon] > len(carried) * (1 + seen.may(model, Firing.TWICE, *carried[:1])):
                yield Fault(RULE, f"{seen.label(model)} fires a {event.weapon} that it does not have")
            else:
                yield from self._shot(model, carried[0], event.target)

    def _shot(self, model: int, weapon: WeaponProfile, target: int) -> Iterator[Fault]:
        seen, unit, name = self.witness, self.witness.unit_of(model), self.witness.label(model)
        muzzle = model if model in self._table else seen.inside.get(unit)
        inches = seen.distance([muzzle], self._targets[target], self._table) if muzzle in self._table else float("inf")
        if exceeds(inches, seen.at_most(model, RANGE, weapon.max_range, weapon)):
            yield Fault(RULE, f'{name} fires a {weapon.name} at {inches:.2f}"')
        has_run = seen.has(unit, ADVANCED.name) and not seen.may(model, Firing.AFTER_ADVANCING, weapon)
        if has_run and weapon.type is not WeaponType.ASSAULT:
            yield Fault(RULE, f"{name} fires a {weapon.name} after Advancing")
        is_tied_up = self._is_engaged and not seen.may(model, Firing.WHILE_ENGAGED, weapon)
        if is_tied_up and weapon.type is not WeaponType.PISTOL:
            yield Fault(RULE, f'{name} fires a {weapon.name} while within 1" of an enemy')
        if target in self._in_combat and not seen.may(model, Firing.INTO_COMBAT, weapon):
            yield Fault(RULE, f'{name} fires at {seen.name(target)}, which is within 1" of its friends')
