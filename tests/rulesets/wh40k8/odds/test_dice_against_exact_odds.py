"""The battle's own dice, sampled against the odds, for every phrase that touches an attack or a defence."""

import math
from collections import Counter
from itertools import accumulate

import msgspec
import pytest

from tests.rulesets.wh40k8.attacks.firing import uses_of
from tests.rulesets.wh40k8.scene import Scene
from tests.rulesets.wh40k8.troops import blade, gun, squad, together
from wartable.dice import SeededDice
from wartable.engine.state import State
from wartable.odds.answer import mean
from wartable.rulesets.wh40k8.attacks.sequence import resolve
from wartable.rulesets.wh40k8.odds.in_battle import exact
from wartable.rulesets.wh40k8.phrases import ABILITIES, attacks, attacks_received, attacks_triggered
from wartable.rulesets.wh40k8.phrases.registry import PHRASES
from wartable.rulesets.wh40k8.terms import Fact

TRIALS = 150
STANDARD_ERRORS = 3.3
KOLMOGOROV_SMIRNOV = 1.95
"""Over the root of the trials, the gap between two cumulative distributions that chance exceeds once in 1,000."""
COVER, MOVED = (Fact.IN_COVER,), (Fact.MOVED, Fact.ADVANCED)


def case(*abilities, guards=(), facts=(), kind="Heavy 6", target=None, **profile):
    """One gun at one big model, which is the cheapest to roll. Each case has phrases that weigh heavily on it."""
    return squad(1, gun(kind, *abilities, **profile)), target or squad(W=60, Sv=5, rules=guards), facts


CASES = {
    "re-rolls": case("Re-roll hits (failed)", "Hit modifier (-1)", "Re-roll wounds (any)", "Wound modifier (-1)"),
    "fixed rolls": case("Hits on (5+)", "Wounds on (2+)", "Shots (2D6)", "Extra shots (3)", "AP modifier (-2)"),
    "most shots": case("Most shots", kind="Grenade 2D6"),
    "overwatch": case("Overwatch hits on (4+)", "Strength modifier (+4)", facts=[Fact.OVERWATCH]),
    "doctrine": case("AP bonus (2)", "AP modifier (-1)", target=squad(W=60, Sv=2), kind="Heavy 12"),
    "sixes": case("Always hits on (5+)", "Damage (3)", guards=["To be hit (-4)", "To be wounded (+2)"]),
    "moving": case("No Heavy penalty", "Ignores cover", guards=["Cover bonus (3)"], facts=MOVED + COVER),
    "advancing": case("No Assault penalty", "Hit modifier (-2)", kind="Assault 12", facts=MOVED),
    "rapid fire": case("Double Rapid Fire", "Auto-hit", kind="Rapid Fire D3"),
    "cover": case(guards=["Cover bonus (2)", "Ignores AP up to (-2)"], ap=-2, facts=COVER, kind="Heavy 12"),
    "armour": case(
        guards=["Armour save modifier (+1)", "Save modifier (+1)", "Re-roll saves (failed)"], kind="Heavy 24"
    ),
    "field": case(guards=["Invulnerable save (5+)", "Invulnerable save modifier (+2)"], ap=-4, kind="Heavy 12"),
    "pierced": case("Ignores invulnerable saves", guards=["Invulnerable save (2+)"]),
    "nulled": case(guards=["Invulnerable save (2+)", "No invulnerable saves"]),
    "ignored": case(guards=["Ignore wounds (4+)", "Re-roll ignoring wounds (failed)"], d="D6"),
    "melta": case("Best of two damage dice", "Auto-hit", "Wounds on (2+)", ap=-4, d="D6", kind="Heavy 2"),
    "damage re-rolled": case("Re-roll damage", "Auto-hit", "Wounds on (2+)", ap=-4, d="D6", kind="Heavy 2"),
    "damage changed": case(
        "Least damage (5)", "Damage modifier (+2)", guards=["Halve damage", "Reduce damage (1)"], d="D6"
    ),
    "more hits": case("On hit (5+: 2 extra hits and 1 extra attack)", "On hit (unmodified 6: D3 mortal wounds)"),
    "better hits": case("On hit (4-5: wounds automatically and AP -3)", "On hit (6+: 2 mortal wounds instead)", s=2),
    "better wounds": case("On wound (5+: AP modifier -2 and damage +1)", "On wound (3-4: 1 mortal wound instead)"),
    "random strength": case("Auto-hit", s="2D6", ap=-4),
    "excess lost": case("On wound (6+: damage 3 and 1 mortal wound)", d=2, target=squad(3, W=3, Sv=5)),
    "excess kept": case("Excess damage spills over", d="D3", target=squad(3, W=2, Sv=5, rules=["Ignore wounds (5+)"])),
    "mixed target": case(ap=-3, d="D3", target=together(squad(2, W=2), squad(W=3, rules=["Invulnerable save (4+)"]))),
    "demolitions": (
        squad(1, blade("On wound (6+: 1 mortal wound)", "Wound modifier (+1)"), WS=6, A=12),
        squad(W=60, T=10, rules=["Structure"]),
        (),
    ),
    "random blows": (squad(1, blade("Hit rolls per attack (D3)"), A="D6"), squad(W=60, Sv="-"), ()),
}
HOT = {
    "slain": ("Overheats (slain)", "Hit modifier (-1)", "Re-roll hits (1)"),
    "each": ("Overheats (D3 mortal wounds)",),
    "once": ("Overheats once (2 mortal wounds)", "Hit modifier (-2)"),
}
NOT_SAMPLED = {"Bolter Discipline", "Matched play", "Extra attacks", "No damage"}
"""They change only the number of attacks that the dice and the odds are both given, or leave nothing to roll."""


