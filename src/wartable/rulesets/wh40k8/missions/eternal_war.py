"""The six Eternal War missions, in the order of their table."""

from wartable.rulesets.wh40k8.missions.control import Favour
from wartable.rulesets.wh40k8.missions.holding import HoldMarkers
from wartable.rulesets.wh40k8.missions.markers import (
    PlaceMarkers,
    PlaceMarkersAtHome,
    SingleOutAMarker,
    marker_at_the_centre,
)
from wartable.rulesets.wh40k8.missions.matched_play import FIRST_TURN, ON_POINTS, deployment, matched_play
from wartable.rulesets.wh40k8.missions.relic import CarryTheRelic, HoldTheRelic
from wartable.rulesets.wh40k8.missions.sides import RollOff, Side
from wartable.rulesets.wh40k8.missions.slaying import DestroyUnits
from wartable.rulesets.wh40k8.profiles import Role

_ROLL_OFF = RollOff("the deployment map")

ETERNAL_WAR = (
    matched_play(
        "retrieval-mission",
        "Retrieval Mission",
        "Four markers, each worth 3 VP to whoever holds it at the end.",
        (PlaceMarkers(4), *deployment(Side.LAST_TO_PLACE), FIRST_TURN),
        (HoldMarkers("Take and Hold", 3), *ON_POINTS),
    ),
    matched_play(
        "no-mercy",
        "No Mercy",
        "1 VP for each enemy unit destroyed.",
        (_ROLL_OFF, *deployment(Side.WINNER), FIRST_TURN),
        (DestroyUnits("No Quarter Given"), *ON_POINTS),
    ),
    matched_play(
        "scouring",
        "The Scouring",
        "Six markers, worth 2 VP each at the end. After deployment one turns out to be worth 4, and one only 1.",
        (
            PlaceMarkers(6),
            *deployment(Side.LAST_TO_PLACE),
            SingleOutAMarker("Superior", 4),
            SingleOutAMarker("Inferior", 1),
            FIRST_TURN,
        ),
        (HoldMarkers("Take and Hold", 2), *ON_POINTS),
    ),
    matched_play(
        "big-guns-never-tire",
        "Big Guns Never Tire",
        "Four markers, worth 3 VP each at the end. Heavy Support holds them against any odds, and is 1 VP to destroy.",
        (Favour(Role.HEAVY_SUPPORT), PlaceMarkers(4), *deployment(Side.LAST_TO_PLACE), FIRST_TURN),
        (HoldMarkers("Key Positions", 3), DestroyUnits("Destroy the Big Guns", Role.HEAVY_SUPPORT), *ON_POINTS),
    ),
    matched_play(
        "secure-and-control",
        "Secure and Control",
        "A marker in each deployment zone, worth 3 VP to whoever holds it at the end.",
        (_ROLL_OFF, *deployment(Side.WINNER, PlaceMarkersAtHome(Side.WINNER)), FIRST_TURN),
        (HoldMarkers("Take and Hold", 3), *ON_POINTS),
    ),
    matched_play(
        "relic",
        "The Relic",
        "Infantry can pick up the marker in the centre. Be carrying it at the end, or failing that be nearest to it.",
        (marker_at_the_centre, _ROLL_OFF, *deployment(Side.WINNER), FIRST_TURN),
        (HoldTheRelic(),),
        (CarryTheRelic(),),
    ),
)
