"""Moving, flying, arriving and carrying."""

import re

from wartable.effects.conditions import Not
from wartable.effects.vocabulary import Allow, Effects, Forbid, Ignore, Modify
from wartable.rulesets.wh40k8.keywords import Keyword
from wartable.rulesets.wh40k8.movement.terms import (
    AT_HALF_SPEED,
    HOVERING,
    Arrival,
    Going,
    Infiltration,
    Pace,
    ScoutMove,
    StepsOver,
)
from wartable.rulesets.wh40k8.phrasebook import Qualify, only_when
from wartable.rulesets.wh40k8.phrases.qualifiers import having
from wartable.rulesets.wh40k8.phrases.registry import phrase, qualifier
from wartable.rulesets.wh40k8.terms import Act
from wartable.rulesets.wh40k8.transports.terms import BAILED_OUT, Capacity, Carriage, Evacuation

FROM_THE_HULL = "Measured from the hull"
_DISTANCES = re.compile(r'(\d{1,2})"?(?:, (\d{1,2})"?)?')
_KEYWORDS = re.compile(r"\[([^]]+)\]")
_PLACES = re.compile(rf"(\d{{1,3}})(?:: {_KEYWORDS.pattern})?")
_BULK = re.compile(rf"{_KEYWORDS.pattern} takes (\d)")
_USUAL_BERTH = 9
_SUPERSONIC_ADVANCE = 20
_LOST_BY_HOVERING = "Airborne", "Hard to Hit", "Hard To Hit", "Hard to hit", "Supersonic"


@phrase("Transport")
def transport(terms: str) -> Effects | None:
    """'10: [ORK + INFANTRY]; [MEGA ARMOUR] takes 2'. With no keywords, it carries INFANTRY."""
    first, *others = (part.strip() for part in terms.split(";"))
    places, bulks = _PLACES.fullmatch(first), [_BULK.fullmatch(each) for each in others]
    if places is None or None in bulks:
        return None
    bulky = tuple((having(each[1]), int(each[2])) for each in filter(None, bulks))
    return [Capacity(int(places[1]), having(places[2] or Keyword.INFANTRY), bulky), Evacuation()]


@phrase(BAILED_OUT.name)
def out_of_a_destroyed_transport() -> Effects:
    """It cannot charge."""
    return [Forbid(Act.CHARGE)]


@phrase("Deep strike")
def deep_strike(inches: int = _USUAL_BERTH) -> Effects:
    """It can start in reserve, and arrive anywhere that is more than so far from the enemy."""
    return [Arrival(inches)]


@phrase("Drop pod")
def drop_pod(inches: int = _USUAL_BERTH) -> Effects:
    """It can deep strike with its passengers, who then get out at once, as far from the enemy."""
    return [Arrival(inches, unloads=True)]


@phrase("Outflank")
def outflank(distances: str = '6", 9"') -> Effects | None:
    """It can arrive from reserve wholly within the first distance of an edge, and beyond the second of enemies."""
    match = _DISTANCES.fullmatch(distances)
    return [Arrival(int(match[2] or _USUAL_BERTH), by_an_edge=int(match[1]))] if match and int(match[1]) else None


@phrase("Exempt from Tactical Reserves")
def exempt_from_tactical_reserves(limit: str = "") -> Effects | None:
    """It and its passengers do not count towards the limits on reserves, and may arrive in any round or until 3."""
    if limit:
        return [Allow(Going.IGNORE_TACTICAL_RESERVES)] if limit == "until round 3" else None
    return [Allow(Going.IGNORE_TACTICAL_RESERVES), Allow(Going.ARRIVE_LATE)]


@phrase("Infiltrate")
def infiltrate(distances: str = '9"') -> Effects | None:
    """It can deploy anywhere beyond so far from enemy models and their zone. A second distance is for the zone."""
    match = _DISTANCES.fullmatch(distances)
    return [Infiltration(int(match[1]), int(match[2] or match[1]))] if match else None


@phrase("Scout move")
def scout_move(distances: str) -> Effects | None:
    """It can move so far before the first turn, ending more than 9" from the enemy, or a second distance."""
    match = _DISTANCES.fullmatch(distances)
    return [ScoutMove(int(match[1]), max(1, int(match[2] or _USUAL_BERTH)))] if match else None


@phrase("Denies reinforcements")
def denies_reinforcements(inches: int) -> Effects:
    """Enemy reinforcements cannot be set up within so far of it."""
    return [Modify(Pace.KEEPS_ARRIVALS_AWAY, to=inches)]


@phrase("Fixed Advance")
def fixed_advance(inches: int) -> Effects:
    """It Advances so far without a roll."""
    return [Modify(Pace.ADVANCE, to=inches)]


@phrase("Halve Advance")
def halve_advance() -> Effects:
    """Its Advance roll is halved, rounding up."""
    return [Forbid(Going.ADVANCE_IN_FULL)]


@qualifier("if it moved under half speed")
def _under_half_speed() -> Qualify:
    return only_when(Not(AT_HALF_SPEED))


@phrase("Cannot Advance")
def cannot_advance() -> Effects:
    return [Forbid(Act.ADVANCE)]


@phrase("Cannot Fall Back")
def cannot_fall_back() -> Effects:
    return [Forbid(Act.FALL_BACK)]


@phrase("Supersonic")
def supersonic(pivots: str = "once") -> Effects | None:
    """It pivots up to 90 degrees and then flies straight, and Advances 20". 'twice' lets it pivot again afterwards."""
    count = {"once": 1, "twice": 2}.get(pivots)
    return [Modify(Pace.PIVOTS, to=count), Modify(Pace.ADVANCE, to=_SUPERSONIC_ADVANCE)] if count else None


@phrase("Hover jet")
def hover_jet(inches: int = 20) -> Effects:
    """It can hover, with this Move and no minimum."""
    return [Modify(Pace.HOVER, to=inches)]


@phrase(HOVERING.name)
def hover_mode() -> Effects:
    """It has no minimum move, and is not Airborne, Hard to Hit or Supersonic."""
    return [Allow(Going.STAND_STILL), *map(Ignore, _LOST_BY_HOVERING)]


@phrase("Cannot move")
def cannot_move() -> Effects:
    return [Forbid(Act.MOVE)]


@phrase("Immobile")
def immobile() -> Effects:
    """Once it is set up it cannot move, and no unit can embark on it."""
    return [Forbid(Act.MOVE), Forbid(Carriage.TAKE_ON)]


@phrase(FROM_THE_HULL)
def measured_from_the_hull() -> Effects:
    """It needs no effect: a model has one footprint, which for a vehicle is its hull."""
    return []


@phrase("Moves over models")
def moves_over_models() -> Effects:
    """In any kind of move."""
    return [Allow(Going.OVER_MODELS)]


@phrase("Moves over terrain")
def moves_over_terrain() -> Effects:
    """In any kind of move, and climbing costs it nothing."""
    return [Allow(Going.OVER_TERRAIN)]


@phrase("Falls Back over")
def falls_back_over(keywords: str) -> Effects | None:
    """When it Falls Back it passes over enemy models with these keywords."""
    return [StepsOver(having(match[1]))] if (match := _KEYWORDS.fullmatch(keywords)) else None


@phrase("No escape")
def no_escape() -> Effects:
    """Enemy INFANTRY within 1" must win a roll-off to Fall Back."""
    return [Allow(Going.HOLD_INFANTRY)]
