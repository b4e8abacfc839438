"""Every check that a record of this edition must pass."""

from collections.abc import Sequence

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
from wartable.rulesets.hh2.audit import names
from wartable.rulesets.hh2.audit.allowances import Allowances
from wartable.rulesets.hh2.audit.apex.conducts import APEX_CONDUCTS
from wartable.rulesets.hh2.audit.arrivals import Deployment, Reserves
from wartable.rulesets.hh2.audit.attacks import Attacks
from wartable.rulesets.hh2.audit.bulkheads import Bulkheads
from wartable.rulesets.hh2.audit.company import Attachments
from wartable.rulesets.hh2.audit.conduct import Conduct, Length
from wartable.rulesets.hh2.audit.corridors import is_in_corridors
from wartable.rulesets.hh2.audit.cthonia import ReservedInductii, Sinkholes
from wartable.rulesets.hh2.audit.doors import Doors
from wartable.rulesets.hh2.audit.formation import Formation
from wartable.rulesets.hh2.audit.fortifications import Fortifications
from wartable.rulesets.hh2.audit.lines_of_fire import LinesOfFire
from wartable.rulesets.hh2.audit.markers import Markers
from wartable.rulesets.hh2.audit.mortalis.briefs import brief_of
from wartable.rulesets.hh2.audit.mortalis.conducts import MORTALIS_CONDUCTS, conduct_for
from wartable.rulesets.hh2.audit.own import plan_of
from wartable.rulesets.hh2.audit.reactions import Reactions
from wartable.rulesets.hh2.audit.scoring import Scoring
from wartable.rulesets.hh2.audit.stratagems import STRATAGEM_CHECKS
from wartable.rulesets.hh2.audit.transports import Transports, Wrecks
from wartable.rulesets.hh2.audit.witness import LONGEST_CHARGE, SHORTEST_CHARGE, HeresyWitness
from wartable.rulesets.hh2.special_rules.legions.terms import Riposte
from wartable.rulesets.hh2.terms import Phase

_CORE = Conduct((Deployment, Reserves, Markers, Scoring))
_CONDUCTS: dict[str, Conduct] = {**APEX_CONDUCTS, **MORTALIS_CONDUCTS}
"""By id, for every mission but the Core Missions."""


def _conduct_of(setup: Setup) -> Conduct:
    if (plan := plan_of(setup)) is None:
        return _CONDUCTS.get(setup.mission, _CORE)
    conduct = conduct_for(brief) if (brief := brief_of(setup)) else _CORE
    return conduct._replace(game_turns=plan.rounds, further_turns=tuple(range(it, 7) for it in plan.further_rounds))


def audit(setup: Setup, events: Sequence[Event]) -> list[Finding]:
    """The rules that some events show to have been broken."""
    witness = HeresyWitness(setup, muster_of(events))
    if not witness.muster_is_true():
        return [Finding(0, "Army Rosters", "the units and models mustered are not those of the armies")]
    conduct = _conduct_of(setup)
    length = Length(witness, conduct)
    checks = (
        Paths(witness, redeployments=[names.SCOUT, Riposte.SMOKE_AND_MIRRORS]),
        Obstacles(witness, witness.leeway, witness.may_stop_on_impassable_terrain),
        Casualties(witness, crowding=[*names.WAYS_OUT, *names.ARRIVALS]),
        Rolls(witness, {"charge": (SHORTEST_CHARGE, LONGEST_CHARGE)}, best_of=["sweep", "roll-off", "seize"]),
        Result(witness, conduct.otherwise_decided),
        TurnSequence(
            witness,
            (Phase.MOVEMENT, Phase.SHOOTING, Phase.ASSAULT),
            length.is_cut_short,
            length.goes_on,
            conduct.game_turns,
        ),
        length,
        Attachments(witness),
        Transports(witness),
        Wrecks(witness),
        Fortifications(witness),
        Sinkholes(witness),
        ReservedInductii(witness),
        Allowances(witness),
        Formation(witness),
        *((Bulkheads(witness), Doors(witness)) if is_in_corridors(witness) else ()),
        Attacks(witness),
        LinesOfFire(witness),
        Reactions(witness),
        Leadership(witness),
        *(check(witness) for check in STRATAGEM_CHECKS),
        *(check(witness) for check in conduct.checks),
    )
    return examine(events, witness, checks)
