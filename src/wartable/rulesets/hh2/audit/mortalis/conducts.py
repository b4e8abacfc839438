"""What the audit expects of each Zone Mortalis mission."""

from collections.abc import Callable

from wartable.rulesets.hh2.audit.conduct import Conduct
from wartable.rulesets.hh2.audit.mortalis.briefs import (
    CORRUPTION,
    OBJECTIVE_ZONE,
    QUARTERS,
    SECTORS,
    STRATEGIUM,
    Brief,
    MortalisCheck,
)
from wartable.rulesets.hh2.audit.mortalis.entrances import Entrances
from wartable.rulesets.hh2.audit.mortalis.ground import Quarters, Sectors
from wartable.rulesets.hh2.audit.mortalis.objective_zones import ObjectiveZones
from wartable.rulesets.hh2.audit.mortalis.purses import FirstTurn, Purses
from wartable.rulesets.hh2.audit.mortalis.scoring import Tallies
from wartable.rulesets.hh2.audit.mortalis.tasks import Tasks
from wartable.rulesets.hh2.audit.witness import HeresyWitness


def _conduct(*own: Callable[[HeresyWitness], MortalisCheck], decided_by: tuple[str, ...] = ()) -> Conduct:
    checks: tuple[Callable[[HeresyWitness], MortalisCheck], ...] = Purses, FirstTurn, Entrances, Tallies, *own
    return Conduct(checks, (range(2, 7), range(4, 7)), otherwise_decided=decided_by)


def conduct_for(brief: Brief) -> Conduct:
    """That of a player's own mission, with a check for each kind of ground that it scores."""
    checks: dict[str, Callable[[HeresyWitness], MortalisCheck]]
    checks = {SECTORS: Sectors, QUARTERS: Quarters, OBJECTIVE_ZONE: ObjectiveZones}
    return _conduct(*(check for rule, check in checks.items() if rule in brief.scored))


MORTALIS_CONDUCTS = {
    "sector-control": _conduct(Sectors),
    "sweep-and-clear": _conduct(Quarters),
    "strategium-assault": _conduct(decided_by=(STRATEGIUM,)),
    "that-which-waits-below": _conduct(Tasks),
    "rewards-of-corruption": _conduct(Tasks, decided_by=(CORRUPTION,)),
}
