"""The parts of this edition that a player's own mission can have."""

from wartable.engine.decisions import Procedure
from wartable.engine.missions.maps import choose_zone
from wartable.engine.missions.markers import MarkerLimits
from wartable.engine.missions.own.kit import Kit
from wartable.engine.missions.own.offers import MOST_MARKERS, Offer, as_it_is, flag, points, spot, whole
from wartable.engine.missions.own.plan import Plan, Style, by_name, made
from wartable.engine.rolling import roll_off
from wartable.rulesets.hh3.battle import Battle3e
from wartable.rulesets.hh3.missions import preparation as steps
from wartable.rulesets.hh3.missions import secondary_objectives as secondary
from wartable.rulesets.hh3.missions.capturing import CaptureMarkers
from wartable.rulesets.hh3.missions.core_missions import CRUCIBLE_OF_WAR, DEPLOYMENT, CoreMission

HOLD_MARKERS = "Hold Markers"


def _pick_a_zone(battle: Battle3e) -> Procedure[None]:
    yield from choose_zone(battle, (yield from roll_off(battle, "the choice of zone")))


def _placed_markers(count: int, points: int, from_edges: int, apart: int) -> steps.SetUpStep:
    return steps.placed_markers(count, points, MarkerLimits(from_edges, apart))


def _core(plan: Plan) -> CoreMission:
    zones = (plan.draw_map, _pick_a_zone) if plan.has_a_map else (steps.roll_for_map,)
    return CoreMission("", "", 0, (*made(plan.objectives), *zones, *DEPLOYMENT, *made(plan.rules)), made(plan.scoring))


_CORE = Style(
    "core",
    CRUCIBLE_OF_WAR,
    _core,
    by_name(steps.MAP_TABLE),
    objectives={
        "Fixed Marker": Offer(
            lambda at, points: steps.fixed_markers((points, *at)),
            {"at": spot, "points": points()},
            markers=1,
            repeats=True,
        ),
        "Placed Markers": Offer(
            _placed_markers,
            {
                "count": whole(1, MOST_MARKERS),
                "points": points(),
                "from_edges": whole(0, 18, 12),
                "apart": whole(0, 24, 12),
            },
            repeats=True,
        ),
    },
    scoring={
        HOLD_MARKERS: Offer(CaptureMarkers, {"dwindles": flag}, scores_markers=True),
        "Slay the Warlord": Offer(secondary.slay_the_warlord, {"points": points(2)}),
        "Giant Killer": Offer(secondary.giant_killer, {"points": points(2)}),
        secondary.LastManStanding.name: Offer(secondary.LastManStanding, {"points": points(2)}),
        secondary.FirstStrike.name: Offer(secondary.FirstStrike, {"points": points(2)}),
    },
    rules={steps.SEIZE: as_it_is(steps.seize_the_initiative)},
    may_go_on=False,
)
KIT = Kit((_CORE,))
