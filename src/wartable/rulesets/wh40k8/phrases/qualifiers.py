"""When a phrase applies, and to whom."""

import re
import zlib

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
    Scope,
)
from wartable.rulesets.wh40k8.abilities.terms import Circumstance, Family
from wartable.rulesets.wh40k8.keywords import attacker_is, bearer_is, keyword, target_is
from wartable.rulesets.wh40k8.phrasebook import Qualify, only_when
from wartable.rulesets.wh40k8.phrases.registry import qualifier
from wartable.rulesets.wh40k8.profiles import WeaponType
from wartable.rulesets.wh40k8.psychic.terms import PERILS
from wartable.rulesets.wh40k8.terms import PHASES, Fact, in_phase, in_round, using

_SHAREABLE = Modify | ModifyRoll | Reroll | Allow | Forbid | Save | Mitigate | Incoming | Particular
_CONDITIONS: dict[str, Condition] = {
    "when shooting": Fact.SHOOTING,
    "against shooting": Fact.SHOOTING,
    "in melee": Fact.MELEE,
    "in overwatch": Fact.OVERWATCH,
    "within half range": Fact.HALF_RANGE,
    "in cover": Fact.IN_COVER,
    "against the closest": Fact.CLOSEST,
    "against the closest visible": Fact.CLOSEST_VISIBLE,
    "against mortal wounds": Fact.MORTAL_WOUND,
    "against psychic powers": Fact.PSYCHIC_POWER,
    "against perils": PERILS,
    "if stationary": Not(Fact.UNIT_MOVED),
    "if it moved": Fact.UNIT_MOVED,
    "if it advanced": Fact.ADVANCED,
    "if it fell back": Fact.FELL_BACK,
    "if it charged": Fact.CHARGED,
    "if it was charged": Fact.WAS_CHARGED,
    "if it intervened": Fact.INTERVENED,
    "if it charged or intervened": AnyOf((Fact.CHARGED, Fact.INTERVENED)),
    "if it charged or was charged": AnyOf((Fact.CHARGED, Fact.WAS_CHARGED, Fact.INTERVENED)),
    "in its own turn": Fact.OWN_TURN,
    "while engaged": Fact.ENGAGED,
    "while wounded": Circumstance.WOUNDED,
    **{in_phase(phase): in_phase(phase) for phase in PHASES},
}
_WHOSE = {"against": target_is, "from": attacker_is, "if": bearer_is}
_TYPES = {each.lower(): each for each in WeaponType}


def having(keywords: str, whose: str = "if") -> Condition:
    """The condition that keywords are had, as in 'ORK + INFANTRY or ORK + not VEHICLE'."""

    def one(word: str) -> Condition:
        return Not(one(word[4:])) if word.startswith("NOT ") else _WHOSE[whose](word)

    choices = keyword(keywords).split(" OR ")
    return AnyOf(tuple(AllOf(tuple(one(word.strip()) for word in each.split("+"))) for each in choices))


def bracketed(written: str) -> str | None:
    """The keywords in '[ORK + INFANTRY]'; None for anything else."""
    match = re.fullmatch(r"\[([^][]+)\]", written)
    return match[1] if match else None


def provided(condition: Condition, negated: str | None) -> Qualify:
    """What a qualifier does if it is a condition that 'not' may come before."""
    return only_when(Not(condition) if negated else condition)


@qualifier(r"(not )?(.+)", *_CONDITIONS)
def _circumstance(negated: str | None, words: str) -> Qualify | None:
    condition = _CONDITIONS.get(words.lower())
    return None if condition is None else provided(condition, negated)


@qualifier(r"(not )?with (.+) weapons", "with heavy weapons", "with pistol or melee weapons")
def _weapon_types(negated: str | None, types: str) -> Qualify | None:
    """The attack is made with a weapon of one of some Types."""
    named = types.lower().split(" or ")
    if not set(named) <= _TYPES.keys():
        return None
    facts = tuple(using(_TYPES[each]) for each in named)
    return provided(AnyOf(facts) if len(facts) > 1 else facts[0], negated)


@qualifier(r"(not )?(against|from|if) \[(.+)\]", "against [FLY or MONSTER]", "from [PSYKER]", "if [ORK + not BIKER]")
def _keywords(negated: str | None, whose: str, keywords: str) -> Qualify:
    """The keywords of the target, of the attacker, or of the model itself."""
    return provided(having(keywords, whose.lower()), negated)


@qualifier(r"(not )?if it charged or was charged by \[(.+)\]", "if it charged or was charged by [SLAANESH]")
def _clashed(negated: str | None, keywords: str) -> Qualify:
    """In this turn it has charged a unit with some keywords, or been charged by one."""
    return provided(Family.CLASHED.of(keywords), negated)


@qualifier(r"(not )?(in|from) round ([1-7])", "in round 1", "from round 3")
def _round(negated: str | None, how: str, number: str) -> Qualify:
    """In one battle round, or in that and every later one."""
    return provided(in_round(int(number)) if how.lower() == "in" else Family.FROM_ROUND.of(number), negated)


@qualifier(r"(not )?with (\d{1,2}) or more models", "with 20 or more models")
def _size(negated: str | None, models: str) -> Qualify:
    """Its unit has so many left."""
    return provided(Family.SIZE.of(models), negated)


@qualifier(
    r'(not )?while within (\d{1,2})" of (?:an?|(another)) (friendly|enemy) (?:\[(.+)\] )?unit(?: with (.+))?',
    'while within 1" of an enemy [CHARACTER] unit',
    'while within 24" of another friendly unit with Synapse',
)
def _near(
    negated: str | None, inches: str, other: str | None, side: str, keywords: str | None, ability: str | None
) -> Qualify:
    """Its unit is near one with some keywords, or with an ability of some name."""
    return provided(Family.NEAR.of(inches, side.lower(), other or "", keywords or "", ability or ""), negated)


@qualifier(r"for (?:its|this) unit|(if all its unit has it)", "for its unit", "if all its unit has it")
def _whole_unit(if_all: str | None) -> Qualify:
    """Every model in its unit has the effect while one has the ability, or only while all of them do."""
    return lambda effect: (
        None if isinstance(effect, Aura) else replace(effect, scope=Scope.ALL if if_all else Scope.ANY)
    )


@qualifier(
    r'for (other )?(friendly|enemy) (?:\[(.+)\] )?(units|models) (wholly )?within (\d{1,2})"',
    'for friendly [ORK + INFANTRY] units within 6"',
    'for other friendly units wholly within 9"',
    'for enemy models within 3"',
)
def _aura(other: str | None, side: str, keywords: str | None, whom: str, wholly: str | None, inches: str) -> Qualify:
    """An aura. Any other qualifier is asked of those who feel it."""
    words = (other or "").strip(), whom, (wholly or "").strip()
    reach = " ".join(filter(None, words)).lower()

    def spread(effect: Effect) -> Effect | None:
        if not isinstance(effect, _SHAREABLE):
            return None
        # The checksum tells this aura's bearers from those of another with the same reach.
        exactly = Family.REACHED.of(inches, side.lower(), reach, zlib.crc32(repr(effect).encode()))
        when = all_of(having(keywords) if keywords else None, effect.when, None if reach == "units" else exactly)
        return Aura(int(inches), replace(effect, when=when), enemy=side.lower() == "enemy")

    return spread
