"""Renewed Zeal: a unit that would be Pinned presses on instead."""

from wartable.dice import Dice
from wartable.engine.decisions import Option, Procedure, choose
from wartable.engine.events import Noted
from wartable.engine.rolling import roll
from wartable.engine.state import Unit
from wartable.rulesets.hh2.battle import HeresyBattle
from wartable.rulesets.hh2.campaign.effect import CampaignEffect, Scope
from wartable.rulesets.hh2.movement.straight_move import move_straight
from wartable.rulesets.hh2.profiles import Stat
from wartable.rulesets.hh2.routines import routine
from wartable.rulesets.hh2.stratagem_terms import ZEALOUS
from wartable.rulesets.hh2.terms import Act
from wartable.table.measure import within
from wartable.table.sight import can_see

RULE = ZEALOUS.name
ONRUSH = Dice(1, plus=1)


class RenewedZeal(CampaignEffect):
    """Pinning tests are still taken."""

    id, name, scope = "renewed-zeal", RULE, Scope.ARMY
    effect = (
        'Your units are never Pinned. One that would be moves D6+1" straight towards the nearest enemy unit in its '
        "line of sight, or stays where it is if it sees none."
    )

    def at_muster(self, battle: HeresyBattle) -> None:
        """It is on every unit for the whole battle."""
        for unit in self.units(battle):
            battle.give(unit, ZEALOUS)


@routine(RULE)
def _press_on(battle: HeresyBattle, unit: Unit) -> Procedure[None]:
    """Its player chooses between enemies that are equally near."""
    enemies = _nearest_in_sight(battle, unit)
    is_rooted = battle.forbids(unit, Act.MOVE) or not all(battle.stat(kind, Stat.M) for kind in battle.kinds(unit))
    if is_rooted or not enemies:
        hindrance = "cannot move" if is_rooted else "sees no enemy to move towards"
        battle.tell(Noted(f"is not Pinned, and {hindrance}", unit.id, rule=RULE))
        return
    battle.tell(Noted("is not Pinned, and presses on", unit.id, rule=RULE))
    choices = [(Option(battle.name(enemy), target=enemy.id), enemy) for enemy in enemies]
    prompt = f"Which enemy does {battle.name(unit)} move towards?"
    enemy = yield from choose(choices, player=unit.player, rule=RULE, prompt=prompt, unit=unit.id, routine=True)
    yield from move_straight(battle, unit, enemy, (yield from roll(battle, unit, ONRUSH, "zeal", rule=RULE)), rule=RULE)


def _nearest_in_sight(battle: HeresyBattle, unit: Unit) -> list[Unit]:
    enemies = battle.enemies_of(unit.player) if battle.on_table(unit) else []
    seen = [it for it in enemies if not battle.is_neutral(it) and can_see(battle.field, unit.models, it.models)]
    least = min((battle.distance(unit, enemy) for enemy in seen), default=0.0)
    return [enemy for enemy in seen if within(battle.distance(unit, enemy), least)]
