"""Coming on from Reserves."""

import pytest

from tests.rulesets.hh3.missions.fields import call_reserves, in_reserves
from tests.rulesets.hh3.troops import BOLTER, squad, together, vehicle
from wartable.engine.answers import Arranged
from wartable.engine.events import NotApplied, Reacted
from wartable.rulesets.hh3.movement.speed import speed
from wartable.rulesets.hh3.movement.terms import HAS_MOVED
from wartable.rulesets.hh3.terms import Act, Phase
from wartable.rulesets.hh3.transports.holds import embark
from wartable.table.marching import Step
from wartable.table.measure import Position, rectangle
from wartable.table.terrain import Kind, Terrain

ENTERING = "Entering from Reserves"


def waiting(scene, *ours, enemy=None, **options):
    *pieces, theirs = scene.muster(list(ours), [enemy or squad()], **options)
    scene.place(theirs, (36, 44))
    in_reserves(scene, *pieces)
    return pieces


def placing(legal, *illegal):
    """An answer that sets a unit down at some points, having found that others are refused."""

    def arranged(decision, points):
        return Arranged(tuple(Step(model, (Position(*at),)) for model, at in zip(decision.models, points, strict=True)))

    def answer(decision):
        assert all(decision.faults(arranged(decision, points)) for points in illegal)
        return arranged(decision, legal)

    return answer


@pytest.mark.rule("hh3.mission-rule.reserves")
def test_each_unit_comes_on_from_the_first_turn_on_a_three_and_may_shoot_and_charge(scene):
    late, prompt = waiting(scene, squad(), squad(3))
    scene.dice(reserves=[2, 3])
    call_reserves(scene, battle_turn=1)
    battle = scene.battle
    assert (battle.on_table(late.unit), battle.on_table(prompt.unit)) == (False, True)
    assert (HAS_MOVED.on(prompt.unit), battle.is_stationary(prompt.unit)) == (True, False)
    assert not battle.forbids(prompt.unit, Act.SHOOT) + battle.forbids(prompt.unit, Act.CHARGE)


@pytest.mark.rule("hh3.mission-rule.reserves")
@pytest.mark.parametrize(("gait", "x"), [("Move", 6.5), ("Rush", 10.5)])
def test_a_unit_moves_or_rushes_on_from_an_edge_in_its_zone(scene, gait, x):
    (ours,) = waiting(scene, squad())
    scene.dice(reserves=[3]).answer("Reserves", f"{gait} on from the west")
    scene.answer(ENTERING, placing([(x, 20)], [(x + 0.2, 20)]))
    call_reserves(scene)
    assert bool(scene.battle.forbids(ours.unit, Act.SHOOT)) == (gait == "Rush")
    assert 'Move on from the north edge (0" to 24"), up to 7"' in scene.offered("Reserves")
    assert not any("east" in label for label in scene.offered("Reserves"))


def test_difficult_terrain_slows_a_unit_that_comes_on(scene):
    (ours,) = waiting(scene, squad(), terrain=[Terrain(Kind.RUBBLE, rectangle(1, 15, 3, 25))])
    scene.dice(reserves=[3]).answer("Reserves", "Move on from the west").answer(
        ENTERING, placing([(4.5, 20)], [(5, 20)])
    )
    call_reserves(scene)
    assert scene.battle.on_table(ours.unit)


@pytest.mark.rule("hh3.mission-rule.reserves")
def test_a_unit_that_passes_may_wait(scene):
    (ours,) = waiting(scene, squad())
    scene.dice(reserves=[6]).answer("Reserves", "Stay")
    call_reserves(scene)
    assert not scene.battle.on_table(ours.unit)


@pytest.mark.rule("hh3.mission-rule.reserves")
def test_a_unit_in_reserves_is_no_casualty_and_is_tested_for_in_each_of_its_own_turns(scene):
    (ours,) = waiting(scene, squad(2))
    scene.dice(reserves=[2]).play(Phase.MOVEMENT)
    scene.next_turn()
    scene.play(Phase.MOVEMENT)
    assert (len(ours), scene.battle.enemies_of(1)) == (2, [])
    scene.next_turn()
    scene.dice(reserves=[3]).play(Phase.MOVEMENT)
    assert scene.battle.enemies_of(1) == [ours.unit]


