"""What a rule's conditions can ask about the two sides of an attack."""

import pytest

from tests.rulesets.hh2.firing_range import house_rule
from tests.rulesets.hh2.troops import gun, squad
from wartable.effects.vocabulary import Incoming, ModifyRoll, Roll
from wartable.rulesets.hh2.attack_data import shot
from wartable.rulesets.hh2.attack_terms import (
    any_target_has,
    attacker_has,
    bearer_has,
    target_has,
    weapon_has,
    weapon_named,
)
from wartable.rulesets.hh2.foe import Foe
from wartable.rulesets.hh2.forecasts import IN_GENERAL

SHARED = {
    target_has("bulky"): True,
    target_has("Bulky (3)"): False,
    target_has("Character"): False,
    any_target_has("Character"): True,
    attacker_has("Line"): True,
    weapon_has("Heavy"): True,
    weapon_named("heavy bolters"): True,
    weapon_named("bolt"): False,
}


def applies(scene, firers_rules, targets_rules):
    firers = squad(1, gun("Heavy 4", name="Gravis heavy bolter"), kind="Infantry (Line)", rules=firers_rules)
    targets = squad(2, rules=["Bulky (2)", *targets_rules]) + squad(kind="Infantry (Character)")
    firer, target = scene.face_off(firers, targets, inches=10)
    battle, model = scene.battle, firer.models[0]
    foe = Foe.of(battle, target.models, IN_GENERAL)
    return shot(battle, model, battle.profiles[model].weapons[0].modes[0], foe, IN_GENERAL).to_hit.modifier == 1


@pytest.mark.parametrize(("fact", "true"), (SHARED | {bearer_has("Line"): True, bearer_has("Bulky"): False}).items())
def test_what_an_attackers_rule_knows(scene, monkeypatch, fact, true):
    rule = house_rule(monkeypatch, f"Keen if {fact}", ModifyRoll(Roll.HIT, 1, when=fact))

    assert applies(scene, [rule], []) == true


@pytest.mark.parametrize(("fact", "true"), (SHARED | {bearer_has("Line"): False, bearer_has("Bulky"): True}).items())
def test_what_a_defenders_rule_knows(scene, monkeypatch, fact, true):
    rule = house_rule(monkeypatch, f"Exposed if {fact}", Incoming(ModifyRoll(Roll.HIT, 1), when=fact))

    assert applies(scene, [], [rule]) == true
