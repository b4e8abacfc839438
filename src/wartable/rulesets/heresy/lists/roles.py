"""Battlefield Roles as lists write them."""

from wartable.effects.rulebook import spelling


def stem(role: str) -> str:
    """What is equal for the spellings of a role, in the singular and the plural."""
    return spelling(role).replace("lords", "lord").removesuffix("s")
