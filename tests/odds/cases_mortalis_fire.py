"""Cases for shooting in a Zone Mortalis."""

from tests.odds.case import Case, shooter
from tests.rulesets.hh2.troops import vehicle
from wartable.rulesets.hh2.fixtures.terms import DOOR_TERRAIN, TANK_TERRAIN
from wartable.rulesets.hh2.mortalis.fire_terms import FIRESTORM, TREACHEROUS_FOOTING, TREMORS
from wartable.rulesets.hh2.mortalis.terms import ZONE_MORTALIS
from wartable.table.measure import rectangle
from wartable.table.terrain import Kind, Terrain


def indoors(battle, _attacker, _target):
    battle.in_a_zone_mortalis = True
    battle.lay_out()


def thing(rule):
    return vehicle(kind="Building", rules=[rule], HP=12)


IN_HAZARDOUS_DEBRIS = Case(
    shooter("Assault 12"),
    battle_is=ZONE_MORTALIS,
    terrain=(Terrain(Kind.DEBRIS, rectangle(18, 18, 22, 22), dangerous=True),),
    prepare=indoors,
)
NOT_SAMPLED = {ZONE_MORTALIS.name: "each rule that it grants has its own case"}
CASES = {
    FIRESTORM: Case(shooter("Assault 4, Blast", BS=10, s=3), battle_is=ZONE_MORTALIS),
    TREACHEROUS_FOOTING: IN_HAZARDOUS_DEBRIS,
    TREMORS.name: Case(attacker_is=TREMORS),
    DOOR_TERRAIN: Case(shooter("Heavy 3", s=9, ap=1), thing(DOOR_TERRAIN), overkill=True),
    TANK_TERRAIN: Case(shooter("Heavy 3", s=9, ap=1), thing(TANK_TERRAIN)),
}
