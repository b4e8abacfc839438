"""What one unit does for others: steadying them, guarding them, marking their targets and winning Command Points."""

import re

from wartable.effects.conditions import AnyOf, Condition, Not, all_of
from wartable.effects.vocabulary import Allow, Aura, Effects, Forbid
from wartable.rulesets.wh40k8.abilities.terms import (
    INTERCEPTED,
    Afflicts,
    Guarded,
    LendsLeadership,
    Marks,
    Nerve,
    Refund,
)
from wartable.rulesets.wh40k8.attacks.terms import AttackTiming
from wartable.rulesets.wh40k8.keywords import bearer_is
from wartable.rulesets.wh40k8.phrases.qualifiers import having
from wartable.rulesets.wh40k8.phrases.registry import ABILITIES, phrase
from wartable.rulesets.wh40k8.terms import Act

_REACH = r'(?P<inches>\d{1,2})"(?:: \[(?P<keywords>.+)\])?'
_ROLLS = range(2, 7)


def _whom(match: re.Match[str]) -> Condition | None:
    return having(match["keywords"]) if match["keywords"] else None


@phrase("Lends Leadership")
def lends_leadership(reach: str) -> Effects | None:
    """'6": [KROOT]': friendly units so near, with any keywords given, may take Morale tests on its Leadership."""
    match = re.fullmatch(_REACH, reach)
    return None if match is None else [LendsLeadership(int(match["inches"]), _whom(match))]


@phrase("Mob Rule")
def mob_rule() -> Effects:
    """Its Leadership for Morale may be its number of models, or that of a friend within 6" that has this too."""
    return [Allow(Nerve.MOB)]


@phrase("Bonding Knife Ritual", "Bonding Knife")
def bonding_knife_ritual() -> Effects:
    """It passes a Morale test if the die shows 6."""
    return [Allow(Nerve.PASS_ON_A_SIX)]


@phrase("Summary Execution")
def summary_execution() -> Effects:
    """An ASTRA MILITARUM unit within 6" that fails a Morale test may lose a model, and roll again."""
    return [Aura(6, Allow(Nerve.EXECUTION, when=bearer_is("ASTRA MILITARUM")))]


@phrase("Saviour Protocols")
def saviour_protocols(on: int = 1) -> Effects | None:
    """A DRONE unit may take a wound, as a mortal one, for INFANTRY or a BATTLESUIT within 3": on the roll, if given."""
    wards, drones = having("INFANTRY or BATTLESUIT"), AnyOf((bearer_is("DRONE"), bearer_is("DRONES")))
    return [Aura(3, Guarded(AttackTiming.WOUNDED, on, 3, drones, when=wards))] if on in (1, *_ROLLS) else None


@phrase("Bodyguard")
def bodyguard(terms: str) -> Effects | None:
    """'2+, 3": [CHARACTER]': on that roll it may take a mortal wound for each Wound that such a friend would lose."""
    if (match := re.fullmatch(rf"(?P<on>[1-6])\+, {_REACH}", terms)) is None:
        return None
    inches = int(match["inches"])
    return [
        Aura(
            inches, Guarded(AttackTiming.LOSING, int(match["on"]), inches, when=all_of(Not(INTERCEPTED), _whom(match)))
        )
    ]


@phrase("Unquestioning Loyalty")
def unquestioning_loyalty() -> Effects:
    """On 4+ one of its models is slain to spare a GENESTEALER CULTS CHARACTER within 3" an unsaved or mortal wound."""
    return [Aura(3, Guarded(AttackTiming.UNSAVED, 4, 3, when=having("GENESTEALER CULTS + CHARACTER")))]


@phrase("Cannot shoot")
def cannot_shoot() -> Effects:
    return [Forbid(Act.SHOOT)]


@phrase("Markerlights")
def markerlights() -> Effects:
    """On a unit: the table of benefits, which is applied whenever a Markerlight hits."""
    return []


@phrase("Markerlight")
def markerlight() -> Effects | None:
    """On a weapon: it does no damage, and each hit helps T'AU EMPIRE models to shoot at the target in that phase."""
    handling = ABILITIES.reads_as("No damage; Fired alone, not if [VEHICLE]")
    return handling and [*handling, Marks()]


@phrase("Hits give")
def hits_give(written: str) -> Effects | None:
    """'Name = phrases': a unit that it hits has that ability until the end of the turn."""
    return [Afflicts(written)] if ABILITIES.is_applied(written) else None


@phrase("Dazzles")
def dazzles() -> Effects | None:
    """It does no damage, and INFANTRY that it hits are -1 to hit until the end of the turn."""
    return ABILITIES.reads_as("No damage; Hits give (Dazzled = Hit modifier (-1)), against [INFANTRY]")


@phrase("Refunds Command Points")
def refunds_command_points(on: int) -> Effects | None:
    """While it is on the table, each Command Point that its player spends comes back on this roll."""
    return [Refund(on)] if on in _ROLLS else None


@phrase("Refunds Stratagems")
def refunds_stratagems(on: int) -> Effects | None:
    """While it is on the table, all the cost of each of its player's Stratagems comes back on this roll."""
    return [Refund(on, whole=True)] if on in _ROLLS else None


@phrase("Steals Command Points")
def steals_command_points(on: int) -> Effects | None:
    """While it is on the table, each of the enemy's Stratagems gives its player a Command Point on this roll."""
    return [Refund(on, enemy=True)] if on in _ROLLS else None
