"""The facts that a battlezone's statuses ask about."""

NEAR_A_BRAVE_WARLORD = "within reach of its Warlord's bravado"
BY_A_FIND = "by a marker that its player controls, and that has proved to be"
"""A family of facts, each about one result of Mysterious Objectives."""
