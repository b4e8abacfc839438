"""What a player should know of an army before playing it."""

from typing import NamedTuple

from wartable.armies.army import Army, RuleUse, Verdict
from wartable.errors import BadInputError
from wartable.rulesets.armies import check_army, command_points, rule_uses, validate


class Review(NamedTuple):
    """Whether an army can be played, whether it is legal, and which of its rules are not applied."""

    army: Army
    fault: str = ""
    """Why it cannot be played. If there is such a fault, nothing else is known."""
    verdict: Verdict = Verdict(())
    rules: int = 0
    unapplied: tuple[RuleUse, ...] = ()
    read: tuple[RuleUse, ...] = ()
    """The rules whose names do not say what they were understood to do."""
    command_points: int | None = None


def review(army: Army, mission: str | None = None) -> Review:
    """An army's review, for a mission if one is chosen."""
    try:
        validate(army)
    except BadInputError as error:
        return Review(army, fault=str(error))
    uses = rule_uses(army)
    unapplied = tuple(use for use in uses if not use.applied)
    read = tuple(use for use in uses if use.readings)
    return Review(army, "", check_army(army, mission=mission), len(uses), unapplied, read, command_points(army))
