"""When a phrase applies, and to whom."""

from msgspec.structs import replace

from wartable.effects.conditions import AllOf, AnyOf, Condition, Not, all_of
from wartable.effects.vocabulary import (
    Allow,
    Aura,
    Effect,
    Forbid,
    Incoming,
    Mitigate,
    Modify,
    ModifyRoll,
    Particular,
    Reroll,
    Save,
)
from wartable.rulesets.wh40k8.keywords import attacker_is, bearer_is, keyword, target_is
from wartable.rulesets.wh40k8.phrasebook import Qualify, only_when
from wartable.rulesets.wh40k8.phrases.registry import qualifier
from wartable.rulesets.wh40k8.profiles import WeaponType
from wartable.rulesets.wh40k8.terms import PHASES, Fact, in_phase, using

_SHAREABLE = Modify | ModifyRoll | Reroll | Allow | Forbid | Save | Mitigate | Incoming | Particular
_CONDITIONS: dict[str, Condition] = {
    "when shooting": Fact.SHOOTING,
    "against shooting": Fact.SHOOTING,
    "in melee": Fact.MELEE,
    "in overwatch": Fact.OVERWATCH,
    "within half range": Fact.HALF_RANGE,
    "against mortal wounds": Fact.MORTAL_WOUND,
    "if stationary": Not(Fact.UNIT_MOVED),
    "if it advanced": Fact.ADVANCED,
    "if it fell back": Fact.FELL_BACK,
    "if it charged": Fact.CHARGED,
    "if it charged or was charged": AnyOf((Fact.CHARGED, Fact.WAS_CHARGED, Fact.INTERVENED)),
    **{in_phase(phase): in_phase(phase) for phase in PHASES},
    **{f"with {each.lower()} weapons": using(each) for each in WeaponType},
}
_WHOSE = {"against": target_is, "from": attacker_is, "if": bearer_is}


def having(keywords: str, whose: str = "if") -> Condition:
    """The condition that keywords are had, as in 'ORK + INFANTRY or ORK + not VEHICLE'."""

    def one(word: str) -> Condition:
        return Not(one(word[4:])) if word.startswith("not ") else _WHOSE[whose](keyword(word))

    return AnyOf(tuple(AllOf(tuple(one(word.strip()) for word in each.split("+"))) for each in keywords.split(" or ")))


@qualifier(r"(not )?(.+)")
def _circumstance(negated: str | None, words: str) -> Qualify | None:
    condition = _CONDITIONS.get(words.lower())
    return None if condition is None else only_when(Not(condition) if negated else condition)


@qualifier(r"(against|from|if) \[(.+)\]")
def _keywords(whose: str, keywords: str) -> Qualify:
    return only_when(having(keywords, whose.lower()))


@qualifier(r'for (friendly|enemy) (?:\[(.+)\] )?units within (\d+)"')
def _aura(side: str, keywords: str | None, inches: str) -> Qualify:
    def spread(effect: Effect) -> Effect | None:
        if not isinstance(effect, _SHAREABLE):
            return None
        felt = replace(effect, when=all_of(having(keywords) if keywords else None, effect.when))
        return Aura(int(inches), felt, enemy=side.lower() == "enemy")

    return spread
