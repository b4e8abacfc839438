"""What the core Campaign Stratagems do to the units of the player who declared them."""

from wartable.effects.vocabulary import Allow, Effects, Forbid, Grant, Modify, Trigger
from wartable.rulesets.hh2.missions.terms import BE_SCATTERED, RESERVE_TARGET, Arrival
from wartable.rulesets.hh2.special_rules.registry import special_rule
from wartable.rulesets.hh2.stratagem_terms import SWIFT, UNERRING, UNYIELDING, ZEALOUS
from wartable.rulesets.hh2.terms import Timing


@special_rule(SWIFT.name)
def lightning_strike() -> Effects:
    return [Modify(RESERVE_TARGET, to=2), Allow(Arrival.SPARE_THE_LAST_ROLL)]


@special_rule(ZEALOUS.name)
def renewed_zeal() -> Effects:
    return [Trigger(Timing.INSTEAD_OF_BEING_PINNED, ZEALOUS.name)]


@special_rule(UNERRING.name)
def into_hels_heart() -> Effects:
    return [Forbid(BE_SCATTERED)]


@special_rule(UNYIELDING.name)
def no_surrender() -> Effects:
    return [Grant("Fearless")]
