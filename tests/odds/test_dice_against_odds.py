"""The battle's own dice, sampled against the odds, for every rule that touches an attack or a defence."""

import math
from collections import Counter
from itertools import accumulate
from typing import NamedTuple

import msgspec
import pytest

from tests.rulesets.hh2.firing_range import area, flamer
from tests.rulesets.hh2.scene import Scene
from tests.rulesets.hh2.troops import Troops, blade, gun, squad
from wartable.dice import SeededDice
from wartable.effects.vocabulary import ATTACK, DEFENCE, Aura, Ignore
from wartable.engine.marks import Status
from wartable.engine.state import State
from wartable.odds.chain import mean, wounds_lost
from wartable.odds.expected import Target, expected_wounds
from wartable.rulesets.hh2.assault.fight import fight_at
from wartable.rulesets.hh2.assault.melee_weapons import IN_MELEE, initiative_step, number_of_attacks, wielded
from wartable.rulesets.hh2.attack_data import Foe, blow
from wartable.rulesets.hh2.defence import defence
from wartable.rulesets.hh2.profiles import Stat
from wartable.rulesets.hh2.shooting.field_of_fire import FieldOfFire
from wartable.rulesets.hh2.shooting.phase import shooting_attack
from wartable.rulesets.hh2.shooting.volleys import Armoury, Occasion
from wartable.rulesets.hh2.special_rules import RULEBOOK
from wartable.rulesets.hh2.terms import (
    CHARGED,
    EVADING,
    FALLING_BACK,
    LOCKED,
    NIGHT,
    PINNED,
    RAN,
    REGROUPED,
    STATUARY,
    Act,
    Quantity,
)
from wartable.table.terrain import Kind, Terrain

TRIALS = 400
STANDARD_ERRORS = 3.5
KOLMOGOROV_SMIRNOV = 1.95
"""Over the root of the trials, the gap between two cumulative distributions that chance exceeds once in 1,000."""
TIMINGS = {
    *(ATTACK, DEFENCE, Stat.WS, Stat.BS, Stat.S, Stat.T, Stat.A),
    *(Quantity.SHOTS, Quantity.BLAST, Quantity.STRENGTH, Quantity.TERRAIN_COVER, Quantity.INSTANT_DEATH_TOUGHNESS),
    *(Act.AIM, Act.TAKE_COVER, Act.DIE_INSTANTLY),
}


def shooter(weapon_type="Assault 10", *, count=1, s=4, ap="-", **changes):
    return squad(count, gun(weapon_type, s=s, ap=ap), **changes)


def fighter(rules="", *, s="User", **changes):
    return squad(1, blade(rules, s=s), **{"A": 10} | changes)


def hulk(**changes):
    """One model that outlasts most attacks, so that neither markers nor the order of the wounds matter."""
    return squad(**{"W": 12, "Sv": "5+", "A": 0} | changes)


def mob(**changes):
    return squad(8, **{"W": 2, "Sv": "5+"} | changes)


class Case(NamedTuple):
    attacker: Troops = shooter()
    target: Troops = hulk()
    melee: bool = False
    moved: bool = False
    attacker_is: Status | None = None
    target_is: Status | None = None
    battle_is: Status | None = None
    terrain: tuple[Terrain, ...] = ()
    overkill: bool = False
    """Whether wounds are wasted on models already hurt, which `expected_wounds` does not take off."""


RUINS = (area(Kind.RUINS, west=23),)
SNAP_SHOOTER = shooter("Assault 20", s=6, ap=2)
FLAMER = squad(1, flamer("Assault 10"))
PIERCING = shooter(ap=2)
STATUE = Terrain(Kind.STATUARY, area(Kind.STATUARY, 27, 19, 28, 21).outline, allegiance="Traitor")

