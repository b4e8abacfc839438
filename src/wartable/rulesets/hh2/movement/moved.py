"""Which models have moved this turn, as their shooting must know."""

from wartable.engine.effects_battle import Facts
from wartable.engine.marks import Note
from wartable.engine.state import Lasts, Unit
from wartable.rulesets.hh2.battle import HeresyBattle
from wartable.rulesets.hh2.movement.terms import Going
from wartable.rulesets.hh2.terms import Fact
from wartable.rulesets.hh2.vehicles.terms import SPED
from wartable.table.measure import within

_NOTES = {fact: Note(fact.value, Lasts.TURN) for fact in (Fact.MOVED, Fact.MOVED_OVER_HALF)}
ON_THE_MOVE: Facts = frozenset(_NOTES)


def note_move(battle: HeresyBattle, model: int, inches: float, movement: int) -> None:
    """Remember how far a model has gone. One that only turns on the spot is Stationary."""
    if within(inches, 0.0):
        return
    marked, over_half = battle.models[model], not within(inches, movement / 2)
    battle.note(marked, _NOTES[Fact.MOVED])
    if over_half and battle.profiles[model].capacity:
        battle.note(marked, SPED)
    cruises = over_half and not (battle.forbids(model, Going.CRUISE) and within(inches, movement))
    if cruises or battle.forbids(model, Going.CRAWL):
        battle.note(marked, _NOTES[Fact.MOVED_OVER_HALF])


def count_as_moved(battle: HeresyBattle, unit: Unit) -> None:
    """Treat every model of a unit as having moved all it could."""
    for model in battle.models_of(unit):
        for note in _NOTES.values():
            battle.note(model, note)


def movement_facts(battle: HeresyBattle, model: int) -> Facts:
    """What is true of a model's movement this turn. Each fact is noted under its own name."""
    return ON_THE_MOVE.intersection(battle.models[model].notes)
