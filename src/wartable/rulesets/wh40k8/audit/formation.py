"""Where a unit may be left: in coherency, clear of any enemy that it is not closing with, and in its zone."""

from collections.abc import Iterator, Mapping

from wartable.engine import events
from wartable.engine.answers import Fault
from wartable.engine.audit.coherency import ACROSS, COHERENCY, groups_of
from wartable.engine.audit.shapes import SLACK, area
from wartable.engine.audit.witness import Check
from wartable.rulesets.wh40k8.audit.moves import CHARGE, CLOSING_IN
from wartable.rulesets.wh40k8.audit.witness import Witness40k
from wartable.rulesets.wh40k8.terms import ENGAGEMENT_RANGE
from wartable.table.measure import Position

ENEMY_MODELS, DEPLOYMENT = "Enemy Models", "Deployment"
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
        if len(groups_of(seen, seen.living[event.unit], after, ACROSS, slack=SLACK)) > 1:
            yield Fault(COHERENCY, f"{name} ends in separate groups")
        targets = self._charging.get(event.unit, ()) if event.rule == CHARGE else ()
        if event.rule not in CLOSING_IN and seen.surely_engaged_with(event.unit, after).difference(targets):
            yield Fault(ENEMY_MODELS, f'{name} ends within 1" of an enemy that it has not charged')
        moved = [model for model, _ in seen.paths(event)]
        if event.rule == CHARGE and not seen.enemies_near(moved[:1], ENGAGEMENT_RANGE + SLACK, after):
            yield Fault(CHARGE, f'the first model of {name} does not end within 1" of a target')
        if event.rule == DEPLOYMENT and not self._is_in_its_zone(event.unit, after):
            yield Fault(DEPLOYMENT, f"{name} is not wholly within its deployment zone")

    def _is_in_its_zone(self, unit: int, at: Mapping[int, Position]) -> bool:
        seen = self.witness
        bases = [seen.base(model, at[model]) for model in seen.living[unit] if model in at]
        grounds = (area(zone.outline).buffer(_OVERHANG) for zone in seen.zones_of(seen.owner(unit)))
        return any(all(base.is_inside(ground) for base in bases) for ground in grounds)
