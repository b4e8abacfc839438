"""The standing orders that a player is offered, by the names of their rules. Those for real choices start off."""

from wartable.engine.standing_orders import StandingOrder

STANDING_ORDERS = (
    StandingOrder("Allocate Wounds", "Allocate wounds, sparing leaders and special weapons"),
    StandingOrder("The Wound Pool", "Choose the order of Wound Pools"),
    StandingOrder("Which Models can Fire", "Fire a weapon with every model that can"),
    StandingOrder("Select a Weapon", "Choose and fire each unit's weapons", on=False, weighed=True),
    StandingOrder("Defensive Weapons", "Aim Defensive Weapons", on=False, weighed=True),
    StandingOrder("Sponson Mounted", "Aim sponsons that cannot see the target", on=False, weighed=True),
    StandingOrder("Power of the Machine Spirit", "Aim each weapon of such a Vehicle", on=False, weighed=True),
    StandingOrder("Blast", "Place Blast markers over the most models", on=False),
    StandingOrder("Template Weapons", "Lay templates over the most models", on=False),
    StandingOrder("Smoke Launchers", "Decide when to trigger smoke launchers", on=False, weighed=True),
    StandingOrder("Weapon Destroyed", "Choose which weapon a Vehicle loses"),
    StandingOrder("Going to a Door", "Send the nearest model to a door that is to be opened or shut"),
    StandingOrder("System Override", "Never attempt a System Override", on=False),
    StandingOrder("Reactions", "Decline every Reaction", on=False),
    StandingOrder("Displace", "Displace to where the firer sees least", on=False),
    StandingOrder("Primary and Secondary Targets", "Charge only the Primary Target"),
    StandingOrder("Charge Move", "Move charging models into base contact"),
    StandingOrder("Choose a Combat", "Choose the order of combats"),
    StandingOrder("More than One Weapon", "Choose each model's melee weapon"),
    StandingOrder("Pile-in", "Make Pile-in Moves"),
    StandingOrder("Directing Attacks", "Direct attacks between enemy units"),
    StandingOrder("Sweeping Advance", "Always attempt a Sweeping Advance"),
    StandingOrder("Sequencing", "Choose the order of Morale checks"),
)
