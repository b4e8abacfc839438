"""The Rout sub-phase."""

from wartable.engine.agenda import activation
from wartable.engine.decisions import Option, Procedure, choose
from wartable.engine.marks import Note
from wartable.engine.state import Lasts
from wartable.rulesets.hh3.battle import Battle3e
from wartable.rulesets.hh3.movement.fall_back import fall_back
from wartable.rulesets.hh3.terms import ROUTED

RULE = "The Rout Sub-phase"
FLED = Note("has had its Fall Back Move", Lasts.PHASE)


@activation("hh3: rout a unit")
def rout_a_unit(battle: Battle3e) -> Procedure[None]:
    """One more of the active player's Routed units Falls Back. One that is locked waits for the combat's end."""
    player = battle.state.active
    routed = [it for it in battle.units_of(player) if ROUTED.on(it) and not (FLED.on(it) or battle.is_engaged(it))]
    if routed:
        choices = [(Option(battle.name(unit), unit=unit.id), unit) for unit in routed]
        unit = yield from choose(choices, player=player, rule=RULE, prompt="Which Falls Back next?", routine=True)
        battle.schedule(rout_a_unit())
        battle.note(unit, FLED)
        yield from fall_back(battle, unit)
