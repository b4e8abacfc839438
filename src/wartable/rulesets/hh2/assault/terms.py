"""The words in which special rules speak to the procedures of the Assault phase."""

from enum import StrEnum

from wartable.effects.rulebook import spelling
from wartable.engine.marks import Note, Status
from wartable.engine.state import Lasts


class AssaultAct(StrEnum):
    """What a rule may allow or forbid."""

    BE_CHARGED = "be charged"
    CHARGE_THE_CLOSEST = "have to charge the closest enemy"
    DIVERT_A_CHARGE = "let a charge that it has got away from be redirected"
    DISORDER_A_CHARGE = "make any charge at its unit Disordered"
    """Allowed to a weapon."""
    BURN_ON_IMPACT = "inflict flame hits on impact"
    STRIKE = "strike in close combat"
    """Forbidden to a weapon, it cannot be chosen."""
    STRIKE_FLESH = "strike a model that is neither a machine nor immobile"
    """Forbidden to a weapon."""
    FACE_EVERY_BLOW = "take blows on its Front armour"
    FIGHT_WITH_EVERY_WEAPON = "gain an attack for each melee weapon after the first"
    STOMP = "make Stomp attacks"
    DUEL = "issue and accept challenges"
    REFUSE_A_CHALLENGE = "refuse a challenge"
    LEND_LEADERSHIP = "lend its Leadership to its unit"
    USE_KRAK_GRENADES = "use krak grenades"
    USE_A_BREACHER_CHARGE = "use a breacher charge"
    HIT_AND_RUN = "hit and run"


class AssaultQuantity(StrEnum):
    """The numbers that a rule may modify."""

    ATTACKS = "attacks made"
    """After every bonus, so that a value set here overrules them all."""
    IMPACT_HITS = "hits on impact"
    IMPACT_D3S = "D3s of hits on impact"
    RAMPAGE_D3S = "D3s of attacks when outnumbered"
    SERVO_ARM = "further attacks with a servo-arm"
    MACHINATOR_ARRAY = "further attacks with a machinator array"
    SWEEP = "sweeping advance roll"
    """Added to the roll of the unit that gives chase."""
    SWEEP_DICE = "sweeping advance dice"
    """How many it rolls, keeping the highest."""
    ESCAPE = "roll to escape a sweeping advance"


class AssaultFact(StrEnum):
    """What a condition may look up on the table. `Fact.CHARGED` is a charge that was not Disordered."""

    MADE_A_CHARGE = "made a successful charge this turn"
    DISORDERED = "made a Disordered charge this turn"
    WAS_CHARGED = "was charged this turn"
    MET_A_CHARGE = "was charged while neither locked in combat nor Holding the Line"
    CHARGED_THE_SHAKEN = "charged a Pinned or Falling Back unit this turn"
    FIRST_ROUND = "in the first round of a combat"
    CHARGING_THE_SHAKEN = "has declared a charge at a Pinned or Falling Back unit"
    LOCKED = "locked in combat"
    OUTNUMBERS = "outnumbers its enemies in combat"
    OUTNUMBERED = "outnumbered in combat"
    FACING_A_GIANT = "could react to a giant"
    IN_A_CHALLENGE = "in a challenge"
    """This and the next are true of one model."""
    SURROUNDED = "in base contact with two or more enemies"


class AssaultTiming(StrEnum):
    """The points at which a rule may run a procedure of its own."""

    BEFORE_STRIKING = "before striking"
    """For one model, at its Initiative step. The procedure is registered with `hooks.before_striking`."""


def foe_is(name: str) -> str:
    """The fact that a blow is struck at a foe of this name, type, faction or allegiance, singular or plural."""
    return f"foe is {spelling(name).removesuffix('s')}"


def heeding(rule: str) -> str:
    """The act by which a rule that ignores Leadership penalties makes an exception of another rule's."""
    return f"heed {spelling(rule)}"


MADE_A_CHARGE = Note("made a successful charge", Lasts.TURN)
WAS_CHARGED = Note("was charged", Lasts.TURN)
MET_A_CHARGE = Note("met a charge", Lasts.TURN)
CHARGED_THE_SHAKEN = Note("charged a shaken unit", Lasts.TURN)
FACING_A_GIANT = Note("could react to a giant", Lasts.PHASE)
NEWLY_ENGAGED = Note("was not yet locked in combat as the phase began", Lasts.TURN)
IMPACT = Note("ended its Charge Move touching", Lasts.PHASE)
"""On a model: an enemy model."""
RAMPAGE = Note("rolled for extra attacks", Lasts.PHASE)
ODDS = Note("odds in its combat", Lasts.PHASE)
"""By how many its side outnumbered the other when its combat began."""
DUELLING = Status("In a Challenge", Lasts.BATTLE, shown=True)
"""This and the next two are on one model."""
OPPONENT = Note("in a challenge with", Lasts.BATTLE)
DISGRACED = Status("Refused a Challenge", Lasts.PHASE, shown=True)
