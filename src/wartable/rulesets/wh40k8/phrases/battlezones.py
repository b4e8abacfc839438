"""What battlezones do to the units that fight in them."""

from wartable.effects.vocabulary import Allow, Effects, Forbid, Modify
from wartable.rulesets.wh40k8.missions.battlezones.terms import BY_A_FIND, NEAR_A_BRAVE_WARLORD
from wartable.rulesets.wh40k8.movement.terms import Going
from wartable.rulesets.wh40k8.phrasebook import Qualify, only_when
from wartable.rulesets.wh40k8.phrases.registry import phrase, qualifier
from wartable.rulesets.wh40k8.psychic.terms import Limit
from wartable.rulesets.wh40k8.terms import Act


@phrase("Halve Move")
def halve_move() -> Effects:
    """Its Move is halved, rounding up."""
    return [Forbid(Going.MOVE_IN_FULL)]


@phrase("Emboldened by the Warlord")
def emboldened_by_the_warlord() -> Effects:
    """What a Warlord's Insane Bravado gives his army."""
    return [Allow(Act.PASS_MORALE, when=NEAR_A_BRAVE_WARLORD)]


@phrase("Amplified powers")
def amplified_powers() -> Effects:
    """If it can manifest powers, it may attempt one more, and each has twice its range."""
    return [Modify(Limit.EXTRA_POWERS, add=1), Modify(Limit.RANGE_TIMES, times=2)]


@qualifier(r"by its side's (.+)", "by its side's Scatterfield")
def _by_a_find(find: str) -> Qualify:
    """Its unit is within 3" of such a Mysterious Objective, which its player controls."""
    return only_when(f"{BY_A_FIND}#{find}")
