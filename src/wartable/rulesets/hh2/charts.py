"""The charts that turn characteristics into the roll needed."""

_CHARGE_MODIFIERS = ((13, 3), (11, 2), (8, 1), (5, 0), (1, -1))


def to_hit_shooting(ballistic_skill: int) -> int:
    """The roll that a shot needs."""
    return max(2, 7 - ballistic_skill)


def to_hit_again(ballistic_skill: int) -> int | None:
    """The roll that a re-rolled 1 needs at Ballistic Skill 6 or more; None if there is no such re-roll."""
    return max(2, 12 - ballistic_skill) if ballistic_skill >= 6 else None


def charge_modifier(movement: int) -> int | None:
    """What a Movement adds to a Charge roll; None if it may not charge."""
    return next((modifier for least, modifier in _CHARGE_MODIFIERS if movement >= least), None)