def test_an_arrival_can_be_intercepted(scene):
    (ours,) = waiting(scene, squad(rules=["Deep Strike"]), enemy=squad(1, BOLTER))
    scene.dice(reserves=[3], hit=[4, 4]).answer("Deep Strike", placing([(36, 34)])).answer("Reactions", "Intercept")
    call_reserves(scene)
    assert scene.events(Reacted, rule="Intercept", against=ours.id)


@pytest.mark.rule("hh3.special.deep-strike")
def test_a_deep_strike_lands_anywhere_clear_and_cannot_charge(scene):
    (ours,) = waiting(scene, squad(rules=["Deep Strike"]))
    scene.dice(reserves=[3]).answer("Deep Strike", placing([(36, 42)], [(36, 42.2)], [(70.8, 20)]))
    call_reserves(scene)
    assert (bool(scene.battle.forbids(ours.unit, Act.CHARGE)), scene.battle.forbids(ours.unit, Act.SHOOT)) == (True, "")


@pytest.mark.rule("hh3.special.deep-strike")
def test_a_deep_strike_keeps_within_six_inches_of_its_first_model(scene):
    (ours,) = waiting(scene, squad(7, rules=["Deep Strike"]))
    close, strung_out = ([(30 + pitch * file, 20) for file in range(7)] for pitch in (2.3, 2.4))
    scene.dice(reserves=[3]).answer("Deep Strike", placing(close, strung_out))
    call_reserves(scene)
    assert scene.battle.on_table(ours.unit)


@pytest.mark.rule("hh3.special.deep-strike")
@pytest.mark.parametrize(("battle_turn", "why"), [(1, "first Battle Turn"), (2, "only one unit")])
def test_one_unit_a_turn_may_deep_strike_and_none_in_the_first(scene, battle_turn, why):
    _, second = waiting(scene, *[squad(rules=["Deep Strike"])] * 2)
    scene.dice(reserves=[3, 3])
    call_reserves(scene, battle_turn)
    assert "Deep Strike" not in scene.offered("Reserves")
    assert why in scene.events(NotApplied, unit=second.id)[0].why


@pytest.mark.parametrize("rule", ["Deep Strike", "Outflank"])
def test_every_model_needs_the_rule(scene, rule):
    waiting(scene, together(squad(2, rules=[rule]), squad()))
    scene.dice(reserves=[3])
    call_reserves(scene)
    assert not any(rule in label for label in scene.offered("Reserves"))


def test_the_passengers_of_a_deep_strike_can_neither_move_on_nor_charge(scene):
    pod, troops = waiting(scene, vehicle(kind="Vehicle (Transport)", rules=["Deep Strike"], capacity=5, M=0), squad(3))
    embark(scene.battle, troops.unit, pod.models[0])
    scene.dice(reserves=[3])
    call_reserves(scene)
    assert scene.battle.on_table(pod.unit)
    assert (speed(scene.battle, troops.unit), bool(scene.battle.forbids(troops.unit, Act.CHARGE))) == (0, True)


@pytest.mark.rule("hh3.special.outflank")
def test_outflankers_come_on_outside_the_enemy_zone_and_away_from_the_enemy(scene):
    (ours,) = waiting(scene, squad(rules=["Outflank"]))
    scene.dice(reserves=[3]).answer("Reserves", "Outflank: Move on from the south")
    call_reserves(scene)
    stretches = {
        label.split("from the ")[1].split(",")[0] for label in scene.offered("Reserves") if "Outflank" in label
    }
    assert stretches == {'south edge (24" to 48")', 'north edge (24" to 30")', 'north edge (42" to 48")'}
    assert scene.battle.forbids(ours.unit, Act.CHARGE)
