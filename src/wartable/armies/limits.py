"""Bounds on an army list, far above what players bring, so that no file can exhaust time or memory."""

from wartable.errors import BadInputError
from wartable.files import DEEPEST_NESTING as DEEPEST_NESTING
from wartable.files import MEGABYTE

LARGEST_FILE = 20 * MEGABYTE
"""Also the most that a zipped roster may unpack to."""
MOST_PARTS_OF_A_ROSTER = 500_000
"""Its tags and attributes, or in JSON its values."""
MOST_FILES_IN_A_ZIP = 100
MOST_MODELS = 5000
MOST_WEAPONS_ON_A_MODEL = 100
MOST_EFFECTS_IN_A_RULE = 50
MOST_POINTS_FOR_A_UNIT = 1_000_000
MOST_RATING = 10_000
"""For a Power Rating, or a number of Command Points."""
MOST_ROWS_IN_A_TRACK = 20


def at_most(limit: int, count: int, things: str) -> None:
    """Refuse a count that is over its limit."""
    if count > limit:
        raise BadInputError(f"{count:,} {things} are more than the limit of {limit:,}. Check the numbers.")
