"""The standing orders that a player is offered, by the names of their rules. Those for real choices start off."""

from wartable.effects.vocabulary import Roll
from wartable.engine.standing_orders import StandingOrder as Order
from wartable.engine.standing_orders import under_headings
from wartable.rulesets.wh40k8.command_reroll import SETTLED, reroll_rule
from wartable.rulesets.wh40k8.missions.battlezones.catalogue import BATTLEZONES
from wartable.rulesets.wh40k8.missions.catalogue import MISSIONS
from wartable.rulesets.wh40k8.missions.narrative.stratagems import MissionStratagem
from wartable.rulesets.wh40k8.terms import EXPLOSION, DiceTest

_OF_MISSIONS = {each.stratagem.name for mission in MISSIONS.values() for each in mission.parts(MissionStratagem)}
_OF_MISSIONS |= {
    each.stratagem.name for zone in BATTLEZONES.values() for each in zone.rules if isinstance(each, MissionStratagem)
}
_BY_HEADING = {
    "Command Re-roll: keep these rolls without asking": (
        Order(reroll_rule(Roll.WOUND, important=True), "Hit, wound and damage rolls with 3 wounds or more at stake"),
        Order(reroll_rule(Roll.SAVE, important=True), "Those with 2 wounds or more, or a Character, at stake"),
        Order(reroll_rule(DiceTest.CHARGE), "A failed charge that one die could rescue", on=False),
        Order(reroll_rule(DiceTest.PSYCHIC), "A failed Psychic or Deny test, or Perils", on=False),
        Order(reroll_rule(DiceTest.MORALE), "A failed test", on=False),
        Order(reroll_rule(EXPLOSION), "When the other result would suit you better", on=False),
        Order(reroll_rule(DiceTest.ADVANCE), "A roll of 3 or less"),
        Order(reroll_rule(Roll.SHOTS), "A number of shots or attacks"),
        Order(reroll_rule(Roll.HIT), "Any lesser miss"),
        Order(reroll_rule(Roll.WOUND), "Any lesser failure to wound"),
        Order(reroll_rule(Roll.SAVE), "Any lesser failed save, or roll to ignore a wound"),
        Order(reroll_rule(Roll.DAMAGE), "Any lesser damage roll"),
        Order(reroll_rule(""), "Those of abilities, terrain and the mission"),
        Order(SETTLED, "One that has succeeded, or is beyond rescue"),
    ),
    "Other Stratagems": (
        Order("Insane Bravery", "Never use it", on=False),
        Order("Counter-Offensive", "Never use it", on=False),
        Order("New Orders", "Never use it", on=False),
        Order("Bribe in Mid-turn", "Never offer one between the phases of a turn"),
    ),
    "Stratagems of missions": tuple(
        Order(name, "Decide when to use it", on=False, weighed=True) for name in sorted(_OF_MISSIONS)
    ),
    "Sentries and sabotage": (
        Order("Posting Sentries", "Set them up in two rings round the centre", on=False),
        Order("Order of Sentries", "Roll for them in the order listed"),
        Order("Moving a Sentry", "Move yours towards the nearest intruder, and the enemy's away", on=False),
        Order("Sabotage Attempt", "Make one whenever a unit can", on=False),
    ),
    "Fortifications": (
        Order("Fortifications", "Set buildings up where they are suggested", on=False),
        Order("Marker in the Rubble", "Leave it in the middle of its fallen Bastion"),
        Order("Targeting Auger", "Always call the artillery strike", only_routine=True),
        Order("Take Cover", "Decide when to duck behind a Defence Line", on=False, weighed=True),
    ),
    "Battlezones": (
        Order("Meteoroid Debris", "Place the dice where they threaten most", on=False),
        Order("Fire Support", "Strike the unit that would suffer most", on=False),
    ),
    "Moving": (
        Order("Withdrawing a Spent Unit", "Decide when to have one replaced", on=False, weighed=True),
        Order("Reserves", "Roll for them in the order listed", only_routine=True),
        Order("Embark", "Stay outside a transport that a normal move ends beside", only_routine=True),
        Order("Moving to Embark", "Walk to the transport that you have chosen"),
    ),
    "Psychic powers and shooting": (
        Order("Deny the Witch", "Decide when to deny, and with whom", on=False, weighed=True),
        Order("Weapon Profiles", "Decide when to supercharge", on=False, weighed=True),
        Order("Split Fire", "Aim the weapons that cannot reach the chosen target", on=False, weighed=True),
        Order("Order of Targets", "Resolve split fire in the order declared"),
        Order("Overwatch", "Fire it, with each model's best weapons"),
        Order("Supporting Overwatch", "Decide when to fire it for a friend", on=False, weighed=True),
    ),
    "Charging and fighting": (
        Order("Multiple Charges", "Add only units in the way, unless more are near the target", only_routine=True),
        Order("Charge Move", "Make it, bringing most models to bear"),
        Order("Heroic Intervention", "Once you have chosen to, go straight for the enemy", only_routine=True),
        Order("Choose Unit to Fight With", "Choose the order in which your units fight", on=False, weighed=True),
        Order("Pile In", "Bring most models to bear, and draw in no other enemy"),
        Order("Choose Melee Targets", "Strike the unit that would suffer most"),
        Order("Choose Melee Weapon", "Use the weapon that does most harm"),
        Order("Order of Melee Targets", "Resolve them in the order listed"),
        Order("Consolidate", "Close with the foe, or tie up a weaker unit"),
    ),
    "Casualties and abilities": (
        Order("Allocate Wound", "Spare Characters, leaders and special weapons"),
        Order("Fleeing", "Lose the hurt first, and then the commonest models"),
        Order("Choose a Model to Lose", "Give up the most hurt of the commonest models"),
        Order("Bodyguards", "Let the cheapest take a wound for a dearer model"),
        Order("Reanimation Protocols", "Set a returning model beside a survivor"),
        Order("Re-rolls", "Use an ability's re-roll when it is likely to help"),
        Order("Sequencing", "Choose the order of abilities and of Morale tests"),
    ),
}
STANDING_ORDERS = under_headings(_BY_HEADING)
