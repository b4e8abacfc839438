"""What the Legion Tactica ask about the battle."""

from wartable.rulesets.hh3 import faction_terms as terms
from wartable.rulesets.hh3.battle import Battle3e
from wartable.rulesets.hh3.facts import table_fact
from wartable.rulesets.hh3.statuses import statuses_of


@table_fact(terms.IN_ITS_OWN_TURN)
def _is_its_turn(battle: Battle3e, model: int) -> bool:
    return battle.unit_of(model).player == battle.state.active


@table_fact(terms.AT_THE_SHAKEN)
def _fights_the_shaken(battle: Battle3e, model: int) -> bool:
    unit = battle.unit_of(model)
    if not (battle.on_table(unit) and battle.is_engaged(unit)):
        return False
    combat = (battle.units[each] for each in battle.combat_of(unit))
    return any(statuses_of(other) for other in combat if battle.are_enemies(unit.player, other.player))