CASES = {
    "Antigrav Sub-type": Case(PIERCING, hulk(kind="Infantry (Antigrav)"), terrain=RUINS),
    "Atomantic Deflector": Case(PIERCING, hulk(rules=["Atomantic Deflector"])),
    "Automata": Case(shooter("Assault 10, Poisoned (4+)"), hulk(kind="Automata")),
    "Battle-hardened": Case(shooter(s=8), mob(rules=["Battle-hardened (1)"])),
    "Blast": Case(shooter("Heavy 4, Large Blast", BS=10)),
    "Breaching": Case(shooter("Assault 10, Breaching (5+)"), hulk(Sv="2+")),
    "Brutal": Case(fighter("Brutal (3)", A=3), melee=True),
    "Cataphractii Terminator Armour": Case(PIERCING, hulk(rules=["Cataphractii Terminator Armour"])),
    "Charge Bonus": Case(fighter(A=2, S=6), melee=True, attacker_is=CHARGED),
    "Close-order Sub-type": Case(shooter("Heavy 10", kind="Infantry (Close-order)"), moved=True),
    "Daemon": Case(fighter(kind="Daemon"), hulk(kind="Daemon", T=5), melee=True),
    "Deflagrate": Case(shooter("Assault 8, Deflagrate", s=6), mob()),
    "Destroyer": Case(shooter("Destroyer 8"), mob(W=3), overkill=True),
    "Dreadnought": Case(shooter("Assault 10, Fleshbane"), hulk(kind="Dreadnought")),
    "Eternal Warrior": Case(shooter(s=8), hulk(rules=["Eternal Warrior"])),
    "Evade": Case(target_is=EVADING),
    "Falling Back": Case(SNAP_SHOOTER, attacker_is=FALLING_BACK),
    "Fearless": Case(target=hulk(rules=["Fearless", "Shrouded (2+)"])),
    "Feel No Pain": Case(target=hulk(rules=["Feel No Pain (4+)"])),
    "Fleshbane": Case(shooter("Assault 10, Fleshbane"), hulk(T=9)),
    "Force": Case(shooter("Assault 10, Force"), mob(kind="Daemon")),
    "Gets Hot": Case(squad(1, flamer("Assault 8, Gets Hot", s=6, ap=2), W=10)),
    "Heavy": Case(shooter("Heavy 20", s=6, ap=2), moved=True),
    "Heavy Sub-type": Case(FLAMER, hulk(kind="Infantry (Heavy)")),
    "Ignores Cover": Case(shooter("Assault 10, Ignores Cover", ap=2), terrain=RUINS),
    "Imposing Statuary": Case(target=hulk(rules=["Shrouded (2+)"]), battle_is=STATUARY, terrain=(STATUE,)),
    "Instant Death": Case(shooter("Assault 10, Instant Death"), mob(rules=["Feel No Pain (4+)"])),
    "Iron Halo": Case(PIERCING, hulk(rules=["Iron Halo"])),
    "Light Sub-type": Case(PIERCING, hulk(kind="Infantry (Light)"), target_is=RAN, terrain=RUINS),
    "Master-crafted": Case(shooter("Assault 2, Master-crafted", count=4, s=6, BS=2)),
    "Monstrous Sub-type": Case(shooter("Heavy 10", kind="Infantry (Monstrous)"), moved=True),
    "Murderous Strike": Case(shooter("Assault 8, Murderous Strike (5+)"), mob(W=1, rules=["Feel No Pain (3+)"])),
    "Night Fighting": Case(battle_is=NIGHT),
    "Pinned": Case(SNAP_SHOOTER, attacker_is=PINNED),
    "Poisoned": Case(fighter("Poisoned (4+)", s="+1"), melee=True),
    "Rapid Fire": Case(shooter("Rapid Fire", count=4)),
    "Refractor Field": Case(PIERCING, hulk(rules=["Refractor Field"])),
    "Regrouped": Case(SNAP_SHOOTER, attacker_is=REGROUPED),
    "Relentless": Case(shooter("Heavy 10", rules=["Relentless"]), moved=True),
    "Rending": Case(shooter("Assault 10, Rending (5+)"), hulk(T=9, Sv="2+")),
    "Shred": Case(fighter("Shred"), melee=True),
    "Shrouded": Case(target=hulk(rules=["Shrouded (4+)"])),
    "Skirmish Sub-type": Case(PIERCING, hulk(kind="Infantry (Skirmish)"), terrain=RUINS),
    "Skyfire": Case(shooter("Heavy 20, Skyfire", s=6, ap=2)),
    "Tartaros Terminator Armour": Case(PIERCING, hulk(rules=["Tartaros Terminator Armour"])),
    "Template": Case(FLAMER, hulk(rules=["Shrouded (2+)"]), terrain=RUINS),
    "Twin-linked": Case(shooter("Assault 10, Twin-linked", BS=2)),
}
CORE_CASES = {
    "a high Ballistic Skill": Case(shooter(BS=8, s=6, ap=2)),
    "a random number of shots": Case(shooter("Assault D6, Master-crafted", count=2, BS=2, s=6)),
    "double Strength": Case(shooter("Assault 6", s=8), mob()),
    "blows at no Weapon Skill": Case(fighter(), hulk(WS=0), melee=True),
}


def touches_an_attack(rule):
    """Whether a rule has an effect that an attack or a defence reads, or sets one aside."""
    for each in (*RULEBOOK.effects(rule), *RULEBOOK.effects(f"{rule} (2)")):
        effect = each.effect.gives if isinstance(each.effect, Aura) else each.effect
        if not isinstance(effect, Ignore):
            touches = effect.timing in TIMINGS
        else:
            touches = effect.only in TIMINGS if effect.only else touches_an_attack(effect.rule)
        if touches:
            return True
    return False


