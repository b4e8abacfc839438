"""Passengers who must leave their transport the moment that it lands."""

from wartable.engine.decisions import Procedure
from wartable.engine.state import Unit
from wartable.rulesets.heresy.access import gaps_to, spots_by
from wartable.rulesets.hh2.battle import HeresyBattle
from wartable.rulesets.hh2.missions.terms import CANNOT_CHARGE, DOORS_OPEN, Arrival
from wartable.rulesets.hh2.movement.normal_move import movement, normal_move
from wartable.rulesets.hh2.movement.terms import HAS_MOVED
from wartable.rulesets.hh2.vehicles.access import doors, file_out
from wartable.rulesets.hh2.vehicles.disembarking import RULE, alight


def unload(battle: HeresyBattle, transport: Unit) -> Procedure[list[Unit]]:
    """Every passenger disembarks, and any model that cannot is lost. Returns the units that are out."""
    out = []
    for model in list(transport.models):
        blown = battle.forbids(model, Arrival.KEEP_PASSENGERS)
        for unit in battle.passengers(model):
            yield from _get_out(battle, unit, model)
            if battle.on_table(unit):
                out.append(unit)
                if blown:
                    battle.give(unit, CANNOT_CHARGE, rule=blown)
        if blown:
            battle.give(battle.models[model], DOORS_OPEN, rule=blown)
    return out


def _get_out(battle: HeresyBattle, unit: Unit, transport: int) -> Procedure[None]:
    at, full = battle.field.position(transport), movement(battle, unit)
    ways_out = doors(battle, transport, at)
    leaders_first = sorted(unit.models, key=lambda model: not battle.model_cards[model].leader)
    steps = file_out(battle, unit, leaders_first, spots_by(ways_out, min(full.values())), at.facing)
    for model in leaders_first[len(steps) :]:
        battle.slay(battle.models[model], rule=RULE)
    if not steps:
        return
    alight(battle, unit, transport, steps, rule=RULE)
    battle.note(unit, HAS_MOVED)
    spent = gaps_to(battle.field, ways_out, unit.models).tolist()
    left = {model: max(0.0, round(full[model] - gap, 2)) for model, gap in zip(unit.models, spent, strict=True)}
    yield from normal_move(battle, unit, left).make()
