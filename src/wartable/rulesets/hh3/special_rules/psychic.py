"""Psykers, Force, and the six core disciplines. Their weapons are in `lists/disciplines.toml`."""

from wartable.effects.conditions import all_of, unless
from wartable.effects.vocabulary import (
    Allow,
    Aura,
    Effects,
    Forbid,
    Grant,
    ImproveAP,
    Modify,
    Roll,
    SucceedOn,
    Trigger,
)
from wartable.rulesets.hh3.assault.terms import AssaultTiming, playing
from wartable.rulesets.hh3.attacks.terms import weapon_has
from wartable.rulesets.hh3.profiles import Stat, WeaponStat, trait_rule
from wartable.rulesets.hh3.psychic import terms
from wartable.rulesets.hh3.psychic.terms import REACH, lapsed, wielding
from wartable.rulesets.hh3.special_rules.registry import special_rule
from wartable.rulesets.hh3.terms import Act, Fact, Timing

_PSYKER = Grant(trait_rule(terms.PSYKER))
_DOUBLED = {
    **{stat.value: (stat,) for stat in (WeaponStat.FP, WeaponStat.RS, WeaponStat.AM, WeaponStat.SM, WeaponStat.D)},
    "S": (WeaponStat.RS, WeaponStat.SM),
    "A": (WeaponStat.AM,),
}


@special_rule(trait_rule(terms.PSYKER))
def psyker() -> Effects:
    return [Allow(wielding(terms.NULLIFY))]


@special_rule("Force")
def force(stat: str) -> Effects | None:
    return channelling(stat) and [Allow(terms.CHANNEL)]


@special_rule(terms.CHANNELLING)
def channelling(stat: str) -> Effects | None:
    when = weapon_has("Force")
    if stat.upper() == WeaponStat.AP:
        return [ImproveAP(to=2, when=when)]
    return [Modify(each, times=2, when=when) for each in _DOUBLED.get(stat.upper(), ())] or None


@special_rule("Biomancy")
def biomancy() -> Effects:
    rage = terms.BIOMANTIC_RAGE
    return [_PSYKER, Grant("Impact (S)"), Allow(wielding(rage)), Aura(REACH, Trigger(Timing.BEFORE_VOLLEYS, rage))]


@special_rule(terms.RAGING.name)
def raging() -> Effects:
    return [
        *(Modify(stat, add=2, when=unless(lapsed(terms.RAGING))) for stat in (Stat.S, Stat.T)),
        Forbid(Act.SHOOT, when=Fact.VOLLEY),
    ]


@special_rule("Pyromancy")
def pyromancy() -> Effects:
    return [_PSYKER, Grant("Explodes (4+)")]


@special_rule("Telekinesis")
def telekinesis() -> Effects:
    barrier = terms.FORCE_BARRIER
    triggers = (Trigger(timing, barrier) for timing in (Timing.SHOT_AT, Timing.CHARGED))
    return [_PSYKER, Grant("Shrouded (4+)"), Allow(wielding(barrier)), *triggers]


@special_rule(terms.BARRIER.name)
def barrier() -> Effects:
    return [
        Grant("Shrouded (3+)", when=unless(lapsed(terms.BARRIER))),
        Trigger(AssaultTiming.BEFORE_FIGHTING, terms.BARRIER_FALLS),
    ]


@special_rule("Divination")
def divination() -> Effects:
    blessing, gambit = terms.FORESIGHTS_BLESSING, terms.EVERY_STRIKE_FORESEEN
    return [
        _PSYKER,
        Grant("Duellist's Edge (2)"),
        Allow(wielding(blessing)),
        Aura(REACH, Trigger(Timing.BEFORE_FIRE_GROUPS, blessing)),
        Trigger(AssaultTiming.FACE_OFF, gambit),
        SucceedOn(Roll.HIT, 2, when=playing(gambit)),
    ]


@special_rule(terms.FORESIGHTED.name)
def foresighted() -> Effects:
    return [Grant("Precision (5+)", when=unless(lapsed(terms.FORESIGHTED)))]


@special_rule("Telepathy")
def telepathy() -> Effects:
    burst = terms.MIND_BURST
    return [_PSYKER, Grant("Fear (1)"), Allow(wielding(burst)), Trigger(Timing.INSTEAD_OF_MOVING, burst)]


@special_rule("Thaumaturgy")
def thaumaturgy() -> Effects:
    return [
        _PSYKER,
        Grant("Hatred (Psykers)"),
        Allow(wielding(terms.RESURRECTION)),
        Trigger(Timing.BEFORE_CASUALTIES, terms.RESURRECTION),
        Allow(wielding(terms.TRANQUILLITY)),
        Trigger(Timing.START_EFFECTS, terms.TRANQUILLITY),
    ]


@special_rule(terms.TRANQUIL.name)
def tranquil() -> Effects:
    becalmed = unless(lapsed(terms.TRANQUIL))
    armed = all_of(weapon_has(terms.PSYCHIC), becalmed)
    return [
        Modify(Stat.WP, add=-2, when=all_of(terms.MANIFESTING, becalmed)),
        *(Modify(stat, add=-1, when=armed) for stat in (WeaponStat.RS, WeaponStat.SM)),
    ]