@pytest.mark.parametrize("rule", list(filter(touches_an_attack, RULEBOOK.names)))
def test_the_dice_agree_with_the_odds_under_every_rule(rule):
    assert rule in CASES, f"{rule} touches an attack or a defence, so it needs a case"
    trial = Trial(CASES[rule])

    assert any(written.startswith(rule) for written in trial.rules_in_play())
    assert_agreement(trial)


@pytest.mark.parametrize("name", CORE_CASES)
def test_the_dice_agree_with_the_odds_under_the_core_rules(name):
    assert_agreement(Trial(CORE_CASES[name]))


def test_no_case_is_left_unused():
    assert set(CASES) <= set(filter(touches_an_attack, RULEBOOK.names))


def assert_agreement(trial):
    attacks, target = trial.attacks(), trial.target_for_the_odds()
    exact = wounds_lost(attacks, target)
    spread = math.sqrt(sum(chance * (lost - mean(exact)) ** 2 for lost, chance in enumerate(exact)))
    counts = Counter(trial.wounds_taken(seed) for seed in range(TRIALS))
    sampled = [counts[lost] / TRIALS for lost in range(len(exact))]
    widest_gap = max(abs(a - b) for a, b in zip(accumulate(sampled), accumulate(exact), strict=True))
    estimate = sum(expected_wounds(attack, target) for attack in attacks)

    assert mean(exact) > 0.5, "too few wounds to tell anything"
    assert mean(sampled) == pytest.approx(mean(exact), abs=STANDARD_ERRORS * spread / math.sqrt(TRIALS))
    assert widest_gap < KOLMOGOROV_SMIRNOV / math.sqrt(TRIALS)
    assert mean(exact) - 1e-9 <= estimate <= mean(exact) * (1.25 if trial.case.overkill else 1.01)


class Trial:
    """A case on a table, which can be fought again and again from the same state."""

    def __init__(self, case):
        self.case, self.scene = case, Scene()
        inches = 0 if case.melee else 5
        self.attacker, self.target = self.scene.face_off(
            case.attacker, case.target, inches=inches, terrain=case.terrain
        )
        self.battle = battle = self.scene.battle
        if case.moved:
            self.scene.move(self.attacker, by=(1, 0))
        self.scene.enter("assault" if case.melee else "shooting")
        for piece, status in ((self.attacker, case.attacker_is), (self.target, case.target_is)):
            for each in filter(None, (status, LOCKED if case.melee else None)):
                battle.give(piece.unit, each)
        if case.battle_is:
            battle.give(battle.state, case.battle_is)
        self._saved = msgspec.msgpack.encode(battle.state)

    def rules_in_play(self):
        profiles = self.battle.profiles
        modes = [mode for profile in profiles for weapon in profile.weapons for mode in weapon.modes]
        statuses = [name for marked in (self.battle.state, *self.battle.units) for name in marked.statuses]
        return [*(rule for bearer in (*profiles, *modes) for rule in bearer.rules), *statuses]

    def attacks(self):
        battle, first = self.battle, self.attacker.models[0]
        if self.case.melee:
            weapon, foe = wielded(battle, first), Foe.of(battle, self.target.models)
            return [blow(battle, first, weapon, foe, IN_MELEE, number_of_attacks(battle, first, weapon))]
        (volley,) = Armoury(battle, self._lines(), Occasion.SHOOTING_PHASE).volleys()
        return [each.attack for each in volley.shots]

    def target_for_the_odds(self):
        victim = self.target.models[0]
        cover = self._lines().cover(self.attacker.models)[victim]
        return Target(len(self.target), self.target.wounds[0], lambda wound: defence(self.battle, victim, wound, cover))

    def wounds_taken(self, seed):
        """Fight it once, with the rules' own procedures and seeded dice."""
        state = msgspec.msgpack.decode(self._saved, type=State)
        state.dice = SeededDice(seed)
        scene = Scene()
        scene.battle = battle = self.battle.with_state(state, ())
        if self.case.melee:
            first = self.attacker.models[0]
            step = initiative_step(battle, first, wielded(battle, first))
            scene.perform(fight_at(step, self.attacker.id, self.target.id))
        else:
            scene.run(shooting_attack(battle, battle.units[self.attacker.id], battle.units[self.target.id]))
        return sum(self.target.wounds) - sum(battle.models[model].wounds for model in self.target.models)

    def _lines(self):
        return FieldOfFire(self.battle, self.attacker.unit, self.target.unit)
