"""What one unit does for others: steadying them, guarding them, marking their targets and winning Command Points."""

import re

from wartable.effects.conditions import Condition, Not, all_of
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
from wartable.rulesets.wh40k8.phrases.qualifiers import bracketed, having
from wartable.rulesets.wh40k8.phrases.registry import ABILITIES, phrase
from wartable.rulesets.wh40k8.terms import Act

_REACH = r'(?P<inches>\d{1,2})"?(?:: \[(?P<keywords>.+)\])?'
_ROLLS = range(2, 7)


def _whom(match: re.Match[str]) -> Condition | None:
    return having(match["keywords"]) if match["keywords"] else None


@phrase("Lends Leadership")
def lends_leadership(reach: str) -> Effects | None:
    """'6": [KROOT]': friendly units so near, with any keywords given, may use its Leadership."""
    match = re.fullmatch(_REACH, reach)
    return None if match is None else [LendsLeadership(int(match["inches"]), _whom(match))]


@phrase("Mob Rule")
def mob_rule() -> Effects:
    """Its Leadership may be its number of models, or that of a friend within 6" that has this too."""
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
def saviour_protocols(terms: str = "") -> Effects | None:
    """'2+: [SEPT]', or either: a DRONE unit may take a wound, as a mortal one, for INFANTRY or a BATTLESUIT near it."""
    if (match := re.fullmatch(r"(?:([2-6])\+?(?:: |$))?(?:\[([^][]+)\])?", terms)) is None:
        return None
    sept = having(match[2]) if match[2] else None
    wards, drones = (all_of(sept, having(each)) for each in ("INFANTRY or BATTLESUIT", "DRONE or DRONES"))
    return [Aura(3, Guarded(AttackTiming.WOUNDED, int(match[1] or 1), 3, drones, when=wards))]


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
def unquestioning_loyalty(cult: str = "") -> Effects | None:
    """On 4+ one of its models is slain to spare a CHARACTER (of that cult) within 3" an unsaved or mortal wound."""
    if (kin := bracketed(cult or "[GENESTEALER CULTS]")) is None:
        return None
    wards, guards = all_of(having(kin), bearer_is("CHARACTER")), having(f"{kin} or BROOD BROTHERS") if cult else None
    return [Aura(3, Guarded(AttackTiming.UNSAVED, 4, 3, guards, when=wards))]


@phrase("Cannot shoot")
def cannot_shoot() -> Effects:
    return [Forbid(Act.SHOOT)]


@phrase("Cannot act")
def cannot_act() -> Effects:
    return [Forbid(act) for act in (Act.MOVE, Act.MANIFEST, Act.SHOOT, Act.CHARGE, Act.FIGHT)]


@phrase("Markerlights")
def markerlights() -> Effects:
    """On a unit: the table of benefits, which is applied whenever a Markerlight hits."""
    return []


@phrase("Markerlight")
def markerlight(cover_lost_at: int = 3) -> Effects | None:
    """On a weapon: no damage, and each hit helps the T'AU EMPIRE to shoot. In the Index, cover is lost at 4 hits."""
    handling = ABILITIES.reads_as("No damage; Fired alone, not if [VEHICLE]")
    return [*handling, Marks(cover_lost_at)] if handling and cover_lost_at in (3, 4) else None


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
