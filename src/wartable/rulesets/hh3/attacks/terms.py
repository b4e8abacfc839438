"""The words in which special rules speak to an attack."""

from enum import StrEnum
from functools import cache

from wartable.effects.rulebook import spelling
from wartable.effects.vocabulary import Particular
from wartable.engine.marks import Note, Status
from wartable.engine.state import Lasts

PENETRATION = "penetration"
"""The purpose of the die of an Armour Penetration Test."""

ARMOUR = "Armour Save"
COVER = "Cover Save"
INVULNERABLE = "Invulnerable Save"


class AttackFact(StrEnum):
    """What a condition may ask about an attack, or about the wound that comes of it."""

    # The attack
    UNSEEN = "a target out of sight"
    AT_CLOSE_RANGE = "close range"
    HAZARD = "hits that are no attack"

    # Its target
    ARMOURED = "a target with Armour Values"
    HUGE_TARGET = "a huge target"
    RESISTS_POISON = "a target that resists poison"
    ENDURED = "a target that a natural 2 does not wound"
    FLARE_SHIELDED = "a target behind a flare shield"

    # A hit
    RENDING = "wounds automatically"
    CRITICAL = "Critical Hit"
    PRECISION = "Precision"
    ARMOURBANE = "Armourbane"
    ARMOUR_BREAKER = "Armour-breaker"
    SCANNED = "an augury scanner"
    SEARCHLIT = "lit by searchlights"

    # A wound
    SHREDDING = "one more Damage"
    PENETRATING = "Penetrating Hit"
    GLANCING = "Glancing Hit"
    UNSAVABLE = "wounds that allow no Saving Throw"
    ONLY_INVULNERABLE = "wounds that allow only an Invulnerable Save"


class AttackAct(StrEnum):
    """What a rule may allow or forbid to a model that is attacked."""

    TAKE_COVER = "take cover saves"
    BE_PASSED_OVER = "be passed over although wounded"
    BEAR_THE_BRUNT = "give its unit its toughness, and take its wounds first"
    BE_PICKED_OUT = "be picked out by the attacker"
    BE_HIT_AUTOMATICALLY = "be hit automatically in combat"
    BE_SHOCKED = "gain statuses from hit tests"
    SHRUG_OFF_GLANCES = "lose a hull point in place of a roll for damage"
    LEAVE_A_WRECK = "leave a wreck"


class AttackQuantity(StrEnum):
    """The numbers of an attack, apart from characteristics, that a rule may modify."""

    CLOSE_RANGE = "inches of close range"
    DAMAGE_SUFFERED = "damage suffered"
    ARMOUR_SAVE = "armour save"
    EXPLODES_ON = "roll to explode"


class Jolt(Particular, frozen=True):
    """A natural Hit Test of `on` or more gives the target a Tactical Status, whether or not it hits."""

    status: str
    on: int


class Sap(Particular, frozen=True):
    """An unsaved wound takes a point of a characteristic from the whole unit, for the rest of the battle."""

    stat: str


class Spread(Particular, frozen=True):
    """Each unsaved wound brings a hit of this Strength, with no AP, Damage 1 and no special rules."""

    strength: int


class Crack(Particular, frozen=True):
    """A Penetrating Hit has one more Damage on a further D6 of `on` or more."""

    on: int


@cache
def target_has(kind: str) -> str:
    """The fact that a model of the target has a Type, a Sub-type, a Trait or a Faction, in the singular or plural."""
    return f"a target that is {spelling(kind).removesuffix('s')}"


@cache
def in_combat_with(kind: str) -> str:
    """The same, of any enemy in the attacker's combat."""
    return f"in combat with {spelling(kind).removesuffix('s')}"


@cache
def weapon_has(rule: str) -> str:
    """The fact that the weapon in use has a special rule, named without its value, or a Trait."""
    return f"a weapon with {spelling(rule)}"


@cache
def weapon_named(name: str) -> str:
    """The fact that the weapon in use has a name."""
    return f"a weapon named {spelling(name)}"


def sapped(stat: str) -> Status:
    """The status of a unit that has lost a point of a characteristic."""
    return Status(f"Sapped by Phage ({stat})", Lasts.BATTLE, shown=True, label=f"-1 {stat}")


HURT_BY = Note("last hurt by", Lasts.TURN)
"""On a model: the id of a unit."""

# What waits for the end of the Shooting Attack or the Initiative Step
OVERKILL = Note("damage beyond its wounds", Lasts.PHASE)
"""On each model that has lost a Wound, even if it is 0."""
GLANCES = Note("glancing hits to roll for", Lasts.PHASE)
HURRIED_GLANCES = Note("glancing hits that give no status", Lasts.PHASE)
JOLTED = Note("status to be gained", Lasts.PHASE)
SAPPED = Note("characteristic to be lost", Lasts.PHASE)
