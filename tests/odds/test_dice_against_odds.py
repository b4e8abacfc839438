"""The battle's own dice, sampled against the odds, for every rule that touches an attack or a defence."""

from importlib import import_module
from pathlib import Path

import pytest

from tests.odds.kernel import wounds_lost
from tests.odds.sampling import assert_drawn_from, copies
from tests.rulesets.hh2.scene import Scene
from wartable.effects.vocabulary import ATTACK, DEFENCE, Aura, Ignore
from wartable.odds.answer import mean
from wartable.odds.expected import expected_wounds
from wartable.rulesets.hh2.assault.fight import fight_at
from wartable.rulesets.hh2.assault.melee_weapons import IN_MELEE, initiative_step, number_of_attacks, wielded
from wartable.rulesets.hh2.attack_data import blow
from wartable.rulesets.hh2.foe import Foe
from wartable.rulesets.hh2.odds.victims import victim
from wartable.rulesets.hh2.profiles import Stat
from wartable.rulesets.hh2.reactions.allotment import REACTIONS_MADE
from wartable.rulesets.hh2.shooting.field_of_fire import FieldOfFire
from wartable.rulesets.hh2.shooting.phase import shooting_attack
from wartable.rulesets.hh2.shooting.volleys import Armoury, Occasion
from wartable.rulesets.hh2.special_rules import RULEBOOK
from wartable.rulesets.hh2.terms import (
    LOCKED,
    Act,
    Quantity,
)
from wartable.rulesets.hh2.vehicles.damage_terms import PENETRATION, DamageQuantity
from wartable.rulesets.hh2.wound_terms import WoundAct, WoundQuantity

TRIALS, WORTH = 168, 400
"""So many trials with dealt dice stray no further from the odds than so many with loose dice."""
STANDARD_ERRORS = 2.5
"""Those of loose dice. The mean of dealt dice strays about a quarter of one."""
TIMINGS = {
    *(ATTACK, DEFENCE, Stat.WS, Stat.BS, Stat.S, Stat.T, Stat.A),
    *(Quantity.SHOTS, Quantity.BLAST, Quantity.STRENGTH, Quantity.TERRAIN_COVER, Quantity.INSTANT_DEATH_TOUGHNESS),
    *(Act.AIM, Act.TAKE_COVER, Act.DIE_INSTANTLY, WoundAct.BLUNT_INSTANT_DEATH, WoundQuantity.WOUNDS_LOST),
    *(PENETRATION, *set(DamageQuantity) - {DamageQuantity.CATASTROPHE_AP}),
}


def gathered(table):
    """The tables of one name in every `cases_*.py`, as one. See `case.py`."""
    modules = [import_module(f"tests.odds.{path.stem}") for path in sorted(Path(__file__).parent.glob("cases_*.py"))]
    return {name: entry for module in modules for name, entry in getattr(module, table, {}).items()}


CASES, CORE_CASES, NOT_SAMPLED = map(gathered, ("CASES", "CORE_CASES", "NOT_SAMPLED"))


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


@pytest.mark.parametrize("rule", sorted({*filter(touches_an_attack, RULEBOOK.names), *CASES} - set(NOT_SAMPLED)))
def test_the_dice_agree_with_the_odds_under_every_rule(rule):
    assert rule in CASES, f"{rule} touches an attack or a defence, so it needs a case: see case.py"
    trial = Trial(CASES[rule])

    assert any(written.startswith(rule) for written in trial.rules_in_play())
    assert_agreement(trial)


@pytest.mark.parametrize("name", CORE_CASES)
def test_the_dice_agree_with_the_odds_under_the_core_rules(name):
    assert_agreement(Trial(CORE_CASES[name]))


def test_no_case_is_left_unused():
    assert all(name in RULEBOOK.names or RULEBOOK.knows(name) for name in (*CASES, *NOT_SAMPLED))
    assert not set(CASES) & set(NOT_SAMPLED)


def assert_agreement(trial):
    attacks, target = trial.attacks(), trial.target_for_the_odds()
    exact = wounds_lost(attacks, target)
    samples = map(trial.wounds_taken, copies(trial.battle, TRIALS))
    estimate = sum(expected_wounds(attack, target) for attack in attacks)

    assert mean(exact) > 0.5, "too few wounds to tell anything"
    assert_drawn_from(samples, exact, worth=WORTH, standard_errors=STANDARD_ERRORS)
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
        battle.tally(self.target.unit, REACTIONS_MADE)  # it would decline any, and they are slow to offer
        if case.battle_is:
            battle.give(battle.state, case.battle_is)
        if case.prepare:
            case.prepare(battle, self.attacker, self.target)

    def rules_in_play(self):
        profiles = self.battle.profiles
        modes = [mode for profile in profiles for weapon in profile.weapons for mode in weapon.modes]
        marked = (self.battle.state, *self.battle.state.players, *self.battle.units, *self.battle.models)
        statuses = [name for each in marked for name in each.statuses]
        written = [*(rule for bearer in (*profiles, *modes) for rule in bearer.rules), *statuses]
        return [*written, *(each.rule for rule in written for each in RULEBOOK.effects(rule))]

    def attacks(self):
        battle, first = self.battle, self.attacker.models[0]
        if self.case.melee:
            weapon, foe = wielded(battle, first), Foe.of(battle, self.target.models)
            return [blow(battle, first, weapon, foe, IN_MELEE, number_of_attacks(battle, first, weapon))]
        (volley,) = Armoury(battle, self._lines(), Occasion.SHOOTING_PHASE).volleys()
        return [each.attack for each in volley.shots]

    def target_for_the_odds(self):
        first = self.target.models[0]
        cover = self._lines().cover(self.attacker.models)[first]
        return victim(self.battle, first, cover)._replace(models=len(self.target))

    def wounds_taken(self, battle):
        """Fight it once in a copy of the battle, with the rules' own procedures."""
        scene = Scene()
        scene.battle = battle
        if self.case.melee:
            first = self.attacker.models[0]
            step = initiative_step(battle, first, wielded(battle, first))
            scene.perform(fight_at(step, self.attacker.id, self.target.id))
        else:
            scene.run(shooting_attack(battle, battle.units[self.attacker.id], battle.units[self.target.id]))
        return sum(self.target.wounds) - sum(battle.models[model].wounds for model in self.target.models)

    def _lines(self):
        return FieldOfFire(self.battle, self.attacker.unit, self.target.unit)
