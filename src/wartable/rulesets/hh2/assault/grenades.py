"""The charges that a model can set in place of its attacks: one automatic hit, at the last Initiative step."""

from collections.abc import Callable
from typing import NamedTuple

from wartable.rulesets.hh2.assault.foes import is_machine
from wartable.rulesets.hh2.assault.terms import AssaultAct
from wartable.rulesets.hh2.automatic_hits import hazard
from wartable.rulesets.hh2.battle import HeresyBattle
from wartable.rulesets.hh2.buildings.garrison import is_building
from wartable.rulesets.hh2.profiles import WeaponProfile


class Grenade(NamedTuple):
    """What lets a model set a charge, and what it can be set on."""

    needs: AssaultAct
    sticks_to: Callable[[HeresyBattle, int], bool]


GRENADES = {
    hazard("Krak grenades", 6, 3, melee=True): Grenade(AssaultAct.USE_KRAK_GRENADES, is_machine),
    hazard("Breacher charge", 10, 2, melee=True): Grenade(AssaultAct.USE_A_BREACHER_CHARGE, is_building),
}


def grenades_of(battle: HeresyBattle, model: int) -> list[WeaponProfile]:
    """The charges that a model carries."""
    return [profile for profile, grenade in GRENADES.items() if battle.allows(model, grenade.needs)]
