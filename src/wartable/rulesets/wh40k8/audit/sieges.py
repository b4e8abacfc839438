"""Planetstrike and Stronghold Assault: garrisons, landings, the Firestorm, artillery, and what buildings score."""

from collections import Counter
from collections.abc import Iterator

from wartable.engine import events
from wartable.engine.answers import Fault
from wartable.engine.audit.shapes import SLACK, area
from wartable.engine.audit.witness import Check
from wartable.rulesets.wh40k8.audit.witness import Witness40k
from wartable.rulesets.wh40k8.keywords import Keyword
from wartable.rulesets.wh40k8.missions.sides import Side
from wartable.rulesets.wh40k8.terms import Phase
from wartable.rulesets.wh40k8.transports.terms import CAPTURED_FORTRESS, Capacity

ASSAULT, FIRESTORM, AUGER, RUBBLE = "Planetary Assault", "Firestorm Attack", "Targeting Auger", "Rubble and Ruin"
FORTIFIED = "Fortified Stronghold"
BEYOND_FULL = {FORTIFIED: 5}
_BERTH, _ARRIVES_ON = 6, 3
_WORTH = {Keyword.BUNKER: 3, Keyword.FORTRESS: 6}


class Garrisons(Check[Witness40k]):
    """A building holds no more than it has room for, and one side at a time. Only its garrison captures it."""

    def faults(self, event: events.Event) -> Iterator[Fault]:
        """Judge a unit's going inside, or a capture."""
        seen = self.witness
        match event:
            case events.Withdrawn(model=int(model)) if seen.is_a(seen.unit_of(model), Keyword.BUILDING):
                units, name = {event.unit, *seen.passengers(model)}, seen.label(model)
                holds = (each for each in seen.effects_at(model, Capacity.at) if isinstance(each, Capacity))
                if sum(len(seen.living[unit]) for unit in units) > max((each.places for each in holds), default=0):
                    yield Fault("Garrison", f"{name} has no room for {seen.name(event.unit)}")
                if len(set(map(seen.owner, units))) > 1:
                    yield Fault(CAPTURED_FORTRESS, f"{seen.name(event.unit)} enters {name}, which the enemy occupies")
            case events.Noted(unit=int(unit)) if event.rule == CAPTURED_FORTRESS:
                if set(map(seen.owner, seen.passengers(*seen.living[unit]))) != {event.player}:
                    yield Fault(CAPTURED_FORTRESS, f"{seen.name(unit)} is captured by a side that is not inside it")


class Landings(Check[Witness40k]):
    """The Attacker's units arrive on a 3+ or by Rapid Drop Assault: from orbit, or by the landing zone."""

    def __init__(self, witness: Witness40k) -> None:
        super().__init__(witness)
        self._due: set[int] = set()
        self._landed: set[int] = set()

    def faults(self, event: events.Event) -> Iterator[Fault]:
        """Judge the first time that one of them is set up."""
        seen = self.witness
        match event:
            case events.Rolled(rule="Reserves", unit=int(unit), total=int(total)) if total >= _ARRIVES_ON:
                self._due.add(unit)
            case events.Noted(rule="Rapid Drop Assault", unit=int(unit)):
                self._due.add(unit)
            case events.Deployed(unit=unit) if seen.owner(unit) == seen.sides.get(Side.ATTACKER):
                if unit not in self._landed and unit not in seen.inside:
                    yield from self._landing(event)
                self._landed.add(unit)

    def _landing(self, event: events.Deployed) -> Iterator[Fault]:
        seen, unit, name = self.witness, event.unit, self.witness.name(event.unit)
        at, models = seen.after(event), seen.living[unit]
        if unit not in self._due or seen.phase != Phase.MOVEMENT:
            yield Fault(ASSAULT, f"{name} arrives when it is not due")
        if seen.is_a(unit, Keyword.INFANTRY) or seen.is_a(unit, Keyword.FLY):
            if seen.enemies_near(models, _BERTH - SLACK, at):
                yield Fault(ASSAULT, f'{name} lands within 6" of the enemy')
        else:
            zones = [area(zone.outline) for zone in seen.zones_of(seen.owner(unit))]
            if not all(any(seen.base(model, at[model]).gap(zone) <= SLACK for zone in zones) for model in models):
                yield Fault(ASSAULT, f"{name} does not arrive by the landing zone")


class Firestorm(Check[Witness40k]):
    """The attacks are those rolled, and one for each Bastion. A Bastion is fortified only if that is paid for."""

    def __init__(self, witness: Witness40k) -> None:
        super().__init__(witness)
        self._to_come = 0
        self._paid = Counter[str]()

    def faults(self, event: events.Event) -> Iterator[Fault]:
        """Count them."""
        seen = self.witness
        match event:
            case events.Spent():
                self._paid[event.rule] += 1
            case events.Rolled(purpose="firestorm attacks", total=int(total)):
                self._to_come += total + sum(seen.is_a(unit, Keyword.BASTION) for unit in seen.units_on_table())
            case events.Rolled(purpose="more attacks", total=int(total)) if self._paid[event.rule]:
                self._to_come += total
            case events.Rolled(purpose="firestorm"):
                self._to_come -= 1
            case events.Healed() if event.rule == FORTIFIED:
                self._paid[FORTIFIED] -= 1
                if self._paid[FORTIFIED] < 0 or not seen.is_a(seen.unit_of(event.model), Keyword.BASTION):
                    yield Fault(FORTIFIED, f"{seen.label(event.model)} is fortified without the Stratagem")
            case events.PhaseBegan() if self._to_come:
                yield Fault(FIRESTORM, f"the Attacker makes {-self._to_come:+} attacks on the number due")
                self._to_come = 0


class Artillery(Check[Witness40k]):
    """It needs the Defender's garrison at the Targeting Auger."""

    def faults(self, event: events.Event) -> Iterator[Fault]:
        """Judge a strike."""
        seen = self.witness
        match event:
            case events.Noted(unit=int(unit), opens=True) if event.rule == AUGER:
                defender, garrison = seen.sides[Side.DEFENDER], seen.passengers(*seen.standing(unit))
                if not seen.has(unit, AUGER) or set(map(seen.owner, garrison)) != {defender}:
                    yield Fault(AUGER, f"{seen.name(unit)} directs a strike without the auger and a garrison")
                if (seen.player, seen.phase) != (defender, Phase.SHOOTING):
                    yield Fault(AUGER, "a strike is directed outside the Defender's Shooting phase")


class Strongholds(Check[Witness40k]):
    """Each building scores for the right player."""

    def __init__(self, witness: Witness40k) -> None:
        super().__init__(witness)
        self._scored = Counter[int]()

    def faults(self, event: events.Event) -> Iterator[Fault]:
        """Judge the final score."""
        match event:
            case events.Scored() if event.rule == RUBBLE:
                self._scored[event.player] += event.points
            case events.Ended(rule="Victory Conditions") if self._scored != self._earned():
                yield Fault(RUBBLE, "the buildings are not scored as they stand")

    def _earned(self) -> Counter[int]:
        seen, earned, attacker = self.witness, Counter[int](), self.witness.sides[Side.ATTACKER]
        for unit in range(len(seen.living)):
            points = max(worth * seen.is_a(unit, kind) for kind, worth in _WORTH.items())
            if seen.standing(unit):
                earned[seen.owner(unit)] += points
            elif not seen.living[unit] and seen.owner(unit) != attacker:
                earned[attacker] += points
        return earned
