import pytest

from tests.rulesets.hh2.manoeuvres import (
    charge_sub_phase,
    chasm,
    in_coherency,
    in_contact,
    leaderships,
    lock,
    melee,
    minefield,
    movement_phase,
    refused,
    xs,
)
from tests.rulesets.hh2.troops import BOLTER, squad
from wartable.engine import events
from wartable.rulesets.hh2.casualties import remove_casualties
from wartable.rulesets.hh2.leadership import leadership_test
from wartable.rulesets.hh2.shooting.phase import shoot_with_a_unit, targets
from wartable.rulesets.hh2.terms import CHARGED, LOCKED, Fact, Phase


@pytest.mark.rule("hh2.assault.charge-move")
def test_every_model_that_can_reach_the_enemy_does(scene):
    unit, enemy = scene.face_off(squad(5), squad(5), inches=5)

    scene.dice(charge=[3, 3]).charge(unit, enemy)

    assert in_contact(scene, unit, enemy) == 5
    assert in_coherency(scene, unit)


@pytest.mark.rule("hh2.assault.charge-move")
def test_no_model_may_be_held_back_from_contact(scene):
    unit, enemy = scene.face_off(squad(2), squad(2), inches=5)
    scene.answer("Charge Move", scene.steps(unit, [[(25, 20)], [(24.5, 21.5)]]))

    with refused("Charge Move"):
        scene.dice(charge=[3, 3]).charge(unit, enemy)


@pytest.mark.rule("hh2.assault.charge-move")
def test_a_model_that_cannot_reach_comes_as_near_as_it_can(scene):
    unit, enemy = scene.muster([squad(2)], [squad()])
    scene.place(unit, (20, 20), (18.5, 20))
    scene.place(enemy, (24, 20))
    scene.answer("Charge Move", scene.steps(unit, [[(23, 20)], [(20.2, 20)]]))

    with refused("Charge Move"):
        scene.dice(charge=[1, 2]).charge(unit, enemy)
    scene.dice(charge=[1, 2]).charge(unit, enemy)

    assert xs(unit) == [23, 21.5]


@pytest.mark.rule("hh2.assault.charge-move")
def test_the_initial_charger_takes_the_shortest_route_and_the_others_may_choose(scene):
    unit, enemy = scene.face_off(squad(2), squad(2), inches=3)
    round_the_back = [(24, 23), (25.2, 22.6), (25, 21.5)]
    scene.answer("Charge Move", scene.steps(unit, [[(23, 18.5), (24, 19)], round_the_back]))
    with refused("Charge Move"):
        scene.dice(charge=[5, 5]).charge(unit, enemy)

    scene.answer("Charge Move", scene.steps(unit, [[(23, 20)], [(23, 23), (24, 22.5)]]))
    scene.dice(charge=[5, 5]).charge(unit, enemy)

    assert [at.point for at in unit.positions] == [(23, 20), (24, 22.5)]


@pytest.mark.rule("hh2.assault.charge-move")
def test_chargers_keep_coherency(scene):
    unit, enemy = scene.face_off(squad(2), squad(5), inches=3)
    scene.answer("Charge Move", scene.steps(unit, [[(23, 20)], [(22, 26), (23, 26)]]))

    with refused("Unit Coherency"):
        scene.dice(charge=[5, 5]).charge(unit, enemy)


@pytest.mark.rule("hh2.assault.charge-move", "hh2.terrain.impassable-terrain")
@pytest.mark.parametrize(("dice", "succeeds"), [([3, 3], False), ([5, 5], True)])
def test_a_charge_is_measured_round_impassable_terrain(scene, dice, succeeds):
    unit, enemy = scene.face_off(squad(), squad(), inches=6, terrain=[chasm(23, 17, 24, 23)])

    scene.dice(charge=dice).charge(unit, enemy)

    assert unit.has(LOCKED) is succeeds


@pytest.mark.rule("hh2.assault.charge-move")
def test_chargers_may_come_within_an_inch_of_another_unit_but_not_touch_it(scene):
    unit, target, other = scene.muster([squad()], [squad(), squad()])
    for piece, at in ((unit, (20, 20)), (target, (25, 20)), (other, (24, 21.2))):
        scene.place(piece, at)
    scene.answer("Charge Move", scene.steps(unit, [[(24.02, 20.2)]]))

    with refused("Models in the Way"):
        scene.dice(charge=[3, 3]).charge(unit, target)
    scene.dice(charge=[3, 3]).charge(unit, target)

    assert (target.has(LOCKED), other.has(LOCKED), unit.has(CHARGED)) == (True, False, True)


