"""The words in which special rules speak to a Shooting Attack."""

from enum import Enum, StrEnum

from wartable.engine.marks import Note, Status
from wartable.engine.state import Lasts


class Occasion(Enum):
    """When a Shooting Attack is made."""

    SHOOTING_PHASE = "the Shooting phase"
    RETURN_FIRE = "Return Fire"
    OVERWATCH = "Overwatch"
    REACTION = "a Reaction"
    """Interceptor, or any other Advanced Reaction."""


class FiringAct(StrEnum):
    """What a rule may allow or forbid to a firing model, or to one of its weapons."""

    FIRE_AS_IF_STATIONARY = "fire as if stationary"
    """No speed hampers the Vehicle's weapons."""
    FIRE_FREELY_AT_COMBAT_SPEED = "fire freely at combat speed"
    FIRE_AT_CRUISING_SPEED = "fire at cruising speed"
    """Forbidden, the Vehicle then fires one Defensive weapon and no other."""
    TARGET_EACH_WEAPON = "give each weapon its own target"
    SPLIT_FIRE = "split fire"
    COUNT_AS_DEFENSIVE = "count as a defensive weapon"
    REACT_WITH_BATTLE_WEAPONS = "react with battle weapons"
    FIRE_AGAIN = "fire again"
    """Forbidden, the weapon is spent once it has fired."""
    FIRE_BOTH_BARRELS = "fire both parts of a combi-weapon"
    FIRE_UNSEEN = "fire without line of sight"
    STRIKE_FROM_THE_CENTRE = "judge cover from the centre of its marker"
    STRIKE_THE_SIDE = "strike side armour"
    FIRE_A_BARRAGE = "fire a barrage"
    SATURATE = "use the apocalyptic barrage marker"
    SPARE_VEHICLES = "leave ground that is harmless to vehicles"
    RAISE_A_GREATER_WALL = "score D6 hits with a wall of death"
    JUDGE_RANGE_TRULY = "ignore what makes a target seem further"
    HIT_REGARDLESS = "ignore its target's effects on its hit rolls"
    BE_SPOTTED = "be spotted for a barrage"
    """Forbidden to a target, a barrage scatters as if it were out of sight."""
    TRACK_FLYERS = "aim at zooming flyers"
    SHOW_IN_THE_DARK = "show in the dark"
    """Its unit can be shot at from any distance, however dark it is."""


class FiringQuantity(StrEnum):
    """The numbers of a Shooting Attack that a rule may modify."""

    TORRENT = "reach of a template's narrow end"
    SEEMS_FURTHER = "inches added to the range of shots at its unit"
    CRAWL = "distance that a blast marker may be shifted"
    COVER_IN_THE_OPEN = "cover save in the open"
    GROUND_SPOILT = "game turns for which a blast leaves dangerous ground"
    """Counting the present one; or FOR_GOOD."""


FOR_GOOD = 100


class FiringFact(StrEnum):
    """What a condition may ask about a shot. These are known when it is asked whether the firer may aim."""

    AT_A_FLYER = "at a Flyer"
    AT_A_SKIMMER = "at a Skimmer"
    IN_A_REACTION = "in a Reaction"
    FROM_A_TURRET = "from a turret"


class FiringTiming(StrEnum):
    """The points of a Shooting Attack at which a rule may run a procedure."""

    BEFORE_FIRING = "before firing"
    """For each model about to fire the weapon. Register the procedure with `shooting.hooks.before_firing`."""
    AFTER_TARGETING = "after targeting"
    """A routine, on each unit that the bearer has shot at."""
    AFTER_SHOOTING = "after shooting"
    """A routine, on the bearer's unit, once a Shooting Attack in which it fired is over."""


class FiringRoutine(StrEnum):
    """The procedures that the rules of shooting trigger."""

    LAUNCH_SMOKE = "launch smoke"
    DISPERSE_SMOKE = "disperse smoke"
    ILLUMINATE = "illuminate"
    CLEAR_THE_GROUND = "clear spoilt ground"


SHOT_AT = Note("shot at", Lasts.TURN)
MAY_ALSO_CHARGE = Note("may also charge", Lasts.TURN)
"""About the id of a unit other than its main target: one that it also shot at, or whose transport it destroyed."""
TOO_LADEN_TO_CHARGE = Note("fired a weapon that prevents a charge", Lasts.TURN)

LENDER = Note("fires from the Vehicle", Lasts.PHASE)
BORROWED = Note("fires the Vehicle's weapon in slot", Lasts.PHASE)
"""This and the last are on a model that fires one weapon of a Vehicle in place of its own."""

RANGED_IN = Status("Co-axial Mounted", Lasts.PHASE)
"""On a Vehicle whose co-axial weapon has hit the unit that it is firing at."""
SPOILT_GROUND = Status("Spoilt Ground", Lasts.BATTLE)
"""On a battle in which a blast has left ground that will clear."""
HARMLESS_TO_VEHICLES = Note("ground is harmless to Vehicles", Lasts.BATTLE)
"""On a battle, about the name of some spoilt ground."""
SMOKE = Status("Smoke Screen", Lasts.BATTLE, shown=True)
"""On a model, until its player's next turn begins."""
LAUNCHING_SMOKE = Status("Launching Smoke", Lasts.TURN)
ILLUMINATED = Status("Illuminated", Lasts.TURN, shown=True)

NIGHT_VISION = "Night Vision"
"""The trait of a wound that Shrouded cannot stop."""
