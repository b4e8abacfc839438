"""Rolling for damage."""

from wartable.effects.damage import DamageRoll
from wartable.effects.vocabulary import Roll
from wartable.engine import rolling
from wartable.engine.decisions import Option, Procedure, choose
from wartable.engine.state import Unit
from wartable.rulesets.wh40k8 import rolls
from wartable.rulesets.wh40k8.battle import Battle40k


def roll_damage(battle: Battle40k, by: Unit, damage: DamageRoll, worth: rolls.Worth | None) -> Procedure[int]:
    """The damage of one unsaved wound. `worth` says what each amount is worth, if a re-roll might be bought."""
    rolled = yield from _one_roll(battle, by, damage, None if damage.best_of_two else worth, 0)
    if damage.best_of_two:
        rolled = max(rolled, (yield from _one_roll(battle, by, damage, worth, rolled)))
    return damage.settled(rolled)


def _one_roll(battle: Battle40k, by: Unit, damage: DamageRoll, worth: rolls.Worth | None, kept: int) -> Procedure[int]:
    """`kept` is a roll already made, which this one has to better."""
    rule = ", ".join(filter(None, (damage.best_of_two, *damage.rules)))
    if not damage.reroll:
        value = (lambda total: worth(damage.settled(max(kept, total)))) if worth else None
        return (yield from rolls.roll(battle, by, damage.dice, Roll.DAMAGE, rule=rule, worth=value))
    rolled = yield from rolling.roll(battle, by, damage.dice, Roll.DAMAGE, rule=rule)
    choices = [(Option("Keep the roll"), False), (Option(f"Re-roll the {rolled}"), True)]
    choices.sort(key=lambda choice: choice[1] != damage.is_poor(rolled))
    prompt = f"{damage.reroll}: the damage roll shows {rolled}"
    if (yield from choose(choices, player=by.player, rule="Re-rolls", prompt=prompt, unit=by.id, routine=True)):
        return (yield from rolling.roll(battle, by, damage.dice, Roll.DAMAGE, rule=f"re-roll: {damage.reroll}"))
    return rolled
