"""Every check that a record of this edition must pass."""

import sys
from collections.abc import Sequence
from functools import partial

from wartable.engine.audit.casualties import Casualties
from wartable.engine.audit.obstacles import Obstacles
from wartable.engine.audit.paths import Paths
from wartable.engine.audit.result import Result
from wartable.engine.audit.rolls import Rolls
from wartable.engine.audit.witness import examine
from wartable.engine.events import Event
from wartable.engine.retelling import muster_of
from wartable.engine.ruleset import Finding
from wartable.engine.setup import Setup
from wartable.rulesets.heresy.audit.leadership import Leadership
from wartable.rulesets.heresy.audit.sequence import TurnSequence
from wartable.rulesets.hh3.audit import names
from wartable.rulesets.hh3.audit.allowances import Allowances
from wartable.rulesets.hh3.audit.arrivals import Deployment, Reserves
from wartable.rulesets.hh3.audit.attacks import Assaults, Shooting
from wartable.rulesets.hh3.audit.formation import Formation, leeway
from wartable.rulesets.hh3.audit.markers import Markers
from wartable.rulesets.hh3.audit.missions import terms_of
from wartable.rulesets.hh3.audit.reactions import Reactions
from wartable.rulesets.hh3.audit.scoring import Scoring
from wartable.rulesets.hh3.audit.statuses import Nerves, Repairs, Statuses
from wartable.rulesets.hh3.audit.titans import Harm, Strides
from wartable.rulesets.hh3.audit.transports import Transports
from wartable.rulesets.hh3.audit.witness import Witness3e
from wartable.rulesets.hh3.terms import Phase

_PHASES = Phase.START, Phase.MOVEMENT, Phase.SHOOTING, Phase.ASSAULT, Phase.END
_OF_THIS_EDITION = (
    *(Deployment, Reserves, Transports, Allowances, Strides, Formation, Shooting, Assaults, Reactions),
    *(Harm, Nerves, Statuses, Repairs, Markers, Scoring),
)


def audit(setup: Setup, events: Sequence[Event]) -> list[Finding]:
    """The rules that some events show to have been broken."""
    witness = Witness3e(setup, muster_of(events))
    if not witness.muster_is_true():
        return [Finding(0, "Army Rosters", "the units and models mustered are not those of the armies")]
    terms = terms_of(setup)
    checks = (
        Paths(witness, measure=witness.inches),
        Obstacles(witness, partial(leeway, witness), hovers=lambda _: False, towers=witness.is_titan),
        Casualties(witness, names.WAYS_OUT, outright=lambda loss: loss.rule in names.SHOVES, cures_are_rolled=False),
        Rolls(witness, {"charge": (1, sys.maxsize)}, best_of=["charge"], one_of=["focus"]),
        Leadership(witness),
        Result(witness),
        TurnSequence(witness, _PHASES, lambda: terms.is_core and witness.is_one_sided(), game_turns=terms.battle_turns),
        *(check(witness) for check in _OF_THIS_EDITION),
    )
    return examine(events, witness, checks)
