"""The effects from which special rules are declared. All of them are plain data."""

from enum import StrEnum
from typing import ClassVar, TypeAlias

from msgspec import Struct

from wartable.dice import Dice
from wartable.effects.conditions import Condition


class Roll(StrEnum):
    """The rolls that make up an attack in every ruleset. A ruleset names its other rolls itself."""

    SHOTS = "shots"
    HIT = "hit"
    WOUND = "wound"
    SAVE = "save"
    MITIGATION = "mitigation"
    DAMAGE = "damage"


class Scope(StrEnum):
    """Who has an effect."""

    BEARER = "bearer"
    ANY = "any"
    """The whole unit, while at least one of its models has the rule."""
    ALL = "all"
    """The whole unit, while every one of its models has the rule."""


class Which(StrEnum):
    """The dice that a re-roll picks up."""

    FAILED = "failed"
    PASSED = "passed"
    ONES = "ones"
    ANY = "any"
    """Those that the player likes: all that would fail, if only by a modifier."""


ATTACK = "attack"
"""The timing point at which an attack is worked out."""
DEFENCE = "defence"
"""The timing point at which a model's protection against one wound is worked out."""


class _Effect(Struct, frozen=True, kw_only=True, omit_defaults=True, tag_field="effect", tag=str.lower):
    when: Condition | None = None
    scope: Scope = Scope.BEARER

    @property
    def timing(self) -> str:
        """The timing point under which the effect is indexed, and at which the rules ask for it."""
        return ATTACK


class _RollEffect(_Effect, frozen=True):
    roll: str

    @property
    def timing(self) -> str:
        if self.roll in (Roll.SAVE, Roll.MITIGATION):
            return DEFENCE
        return ATTACK if self.roll in (Roll.HIT, Roll.WOUND) else self.roll


class Modify(_Effect, frozen=True):
    """Change a characteristic, or another quantity that the ruleset names."""

    quantity: str
    add: int = 0
    times: int = 1
    to: int | None = None
    over: int = 1
    """What it is divided by, rounding down."""
    stacks_as: str = ""
    """Another rule, of whose additions and this one only the strongest applies."""

    @property
    def timing(self) -> str:
        """The quantity's name."""
        return self.quantity


class Allow(_Effect, frozen=True):
    """Permit something that the ruleset names."""

    what: str

    @property
    def timing(self) -> str:
        """The name of what is permitted."""
        return self.what


class Forbid(_Effect, frozen=True):
    """Prohibit something that the ruleset names."""

    what: str

    @property
    def timing(self) -> str:
        """The name of what is prohibited."""
        return self.what


class ModifyRoll(_RollEffect, frozen=True):
    """Add to each die of a roll."""

    by: int


class Reroll(_RollEffect, frozen=True):
    """Roll dice again: every one that qualifies, or `limit` of them for each bearer."""

    which: Which = Which.FAILED
    limit: int | None = None


class SucceedOn(_RollEffect, frozen=True):
    """A natural roll of `on` or more succeeds, whatever was needed."""

    on: int


class ImproveAP(_Effect, frozen=True):
    """The wound has this Armour Piercing value, unless its own is better."""

    to: int


class Trait(_Effect, frozen=True):
    """The wound has a quality, which is a fact for the conditions of whoever suffers it."""

    name: str


class OnRoll(_RollEffect, frozen=True):
    """A natural roll of `at_least` or more changes the wound that comes of it."""

    at_least: int
    then: ImproveAP | Trait


class Damage(_Effect, frozen=True):
    """Each unsaved wound takes this many Wounds from one model."""

    dice: Dice


class Repeat(_Effect, frozen=True):
    """Each allocated wound becomes this many on the same model, saved one by one."""

    times: int


class ExtraHit(_Effect, frozen=True):
    """Each unsaved wound brings one automatic hit from the same weapon, which brings no more."""


class Backfire(_Effect, frozen=True):
    """A natural hit roll of `on` or less wounds the attacker."""

    on: int = 1


class Save(_Effect, frozen=True):
    """A saving throw of a kind that the ruleset names."""

    kind: str
    on: int

    @property
    def timing(self) -> str:
        """It is asked for with the rest of a defence."""
        return DEFENCE


class Mitigate(_Effect, frozen=True):
    """A roll to ignore an unsaved wound."""

    on: int

    @property
    def timing(self) -> str:
        """It is asked for with the rest of a defence."""
        return DEFENCE


class Trigger(_Effect, frozen=True):
    """Run one of the ruleset's named procedures at a timing point: for what the other effects cannot say."""

    at: str
    procedure: str

    @property
    def timing(self) -> str:
        """The point at which it runs."""
        return self.at


class Incoming(_Effect, frozen=True):
    """An effect on the attacks that are made against the bearer."""

    applies: ModifyRoll | Reroll | Modify | Trait

    @property
    def timing(self) -> str:
        """It is asked for with the rest of a defence."""
        return DEFENCE


class Grant(_Effect, frozen=True):
    """The bearer has another rule too, written as in an army file."""

    rule: str


class Ignore(_Effect, frozen=True):
    """Another rule has no effect on the bearer, or has none at the timing point `only`."""

    rule: str
    only: str | None = None


class Particular(_Effect, frozen=True):
    """The base of the effects that only one ruleset has. Each names its own timing point."""

    at: ClassVar[str] = ATTACK

    @property
    def timing(self) -> str:
        """Its class's timing point."""
        return self.at


class Aura(_Effect, frozen=True):
    """An effect on friendly or on enemy units within so many inches of the bearer."""

    inches: float
    gives: Modify | ModifyRoll | Reroll | Allow | Forbid | Save | Mitigate | Incoming | Trigger | Particular
    enemy: bool = False


Effect: TypeAlias = (
    Modify
    | Allow
    | Forbid
    | ModifyRoll
    | Reroll
    | SucceedOn
    | ImproveAP
    | Trait
    | OnRoll
    | Damage
    | Repeat
    | ExtraHit
    | Backfire
    | Save
    | Mitigate
    | Trigger
    | Incoming
    | Grant
    | Ignore
    | Aura
    | Particular
)
Effects: TypeAlias = list[Effect]
