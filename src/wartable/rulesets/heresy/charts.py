"""The charts for hitting in close combat and for wounding, and the test on two dice."""


def to_hit_melee(attacker: int, defender: int) -> int:
    """The roll that a blow needs, from the two Weapon Skills."""
    if 2 * defender <= attacker:
        return 2
    if defender <= attacker:
        return 3 if defender < attacker else 4
    return 5 if defender < 2 * attacker else 6


def to_wound(strength: int, toughness: int) -> int | None:
    """The roll that a hit needs; None if it cannot wound."""
    if strength <= 0 or toughness - strength >= 4:
        return None
    return min(6, max(2, 4 + toughness - strength))


def is_passed(total: int, against: int) -> bool:
    """Whether a roll of 2D6 passes a test such as Leadership. A double 1 always does, and a double 6 never."""
    return total <= max(2, min(against, 11))
