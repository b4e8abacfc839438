"""The words in which the rules and wargear of the factions speak to their procedures in `abilities/`."""

from wartable.engine.marks import Status
from wartable.engine.state import Lasts

# Routines
NUNCIO_VOX = "Nuncio-vox"
MEDIC = "Medic!"
NARTHECIUM = "Narthecium"
ABANDON_GUNS = "abandon the guns"
EMPTY_THE_POD = "empty the pod"
HERALD = "Herald of Unreality"
INSTABILITY = "Malefic Sub-type"
DESECRATORS = "Desecrators"
PRIMAL_TERROR = "Primal Terror"
SWORD_OF_THE_ORDER = "Sword of the Order"
VENGEANCE = "Vengeance of the First Legion"

# Acts
OPEN_A_RIFT = "open a warp rift"
WEATHER_INSTABILITY = "lose one wound in place of a status"

# Quantities
RECOVERY = "target number of a recovery test"

# Facts about a model
A_CARRIER = "a Rapier Carrier"
A_LORD_OF_CALIBAN = "a Paragon or a Command model of the Dark Angels"
IN_ITS_OWN_TURN = "in its own turn"
AT_THE_SHAKEN = "in combat with a unit that has a Tactical Status"

WARP_RIFT = Status("Warp Rift", Lasts.BATTLE, shown=True)
TENDED = Status("Tended", Lasts.PHASE)
VENGEFUL = Status("Vengeful", Lasts.PHASE, shown=True, quiet=True)
