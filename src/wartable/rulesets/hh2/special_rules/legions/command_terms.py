"""The words in which the Legions' Warlord Traits and Rites of War speak to their procedures."""

from enum import StrEnum

from wartable.engine.marks import Status
from wartable.engine.state import Lasts

SOLAR_MARSHAL = "Solar Marshal"
DARK_GODS = "Chosen by Dark Gods"
FLAYMASTER = "Flaymaster"
MARSHAL_OF_THE_CROWN = "Marshal of the Crown"
MASTER_OF_ARMOUR = "Master of Armour"
ARMOUR_OF_PRIDE = "The Armour of Pride"
LITTLE_HORUS = "Little Horus"
COMPULSORY = "Compulsory Troops"
VENERABLE = "Venerable Ancient"
VENERABLE_NAMES = VENERABLE, f"{VENERABLE} Contemptor Dreadnought"
TRANSPONDERS = (
    "Deep Strike (Hammerfall Strike Force)",
    "Deepstike (Hammerfall Strike Force)",
    "Shrouded (5+) (On the turn you deepstrike until your following turn)",
)
"""The upgrade that the Rite sells, and the names that it has in rosters."""
RECONNAISSANCE = "Recon", "Scout"
TERMINATORS = "Cataphractii", "Tartaros", "Justaerin"
"""This and the last are words in the names of units."""

FAVOURED = Status("Favoured by Dark Gods", Lasts.OWNERS_NEXT_TURN, shown=True)
"""On a model."""
HAMMERFALL = Status("Hammerfall", Lasts.OWNERS_NEXT_TURN)


class TraitFact(StrEnum):
    """What a Warlord Trait may ask about."""

    FIGHTING_TRAITORS = "locked in combat with Traitors"
    CLASHED_WITH_TRAITOR_ASTARTES = "charged, or was charged by, Traitors of a Legion"
    HOLDING_GROUND = 'within 6" of an objective, or in its own Deployment Zone'
    DUG_IN = "wholly in Area Terrain, or inside a Fortification"
    SEES_THE_MARSHAL = "of the Marshal's wing, in sight of him, and below Leadership 10"
    SKILL_IS_PRINTED = "has the Master of Armour's Ballistic Skill in its profile"
    MARSHALS_REACTION_UNSPENT = "has not made the Solar Marshal's Reaction this turn"
    ONLY_THE_MARSHAL_MAY_REACT = "has no Reaction left but the Solar Marshal's"


class Rite(StrEnum):
    """The Rites of War that are declared."""

    HAMMERFALL_STRIKE_FORCE = "Hammerfall Strike Force"
    STONE_GAUNTLET = "The Stone Gauntlet"
    TEMPLAR_ASSAULT = "Templar Assault"
    BLACK_REAVING = "The Black Reaving"
    LONG_MARCH = "The Long March"
    ANGELS_WRATH = "Angel's Wrath"
    ARMOURED_SPEARHEAD = "Armoured Spearhead"
    BRETHREN_OF_IRON = "Brethren of Iron"
    DROP_POD_ASSAULT = "Drop Pod Assault"
    FURY_OF_THE_ANCIENTS = "Fury of the Ancients"
    PRIDE_OF_THE_LEGION = "Pride of the Legion"
    RECON_COMPANY = "Recon Company"
    SKY_HUNTER_PHALANX = "Sky-Hunter Phalanx"
    UNDERWORLD_ASSAULT = "Underworld Assault"


class RiteFact(StrEnum):
    """What a Rite of War may ask about."""

    WARDERS = "a Phalanx Warder Squad"
    TEMPLARS = "Templar Brethren"
    JUSTAERIN = "Justaerin"
    REAVER_TROOPS = "a Reaver Attack Squad taken as Troops"
    TERMINATOR_TROOPS = "a squad of Legion or Justaerin Terminators taken as Troops"
    SKY_HUNTER_TROOPS = "a Sky-hunter Squadron taken as Troops"
    COMPULSORY_CONTEMPTORS = "a Contemptor Talon taken as Compulsory Troops"
    PRIDE_OF_THE_LINE = "Veterans or Terminators taken as Compulsory Troops, or Indomitus Terminators, under the Rite"
    MARCHING = "Infantry or Dreadnoughts of the Sons of Horus, on foot in their own Movement phase"
    HEAVY_ON_FOOT = "has a Heavy model, and is not Embarked"
    HEAVY = "has a Heavy model"
    IN_A_SHIELD_WALL = "has a boarding shield, and is in coherency with two others that do"
    FLEEING = "is Falling Back"
    INFANTRY = "a unit of Infantry"
    ON_FOOT = "Infantry with no jump pack"
    JUMP_INFANTRY = "Infantry with a jump pack"
    UNLADEN = "a squad of Infantry that is not Bulky"
    FLYING_TRANSPORT = "a Flyer that is a Transport"
    DRILL = "a Termite Assault Drill"
    HAS_A_POD = "has a drop pod as its Dedicated Transport, under the Rite"
    POD = "a drop pod of any pattern"
    IN_A_DROP_POD_ASSAULT = "of a Detachment that has the Drop Pod Assault Rite"
    AWAITING_THE_DRILLS = "began on the table, and the turn of its army's Subterranean Assault is not over"
    PILED_ON = "charged an enemy that another unit is fighting"
    LEAPT_OUT = "has Disembarked this turn, and not in an emergency"
    INFANTRY_JUST_DEEP_STRUCK = "Infantry that have bought Deep Strike, and used it this turn"


class CommandRoutine(StrEnum):
    """The procedures that Warlord Traits and Rites of War trigger."""

    COUNT_THE_MARSHALS_REACTION = "count the Solar Marshal's Reaction"
    TEMPT_THE_GODS = "tempt the Dark Gods"
    TAKE_TROPHIES = "take trophies"
    HAMMERFALL = "fall like a hammer"
