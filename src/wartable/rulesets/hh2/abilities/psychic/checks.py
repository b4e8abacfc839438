"""Psychic checks, and the Perils of the Warp."""

from collections import Counter
from collections.abc import Sequence
from itertools import product

from wartable.dice import D3
from wartable.effects.attack import FACES, Wound
from wartable.engine.decisions import Option, Procedure, choose
from wartable.engine.events import Noted, Tested
from wartable.engine.rolling import roll, throw
from wartable.engine.state import Unit
from wartable.rulesets.hh2.battle import HeresyBattle
from wartable.rulesets.hh2.profiles import Stat
from wartable.rulesets.hh2.psychic_terms import PERILS, PSYCHIC_CHECK, PsychicAct
from wartable.rulesets.hh2.terms import Fact
from wartable.rulesets.hh2.wound_terms import WoundTrait
from wartable.rulesets.hh2.wounds import Exposure, allocate
from wartable.table.sight import can_see

HOOD_REACH = 18
HOOD_PENALTY = 2
WORTH_THE_RISK = 0.7
"""The chance of passing at which an optional check is suggested."""
_CHECKING = frozenset({PSYCHIC_CHECK})
_BACKLASH = Wound(0, None, frozenset({WoundTrait.PSYCHIC, Fact.IGNORES_ARMOUR, Fact.IGNORES_MITIGATION}))


def psychic_check(battle: HeresyBattle, psyker: int, power: str) -> Procedure[bool]:
    """Test against a Psyker's own Leadership."""
    unit = battle.unit_of(psyker)
    against, modifiers = _leadership(battle, psyker)
    faces = yield from throw(battle, unit.player, "psychic", 2)
    passed = passes(faces, against)
    battle.tell(Tested(unit.id, passed, tuple(faces), against, (str(power), *modifiers), rule=PSYCHIC_CHECK))
    return passed


def perilous_check(battle: HeresyBattle, psyker: int, power: str) -> Procedure[bool]:
    """A Psychic check whose failure brings Perils of the Warp."""
    passed = yield from psychic_check(battle, psyker, power)
    if not passed:
        yield from perils_of_the_warp(battle, battle.unit_of(psyker))
    return passed


def perils_of_the_warp(battle: HeresyBattle, unit: Unit) -> Procedure[None]:
    """D3 wounds, or Hull Points, on any models of the unit. Only Invulnerable Saves can stop them."""
    battle.tell(Noted("suffers Perils of the Warp", unit.id, rule=PERILS))
    if rule := battle.allows(unit, PsychicAct.SUFFER_THE_WORST):
        wounds = D3.sides
        battle.tell(Noted(f"takes the full {wounds} wounds, with no roll", unit.id, rule=rule))
    else:
        wounds = yield from roll(battle, unit, D3, "perils", rule=PERILS)
    yield from allocate(battle, Counter({_BACKLASH: wounds}), Exposure(unit, rule=PERILS))


def dares(battle: HeresyBattle, psyker: int, power: str, prize: str) -> Procedure[bool]:
    """Whether a player chooses to take a Psychic check that a power leaves optional."""
    unit, chance = battle.unit_of(psyker), chance_to_pass(battle, psyker)
    choices = [
        (Option(f"Take a Psychic check for {prize} ({chance:.0%} to pass)", model=psyker), True),
        (Option("Take no check", model=psyker), False),
    ]
    if chance < WORTH_THE_RISK:
        choices.reverse()
    prompt = f"Will {battle.model_cards[psyker].name} risk Perils of the Warp?"
    return choose(choices, player=unit.player, rule=str(power), prompt=prompt, unit=unit.id)


def chance_to_pass(battle: HeresyBattle, psyker: int) -> float:
    """The probability that a Psyker passes a check where it now stands."""
    against, _ = _leadership(battle, psyker)
    return sum(passes(faces, against) for faces in product(FACES, repeat=2)) / len(FACES) ** 2


def passes(faces: Sequence[int], against: int) -> bool:
    """As in any Leadership test, a double 1 passes and a double 6 fails."""
    return sum(faces) == 2 or sum(faces) <= min(against, 11)


def _leadership(battle: HeresyBattle, psyker: int) -> tuple[int, list[str]]:
    """A Psyker's Leadership for a check, and the rules that changed it."""
    value = battle.stat(psyker, Stat.LD, _CHECKING)
    rules = [each.written for each in battle.in_force(psyker, Stat.LD, _CHECKING)]
    if hood := _hood_over(battle, psyker):
        return max(0, value - HOOD_PENALTY), [*rules, hood]
    return value, rules


def _hood_over(battle: HeresyBattle, psyker: int) -> str:
    """The rule by which an enemy that is near and can see a Psyker hinders it; empty if none does."""
    unit = battle.unit_of(psyker)
    for enemy in battle.enemies_of(unit.player) if battle.on_table(unit) else ():
        hoods = [model for model in enemy.models if battle.allows(model, PsychicAct.SMOTHER)]
        if hoods and can_see(battle.field, hoods, [psyker], HOOD_REACH):
            return battle.allows(hoods[0], PsychicAct.SMOTHER)
    return ""
