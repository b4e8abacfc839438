"""What a player asks about an attack, in words that hold for every ruleset."""

import math

from msgspec import Struct

from wartable.errors import BadInputError, unknown

FACINGS = ("front", "side", "rear")
USUAL_RANGE = 12.0
MOST_UNDER = 100
WIDEST_SPACING = 12


class Question(Struct, frozen=True, kw_only=True, forbid_unknown_fields=True):
    """The circumstances of an attack. Each field is the option of `wartable odds` with its name."""

    range: float = USUAL_RANGE
    melee: bool = False
    fight: bool = False
    charged: bool = False
    moved: bool = False
    weapons: tuple[str, ...] = ()
    cover: str = ""
    in_cover: bool = False
    attacker_rules: tuple[str, ...] = ()
    target_rules: tuple[str, ...] = ()
    facing: str = ""
    """Empty for the front, or in close combat for the facing that the rules give."""
    profile: str = ""
    """The part of a Titan that is aimed at. Empty for the one that it stands on."""
    objective: str = ""
    """A Strategic Objective, which is attacked in place of the target."""
    under: int | None = None
    spacing: float = 1.0
    ranks: int = 2

    def __post_init__(self) -> None:
        if not (math.isfinite(self.range) and self.range >= 0):
            raise BadInputError(f"The range must be 0 inches or more, not {self.range:g}.")
        if not 0 <= self.spacing <= WIDEST_SPACING:
            raise BadInputError(f"The spacing must be from 0 to {WIDEST_SPACING} inches, not {self.spacing:g}.")
        if self.ranks < 1:
            raise BadInputError(f"A unit stands in 1 rank or more, not {self.ranks}.")
        if self.under is not None and not 0 <= self.under <= MOST_UNDER:
            raise BadInputError(f"From 0 to {MOST_UNDER} models can be under a marker, not {self.under}.")
        if self.objective and self.in_combat:
            raise BadInputError("A Strategic Objective can only be shot at. Leave out close combat.")
        if self.facing and self.facing.casefold() not in FACINGS:
            raise unknown("facing", self.facing, FACINGS)

    def __str__(self) -> str:
        """The circumstances in a phrase."""
        attack = (
            "a round of combat" if self.fight else "close combat" if self.in_combat else f'shooting at {self.range:g}"'
        )
        attack = "a Strategic Attack" if self.objective else attack
        details = {
            "after a charge": self.charged,
            "after moving": self.moved,
            f"{self.cover} cover": self.cover,
            "in cover": self.in_cover,
            f"{self.facing.casefold()} armour": self.facing,
            f"aimed at the {self.profile.title()}": self.profile and not self.objective,
            f"{self.under} under each marker": self.under is not None,
        }
        sides = {"attacker": self.attacker_rules, "target": self.target_rules}
        rules = [f"{side} with {' and '.join(added)}" for side, added in sides.items() if added]
        return ", ".join([attack, *(detail for detail, holds in details.items() if holds), *rules])

    @property
    def added_rules(self) -> tuple[str, ...]:
        """The rules that it gives to either side."""
        return self.attacker_rules + self.target_rules

    @property
    def in_combat(self) -> bool:
        """Whether it is about close combat. Only there can it matter that the attacker charged."""
        return self.melee or self.fight or self.charged
