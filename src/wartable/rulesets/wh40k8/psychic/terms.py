"""The words in which the Psychic phase and abilities meet."""

from enum import StrEnum

from wartable.effects.vocabulary import Particular
from wartable.rulesets.wh40k8.deeds import Deed

SMITE = "Smite"
PERILS = "Perils of the Warp"
"""The rule, and a fact of the mortal wounds that a psyker suffers by it."""


class Limit(StrEnum):
    """A psyker's numbers."""

    MANIFEST = "powers to manifest"
    DENY = "powers to deny"
    EXTRA_POWERS = "further powers to manifest, if it can manifest any"
    RANGE = "range of psychic powers"
    RANGE_TIMES = "multiple of the range of psychic powers"


class Gift(StrEnum):
    """How an ability may change a Psychic test."""

    STEADY_SMITE = "manifest Smite at its printed warp charge"
    NO_PERILS = "ignore Perils of the Warp"
    HALVED_TESTS = "halve Psychic tests"


class Power(Particular, frozen=True):
    """A psychic power that the bearer knows."""

    at = "psychic power"

    warp_charge: int
    deed: Deed
    is_smite: bool = False
    is_variant: bool = False
    """Whether it takes the place of the usual Smite."""


class Aftermath(Particular, frozen=True):
    """The bearer does a deed after each power that it manifests with a test of `least` or more."""

    at = "after a power"

    least: int
    deed: Deed
