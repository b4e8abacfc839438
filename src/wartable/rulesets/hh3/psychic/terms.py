"""The words in which the Psychic Disciplines speak to the procedures that manifest them."""

from wartable.engine.marks import Status
from wartable.engine.state import Lasts

DISCIPLINES = ("Biomancy", "Pyromancy", "Telekinesis", "Divination", "Telepathy", "Thaumaturgy")
PSYKER, PSYCHIC = "Psyker", "Psychic"
"""The Traits of a model and of a weapon."""
REACH = 18
"""From a Focus to the target of any power that has a range."""

BIOMANTIC_RAGE = "Biomantic Rage"
FORCE_BARRIER = "Force Barrier"
FORESIGHTS_BLESSING = "Foresight's Blessing"
EVERY_STRIKE_FORESEEN = "Every Strike Foreseen"
MIND_BURST = "Mind-burst"
RESURRECTION = "Resurrection"
TRANQUILLITY = "Tranquillity"
NULLIFY = "Nullify"
BARRIER_FALLS = "the Force Barrier falls"

MANIFESTING = "manifesting a psychic power"
"""A fact."""
CHANNEL = "channel force through a weapon"
"""An act."""


def wielding(power: str) -> str:
    """The act of being the Focus of a power."""
    return f"manifest {power}"


def lapsed(status: Status) -> str:
    """The fact that the Focus of a power on a model's unit has left play."""
    return f"the Focus of {status.name} has left play"


RAGING = Status("Biomantic Rage", Lasts.PHASE, shown=True)
BARRIER = Status("Force Barrier", Lasts.PHASE, shown=True)
FORESIGHTED = Status("Foresight's Blessing", Lasts.PHASE, shown=True)
TRANQUIL = Status("Tranquillity", Lasts.BATTLE, shown=True)
"""It ends with the start of its caster's next turn."""
SUSTAINED = RAGING, BARRIER, FORESIGHTED, TRANQUIL
CHANNELLING = "Channelling Force"
"""The status of a model that has passed its Check, which is named with the characteristic that it doubles."""
