"""The Zone Mortalis missions."""

from dataclasses import replace

from wartable.rulesets.hh2.lists.legality.mortalis import MORTALIS_STARTERS
from wartable.rulesets.hh2.missions.core_missions import CRUCIBLE_OF_WAR
from wartable.rulesets.hh2.mortalis.terms import ZONE_MORTALIS
from wartable.rulesets.hh2.movement.havens import any_edge
from wartable.table.venues import MORTALIS_BOARD

SECTOR_CONTROL = replace(
    CRUCIBLE_OF_WAR,
    id="sector-control",
    name="Sector Control",
    setting=ZONE_MORTALIS.name,
    venue=MORTALIS_BOARD,
    havens=any_edge,
    starters=MORTALIS_STARTERS,
)
MORTALIS_MISSIONS = (SECTOR_CONTROL,)
