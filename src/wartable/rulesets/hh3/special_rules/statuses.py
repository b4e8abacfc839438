"""What each status does to a unit while it lasts."""

from wartable.effects.conditions import unless
from wartable.effects.vocabulary import Effects, Forbid, Modify
from wartable.rulesets.heresy.terms import LOCKED
from wartable.rulesets.hh3.assault.terms import AssaultFact
from wartable.rulesets.hh3.shooting.terms import FiringAct
from wartable.rulesets.hh3.special_rules.registry import special_rule
from wartable.rulesets.hh3.terms import BALKED, DISORDERED, PINNED, ROUTED, RUSHED, STUNNED, SUPPRESSED, Act, Quantity
from wartable.rulesets.hh3.transports.terms import Carriage


def tactical_status(*also: Act) -> Effects:
    """The penalties of any Tactical Status, and whatever else one of them forbids."""
    acts = Act.CHARGE_IN_ORDER, Act.HOLD_OBJECTIVES, Act.STAND_STILL, *also
    return [Modify(Quantity.COMBAT_INITIATIVE, to=1), *map(Forbid, acts)]


@special_rule(PINNED.name)
def pinned() -> Effects:
    return tactical_status(Act.MOVE, Act.RUSH, Act.CHARGE, Act.PURSUE, Act.DISENGAGE)


@special_rule(SUPPRESSED.name)
def suppressed() -> Effects:
    return tactical_status(Act.AIM)


@special_rule(STUNNED.name)
def stunned() -> Effects:
    return tactical_status(Act.REACT)


@special_rule(ROUTED.name)
def routed() -> Effects:
    return tactical_status(Act.AIM, Act.REACT, Act.CHARGE, Act.MOVE, Act.RUSH, Act.CHALLENGE, Act.PURSUE, Act.DISENGAGE)


@special_rule(LOCKED.name)
def locked_in_combat() -> Effects:
    acts = Act.MOVE, Act.RUSH, Act.SHOOT, Act.CHARGE, Act.HOLD_OBJECTIVES
    return [*map(Forbid, acts), Forbid(Act.REACT, when=unless(AssaultFact.INTERVENING))]


@special_rule(RUSHED.name)
def rushed() -> Effects:
    return [
        Forbid(act) for act in (Act.SHOOT, Act.AIM, Act.CHARGE, Act.STAND_STILL, FiringAct.SPLIT, Carriage.SET_DOWN)
    ]


@special_rule(DISORDERED.name)
def disordered() -> Effects:
    return [Forbid(Act.CHARGE_IN_ORDER)]


@special_rule(BALKED.name)
def balked() -> Effects:
    return [Forbid(Act.CHARGE), Forbid(Act.REACT)]
