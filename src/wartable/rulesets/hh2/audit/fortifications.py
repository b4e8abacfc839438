"""The terrain that Fortifications bring, their changing hands, and who holds a free one."""

from collections import Counter
from collections.abc import Iterator

from wartable.engine import events
from wartable.engine.answers import Fault
from wartable.engine.audit.witness import Check
from wartable.rulesets.hh2.audit import names
from wartable.rulesets.hh2.audit.witness import HeresyWitness
from wartable.rulesets.hh2.seats import is_of
from wartable.rulesets.hh2.terms import Phase


class Fortifications(Check[HeresyWitness]):
    """Only a Fortification is Claimed, and its works are raised before the battle."""

    def faults(self, event: events.Event) -> Iterator[Fault]:
        """Judge a claim, or the raising of battlements or a Defence Line."""
        seen = self.witness
        match event:
            case events.Noted(rule=names.CLAIMING, unit=int(unit)) if not seen.is_fortification(unit):
                yield Fault(event.rule, f"{seen.name(unit)} is not a Fortification, and cannot change sides")
            case events.TerrainAdded() if event.rule in names.WORKS:
                if seen.phase != Phase.DEPLOYMENT or not any(map(seen.is_fortification, range(len(seen.living)))):
                    yield Fault(event.rule, "no Fortification is being deployed")


def walls_held(seen: HeresyWitness) -> Counter[int]:
    """How many of each player's free Fortified Walls have that player's Imperial Fists in them or on them."""
    walls = set()
    for strongpoint in seen.issued:
        player, sheet = seen.sheets[strongpoint]
        for building in seen.standing(strongpoint):
            roof = seen.positions[building].z + sheet.models[0].footprint.height
            above = (model for model, at in seen.positions.items() if at.z >= roof)
            units = {seen.unit_of(model) for model in above if seen.base(model).gap(seen.base(building)) <= 0}
            friends = (unit for unit in (*units, *seen.passengers(building)) if seen.owner(unit) == player)
            if any(is_of(seen.profiles[model], "Imperial Fists") for unit in friends for model in seen.living[unit]):
                walls.add((player, sheet.slot))
    return Counter(player for player, _ in walls)
