"""The words in which this edition's special rules speak to its core procedures."""

from enum import StrEnum

from wartable.engine.marks import Status
from wartable.engine.state import Lasts
from wartable.rulesets.heresy import terms as shared


class Phase(StrEnum):
    """The phases of a player turn, and the set-up before the first."""

    DEPLOYMENT = "deployment"
    MOVEMENT = "movement"
    SHOOTING = "shooting"
    ASSAULT = "assault"


class Act(StrEnum):
    """What a rule may allow or forbid."""

    MOVE = "move"
    RUN = "run"
    LEAD_THE_RUN = "lead the run"
    """Its unit Runs by this model's Initiative."""
    IGNORE_DIFFICULT_TERRAIN = "ignore difficult terrain"
    RISK_DIFFICULT_TERRAIN = "treat difficult terrain as dangerous"
    PASS_OVER_TERRAIN = "pass over terrain"

    SHOOT = "shoot"
    AIM = "aim"
    """A model that may not aim fires Snap Shots."""
    SNAP_SHOOT = "fire snap shots"
    SNAP_SHOOT_AT_FULL_SKILL = "fire snap shots at full ballistic skill"
    FIRE_AS_A_PAIR = "fire as a pair"
    FIRE_OTHER_WEAPONS = "fire other weapons"
    CHARGE_AFTER_FIRING = "charge after firing"
    RAISE_A_WALL_OF_DEATH = "raise a wall of death"

    CHARGE = "charge"
    KEEP_INITIATIVE = "keep its initiative after charging through terrain"
    PAIR_WITH_ANY_WEAPON = "pair with any weapon"
    """A weapon that may not gives the two-weapon bonus only beside another like it."""
    PAIR_WEAPONS = "gain the two-weapon bonus"
    WIN_DRAWS = "win a drawn combat"
    SWEEP = "make a sweeping advance"
    ESCAPE_A_SWEEP = "escape a sweeping advance"

    TAKE_COVER = "take cover saves"
    DIE_INSTANTLY = "suffer instant death"
    LINGER = "linger"
    """Its casualties stay on the table until the attack on it is answered."""

    REACT = "react"
    EVADE = "evade"
    PASS_MORALE_CHECKS = "pass morale checks"
    PASS_PINNING_TESTS = "pass pinning tests"
    PASS_REGROUP_TESTS = "pass regroup tests"
    FAIL_MORALE_BY_CHOICE = "fail morale by choice"
    IGNORE_LEADERSHIP_PENALTIES = "ignore leadership penalties"
    IGNORE_DEFEAT = "ignore the penalty for losing a combat"

    SCORE = "score"
    """Allowed, it makes a Scoring unit; forbidden, the unit neither scores nor denies."""
    CREW = "crew artillery"
    LEAD = "lead"
    """It is a Character."""
    COMMAND = "command"
    """Allowed, it is the Warlord; forbidden, it may never be."""


class Quantity(StrEnum):
    """The numbers, apart from characteristics, that a rule may modify."""

    RUN = "run distance"
    CHARGE = "charge distance"
    REACTION_MOVE = "reaction move"
    FALL_BACK_DICE = "fall back dice"
    COHERENCY = shared.COHERENCY_DISTANCE
    SIGHT = "line of sight"
    VEIL = "inches that enemies add to their range to it"
    WEAPONS_FIRED = "weapons fired"
    SNAP_SHOT_SKILL = "ballistic skill of a snap shot"
    LEAST_LEADERSHIP = "least that leadership is modified to"
    SHOTS = "shots fired"
    BLAST = "blast diameter"
    STRENGTH = "strength of the attack"
    TERRAIN_COVER = "cover save from terrain"
    INSTANT_DEATH_TOUGHNESS = "toughness against instant death"
    INITIATIVE_STEP = "initiative step"
    COMBAT_RESULT = "combat result"
    MOVEMENT_REACTIONS = "reactions in the movement phase"
    SHOOTING_REACTIONS = "reactions in the shooting phase"
    ASSAULT_REACTIONS = "reactions in the assault phase"


