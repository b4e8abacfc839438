"""The macro-drill's marker: what it does as it breaks the surface, and getting out of it."""

from wartable.engine.decisions import Intent, Option, Procedure, choose
from wartable.engine.events import AreaCovered, Noted
from wartable.engine.marks import Note
from wartable.engine.picture import Overlay
from wartable.engine.state import Lasts, Unit
from wartable.rulesets.heresy.access import Door, dearest_first, spots_by
from wartable.rulesets.hh3.attacks.aim import Aim, Blow
from wartable.rulesets.hh3.attacks.hazards import inflict, inflict_wounds
from wartable.rulesets.hh3.battle import Battle3e
from wartable.rulesets.hh3.casualties import remove_casualties
from wartable.rulesets.hh3.movement.limits import march
from wartable.rulesets.hh3.movement.terms import Going
from wartable.rulesets.hh3.routines import Action
from wartable.rulesets.hh3.statuses import check_or_suffer
from wartable.rulesets.hh3.terms import PINNED, STUNNED
from wartable.rulesets.hh3.titan_profiles import Part
from wartable.rulesets.hh3.titans import condition, terms
from wartable.rulesets.hh3.titans.footfall import clear_the_ground
from wartable.rulesets.hh3.titans.terms import DRILL_AWAY, DRILL_DISABLED, DRILL_SURFACED
from wartable.rulesets.hh3.titans.trampling import aim_from
from wartable.rulesets.hh3.transports.disembarking import alight, exits
from wartable.rulesets.hh3.transports.emergency import bail_out
from wartable.table.measure import TOLERANCE, Point, within
from wartable.table.placement import file_out
from wartable.table.templates import blast_outline

RULE = "Seismic Macro-drill"
BAY = "Macro-drill Transport Bay"
DIAMETER = 5.0
TREMOR = Blow(6, 4, 1)
TREMOR_REACH = 2
WRECKED_BAY = Blow(8, 3, 4)
_MARKER = Note("macro-drill: x", Lasts.BATTLE), Note("macro-drill: y", Lasts.BATTLE)
_TO_AN_INCH = 1000
_ROOM_TO_ESCAPE = 6.0


def marker_of(carrier: Unit) -> Point:
    """Where the drill that an Ordinatus has fired is."""
    x, y = ((note.of(carrier) or 0) / _TO_AN_INCH for note in _MARKER)
    return x, y


def set_marker(battle: Battle3e, carrier: Unit, point: Point) -> None:
    """Put the drill under a point."""
    for note, inches in zip(_MARKER, point, strict=True):
        battle.note(carrier, note, round(inches * _TO_AN_INCH))


def markers(battle: Battle3e) -> list[Overlay]:
    """Each drill that is underground, or has come up and still has passengers."""
    return [
        Overlay("drill", blast_outline(marker_of(unit), DIAMETER), "Macro-drill", unit.player)
        for unit in battle.units
        if DRILL_AWAY.on(unit) or (DRILL_SURFACED.on(unit) and battle.passengers(unit.models[0]))
    ]


def can_emerge(battle: Battle3e, point: Point) -> bool:
    """Whether a marker is clear of Impassable Terrain."""
    gaps = battle.field.gaps_to((point,), battle.field.terrain_rows(battle.ground.impassable))
    return bool((gaps > DIAMETER / 2).all())


def havoc(battle: Battle3e, carrier: Unit, point: Point) -> float:
    """Roughly the points' worth that the drill would destroy by coming up at a point."""
    caught = _caught(battle, carrier, point)
    return sum(battle.datasheets[unit.id].points_a_wound * (len(on) + len(by) / 4) for unit, on, by in caught)


def emerge(battle: Battle3e, carrier: Unit) -> Procedure[None]:
    """The drill comes up among the enemy, who make way for it, and its passengers may get out."""
    point, model = marker_of(carrier), carrier.models[0]
    caught = _caught(battle, carrier, point)
    battle.lift(carrier, DRILL_AWAY, rule=RULE)
    battle.give(carrier, DRILL_SURFACED, rule=RULE)
    battle.tell(Noted("has its macro-drill Emerge", carrier.id, rule=RULE))
    battle.tell(AreaCovered(model, tuple(each for _, on, _ in caught for each in on), point, DIAMETER, rule=RULE))
    for unit, on, beside in caught:
        for each in on:
            yield from inflict_wounds(battle, Aim(unit.id, models=(each,)), 1, ap=2, damage=1, rule=RULE, by=carrier)
        for each in beside:
            yield from inflict(battle, aim_from(battle, unit, point, (each,)), TREMOR, 1, rule=RULE, by=carrier)
    for unit, _, _ in caught:
        if (yield from remove_casualties(battle, unit)):
            yield from check_or_suffer(battle, unit, STUNNED, why=RULE)
    for unit, _, _ in caught:
        if not battle.is_building(unit):
            yield from clear_the_ground(battle, unit, _door(carrier).outline, rule=RULE)
    for unit in battle.passengers(model):
        choices = [*ways_out(battle, unit), (Option("Stay aboard", Intent.PASS, unit.id), lambda: None)]
        prompt = f"Does {battle.name(unit)} leave the macro-drill?"
        yield from (yield from choose(choices, player=unit.player, rule=BAY, prompt=prompt, unit=unit.id))() or ()


def ways_out(battle: Battle3e, unit: Unit) -> list[Action]:
    """How a passenger could get out of a drill that has come up."""
    assert unit.inside is not None, "only passengers disembark"
    return exits(battle, unit, [_door(battle.unit_of(unit.inside))])


def abandon_the_drill(battle: Battle3e, carrier: Unit) -> Procedure[None]:
    """Passengers escape from a drill that is disabled before it is fired, or from one whose Ordinatus is lost."""
    passengers = battle.passengers(carrier.models[0])
    if DRILL_AWAY.on(carrier) or DRILL_SURFACED.on(carrier):
        for unit in passengers if condition.fate(carrier) else ():
            spots = [(0.0, spots_by([_door(carrier)], _ROOM_TO_ESCAPE))]
            alight(
                battle,
                unit,
                file_out(march(battle, unit, 0.0), unit.id, dearest_first(battle, unit), spots, 0.0),
                rule=BAY,
            )
            yield from check_or_suffer(battle, unit, PINNED, why=BAY)
    elif terms.broken(Part.GUN).on(carrier) and not DRILL_DISABLED.on(carrier):
        battle.give(carrier, DRILL_DISABLED, rule=BAY)
        for unit in passengers:
            yield from bail_out(battle, unit)
            for each in unit.models:
                yield from inflict(battle, Aim(unit.id, models=(each,)), WRECKED_BAY, 1, rule=BAY)
            yield from remove_casualties(battle, unit)


def _door(carrier: Unit) -> Door:
    return Door("the macro-drill", blast_outline(marker_of(carrier), DIAMETER))


def _caught(battle: Battle3e, carrier: Unit, point: Point) -> list[tuple[Unit, list[int], list[int]]]:
    """Each enemy on the ground near a marker, with its models that are under it and those that are beside it."""
    found = []
    for unit in battle.enemies_of(carrier.player):
        gaps = dict(zip(unit.models, battle.field.gaps_to((point,), unit.models) - DIAMETER / 2, strict=True))
        under = [model for model, gap in gaps.items() if gap < -TOLERANCE]
        beside = [model for model, gap in gaps.items() if model not in under and within(gap, TREMOR_REACH)]
        if (under or beside) and not battle.forbids(unit, Going.BAR_THE_WAY):
            found.append((unit, under, beside))
    return found
