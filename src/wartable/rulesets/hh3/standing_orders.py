"""The standing orders that a player is offered, by the names of their rules. Those for real choices start off."""

from wartable.engine.standing_orders import StandingOrder

STANDING_ORDERS = (
    # Movement
    # Shooting
    # Attacks
    StandingOrder("Allocate Wounds", "Allocate wounds, sparing leaders and special weapons"),
    StandingOrder("Order of Groups", "Choose the order of Fire Groups and Strike Groups"),
    StandingOrder("Precision", "Choose the targets of Precision hits"),
    # Assault
    # Titans
    # Psychic powers
    # Reactions and missions
    StandingOrder("Reactions", "Decline every Reaction", on=False),
    StandingOrder("Reserves Test", "Choose the order of Reserves Tests"),
)
