"""What a Titan does to those who fight about its feet."""

from collections.abc import Sequence

from wartable.dice import Dice
from wartable.engine.decisions import Procedure
from wartable.engine.events import NotApplied
from wartable.engine.rolling import roll
from wartable.engine.state import Unit
from wartable.rulesets.heresy.sides import active_player_first, foes
from wartable.rulesets.hh3.assault.combats import in_the_fray
from wartable.rulesets.hh3.assault.engagement import engaged_with
from wartable.rulesets.hh3.assault.melee_weapons import IN_MELEE, melee_aim
from wartable.rulesets.hh3.assault.terms import SWARMED, AssaultAct
from wartable.rulesets.hh3.attacks.aim import Blow
from wartable.rulesets.hh3.attacks.hazards import inflict
from wartable.rulesets.hh3.battle import Battle3e
from wartable.rulesets.hh3.casualties import remove_casualties

RULE = "Titans and the Assault Phase"
STOMPS = Dice(1, sides=3, plus=1)
STOMP = Blow(strength=10, ap=2, damage=4)


def stomp(battle: Battle3e, combat: Sequence[Unit]) -> Procedure[None]:
    """Each Titan that an enemy engages hits every unit in the combat, friend or foe, that has not swarmed."""
    titans = [
        titan
        for titan in filter(battle.is_titan, active_player_first(battle, combat))
        if any(engaged_with(battle, each, titan) for each in foes(battle, titan, combat) if not battle.is_vehicle(each))
    ]
    for titan in titans:
        for unit in combat:
            if battle.is_titan(unit) or SWARMED.on(unit) or not in_the_fray(battle, unit):
                continue
            if rule := battle.forbids(unit, AssaultAct.BE_STOMPED):
                battle.tell(NotApplied(f"a Titan does not stomp on the {rule}", unit.id, rule=RULE))
                continue
            hits = yield from roll(battle, titan, STOMPS, "stomps", rule=RULE)
            yield from inflict(battle, melee_aim(battle, unit), STOMP, hits, rule=RULE, by=titan, facts=IN_MELEE)
            yield from remove_casualties(battle, unit)
