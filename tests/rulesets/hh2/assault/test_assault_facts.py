import pytest

from tests.rulesets.hh2.troops import squad
from wartable.engine.effects_battle import NO_FACTS
from wartable.rulesets.hh2.assault.prospects import combat_forecast
from wartable.rulesets.hh2.assault.terms import AssaultFact
from wartable.rulesets.hh2.terms import PINNED


def facts(scene, piece):
    return set(filter(scene.battle.situation(piece.models[0], NO_FACTS), AssaultFact))


def test_a_charge_is_remembered_by_both_sides_for_the_turn(scene):
    unit, enemy = scene.face_off(squad(2, A=0), squad(A=0), inches=2)
    scene.battle.give(enemy.unit, PINNED)

    scene.dice(charge=[1, 1]).charge(unit, enemy)
    scene.fight()

    both = {AssaultFact.LOCKED, AssaultFact.FIRST_ROUND}
    assert facts(scene, unit) == {
        *both,
        AssaultFact.MADE_A_CHARGE,
        AssaultFact.CHARGED_THE_SHAKEN,
        AssaultFact.OUTNUMBERS,
    }
    assert facts(scene, enemy) >= {*both, AssaultFact.WAS_CHARGED, AssaultFact.MET_A_CHARGE, AssaultFact.OUTNUMBERED}
    scene.next_turn()
    assert facts(scene, unit) == {AssaultFact.LOCKED}


@pytest.mark.parametrize(("inches", "made"), [(2, True), (9, False)])
def test_a_disordered_charge_counts_and_a_failed_one_does_not(scene, inches, made):
    unit, enemy = scene.face_off(squad(), squad(rules=["Fearless"]), inches=inches)

    scene.dice(charge=[1, 1]).charge(unit, enemy, reaction="Hold the Line")

    assert (AssaultFact.MADE_A_CHARGE in facts(scene, unit)) == made
    assert (AssaultFact.DISORDERED in facts(scene, unit)) == made


def test_nothing_is_forecast_against_a_unit_whose_casualties_only_linger(scene):
    unit, enemy = scene.face_off(squad(), squad(), inches=2)
    scene.battle.wound(scene.battle.models[enemy.models[0]], 1, rule="Return Fire")

    assert combat_forecast(scene.battle, unit.unit, enemy.unit) == (0, 0)
