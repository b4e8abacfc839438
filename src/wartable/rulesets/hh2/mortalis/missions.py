"""The Zone Mortalis missions."""

from dataclasses import replace

from wartable.rulesets.hh2.missions.core_missions import CRUCIBLE_OF_WAR
from wartable.rulesets.hh2.mortalis.terms import ZONE_MORTALIS
from wartable.table.venues import MORTALIS_BOARD

SECTOR_CONTROL = replace(
    CRUCIBLE_OF_WAR, id="sector-control", name="Sector Control", setting=ZONE_MORTALIS.name, venue=MORTALIS_BOARD
)
MORTALIS_MISSIONS = (SECTOR_CONTROL,)
