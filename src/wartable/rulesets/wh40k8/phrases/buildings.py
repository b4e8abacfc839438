"""Buildings, and the guns that are built into them."""

from wartable.effects.vocabulary import Allow, Effects, Forbid
from wartable.rulesets.wh40k8.attacks.terms import Exposed, Knack, Knacks
from wartable.rulesets.wh40k8.keywords import Keyword
from wartable.rulesets.wh40k8.phrases.qualifiers import having
from wartable.rulesets.wh40k8.phrases.registry import phrase
from wartable.rulesets.wh40k8.shooting.terms import Firing
from wartable.rulesets.wh40k8.terms import Act, Fact
from wartable.rulesets.wh40k8.transports.terms import Capacity, Carriage, Evacuation

CRUSHED_ON = 3


@phrase("Structure")
def structure() -> Effects:
    """It never moves, fights or counts at a marker, and is hit automatically in melee."""
    barred = map(Forbid, (Act.MOVE, Act.CHARGE, Act.FIGHT, Act.HOLD_OBJECTIVES))
    return [*barred, Exposed(Knack(Knacks.AUTO_HIT), when=Fact.MELEE)]


@phrase("Garrison")
def garrison(places: int) -> Effects:
    """So many INFANTRY can shelter in it and shoot from it. If it falls, each is slain on a 1, 2 or 3."""
    shooting = Allow(Firing.FROM_ABOARD), Allow(Carriage.GARRISON)
    return [Capacity(places, having(Keyword.INFANTRY)), Evacuation(CRUSHED_ON), *shooting]


@phrase("Can be captured")
def can_be_captured() -> Effects:
    """While it is empty the enemy can garrison it, and it is then theirs."""
    return [Allow(Carriage.CHANGE_HANDS)]


@phrase("No target inside its least range")
def no_target_inside_its_least_range() -> Effects:
    """The weapon cannot target a unit that has any model so near."""
    return [Forbid(Firing.AT_THE_FAR_SIDE)]
