"""The standing orders that a player is offered, by the names of their rules. Those for real choices start off."""

from wartable.effects.vocabulary import Roll
from wartable.engine.standing_orders import StandingOrder
from wartable.rulesets.wh40k8.rolls import reroll_rule
from wartable.rulesets.wh40k8.terms import DiceTest

_NEVER = "Never offer a Command Re-roll for"
STANDING_ORDERS = (
    StandingOrder(reroll_rule(Roll.HIT), f"{_NEVER} a hit roll"),
    StandingOrder(reroll_rule(Roll.WOUND), f"{_NEVER} a wound roll"),
    StandingOrder(reroll_rule(Roll.SAVE), f"{_NEVER} a save"),
    StandingOrder(reroll_rule(Roll.SHOTS), f"{_NEVER} a number of attacks"),
    StandingOrder(reroll_rule(Roll.DAMAGE), f"{_NEVER} damage"),
    StandingOrder(reroll_rule(DiceTest.ADVANCE), f"{_NEVER} an Advance"),
    StandingOrder(reroll_rule(DiceTest.CHARGE), f"{_NEVER} a charge", on=False),
    StandingOrder(reroll_rule(DiceTest.PSYCHIC), f"{_NEVER} a Psychic or Deny test", on=False),
    StandingOrder(reroll_rule(DiceTest.MORALE), f"{_NEVER} a Morale test", on=False),
    StandingOrder(reroll_rule(""), f"{_NEVER} any other roll"),
    StandingOrder("Re-rolls", "Use an ability's re-roll when it is likely to help"),
    StandingOrder("Insane Bravery", "Never offer Insane Bravery", on=False),
    StandingOrder("Counter-Offensive", "Never offer Counter-Offensive", on=False),
    StandingOrder("Fleeing", "Choose the models that flee, sparing leaders and special weapons"),
    StandingOrder("Sequencing", "Choose the order of abilities and of Morale tests"),
)
