"""The words in which wargear, and the rules of particular units, speak to their procedures."""

from enum import StrEnum

from wartable.engine.marks import Note, Status
from wartable.engine.state import Lasts

BORROWING_REACH = 12.0
"""How near a Vehicle must be for a model to borrow one of its guns."""
REPAIR_ROLL = "repair"
CHARACTERISTIC_TEST = "test"
"""The roll, for `Reroll`."""


class GearAct(StrEnum):
    """What a rule may allow or forbid."""

    GIVE_VOX_ORDERS = "lend its unit's Leadership by vox"
    FALL_BACK_IN_ORDER = "fall back on one die, and halt at the table's edge"
    CORRECT_SCATTER = "re-roll scatter at the points that it sees"
    BE_PICKED_OUT = "have wounds allocated by the attacker"
    RIDE = "ride in a transport"
    CONFUSE_ARRIVALS = "make enemy assaults from Reserve Disordered more often"
    SCATTER_RAD_GRENADES = "use rad grenades"
    FLASH = "give off a blinding flash after passing a save"
    BORROW_A_GUN = "intercept with a weapon of a Vehicle nearby"
    CALL_IN_RESERVES = "re-roll its army's failed reserve rolls"


class GearQuantity(StrEnum):
    """The numbers that a rule may modify."""

    BATTLESMITH = "roll needed by a Battlesmith"


class GearFact(StrEnum):
    """What a condition may ask about. All but the first are looked up on the table."""

    BLIND_TEST = "Blind test"
    LEGIONARY = "of the Legiones Astartes"
    RAN_THIS_ROUND = "has Run since its turn last began"
    FULLY_CREWED = "has a gunner for every gun"
    GUNNER = "is not itself a gun"
    FRENZIED = "lost a model to its frenzy in the last turn"
    CHARGING_A_NEMESIS = "has declared a charge at Nemesis units alone"
    MEETING_RAD_GRENADES = "in a new combat with rad grenades, and has Toughness to lose"
    FIGHTING_A_NEMESIS = "locked in combat with a Nemesis unit"
    FIGHTING_A_MORTAL_NEMESIS = "locked in combat with a Nemesis unit, and not with a Primarch alone"


class GearRoutine(StrEnum):
    """The procedures and the actions that rules trigger."""

    REMEMBER_RUNNING = "remember running"
    DEATH_FRENZY = "death frenzy"
    REPAIR = "repair"
    BATTLESMITH = "battlesmith"
    DIRECT_FIRE = "direct fire"
    SHOW_THE_FLAWS = "show the flaws"
    MARK_FOR_DEATH = "mark for death"
    DISPLACE = "tactical displacement"
    CREW_THE_GUNS = "crew the guns"
    RALLY = "rally the legion"
    FLASH = "blinding flash"


def leadership_is(value: int) -> str:
    """The fact that a model's printed Leadership is this."""
    return f"has Leadership #{value}"


def vox_lends(more: int) -> str:
    """The fact that the best Leadership to be had by vox is so much better than a model's own."""
    return f"is lent more Leadership by vox: #{more}"


def invulnerable_on(save: int) -> str:
    """The fact that this is the best Invulnerable Save that a model has against every attack."""
    return f"has an Invulnerable Save of #{save}"


def shrouded_on(roll: int) -> str:
    """The fact that this is the best Shrouded roll that a model now has."""
    return f"is Shrouded on #{roll}"


CHARGED_UP = Note("has passed an Armour or Invulnerable Save", Lasts.PHASE)
"""On a model that then gives off a flash."""
OCCUPIED = Status("Otherwise Occupied", Lasts.PHASE)
"""On a model that has used a tool or a power instead of shooting."""
DIRECTED = Status("Directed Fire", Lasts.PHASE, shown=True)
SHOWN_THE_FLAWS = Status("Shown the Flaws", Lasts.PHASE, shown=True)
DEATH_MARK = Status("Death Mark", Lasts.BATTLE, shown=True)
DISPLACING = Status("Displacing", Lasts.PHASE)
UNCREWED = Status("Without a Gunner", Lasts.PHASE, shown=True)
