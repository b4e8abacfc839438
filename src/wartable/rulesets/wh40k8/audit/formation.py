"""Where a unit may be left: in coherency, clear of any enemy that it is not closing with, and in its zone."""

from collections.abc import Iterator, Mapping

from wartable.engine import events
from wartable.engine.answers import Fault
from wartable.engine.audit.shapes import SLACK, area, exceeds
from wartable.engine.audit.witness import Check
from wartable.rulesets.wh40k8.audit.moves import CHARGE, CLOSING_IN
from wartable.rulesets.wh40k8.audit.witness import Witness40k
from wartable.rulesets.wh40k8.terms import ENGAGEMENT_RANGE
from wartable.table.measure import Position

COHERENCY, ENEMY_MODELS, DEPLOYMENT = "Unit Coherency", "Enemy Models", "Deployment"
_ACROSS, _UP = 2, 6
_OVERHANG = 2 * SLACK
"""How far over a zone's edge the referee lets the corner of a hull or an oval be."""


class Formation(Check[Witness40k]):
    """Every unit that moves or is set up ends as one group."""

    def __init__(self, witness: Witness40k) -> None:
        super().__init__(witness)
        self._charging: dict[int, tuple[int, ...]] = {}

    def faults(self, event: events.Event) -> Iterator[Fault]:
        """Judge where a deployment or a move ends."""
        seen = self.witness
        if isinstance(event, events.Declared) and event.action == "charge":
            self._charging[event.unit] = event.targets
        if not isinstance(event, events.Deployed | events.Moved) or not any(seen.paths(event)):
            return
        after, name = seen.after(event), seen.name(event.unit)
        if not self._is_coherent(event.unit, after):
            yield Fault(COHERENCY, f"{name} ends in separate groups")
        targets = self._charging.get(event.unit, ()) if event.rule == CHARGE else ()
        if event.rule not in CLOSING_IN and seen.surely_engaged_with(event.unit, after).difference(targets):
            yield Fault(ENEMY_MODELS, f'{name} ends within 1" of an enemy that it has not charged')
        moved = [model for model, _ in seen.paths(event)]
        if event.rule == CHARGE and not seen.enemies_near(moved[:1], ENGAGEMENT_RANGE + SLACK, after):
            yield Fault(CHARGE, f'the first model of {name} does not end within 1" of a target')
        if event.rule == DEPLOYMENT and not self._is_in_its_zone(event.unit, after):
            yield Fault(DEPLOYMENT, f"{name} is not wholly within its deployment zone")

    def _is_coherent(self, unit: int, at: Mapping[int, Position]) -> bool:
        seen = self.witness
        first, *apart = (model for model in seen.living[unit] if model in at)
        joined = [first]
        for member in joined:
            base = seen.base(member, at[member])
            linked = [
                other
                for other in seen.near(member, _ACROSS + SLACK, {each: at[each] for each in (member, *apart)})
                if not exceeds(base.gap(seen.base(other, at[other])), _ACROSS)
                and not exceeds(abs(at[member].z - at[other].z), _UP)
            ]
            joined += linked
            apart = [other for other in apart if other not in linked]
        return not apart

    def _is_in_its_zone(self, unit: int, at: Mapping[int, Position]) -> bool:
        seen = self.witness
        bases = [seen.base(model, at[model]) for model in seen.living[unit] if model in at]
        grounds = (area(zone.outline).buffer(_OVERHANG) for zone in seen.zones_of(seen.owner(unit)))
        return any(all(base.is_inside(ground) for base in bases) for ground in grounds)
