"""The results of the Building Damage table. Its bands and modifiers are those of the Vehicle Damage table."""

from wartable.dice import Dice
from wartable.engine.added_terrain import add_terrain, remove_terrain
from wartable.engine.decisions import Procedure
from wartable.engine.events import Noted
from wartable.engine.rolling import roll
from wartable.engine.state import Unit
from wartable.rulesets.hh2.automatic_hits import hazard, inflict_hits
from wartable.rulesets.hh2.battle import HeresyBattle
from wartable.rulesets.hh2.buildings.garrison import on_the_battlements
from wartable.rulesets.hh2.buildings.terms import BREACHED, HEADINGS, ROOF, SHAKEN
from wartable.rulesets.hh2.casualties import remove
from wartable.rulesets.hh2.routines import run_routines
from wartable.rulesets.hh2.terms import Fact, Routine
from wartable.rulesets.hh2.vehicles.damage_terms import Result
from wartable.rulesets.hh2.wounds import Exposure
from wartable.table.terrain import Kind, Terrain

COLLAPSE = HEADINGS[Result.EXPLODES]
MASONRY_STRENGTH = 6
DICE_ON_THE_BATTLEMENTS = 2
_DICE_INSIDE = {Result.STUNNED: 1, Result.IMMOBILISED: 2, Result.EXPLODES: 4}


def shake(battle: HeresyBattle, building: int, result: Result) -> Procedure[None]:
    """A result that leaves a Building standing. Weapon Destroyed comes here only if there is no weapon left."""
    if result is Result.WEAPON_DESTROYED:
        result = Result.IMMOBILISED
    battle.give(battle.models[building], BREACHED if result is Result.IMMOBILISED else SHAKEN, rule=HEADINGS[result])
    if result in _DICE_INSIDE:
        for unit in battle.passengers(building):
            yield from _falling_masonry(battle, unit, _DICE_INSIDE[result], HEADINGS[result])


def collapse(battle: HeresyBattle, building: int) -> Procedure[None]:
    """Those in and on a Building are hit, get clear or die, and test for Pinning. It leaves Ruins."""
    model, unit = battle.models[building], battle.unit_of(building)
    outline = battle.profiles[building].footprint.outline(battle.field.position(building))
    inside, aloft = battle.passengers(building), on_the_battlements(battle, building)
    battle.tell(Noted("falls down", unit.id, rule=COLLAPSE))
    for units, dice in ((aloft, DICE_ON_THE_BATTLEMENTS), (inside, _DICE_INSIDE[Result.EXPLODES])):
        for each in units:
            yield from _falling_masonry(battle, each, dice, COLLAPSE)
    for each in aloft:
        if each.models:
            battle.withdraw(each, rule=COLLAPSE, inside=building)
    if (roof := ROOF.of(model)) is not None:
        del model.notes[ROOF.name]
        remove_terrain(battle, roof, rule=COLLAPSE)
    remove(battle, unit, [building], COLLAPSE)
    for each in aloft + inside:
        yield from run_routines(battle, each, [Routine.EVACUATE])
    add_terrain(battle, Terrain(Kind.RUINS, outline, f"Ruins of {battle.model_cards[building].name}"), rule=COLLAPSE)


def _falling_masonry(battle: HeresyBattle, unit: Unit, dice: int, rule: str) -> Procedure[None]:
    hits = yield from roll(battle, unit, Dice(dice), "hits", rule=rule)
    masonry = hazard(rule, MASONRY_STRENGTH, None, Fact.IGNORES_COVER.value)
    yield from inflict_hits(battle, unit, hits, masonry, Exposure(unit, rule=rule))
