"""Who charges, and who fights whom."""

from collections import Counter
from collections.abc import Iterator

from wartable.engine import events
from wartable.engine.answers import Fault
from wartable.engine.audit.shapes import SLACK, exceeds
from wartable.engine.audit.witness import Check
from wartable.rulesets.wh40k8.audit.moves import INTERVENTION
from wartable.rulesets.wh40k8.audit.witness import Witness40k
from wartable.rulesets.wh40k8.fight.terms import CHARGE_RANGE, MeleeAct
from wartable.rulesets.wh40k8.keywords import Keyword
from wartable.rulesets.wh40k8.terms import ADVANCED, CHARGED, ENGAGEMENT_RANGE, FELL_BACK, Phase
from wartable.table.measure import Position
from wartable.table.terrain import Kind

CHARGING, FIGHTING = "Charging", "Fighting"
_ACROSS_A_BARRICADE = 2.0


class Combats(Check[Witness40k]):
    """A model's reach is judged as the table stood when its unit's targets were declared."""

    def __init__(self, witness: Witness40k) -> None:
        super().__init__(witness)
        self._times = Counter[int]()
        self._charged: dict[int, tuple[int, ...]] = {}
        self._table: dict[int, Position] = {}
        self._ranks: dict[int, list[int]] = {}

    def faults(self, event: events.Event) -> Iterator[Fault]:
        """Judge a charge, a Heroic Intervention, a fight or its blows."""
        seen = self.witness
        match event:
            case events.PhaseBegan():
                self._times, self._ranks = Counter(), {}
            case events.Declared(action="charge"):
                yield from self._charge(event)
            case events.Declared(action="fight"):
                yield from self._fight(event)
            case events.WeaponUsed(melee=True):
                for model in (model for model in event.models if not self._reaches(model, event.target)):
                    yield Fault(FIGHTING, f"{seen.label(model)} is too far from {seen.name(event.target)} to strike")
            case events.Moved(unit=unit) if event.rule == INTERVENTION:
                if not (seen.is_a(unit, Keyword.CHARACTER) or seen.unit_may(unit, MeleeAct.INTERVENE)):
                    yield Fault(INTERVENTION, f"{seen.name(unit)} is not a CHARACTER")

    def _charge(self, event: events.Declared) -> Iterator[Fault]:
        seen, unit, name = self.witness, event.unit, self.witness.name(event.unit)
        self._times[unit] += 1
        self._charged[unit] = event.targets
        if seen.phase != Phase.CHARGE or seen.owner(unit) != seen.player or self._times[unit] > 1:
            yield Fault(CHARGING, f"{name} charges out of its turn")
        if seen.surely_engaged_with(unit):
            yield Fault(CHARGING, f'{name} charges while within 1" of an enemy')
        excuses = {ADVANCED: MeleeAct.CHARGE_AFTER_ADVANCING, FELL_BACK: MeleeAct.CHARGE_AFTER_FALLING_BACK}
        for status, excuse in excuses.items():
            if seen.has(unit, status.name) and not seen.unit_may(unit, excuse):
                yield Fault(CHARGING, f"{name} charges although it {status.name}")
        for target in event.targets:
            if exceeds(seen.distance(seen.standing(unit), seen.standing(target)), CHARGE_RANGE):
                yield Fault(CHARGING, f'{seen.name(target)} is more than 12" from {name}')

    def _fight(self, event: events.Declared) -> Iterator[Fault]:
        seen, unit, name = self.witness, event.unit, self.witness.name(event.unit)
        self._times[unit] += 1
        self._table = dict(seen.positions)
        self._ranks = {each: seen.standing(each) for each in (unit, *event.targets)}
        if not seen.is_time_to_fight(unit) or self._times[unit] > 1 + seen.unit_may(unit, MeleeAct.FIGHT_TWICE):
            yield Fault(FIGHTING, f"{name} fights out of its turn")
        if seen.has(unit, CHARGED.name) and not set(event.targets) <= set(self._charged.get(unit, ())):
            yield Fault(FIGHTING, f"{name} strikes a unit that it did not charge")

    def _reaches(self, model: int, target: int) -> bool:
        seen, at = self.witness, self._table
        friends, enemies = self._ranks.get(seen.own_unit(model), []), self._ranks.get(target, [])
        if model not in friends or not enemies:
            return False
        beside = (each for each in friends if not exceeds(seen.distance([model], [each], at), ENGAGEMENT_RANGE))
        return any(not exceeds(seen.distance([each], enemies, at), self._reach(each)) for each in beside)

    def _reach(self, model: int) -> float:
        base, barricades = self.witness.base(model, self._table[model]), (Kind.BARRICADE, Kind.FUEL_PIPES)
        is_at_one = any(base.gap(each) <= _ACROSS_A_BARRICADE + SLACK for each in self.witness.terrain(*barricades))
        return _ACROSS_A_BARRICADE if is_at_one else ENGAGEMENT_RANGE
