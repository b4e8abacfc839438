"""Which way a Titan should face to bring its guns to bear."""

from typing import NamedTuple

from wartable.engine.state import Unit
from wartable.rulesets.hh3 import forecasts
from wartable.rulesets.hh3.attacks.aim import Aim
from wartable.rulesets.hh3.battle import Battle3e
from wartable.rulesets.hh3.profiles import Weapon
from wartable.rulesets.hh3.terms import fired_from
from wartable.rulesets.hh3.titan_profiles import Part
from wartable.rulesets.hh3.titans import arcs, condition
from wartable.rulesets.hh3.titans.terms import CONDUITS_CUT
from wartable.table.measure import Point, Position, bearing, within

_WORTH_A_PIVOT = 0.1
"""The least share by which a Pivot must add to a Titan's fire."""
_SOON_IN_RANGE = 0.25
"""What a target counts for if it is not yet in a weapon's range, so that a Titan turns towards it in good time."""


class Pivot(NamedTuple):
    """A turn to face an enemy, and the points' worth that it adds to a Titan's fire."""

    enemy: Unit
    towards: Point
    gain: float


def fire_forgone_by_moving(battle: Battle3e, titan: Unit) -> bool:
    """Whether a move would silence a Titan's great guns."""
    return condition.is_crippled(battle, titan, Part.HEAD) or CONDUITS_CUT.on(titan)


def best_pivot(battle: Battle3e, titan: Unit) -> Pivot | None:
    """The Pivot that adds most to a Titan's fire; None if it faces well enough."""
    model, enemies = titan.models[0], battle.enemies_of(titan.player)
    weapons = [each for each in battle.profiles[model].weapons if not condition.is_broken(titan, each)]
    harms = [(each, [_harm(battle, titan, each, it) for it in enemies]) for each in weapons if arcs.arc_name(each)]
    if not (harms and enemies):
        return None
    targets, owners = zip(*((each, nth) for nth, enemy in enumerate(enemies) for each in enemy.models), strict=True)

    def fire(at: Position) -> float:
        in_arc = {arcs.arc_name(weapon): weapon for weapon, _ in harms}
        seen = {
            name: {owners[nth] for nth in arcs.in_arc(battle, model, weapon, targets, at).nonzero()[0]}
            for name, weapon in in_arc.items()
        }
        return sum(max((harm[nth] for nth in seen[arcs.arc_name(weapon)]), default=0.0) for weapon, harm in harms)

    at = battle.field.position(model)
    now, pivots = fire(at), []
    for nth in sorted(range(len(enemies)), key=lambda nth: -sum(harm[nth] for _, harm in harms)):
        point = battle.field.middle_of(enemies[nth].models)
        pivots.append(Pivot(enemies[nth], point, fire(at._replace(facing=bearing(at.point, point))) - now))
    best = max(pivots, key=lambda pivot: pivot.gain)
    return best if best.gain > _WORTH_A_PIVOT * now else None


def _harm(battle: Battle3e, titan: Unit, weapon: Weapon, enemy: Unit) -> float:
    model, inches = titan.models[0], battle.distance(titan, enemy)
    if (blind := arcs.blind_within(battle, model, weapon)) and within(inches, blind):
        return 0.0
    facts = frozenset({fired_from(weapon.part)} if weapon.part else ())
    return max(
        (
            forecasts.shooting_harm(battle, titan, Aim(enemy.id), [(model, mode, facts)])
            * (1.0 if within(inches, mode.max_range) else _SOON_IN_RANGE * mode.max_range / inches)
            for mode in weapon.ranged_modes
        ),
        default=0.0,
    )