class Fact(StrEnum):
    """What a condition may ask about. The names of traits read on from 'against'."""

    # Given by the procedure at work
    SHOOTING = "shooting"
    MELEE = "melee attacks"
    MOVED = "moved"
    MOVED_OVER_HALF = "moved more than half its Movement"
    HALF_RANGE = "within half range"
    SNAP_SHOT = "snap shot"
    ARMOUR_SAVE = "armour save"
    COVER_SAVE = "cover save"
    MORALE_CHECK = "Morale check"
    PINNING_TEST = "Pinning test"
    REGROUP_TEST = "Regroup test"
    IN_GENERAL = "in general"
    """An estimate, for which no fact about the table is true."""

    # Traits of a wound
    INSTANT_DEATH = "Instant Death"
    IGNORES_COVER = "Ignores Cover"
    IGNORES_ARMOUR = "wounds that allow no Armour Save"
    IGNORES_MITIGATION = "wounds that allow no Damage Mitigation"
    SAVED_FIRST = "wounds that are saved first"
    UNSAVABLE = "wounds that allow nothing"
    OVERHEATING = "an overheating weapon"
    BLAST = "Blast"
    TEMPLATE = "Template"
    POISONED = "Poisoned"
    FLESHBANE = "Fleshbane"
    FORCE = "Force"

    # Looked up on the table
    RAN = "ran"
    CHARGED = "charged"
    BY_OWN_STATUARY = "by statuary of its own allegiance"
    BY_AN_OBJECTIVE = 'half its models within 6" of an objective'
    STRONGER_THAN_TARGET = "stronger than the target is tough"


def game_turn(number: int) -> str:
    """The fact that it is this Game Turn or a later one."""
    return f"game turn {number}"


class Timing(StrEnum):
    """The points at which a rule may run a procedure of its own."""

    AFTER_WOUNDING = "after wounding"
    """On a unit that the bearer's shooting has wounded, once the attack is over."""
    AFTER_A_CASUALTY = "after a casualty"
    AT_NO_WOUNDS = "at no wounds"
    """On the unit of a bearer that has just lost its last Wound, and not to Instant Death."""
    BEFORE_MOVING = "before moving"
    AFTER_MOVING = "after moving"
    """After a move of any kind."""
    BEFORE_CHARGING = "before charging"
    INSTEAD_OF_FALLING_BACK = "instead of falling back"
    INSTEAD_OF_BEING_PINNED = "instead of being pinned"
    START_OF_TURN = "start of turn"
    """This and the next three come for every unit of every player, on the table or off it."""
    START_OF_PHASE = "start of phase"
    END_OF_PHASE = "end of phase"
    END_OF_TURN = "end of turn"

    # The points at which a rule may offer an action or a Reaction of its own
    INSTEAD_OF_MOVING = "instead of moving"
    INSTEAD_OF_SHOOTING = "instead of shooting"
    ENEMY_MOVED = "an enemy has moved"
    SHOT_AT = "shot at"
    CHARGED = "charged by an enemy"


class Routine(StrEnum):
    """The procedures that rules run at those points."""

    PINNING_TEST = "pinning test"
    ABANDON_GUNS = "abandon guns"
    DAEMONIC_INSTABILITY = "daemonic instability"
    EVACUATE = "evacuate"
    """On a unit whose transport has just been removed."""


MECHANISED = "Mechanised"
"""The sub-type that counts as a Dreadnought for Haywire, Detonation and Battlesmiths."""
INVULNERABLE = "Invulnerable Save"
"""The kind of Save that wargear gives."""

PINNED = Status("Pinned", Lasts.OWNERS_NEXT_TURN, shown=True)
FALLING_BACK = Status("Falling Back", Lasts.BATTLE, shown=True)
LOCKED = shared.LOCKED
RAN = Status("Running", Lasts.TURN)
REGROUPED = Status("Regrouped", Lasts.TURN)
CHARGED = Status("Charge Bonus", Lasts.TURN)
CHARGED_THROUGH_TERRAIN = Status("Charging through Difficult Terrain", Lasts.TURN)
EVADING = Status("Evade", Lasts.PHASE)
RETURNING_FIRE = Status("Return Fire", Lasts.PHASE)
NIGHT = Status("Night Fighting", Lasts.BATTLE, shown=True)
STATUARY = Status("Imposing Statuary", Lasts.BATTLE)
