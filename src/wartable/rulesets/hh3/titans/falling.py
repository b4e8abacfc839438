"""The two ways of finding the ground that a collapsing Titan crushes."""

import math
from enum import IntEnum

from wartable.dice import D6
from wartable.engine.answers import Fault
from wartable.engine.decisions import Option, PlacePoint, Procedure, ask, choose
from wartable.engine.events import AreaCovered, Noted
from wartable.engine.marks import Note
from wartable.engine.rolling import scatter
from wartable.engine.state import Lasts, Unit
from wartable.rulesets.heresy.teardrops import gap_from, in_thousandths
from wartable.rulesets.hh3.battle import Battle3e
from wartable.rulesets.hh3.titan_profiles import TitanClass
from wartable.table.measure import Outline, Point, bearing, offset, within

RULE = "Falling Titans"
ALL_ROUND = 9
BESIDE_THE_LINE = 6
LENGTH = {TitanClass.SCOUT: 10, TitanClass.LIGHT_BATTLE: 20, TitanClass.BATTLE: 30, TitanClass.HEAVY_BATTLE: 35}
WAY_OF_FALLING = Note("how Titans fall", Lasts.BATTLE)
_DIRECTIONS = range(0, 360, 15)


class Way(IntEnum):
    """Saved games hold these numbers."""

    WHERE_IT_STANDS = 1
    IN_A_DIRECTION = 2


_WORDS = {
    Way.WHERE_IT_STANDS: f'where it stands, on all within {ALL_ROUND}"',
    Way.IN_A_DIRECTION: "along a line that its attacker chooses",
}


def agree_on_falling(battle: Battle3e) -> Procedure[None]:
    """Once a battle, the players agree on a way. It is the quicker, unless one asks for the other and none objects."""
    if WAY_OF_FALLING.on(battle.state):
        return
    choices: list[tuple[Option, Way | None]] = [(Option("Either way will do"), None)]
    choices += [(Option(f"It falls {words}"), way) for way, words in _WORDS.items()]
    wishes = set()
    for player in battle.state.order:
        wishes.add(
            (yield from choose(choices, player=player, rule=RULE, prompt="How does a Titan fall if it collapses?"))
        )
    way = Way.IN_A_DIRECTION if wishes - {None} == {Way.IN_A_DIRECTION} else Way.WHERE_IT_STANDS
    battle.note(battle.state, WAY_OF_FALLING, way)
    battle.tell(Noted(f"a Titan that collapses falls {_WORDS[way]}", rule=RULE))


def area_of_destruction(battle: Battle3e, titan: Unit, attacker: int) -> Procedure[list[int]]:
    """The models on which a Titan falls. `attacker` is the player who brought it down."""
    model = titan.models[0]
    others = [int(each) for each in battle.field.standing() if each != model]
    if WAY_OF_FALLING.of(battle.state) != Way.IN_A_DIRECTION:
        gaps = battle.field.gaps([model], others)[0]
        return [each for each, gap in zip(others, gaps, strict=True) if within(gap, ALL_ROUND)]
    aimed_at = (yield from ask(_direction(battle, titan, attacker, others))).point
    end = yield from scatter(battle, titan, aimed_at, D6, always=True)
    centre = battle.field.position(model).point
    crushed = _beside(battle, centre, end, others)
    battle.tell(AreaCovered(model, tuple(crushed), outline=_ground(centre, end), rule=RULE))
    return crushed


def _direction(battle: Battle3e, titan: Unit, attacker: int, others: list[int]) -> PlacePoint:
    field, model = battle.field, titan.models[0]
    centre, length = field.position(model).point, LENGTH[battle.profiles[model].titan_class]

    def faults(point: Point) -> list[Fault]:
        if not field.contains(point):
            return [Fault(RULE, "that point is not on the table")]
        if within(gap := gap_from(field, model, point), length):
            return []
        return [Fault(RULE, f'that point is {gap:.1f}" from the Titan, and must be within {length}"')]

    def worth(point: Point) -> float:
        units = [battle.unit_of(each) for each in _beside(battle, centre, point, others)]
        shares = ((unit.player, battle.unit_cards[unit.id].points / len(unit.models)) for unit in units)
        return sum(points if battle.are_enemies(attacker, player) else -points for player, points in shares)

    ring = (offset(centre, degrees, inches) for inches in (length, length / 2) for degrees in _DIRECTIONS)
    points = map(in_thousandths, (*ring, centre))
    return PlacePoint(
        player=attacker,
        rule=RULE,
        prompt=f'Choose where {battle.name(titan)} falls, within {length}". The point then scatters D6"',
        unit=titan.id,
        check=faults,
        candidates=sorted((point for point in points if not faults(point)), key=worth, reverse=True),
        covers=lambda point: _ground(centre, point),
    )


def _beside(battle: Battle3e, start: Point, end: Point, models: list[int]) -> list[int]:
    gaps = battle.field.gaps_to((start, end) if math.dist(start, end) else (start,), models)
    return [model for model, gap in zip(models, gaps, strict=True) if within(gap, BESIDE_THE_LINE)]


def _ground(start: Point, end: Point) -> Outline:
    """All that is near enough to a line to be crushed."""
    ahead = bearing(start, end)
    caps = (end, ahead - 90), (start, ahead + 90)
    return tuple(offset(at, first + turn, BESIDE_THE_LINE) for at, first in caps for turn in range(0, 181, 15))
