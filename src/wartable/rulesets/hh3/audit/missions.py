"""What each mission pays for, restated for the audit."""

from collections.abc import Mapping
from typing import NamedTuple

from wartable.engine.setup import Setup
from wartable.rulesets.heresy.audit.sequence import GAME_TURNS
from wartable.rulesets.hh3.missions.kit import HOLD_MARKERS, KIT
from wartable.rulesets.hh3.titan_profiles import TitanClass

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
    battle_turns: int = GAME_TURNS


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


def terms_of(setup: Setup) -> Terms:
    """Those of a built-in mission, or those that a player's own file gives."""
    if setup.own_mission is None:
        return TERMS[setup.mission]
    plan = KIT.plan(setup.own_mission)
    markers = tuple(part.values["points"] for part in plan.objectives for _ in range(part.markers))
    prices = {part.kind: part.values["points"] for part in plan.scoring if part.kind != HOLD_MARKERS}
    dwindles = any(part.values.get("dwindles") for part in plan.scoring)
    return Terms(markers, prices | {SUDDEN_DEATH: 3}, dwindles=dwindles, battle_turns=plan.rounds)
