"""The battle's own dice, sampled against the odds, for the rules that touch an attack or a defence."""

import math
from collections import Counter
from itertools import accumulate
from typing import NamedTuple

import msgspec
import pytest

from tests.rulesets.hh3.attacks.volleys import attack, striking
from tests.rulesets.hh3.scene import Scene
from tests.rulesets.hh3.troops import blade, gun, ordinatus, squad, titan, vehicle
from tests.rulesets.stage import Piece
from wartable.dice import SeededDice
from wartable.effects.vocabulary import ATTACK, DEFENCE, Aura, Ignore
from wartable.engine.state import State
from wartable.odds.answer import mean
from wartable.odds.loadouts import volleys_of
from wartable.rulesets.hh3.attacks.aim import Aim
from wartable.rulesets.hh3.attacks.terms import PENETRATION, AttackQuantity
from wartable.rulesets.hh3.casualties import remove_casualties
from wartable.rulesets.hh3.movement.terms import LAST_STAND
from wartable.rulesets.hh3.odds.quarry import Quarry
from wartable.rulesets.hh3.odds.uses import use_of
from wartable.rulesets.hh3.special_rules import RULEBOOK
from wartable.rulesets.hh3.terms import Fact
from wartable.rulesets.hh3.titan_profiles import Part
from wartable.rulesets.hh3.titans import condition

TRIALS = 250
STANDARD_ERRORS = 3.5
KOLMOGOROV_SMIRNOV = 1.95
"""Over the root of the trials, the gap between two cumulative distributions that chance exceeds once in 1,000."""


class Case(NamedTuple):
    attacker: object
    target: object
    facts: tuple = ()
    part: Part | None = None


def shots(*rules, own=(), skill=4, kind="Infantry", **line):
    return squad(1, gun(*rules, **{"fp": 6} | line), rules=own, BS=skill, kind=kind)


def brutes(*rules, **more):
    return squad(3, rules=rules, **{"W": 3, "sav": 4} | more)


SHIELDED = "Titan Void Shield Array (2)", "Reinforced Structure (1)"
CASES = {
    "a high Ballistic Skill": Case(shots(skill=8, s=3), brutes()),
    "Snap Shots": Case(shots(own=["Snap Shots"], s=8, ap=2), brutes()),
    "Rending and Breaching": Case(shots("Rending (5+)", "Breaching (6+)", s=2), brutes(sav=2)),
    "Critical Hit and Shred": Case(shots("Critical Hit (5+)", "Shred (5+)", ap=4), brutes(inv=5)),
    "Heavy and Ordnance": Case(shots("Heavy (FP & AP)", "Ordnance (D)", ap=5), brutes(), (Fact.STATIONARY,)),
    "Poisoned": Case(shots("Poisoned (3+)", "Phage (T)", ap=2), brutes(T=9)),
    "a Walker": Case(shots("Poisoned (2+)", "Shock (Pinned)", ap=2, d=2), brutes(T=9, kind="Walker")),
    "Deflagrate": Case(shots("Deflagrate (6)", "Shred (6+)", "Overload (1)", s=6), brutes(W=2, sav=5)),
    "Precision": Case(shots("Precision (5+)", ap=2, d=2, kind="Paragon"), brutes()),
    "Feel No Pain and Eternal Warrior": Case(shots(ap=2, d=3), brutes("Feel No Pain (5+)", "Eternal Warrior (1)")),
    "Shrouded and searchlights": Case(shots(own=["Searchlights"], ap=2, s=6), brutes("Shrouded (3+)")),
    "re-rolls and modifiers": Case(
        shots(own=["Re-roll hits (1)", "Re-roll wounds", "Hit modifier (-1)"]), brutes("Re-roll saves (1)")
    ),
    "Impact and Hatred": Case(
        squad(1, blade("Impact (D)", "Hatred (Infantry)", am=4, ap=4), WS=5), brutes(), (Fact.CHARGED,)
    ),
    "the Vehicle Damage Table": Case(shots(s=6, fp=20), vehicle()),
    "a Super-heavy": Case(shots("Critical Hit (6+)", s=8), vehicle(kind="Vehicle (Super-heavy)", inv=5, HP=8)),
    "Armourbane and Armour-breaker": Case(shots("Armourbane", "Armour-breaker (3+)", s=8), vehicle(HP=8)),
    "Melta on a flare shield": Case(
        shots("Melta (12)", s=8), vehicle(rules=["Flare Shield", "Shrouded (5+)"], HP=9), ("close range",)
    ),
    "a save from wargear": Case(shots(s=12), vehicle(rules=["Shock Ram"], HP=8), (LAST_STAND,)),
    "Void Shields": Case(shots("Shield-breaker (2)", s=10, d=2), vehicle(rules=["Void Shields (3)"], HP=8)),
    "a Titan's shields": Case(shots(s=11, d=3, fp=8), titan(rules=SHIELDED)),
    "a Titan's Legs": Case(shots("Armourbane", s=12, d=6, fp=8), titan(rules=SHIELDED)),
    "a Titan's Carapace": Case(shots(s=13, d=12, fp=5), titan(), part=Part.CARAPACE),
    "a Titan's Head": Case(shots(s=13, d=13, fp=8), titan(), part=Part.HEAD),
    "an Ordinatus's Gun": Case(shots(s=10, d=12, fp=8), ordinatus(), part=Part.GUN),
    "an Ordinatus's Carriage": Case(shots(s=10, d=7, fp=10), ordinatus()),
}


