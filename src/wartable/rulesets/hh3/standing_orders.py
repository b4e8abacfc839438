"""The standing orders that a player is offered, by the names of their rules. Those for real choices start off."""

from wartable.engine.standing_orders import StandingOrder

STANDING_ORDERS = (
    # Movement
    StandingOrder("The Rout Sub-phase", "Choose the order in which Routed units Fall Back"),
    StandingOrder("Embarking", "Move up to a Transport's Access Points"),
    StandingOrder("Joining and Leaving", "Join the largest unit that a model ends beside", on=False),
    StandingOrder("Evade", "Evade straight away from the charge", on=False),
    # Shooting
    StandingOrder("Declare Weapons", "Fire each weapon that leaves no choice to make", only_routine=True),
    StandingOrder("Multiple Shooting Attacks", "Share a Vehicle's weapons among its targets", on=False, weighed=True),
    StandingOrder("Targeting a Titan", "Choose the Profile of a Titan to shoot at", on=False, weighed=True),
    StandingOrder("Select Fire Group", "Order Fire Groups, with light guns first against void shields", on=False),
    StandingOrder("Blast", "Place Blast markers over the most models", on=False),
    StandingOrder("Template", "Lay templates over the most models", on=False),
    StandingOrder("Titans and Blast Markers", "Take a scattered Blast on a Titan's sturdiest Profile"),
    StandingOrder("Volley Attack", "Always fire the best volley"),
    # Attacks
    StandingOrder("Allocate Wounds", "Allocate wounds, sparing leaders and special weapons"),
    StandingOrder("Order of Groups", "Choose the order of Fire Groups and Strike Groups"),
    StandingOrder("Precision", "Choose the targets of Precision hits"),
    # Assault
    StandingOrder("Set-up Move", "Always make the Set-up Move, by the shortest way"),
    StandingOrder("Charge Move", "Move chargers into base contact"),
    StandingOrder("Choose a Combat", "Choose the order of combats"),
    StandingOrder("Melee Weapons", "Fight with the deadliest weapon", on=False, weighed=True),
    StandingOrder("Declare Engaged Models", "Strike where it hurts most", on=False, weighed=True),
    StandingOrder("Pile-in", "Make Pile-in Moves"),
    StandingOrder("Return from the Challenge", "Put duellists back in their combats"),
    StandingOrder("Order of the Aftermath", "After a draw, let the enemy choose first"),
    StandingOrder("Pursue", "Move pursuers by the shortest way"),
    # Titans
    StandingOrder("Trampling", "Move models out from under a Titan"),
    StandingOrder("Repair Crew", "Repair the Profile that has fewest Hull Points left", on=False),
    # Psychic powers and factions
    StandingOrder("Narthecium", "Use a narthecium for the first Check"),
    StandingOrder("Nuncio-vox", "Call the best commander on a nuncio-vox"),
    # Reactions and missions
    StandingOrder("Reactions", "Decline every Reaction", on=False),
    StandingOrder("Reserves Test", "Choose the order of Reserves Tests"),
)
