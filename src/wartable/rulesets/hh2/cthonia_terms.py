"""The words in which the rules of the Siege of Cthonia speak to their procedures."""

from enum import StrEnum

ANCIENT_DOMAIN = "Ancient Domain"
A_CLAIM_MARKED_IN_STONE = "A Claim Marked in Stone"
A_SEAL_OF_BLOOD = "A Seal of Blood"
BLOOD_SEAL_STRENGTH = "Blood Seal Strength"
THE_SIXTH_SEAL = "A Seal of Blood, sixth battle"
UNDERWORLD_NEXUS = "Underworld Nexus"
INDUCTII_RESERVES = "Inductii Reserves"
FRESH_INDUCTII = "Fearless and Furious Charge (Inductii)"
MEMORIES_OF_THE_CRUSADE = "Memories of the Crusade"
IN_CLOSE_RANKS = "Memories of the Crusade, ten strong"
IN_DEEP_RANKS = "Memories of the Crusade, over ten strong"


class CthoniaFact(StrEnum):
    """What a condition may ask about a model's unit."""

    FITS_THE_SINKHOLE = "could come on by its player's Sinkhole"
    HAS_RESERVED_INDUCTII = "includes or carries Inductii who must begin in Reserve"
    TAKES_HEART = "is steadied by Heart of the Legion"
