"""What each open mission's Primary Objective pays, written out apart from the missions that are played."""

from collections.abc import Callable
from typing import NamedTuple

from wartable.engine.setup import Setup
from wartable.rulesets.hh2.audit.own import plan_of
from wartable.rulesets.hh2.kit import CAPTURE_MARKERS, HOLD_MARKERS


class Primary(NamedTuple):
    """A Primary Objective."""

    name: str
    markers: int
    points: Callable[[int, int], int]
    """From the number of markers scored, and the Game Turn."""
    captures: bool = False
    """Whether the player chooses which controlled markers to score, and they are then removed."""
    scatters: bool = False


PRIMARIES = {
    "crucible-of-war": Primary("Control the Field", 3, lambda held, _: held),
    "heart-of-battle": Primary("The Storm's Centre", 1, lambda held, _: 3 * held),
    "sudden-strike": Primary("Shifting Priorities", 6, lambda held, turn: min(held, turn - 1, 2), captures=True),
    "take-and-hold": Primary("All or Nothing", 2, lambda held, _: held if held < 2 else 3),
    "strike-and-fade": Primary("Tides of War", 1, lambda held, turn: turn * held, scatters=True),
    "pyre-of-ambition": Primary("Hold Until Relieved", 3, lambda held, _: held),
    "ashes-of-victory": Primary("Break the Defences", 1, lambda held, _: 3 * held),
}


def primary_of(setup: Setup) -> Primary:
    """That of a built-in mission, or the one that a player's own file gives."""
    if (plan := plan_of(setup)) is None:
        return PRIMARIES[setup.mission]
    if capture := plan.part(CAPTURE_MARKERS):
        most = capture.values["most"]
        return Primary(capture.kind, plan.markers, lambda held, turn: min(held, turn - 1, most), captures=True)
    hold = plan.part(HOLD_MARKERS)
    each, rises = (hold.values["points"], hold.values["rising"]) if hold else (0, False)
    return Primary(HOLD_MARKERS, plan.markers, lambda held, turn: each * held * (turn if rises else 1))
