"""The form of a case for the dice-against-odds test, and troops to fill it.

Every `cases_*.py` in this folder is gathered. It may define:

- `CASES`: for a rule, under its declared name, a `Case` in which the rule is in play and changes the result.
- `CORE_CASES`: further cases, under any description.
- `NOT_SAMPLED`: for a rule that touches an attack but that no `Case` can show, the reason why not.
"""

from collections.abc import Callable
from typing import NamedTuple

from tests.rulesets.hh2.troops import Troops, blade, gun, squad, vehicle
from wartable.engine.marks import Status
from wartable.table.terrain import Terrain


def shooter(weapon_type="Assault 10", *, count=1, s=4, ap="-", **changes):
    return squad(count, gun(weapon_type, s=s, ap=ap), **changes)


def fighter(rules="", *, s="User", **changes):
    return squad(1, blade(rules, s=s), **{"A": 10} | changes)


def hulk(**changes):
    """One model that outlasts most attacks, so that neither markers nor the order of the wounds matter."""
    return squad(**{"W": 12, "Sv": "5+", "A": 0} | changes)


def hull(rules=(), **changes):
    """One Vehicle that outlasts most attacks, and is never Immobilised. It is hit on the rear."""
    return vehicle(rules=[*rules, "Catastrophic Damage"], **{"HP": 12} | changes)


def mob(**changes):
    return squad(8, **{"W": 2, "Sv": "5+"} | changes)


class Case(NamedTuple):
    attacker: Troops = shooter()
    target: Troops = hulk()
    melee: bool = False
    moved: bool = False
    attacker_is: Status | None = None
    target_is: Status | None = None
    battle_is: Status | None = None
    terrain: tuple[Terrain, ...] = ()
    overkill: bool = False
    """Whether wounds are wasted on models already hurt, which `expected_wounds` does not take off."""
    prepare: Callable[..., object] | None = None
    """Called last with the battle, the attacking Piece and the target Piece, for any other setting up."""
