"""What each mission pays for, restated for the audit."""

from collections.abc import Mapping
from typing import NamedTuple

from wartable.rulesets.hh3.profiles import TitanClass

CAPTURE, VANGUARD, COUNTER_OFFENSIVE = "Capture Objective Markers", "Vanguard", "Counter Offensive"
SLAY_THE_WARLORD, GIANT_KILLER, FIRST_STRIKE = "Slay the Warlord", "Giant Killer", "First Strike"
LAST_MAN_STANDING, SUDDEN_DEATH, ENGINE_KILL = "Last Man Standing", "Sudden Death", "Engine Kill"
FOR_A_TITAN = {TitanClass.SCOUT: 8, TitanClass.LIGHT_BATTLE: 10, TitanClass.BATTLE: 12, TitanClass.HEAVY_BATTLE: 15}


class Terms(NamedTuple):
    """A mission's markers by their values, and the points for each of its other objectives that has a fixed price."""

    markers: tuple[int, ...]
    prices: Mapping[str, int]
    is_core: bool = True
    dwindles: bool = False
    has_a_defender: bool = False


def _core(warlord: int, giant: int, last: int, first: int) -> dict[str, int]:
    return {
        SLAY_THE_WARLORD: warlord,
        GIANT_KILLER: giant,
        LAST_MAN_STANDING: last,
        FIRST_STRIKE: first,
        SUDDEN_DEATH: 3,
    }


TERMS = {
    "hh3-heart-of-battle": Terms((3, 1, 1), _core(3, 3, 3, 3)),
    "hh3-crucible-of-war": Terms((2, 2, 2, 2), _core(2, 2, 2, 4)),
    "hh3-take-and-hold": Terms((3, 3), _core(2, 4, 4, 2), dwindles=True),
    "war-of-gods": Terms((2, 2, 2), {LAST_MAN_STANDING: 3, FIRST_STRIKE: 1}, is_core=False),
    "giant-killer": Terms((3, 2, 2), {LAST_MAN_STANDING: 2, FIRST_STRIKE: 1}, is_core=False, has_a_defender=True),
}
