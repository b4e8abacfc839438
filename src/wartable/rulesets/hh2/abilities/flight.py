"""Whether a Flyer is Zooming or Hovering."""

from wartable.engine.decisions import Option, Procedure, choose
from wartable.engine.state import Unit
from wartable.rulesets.hh2.battle import HeresyBattle
from wartable.rulesets.hh2.movement.terms import Going, Manoeuvre
from wartable.rulesets.hh2.routines import routine
from wartable.rulesets.hh2.terms import Phase
from wartable.rulesets.hh2.vehicles.terms import HOVERING, IMMOBILISED, ZOOMING

RULE = "Hover"


@routine(Manoeuvre.TAKE_OFF)
def _take_off(battle: HeresyBattle, unit: Unit) -> Procedure[None]:
    """A Flyer Zooms, unless it can Hover and its player says so at the start of their Movement phase."""
    if battle.state.phase != Phase.MOVEMENT or battle.state.active != unit.player:
        return
    models, modes = battle.models_of(unit), [(Option("Zoom"), ZOOMING)]
    if any(map(IMMOBILISED.on, models)):
        return
    if battle.allows(unit, Going.HOVER) and (battle.on_table(unit) or battle.state.round > 1):
        unloading = battle.on_table(unit) and any(map(battle.passengers, unit.models))
        modes.insert(0 if unloading else 1, (Option("Hover"), HOVERING))
    prompt = f"Does {battle.name(unit)} Zoom or Hover?"
    mode = yield from choose(modes, player=unit.player, rule=RULE, prompt=prompt, unit=unit.id)
    for model in models:
        battle.lift(model, HOVERING if mode is ZOOMING else ZOOMING, rule=RULE)
        battle.give(model, mode, rule=mode.name)