@pytest.mark.parametrize("name", CASES)
def test_the_dice_agree_with_the_odds(name):
    odds, sampled = tried(*CASES[name], side=1)

    assert_agreement(odds.wounds_lost, sampled)


@pytest.mark.parametrize("name", HOT)
def test_the_dice_agree_with_the_odds_of_overheating(name):
    odds, sampled = tried(squad(2, gun("Assault 3", "No damage", *HOT[name]), W=4), squad(), (), side=0)

    assert odds.wounds_lost[0] == pytest.approx(1)
    assert_agreement(odds.own_losses.wounds_lost, sampled)


def test_every_phrase_of_an_attack_has_a_case():
    models = [model for sides in CASES.values() for sheet in sides[:2] for model in sheet.models]
    bearers = [*models, *(mode for model in models for weapon in model.weapons for mode in weapon.modes)]
    written = [
        *(rule for bearer in bearers for rule in bearer.rules),
        *(rule for each in HOT.values() for rule in each),
    ]
    modules = {module.__name__ for module in (attacks, attacks_received, attacks_triggered)}
    declared = {each.name for each in PHRASES._declarations.values() if each.declare.__module__ in modules}

    assert declared - NOT_SAMPLED <= {each.rule for rule in written for each in ABILITIES.effects(rule)}


def tried(attacker, target, facts, *, side):
    """The odds of an attack, and how often one side lost each number of Wounds to it."""
    scene = Scene()
    pieces = attacker, target = scene.face_off(attacker, target, inches=0.5)
    uses, saved, counts = uses_of(attacker, target, *facts), msgspec.msgpack.encode(scene.battle.state), Counter()
    for seed in range(TRIALS):
        state = msgspec.msgpack.decode(saved, type=State)
        state.dice = SeededDice(seed)
        battle = scene.battle = attacker.battle.with_state(state, ())
        scene.run(resolve(battle, *battle.units, uses))
        counts[sum(pieces[side].wounds) - sum(battle.models[model].wounds for model in pieces[side].models)] += 1
    return exact(attacker.battle, target.unit, uses), counts


def assert_agreement(chances, counts):
    spread = math.sqrt(sum(chance * (lost - mean(chances)) ** 2 for lost, chance in enumerate(chances)))
    sampled = [counts[lost] / TRIALS for lost in range(len(chances))]
    widest_gap = max(abs(a - b) for a, b in zip(accumulate(sampled), accumulate(chances), strict=True))

    assert sum(chances) == pytest.approx(1)
    assert mean(chances) > 0.5, "too few wounds to tell anything"
    assert all(chances[lost] > 0 for lost in counts)
    assert mean(sampled) == pytest.approx(mean(chances), abs=STANDARD_ERRORS * spread / math.sqrt(TRIALS))
    assert widest_gap < KOLMOGOROV_SMIRNOV / math.sqrt(TRIALS)
