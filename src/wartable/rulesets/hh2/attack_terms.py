"""The facts about an attack's two sides, for the conditions of its own effects and of the defender's.

They hold in estimates too. A rule may be a unit type, a sub-type ('Character' or 'Character Sub-type'), wargear or a
status, in any spelling. Named without an argument it matches any: 'Bulky' matches 'Bulky (2)'.

An attack's own effects, the attacker's Strength and skill, and `Incoming` effects can ask for all of them. A save or a
Damage Mitigation roll can ask for `bearer_has`, `hit_on` and the wound's traits: to tell it more, give the wound a
trait with `Incoming(Trait(...), when=...)`.
"""

from wartable.effects.rulebook import spelling
from wartable.rulesets.hh2.profiles import Stat

PRECISION = "Precision"
"""The trait of a wound that the attacker allocates."""


def target_has(rule: str) -> str:
    """The fact that the commonest kind of model in the target unit has a rule."""
    return f"target has {spelling(rule)}"


def any_target_has(rule: str) -> str:
    """The fact that at least one model of the target unit has a rule."""
    return f"a model of the target has {spelling(rule)}"


def attacker_has(rule: str) -> str:
    """The fact that the attacking model has a rule."""
    return f"attacker has {spelling(rule)}"


def bearer_has(rule: str) -> str:
    """The fact that the model with the effect has a rule: the attacker, or for an `Incoming` effect the defender."""
    return f"bearer has {spelling(rule)}"


def weapon_has(rule: str) -> str:
    """The fact that the attack's weapon is of a type, or has a special rule."""
    return f"weapon has {spelling(rule)}"


def weapon_named(words: str) -> str:
    """The fact that the attack's weapon has these whole words in its name: 'flamer', 'power sword'."""
    return f"weapon named {spelling(words).removesuffix('s')}"


def hit_on(facing: Stat) -> str:
    """The fact, and the trait, that an attack strikes this facing of a Vehicle."""
    return f"hits on the {facing}"
