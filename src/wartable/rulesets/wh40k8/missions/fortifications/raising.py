"""Setting buildings up, and garrisoning them."""

from dataclasses import dataclass

from wartable.engine.decisions import Intent, Option, Procedure, choose
from wartable.engine.events import Noted
from wartable.engine.setting_down import table_centre, whole_table
from wartable.engine.state import Unit
from wartable.rulesets.wh40k8.battle import Battle40k
from wartable.rulesets.wh40k8.missions.deployment import leave_out
from wartable.rulesets.wh40k8.missions.fortifications.stock import RULE, Defences, is_any
from wartable.rulesets.wh40k8.missions.mission import mission_of
from wartable.rulesets.wh40k8.missions.sides import Side
from wartable.rulesets.wh40k8.missions.terms import LEFT_OUT
from wartable.rulesets.wh40k8.movement.deployment import take_on_passengers, undeployed
from wartable.rulesets.wh40k8.movement.placing import Placement
from wartable.table.measure import Outline, Point, bearing, centre_of, offset

CHOICE = "Choose Fortifications"
_APART = 14.0
"""Between the centres of neighbouring buildings, as they are suggested."""
_FACING_SOUTH = 270.0


@dataclass(frozen=True)
class RaiseDefences:
    """A step: the Defender sets up their buildings, in their zone if they have one yet, and otherwise anywhere."""

    optional: bool = False
    """Whether they may do without any."""

    def __call__(self, battle: Battle40k) -> Procedure[None]:
        """They are suggested abreast in a zone, and in a ring on an open table."""
        player, (defences,) = Side.DEFENDER.player(battle), mission_of(battle).parts(Defences)
        units = [unit for unit in undeployed(battle, player) if is_any(battle, unit, defences.kinds)]
        zone = battle.zone_of(player)
        area, where = (zone.outline, "in its deployment zone") if zone else (whole_table(battle), "on the table")
        facing = outlook(battle, area) if zone else _FACING_SOUTH
        sites = abreast(centre_of(area), facing, len(units), _APART) if zone else _ring(battle, len(units))
        for unit, site in zip(units, sites, strict=True):
            if self.optional and not (yield from _is_wanted(battle, unit)):
                battle.note(unit, LEFT_OUT)
                battle.tell(Noted("is not set up", unit.id, rule=RULE))
            elif not (yield from Placement(battle, unit, RULE, area, where, facing).make(site, routine=True)):
                leave_out(battle, unit)


def garrison_the_defences(battle: Battle40k) -> Procedure[None]:
    """A step: the Defender says which units start inside each building."""
    for unit in battle.units_of(Side.DEFENDER.player(battle)):
        yield from take_on_passengers(battle, unit)


def outlook(battle: Battle40k, zone: Outline) -> float:
    """The way that a zone's defences face: towards the middle of the table, and square to its edges."""
    return 90.0 * round(bearing(centre_of(zone), table_centre(battle)) / 90) % 360


def abreast(middle: Point, facing: float, count: int, apart: float) -> list[Point]:
    """Some points in a rank, from the middle outwards."""
    steps = sorted((file - (count - 1) / 2 for file in range(count)), key=abs)
    return [offset(middle, facing + 90, step * apart) for step in steps]


def _ring(battle: Battle40k, count: int) -> list[Point]:
    """Points round the centre, each followed by the one opposite."""
    pairs = (count + 1) // 2
    return [offset(table_centre(battle), 180 * (at // 2 / pairs + at % 2), _APART / 4 * pairs) for at in range(count)]


def _is_wanted(battle: Battle40k, unit: Unit) -> Procedure[bool]:
    choices = [(Option("Set it up", unit=unit.id), True), (Option("Do without it", Intent.PASS, unit.id), False)]
    return choose(choices, player=unit.player, rule=CHOICE, prompt=f"Use {battle.name(unit)}?", unit=unit.id)
