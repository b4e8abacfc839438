"""Every check that a record of this edition must pass."""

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
from wartable.rulesets.wh40k8.audit.arrivals import Arrivals
from wartable.rulesets.wh40k8.audit.combats import Combats
from wartable.rulesets.wh40k8.audit.conduct import conduct_of
from wartable.rulesets.wh40k8.audit.formation import Formation
from wartable.rulesets.wh40k8.audit.minds import Morale, Powers
from wartable.rulesets.wh40k8.audit.moves import Moves, leeway
from wartable.rulesets.wh40k8.audit.roles import Roles
from wartable.rulesets.wh40k8.audit.scoring import Scoring
from wartable.rulesets.wh40k8.audit.shots import Shots
from wartable.rulesets.wh40k8.audit.sieges import BEYOND_FULL
from wartable.rulesets.wh40k8.audit.stratagems import Stratagems
from wartable.rulesets.wh40k8.audit.witness import Witness40k
from wartable.rulesets.wh40k8.missions.mission import Mission40k

_NOT_ON_POINTS = "Underdog", "Sudden Death", "Wiped Out", "Most Models", "Nearest the Centre", "Survival", "The Relic"


def audit(setup: Setup, events: Sequence[Event], mission: Mission40k) -> list[Finding]:
    """The rules that some events show to have been broken."""
    witness, conduct = Witness40k(setup, muster_of(events), mission), conduct_of(mission)
    if not witness.muster_is_true():
        return [Finding(0, "Army Roster", "the models mustered are not those of the armies")]
    checks = (
        Paths(witness),
        Obstacles(witness, partial(leeway, witness), hovers=lambda _: False),
        Casualties(witness, outright=witness.slays_outright, cures_are_rolled=False, beyond_full=BEYOND_FULL),
        Rolls(witness, {}),
        Result(witness, otherwise_decided=(*_NOT_ON_POINTS, *conduct.otherwise_decided)),
        conduct.sequence(witness, conduct.ends_early),
        Arrivals(witness),
        Moves(witness),
        Formation(witness),
        Powers(witness),
        Shots(witness),
        Combats(witness),
        Morale(witness),
        Stratagems(witness),
        Scoring(witness),
        Roles(witness),
        *(check(witness) for check in conduct.checks),
    )
    return examine(events, witness, checks)
