"""Leaving a drop pod."""

from wartable.engine.decisions import Procedure, choose
from wartable.engine.state import Unit
from wartable.rulesets.hh3.battle import Battle3e
from wartable.rulesets.hh3.casualties import destroy
from wartable.rulesets.hh3.faction_terms import EMPTY_THE_POD
from wartable.rulesets.hh3.routines import routine
from wartable.rulesets.hh3.terms import Phase
from wartable.rulesets.hh3.transports.disembarking import exits
from wartable.rulesets.hh3.transports.holds import doors

RULE = "Impact Reactive Doors"


@routine(EMPTY_THE_POD)
def empty_the_pod(battle: Battle3e, pod: Unit) -> Procedure[None]:
    """Passengers that are still aboard when the Movement phase ends must get out, or be lost."""
    if battle.state.phase != Phase.MOVEMENT or pod.player != battle.state.active or not battle.on_table(pod):
        return
    for unit in battle.passengers(pod.models[0]):
        if ways_out := exits(battle, unit, doors(battle, pod.models[0])):
            prompt = f"{battle.name(unit)} must disembark"
            leave = yield from choose(ways_out, player=unit.player, rule=RULE, prompt=prompt, unit=unit.id)
            yield from leave() or ()
        else:
            destroy(battle, unit, rule=RULE)
