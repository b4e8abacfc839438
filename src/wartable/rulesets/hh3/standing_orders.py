"""The standing orders that a player is offered, by the names of their rules. Those for real choices start off."""

from wartable.engine.standing_orders import StandingOrder as Order
from wartable.engine.standing_orders import under_headings

_BY_HEADING = {
    "Movement": (
        Order("The Rout Sub-phase", "Choose the order in which Routed units Fall Back"),
        Order("Embarking", "Move up to a Transport's Access Points", only_routine=True),
        Order("Joining and Leaving", "Join the largest unit that a model ends beside", on=False),
        Order("Evade", "Evade straight away from the charge", on=False),
    ),
    "Shooting": (
        Order("Declare Weapons", "Fire each weapon that leaves no choice to make", only_routine=True),
        Order("Multiple Shooting Attacks", "Share a Vehicle's weapons among its targets", on=False, weighed=True),
        Order("Targeting a Titan", "Choose the Profile of a Titan to shoot at", on=False, weighed=True),
        Order("Select Fire Group", "Choose the order of a unit's Fire Groups"),
        Order("Void Shields", "Strip void shields with the guns that lose least by it", on=False),
        Order("Blast", "Place Blast markers over the most models", on=False),
        Order("Template", "Lay templates over the most models", on=False),
        Order("Titans and Blast Markers", "Take a scattered Blast on a Titan's sturdiest Profile"),
        Order("Volley Attack", "Always fire the best volley"),
    ),
    "Attacks": (
        Order("Allocate Wounds", "Allocate wounds, sparing leaders and special weapons"),
        Order("Order of Groups", "Choose the order of Fire Groups and Strike Groups"),
        Order("Precision", "Choose the targets of Precision hits"),
    ),
    "Assault": (
        Order("Set-up Move", "Always make the Set-up Move, by the shortest way"),
        Order("Charge Move", "Move chargers into base contact"),
        Order("Choose a Combat", "Choose the order of combats"),
        Order("Melee Weapons", "Fight with the deadliest weapon, except in a Challenge", only_routine=True),
        Order("Declare Engaged Models", "Strike where it hurts most", on=False, weighed=True),
        Order("Pile-in", "Make Pile-in Moves"),
        Order("Return from the Challenge", "Put duellists back in their combats"),
        Order("Order of the Aftermath", "After a draw, let the enemy choose first"),
        Order("Pursue", "Move pursuers by the shortest way"),
    ),
    "Titans": (
        Order("Trampling", "Move models out from under a Titan"),
        Order("Repair Crew", "Repair the Profile that has fewest Hull Points left", on=False),
    ),
    "Psychic powers and factions": (
        Order("Narthecium", "Use a narthecium for the first Check"),
        Order("Nuncio-vox", "Call the best commander on a nuncio-vox"),
    ),
    "Reactions and missions": (
        Order("Reactions", "Decline every Reaction", on=False),
        Order("Regrouping in Reserves", "Leave units in Reserves as they are"),
        Order("Reserves Test", "Choose the order of Reserves Tests"),
    ),
}
STANDING_ORDERS = under_headings(_BY_HEADING)
