"""A campaign's Attacker attacks."""

from collections.abc import Iterator

from wartable.engine import events
from wartable.engine.answers import Fault
from wartable.engine.audit.witness import Check
from wartable.rulesets.wh40k8.audit.witness import Witness40k
from wartable.rulesets.wh40k8.missions.sides import IS_THE_ATTACKER, appointed_attacker


class Roles(Check[Witness40k]):
    """If a campaign names the Attacker, nobody else takes that part."""

    def faults(self, event: events.Event) -> Iterator[Fault]:
        """Judge the naming of the Attacker."""
        if isinstance(event, events.Noted) and event.text.startswith(IS_THE_ATTACKER):
            appointed = appointed_attacker(self.witness.setup)
            if appointed not in (None, event.player):
                yield Fault("Attacker", f"the campaign makes player {appointed} the Attacker")
