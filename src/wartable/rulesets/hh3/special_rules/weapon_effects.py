"""The rules that change a weapon's characteristics, its hits or its wounds."""

import re

from wartable.effects.conditions import Condition, all_of, any_of, unless
from wartable.effects.vocabulary import (
    Backfire,
    Effect,
    Effects,
    ImproveAP,
    Modify,
    ModifyRoll,
    OnRoll,
    Roll,
    SucceedOn,
    Trait,
)
from wartable.rulesets.hh3.attacks.terms import (
    AttackFact,
    AttackQuantity,
    Crack,
    Jolt,
    Sap,
    Spread,
    in_combat_with,
    weapon_has,
)
from wartable.rulesets.hh3.profiles import Stat, WeaponStat
from wartable.rulesets.hh3.special_rules.registry import special_rule
from wartable.rulesets.hh3.terms import PINNED, STUNNED, SUPPRESSED, Fact

SHOCKS_ON = 5
_BRACED = all_of(Fact.SHOOTING, Fact.STATIONARY)
_CHARGING = all_of(Fact.MELEE, Fact.CHARGED)
_TOO_WILD_TO_AIM = Fact.SNAP_SHOT, *map(weapon_has, ("Blast", "Barrage", "Template", "Reaping Blow"))

_OF_GUNS: dict[str, str] = {each: each for each in ("FP", "RS", "AP", "D")} | {"S": WeaponStat.RS}
_OF_BLOWS: dict[str, str] = {each: each for each in ("WS", "S", "I", "A", "AM", "SM", "AP", "D")} | {"IM": Stat.I}
_OF_MODELS: dict[str, str] = {stat.upper(): stat for stat in Stat if stat not in (Stat.W, Stat.HP)}
_STATUSES = {each.name.upper(): each.name for each in (PINNED, STUNNED, SUPPRESSED)} | {
    "PINNING": PINNED.name,
    "STUN": STUNNED.name,
    "SUPPRESSIVE": SUPPRESSED.name,
}


def _listed(written: str) -> list[str]:
    return [each for each in re.split(r"\s*(?:,|&|/|\band\b)\s*", written.strip()) if each]


def _named(written: str, known: dict[str, str]) -> list[str]:
    """What 'T & S' or 'Pinning, Stunned' names; nothing, unless all of it is known."""
    names = [each.upper() for each in _listed(written)]
    return [known[each] for each in names] if all(each in known for each in names) else []


def _bettered(stat: str, when: Condition | None) -> Effect:
    return Modify(stat, add=-1 if stat == WeaponStat.AP else 1, when=when)


@special_rule("Heavy")
def heavy(stats: str) -> Effects | None:
    return [_bettered(stat, _BRACED) for stat in _named(stats, _OF_GUNS)] or None


@special_rule("Ordnance")
def ordnance(stats: str) -> Effects | None:
    return [
        ImproveAP(to=2, when=_BRACED) if stat == WeaponStat.AP else Modify(stat, times=2, when=_BRACED)
        for stat in _named(stats, _OF_GUNS)
    ] or None


@special_rule("Impact")
def impact(stats: str) -> Effects | None:
    return [_bettered(stat, _CHARGING) for stat in _named(stats, _OF_BLOWS)] or None


@special_rule("Hatred")
def hatred(kinds: str) -> Effects:
    if kinds.casefold() in ("all", "everything"):
        return [ModifyRoll(Roll.WOUND, by=1, when=Fact.MELEE)]
    return [ModifyRoll(Roll.WOUND, by=1, when=any_of(*map(in_combat_with, _listed(kinds))))]


@special_rule("Rending")
def rending(on: int) -> Effects:
    return [OnRoll(Roll.HIT, on, Trait(AttackFact.RENDING), when=unless(AttackFact.ARMOURED))]


@special_rule("Critical Hit")
def critical_hit(on: int) -> Effects:
    return [OnRoll(Roll.HIT, on, Trait(AttackFact.CRITICAL))]


@special_rule("Precision")
def precision(on: int) -> Effects:
    return [OnRoll(Roll.HIT, on, Trait(AttackFact.PRECISION), when=unless(AttackFact.ARMOURED, *_TOO_WILD_TO_AIM))]


@special_rule("Shock")
def shock(statuses: str) -> Effects | None:
    when = unless(Fact.VOLLEY, Fact.REACTING)
    return [Jolt(status, SHOCKS_ON, when=when) for status in _named(statuses, _STATUSES)] or None


@special_rule("Overload")
def overload(on: int) -> Effects:
    return [Backfire(on)]


@special_rule("Breaching")
def breaching(on: int) -> Effects:
    return [OnRoll(Roll.WOUND, on, ImproveAP(to=2))]


@special_rule("Shred")
def shred(on: int) -> Effects:
    return [OnRoll(Roll.WOUND, on, Trait(AttackFact.SHREDDING))]


@special_rule("Poisoned", "Poison")
def poisoned(on: int) -> Effects:
    return [
        SucceedOn(Roll.WOUND, on, when=unless(AttackFact.RESISTS_POISON)),
        SucceedOn(Roll.WOUND, 6, when=AttackFact.RESISTS_POISON),
    ]


@special_rule("Phage")
def phage(stats: str) -> Effects | None:
    return [Sap(stat, when=unless(AttackFact.ARMOURED)) for stat in _named(stats, _OF_MODELS)] or None


@special_rule("Sapped by Phage")
def sapped_by_phage(stats: str) -> Effects | None:
    return [Modify(stat, add=-1) for stat in _named(stats, _OF_MODELS)] or None


@special_rule("Deflagrate")
def deflagrate(strength: int) -> Effects:
    return [Spread(strength)]


@special_rule("Armourbane")
def armourbane() -> Effects:
    return [Trait(AttackFact.ARMOURBANE, when=all_of(AttackFact.ARMOURED, unless(AttackFact.FLARE_SHIELDED)))]


@special_rule("Armour-breaker")
def armour_breaker(on: int) -> Effects:
    return [Crack(on, when=AttackFact.ARMOURED), Trait(AttackFact.ARMOUR_BREAKER, when=AttackFact.ARMOURED)]


@special_rule("Melta")
def melta(inches: int) -> Effects:
    close = all_of(AttackFact.ARMOURED, AttackFact.AT_CLOSE_RANGE)
    return [
        Modify(AttackQuantity.CLOSE_RANGE, to=inches, when=AttackFact.ARMOURED),
        Trait(AttackFact.ARMOURBANE, when=all_of(close, unless(AttackFact.FLARE_SHIELDED))),
        Modify(WeaponStat.D, times=2, when=close),
    ]
