"""The rules that change how a unit moves, and what it may do on the way."""

from wartable.effects.vocabulary import Allow, Effects, Forbid, Ignore, Modify, Save, Scope, Trigger
from wartable.rulesets.hh3.assault.terms import AssaultAct
from wartable.rulesets.hh3.attacks.terms import INVULNERABLE
from wartable.rulesets.hh3.movement.terms import (
    BATTLESMITH,
    LAST_STAND,
    MIXED_FACTIONS,
    OF_MIXED_FACTIONS,
    Going,
    Pace,
)
from wartable.rulesets.hh3.profiles import Stat
from wartable.rulesets.hh3.special_rules.registry import special_rule
from wartable.rulesets.hh3.terms import RUSHED, Act, Timing


@special_rule("Antigrav Sub-type")
def antigrav() -> Effects:
    return [
        Allow(Going.SOAR, scope=Scope.ALL),
        Allow(Going.IGNORE_DIFFICULT_TERRAIN, scope=Scope.ALL),
        Allow(AssaultAct.STRIKE_HIGH),
        Forbid(AssaultAct.BE_STOMPED),
    ]


@special_rule("Rapid Sub-type")
def rapid() -> Effects:
    return [
        Ignore("Vehicle", only=Act.RUSH),
        Modify(Pace.RUSH, to=6),
        Ignore(RUSHED.name, only=Act.SHOOT),
    ]


@special_rule("Fast")
def fast(by: int) -> Effects:
    return [Modify(Pace.HASTE, to=by)]


@special_rule("Move Through Cover")
def move_through_cover() -> Effects:
    return [
        Allow(Going.IGNORE_DIFFICULT_TERRAIN, scope=Scope.ANY),
        Allow(Going.IGNORE_DANGEROUS_TERRAIN, scope=Scope.ANY),
    ]


@special_rule("Shock Ram")
def shock_ram() -> Effects:
    return [Modify(Pace.RAM_HITS, add=3), Save(INVULNERABLE, 6, when=LAST_STAND)]


@special_rule(BATTLESMITH)
def battlesmith(mends: int) -> Effects:
    return [Modify(Pace.MENDING, to=mends), Trigger(Timing.WHILE_MOVING, BATTLESMITH)]


@special_rule(MIXED_FACTIONS.name)
def mixed_factions() -> Effects:
    return [Modify(stat, add=-1, when=OF_MIXED_FACTIONS) for stat in (Stat.LD, Stat.CL)]