@pytest.mark.rule("hh2.assault.charge-move", "hh2.assault.disordered-charge")
def test_a_charger_with_no_other_way_in_touches_another_unit_and_is_disordered(scene):
    walls = [chasm(21, 18, 28, 19.5), chasm(21, 20.5, 23.4, 22), chasm(24.6, 20.5, 28, 22)]
    unit, target, other = scene.muster([squad()], [squad(), squad()], terrain=walls)
    for piece, at in ((unit, (20, 20)), (target, (25, 20)), (other, (24, 21))):
        scene.place(piece, at)

    scene.dice(charge=[3, 3]).charge(unit, target)

    assert (target.has(LOCKED), other.has(LOCKED), unit.has(CHARGED)) == (True, True, False)


@pytest.mark.rule("hh2.assault.charge-move", "hh2.terrain.dangerous-terrain")
def test_a_charge_fails_if_no_model_lives_to_stand_in_contact(scene):
    unit, enemy = scene.muster([squad(2)], [squad()], terrain=[minefield(22, 15, 23, 25)])
    scene.place(unit, (20, 20), (17.5, 20))
    scene.place(enemy, (24, 20))

    scene.dice(charge=[2, 3], dangerous=[1]).charge(unit, enemy)

    assert (len(unit), unit.has(LOCKED), enemy.has(LOCKED)) == (1, False, False)


@pytest.mark.rule("hh2.assault.locked-in-combat")
def test_locked_units_neither_move_nor_shoot_nor_are_shot_at(scene):
    unit, friend, enemy = scene.muster([squad(1, BOLTER), squad(1, BOLTER, name="Friend")], [squad()])
    for piece, at in ((unit, (20, 20)), (friend, (21, 30)), (enemy, (21, 20))):
        scene.place(piece, at)
    lock(scene, unit, enemy)

    movement_phase(scene)
    scene.enter(Phase.SHOOTING)
    scene.perform(shoot_with_a_unit())

    assert scene.offered("The Movement Phase") == ["Move Friend", "End the Movement phase"]
    assert "Shoot with Squad" not in scene.offered("The Shooting Sequence")
    assert targets(scene.battle, friend.unit) == []


@pytest.mark.rule("hh2.assault.locked-in-combat")
def test_a_locked_unit_takes_no_pinning_test(scene):
    unit, _ = melee(scene, squad(), squad())

    assert scene.run(leadership_test(scene.battle, unit.unit, Fact.PINNING_TEST))


@pytest.mark.rule("hh2.assault.locked-in-combat")
def test_units_no_longer_in_contact_are_released_at_the_end_of_the_phase(scene):
    unit, enemy = melee(scene, squad(), squad(5))
    scene.enter(Phase.SHOOTING)
    scene.battle.slay(scene.battle.models[enemy.models[0]], rule="a stray shell")
    assert unit.has(LOCKED)

    scene.end_phase()

    assert (unit.has(LOCKED), enemy.has(LOCKED)) == (False, False)


@pytest.mark.rule("hh2.assault.charge-move")
def test_the_initial_charger_is_the_nearest_by_route_however_many_are_nearer_by_sight(scene):
    unit, enemy = scene.muster([squad(7)], [squad()], terrain=[chasm(21, 5, 22, 28.4)])
    scene.place(unit, *((20, y) for y in (15, 16, 17, 18, 19, 20)), (23, 29))
    scene.place(enemy, (23, 20))

    scene.dice(charge=[4, 4]).charge(unit, enemy)

    assert unit.positions[-1].point == pytest.approx((23, 21), abs=0.01)


@pytest.mark.rule("hh2.assault.charge-move")
def test_a_charge_with_no_route_is_forecast_to_do_nothing_and_says_why_it_fails(scene):
    _, enemy = scene.face_off(squad(), squad(), inches=3, terrain=[chasm(21, 5, 22, 40)])
    scene.dice(charge=[6, 6])

    charge_sub_phase(scene, "Charge")

    assert scene.asked[0].options[1].forecast().inflicted == 0
    assert "no route" in scene.events(events.Noted, rule="Charge Move")[0].text
    assert not enemy.has(LOCKED)


@pytest.mark.rule("hh2.assault.locked-in-combat")
def test_a_locked_unit_takes_no_morale_check_for_casualties_in_the_shooting_phase(scene):
    _, enemy = melee(scene, squad(), squad(2))
    scene.enter(Phase.SHOOTING)
    scene.battle.wound(scene.battle.models[enemy.models[1]], 1, rule="a stray shell")
    scene.run(remove_casualties(scene.battle, enemy.unit))

    scene.end_phase()

    assert (len(enemy), leaderships(scene)) == (1, [])


def test_a_model_that_is_held_up_follows_once_the_way_is_clear(scene):
    lane = [chasm(10, 10, 26, 19.4), chasm(10, 20.6, 26, 30)]
    unit, enemy = scene.muster([squad(4)], [squad()], terrain=lane)
    scene.place(unit, (25, 20), (23.5, 20), (22, 20), (20.5, 20))
    scene.place(enemy, (31, 20))

    scene.dice(charge=[3, 3]).charge(unit, enemy)

    assert in_coherency(scene, unit)
    assert min(at.x for at in unit.positions) > 26