@pytest.mark.parametrize("name", CASES)
def test_the_dice_agree_with_the_odds(name):
    case, scene = CASES[name], Scene()
    ours, theirs = scene.muster([case.attacker], [case.target])
    use = use_of(scene.battle, attack(ours, theirs, *case.facts, part=case.part), tuple(ours.models))
    exact = Quarry(scene.battle, Aim(theirs.id, part=case.part)).butt.outcome(volleys_of([use])).losses
    saved = msgspec.msgpack.encode(scene.battle.state)
    results = [rolled(scene.battle, saved, case, seed) for seed in range(TRIALS)]
    counts = Counter(lost for lost, _ in results)
    sampled = [counts[lost] / TRIALS for lost in range(len(exact.wounds_lost))]

    assert mean(exact.wounds_lost) > 0.5, "too few wounds to tell anything"
    assert_alike(sampled, exact.wounds_lost)
    destroyed = sum(is_gone for _, is_gone in results) / TRIALS
    assert destroyed == pytest.approx(exact.destroyed, abs=1 / TRIALS + margin([1 - exact.destroyed, exact.destroyed]))


def test_every_rule_that_touches_an_attack_is_made_of_effects_that_are_sampled():
    profiles = [model for case in CASES.values() for sheet in case[:2] for model in sheet.models]
    lines = [mode for profile in profiles for weapon in profile.weapons for mode in weapon.modes]
    sampled = {shape for bearer in (*profiles, *lines) for rule in bearer.rules for shape in shapes_of(rule)}
    written = [f"{name}{value}" for name in RULEBOOK.names for value in ("", " (2)", " (D)", " (T)", " (Pinned)")]
    assert {rule: shapes_of(rule) - sampled for rule in written if shapes_of(rule) - sampled} == {}


def shapes_of(rule):
    """The kinds of effect by which a rule changes an attack or a defence."""
    timings = ATTACK, DEFENCE, PENETRATION, AttackQuantity.DAMAGE_SUFFERED, AttackQuantity.ARMOUR_SAVE
    effects = (each.effect.gives if isinstance(each.effect, Aura) else each.effect for each in RULEBOOK.effects(rule))
    return {type(each).__name__ for each in effects if each.timing in timings and not isinstance(each, Ignore)}


def rolled(battle, saved, case, seed):
    """The Wounds that one attack takes, and whether it is the end of its target."""
    state, scene = msgspec.msgpack.decode(saved, type=State), Scene()
    state.dice = SeededDice(seed)
    scene.battle = battle = battle.with_state(state, ())
    ours, theirs = (Piece(battle, unit) for unit in battle.units)
    before, toll = sum(theirs.wounds), scene.run(striking(ours, theirs, *case.facts, part=case.part))
    if battle.is_titan(theirs.unit):
        return toll.lost, bool(condition.fate(theirs.unit))
    scene.run(remove_casualties(battle, theirs.unit))
    return before - sum(theirs.wounds), not theirs.unit.models


def margin(exact):
    spread = math.sqrt(sum(chance * (value - mean(exact)) ** 2 for value, chance in enumerate(exact)))
    return STANDARD_ERRORS * spread / math.sqrt(TRIALS)


def assert_alike(sampled, exact):
    widest_gap = max(abs(a - b) for a, b in zip(accumulate(sampled), accumulate(exact), strict=True))
    assert mean(sampled) == pytest.approx(mean(exact), abs=margin(exact))
    assert widest_gap < KOLMOGOROV_SMIRNOV / math.sqrt(TRIALS)
