"""Every check that a record of this edition must pass."""

from collections.abc import Sequence

from wartable.engine.audit.paths import Paths
from wartable.engine.audit.result import Result
from wartable.engine.audit.rolls import Rolls
from wartable.engine.audit.witness import Witness, examine
from wartable.engine.events import Event
from wartable.engine.retelling import muster_of
from wartable.engine.ruleset import Finding
from wartable.engine.setup import Setup


def audit(setup: Setup, events: Sequence[Event]) -> list[Finding]:
    """The rules that some events show to have been broken."""
    witness = Witness(setup, muster_of(events))
    return examine(events, witness, (Paths(witness), Rolls(witness, {}, best_of=["charge", "focus"]), Result(witness)))
