import pytest

from tests.rulesets.hh2.manoeuvres import (
    barricade,
    blows,
    charge_distances,
    chasm,
    crater,
    gap,
    in_contact,
    lock,
    refused,
    was_asked,
    why_not,
)
from tests.rulesets.hh2.troops import squad
from wartable.rulesets.hh2.terms import LOCKED, PINNED

RULE = "Charging through Difficult Terrain"
ACROSS_THE_WAY = crater(22, 15, 23, 30)


@pytest.mark.rule("hh2.terrain.charging-through-difficult-terrain")
def test_chargers_lose_two_inches_and_strike_last(scene):
    unit, enemy = scene.face_off(squad(I=6), squad(), inches=5, terrain=[ACROSS_THE_WAY])

    scene.dice(charge=[3, 4]).charge(unit, enemy)
    scene.dice(hit=[1, 1, 1]).fight()

    assert charge_distances(scene) == [5]
    assert blows(scene) == [(enemy.id, 4, 1), (unit.id, 1, 2)]


@pytest.mark.rule("hh2.terrain.charging-through-difficult-terrain")
def test_the_initiative_penalty_lasts_one_turn(scene):
    unit, enemy = scene.face_off(squad(I=6), squad(), inches=5, terrain=[ACROSS_THE_WAY])
    scene.dice(charge=[3, 4]).charge(unit, enemy)
    scene.next_turn()

    scene.dice(hit=[1, 1]).fight()

    assert blows(scene) == [(unit.id, 6, 1), (enemy.id, 4, 1)]


@pytest.mark.rule("hh2.terrain.charging-through-difficult-terrain", "hh2.assault.roll-charge-distance")
@pytest.mark.parametrize("box", [(15, 15, 20, 25), (24, 15, 30, 25)], ids=["out of", "into"])
def test_the_penalty_adds_to_the_modifier_for_movement(scene, box):
    unit, enemy = scene.face_off(squad(M=8), squad(), inches=5, terrain=[crater(*box)])

    scene.dice(charge=[3, 4]).charge(unit, enemy)

    assert charge_distances(scene) == [6]


@pytest.mark.rule("hh2.terrain.charging-through-difficult-terrain")
def test_terrain_on_the_way_round_an_obstacle_counts(scene):
    terrain = [chasm(23, 19, 24, 30), crater(23, 15, 24, 19)]
    unit, enemy = scene.face_off(squad(), squad(), inches=6, terrain=terrain)

    scene.dice(charge=[5, 5]).charge(unit, enemy)

    assert (charge_distances(scene), unit.has(LOCKED)) == ([8], True)


@pytest.mark.rule("hh2.terrain.charging-through-difficult-terrain")
def test_terrain_on_the_straight_line_but_not_on_the_shortest_route_does_not(scene):
    terrain = [chasm(22, 19, 22.5, 21), crater(22.5, 19.5, 23.5, 20.5)]
    unit, enemy = scene.face_off(squad(), squad(), inches=6, terrain=terrain)

    scene.dice(charge=[4, 4]).charge(unit, enemy)

    assert (charge_distances(scene), unit.has(LOCKED)) == ([8], True)


@pytest.mark.rule("hh2.terrain.charging-through-difficult-terrain")
@pytest.mark.parametrize(("way", "inches", "step"), [("Go round", 10, 4), ("Go through", 8, 1)])
def test_with_a_long_enough_roll_the_other_models_may_go_round(scene, way, inches, step):
    unit, enemy = scene.face_off(squad(2), squad(2, A=0), inches=5, terrain=[crater(22, 21, 23, 23)])

    scene.dice(charge=[5, 5]).answer(RULE, way).charge(unit, enemy)
    scene.dice(hit=[1] * 4).fight()

    assert (charge_distances(scene), blows(scene)) == ([inches], [(unit.id, step, 4)])


@pytest.mark.rule("hh2.terrain.charging-through-difficult-terrain")
def test_a_charge_that_took_no_penalty_keeps_out_of_the_terrain(scene):
    unit, enemy = scene.face_off(squad(2), squad(2), inches=5, terrain=[crater(22, 23, 24, 25)])
    scene.answer("Charge Move", scene.steps(unit, [[(25, 20)], [(23, 23), (25, 21.5)]]))

    with refused(RULE):
        scene.dice(charge=[5, 5]).charge(unit, enemy)


@pytest.mark.rule("hh2.assault.charging-pinned-units")
def test_a_pinned_target_costs_no_initiative_and_then_fights_as_normal(scene):
    unit, enemy = scene.face_off(squad(I=5), squad(), inches=5, terrain=[ACROSS_THE_WAY])
    scene.battle.give(enemy.unit, PINNED)

    scene.dice(charge=[3, 4]).charge(unit, enemy)
    scene.dice(hit=[1, 1, 1]).fight()

    assert charge_distances(scene) == [5]
    assert blows(scene) == [(unit.id, 5, 2), (enemy.id, 4, 1)]
    assert not enemy.has(PINNED)
    assert "Pinned" in why_not(scene, RULE)


@pytest.mark.rule("hh2.assault.charging-pinned-units")
def test_a_failed_charge_leaves_its_target_pinned(scene):
    unit, enemy = scene.face_off(squad(), squad(), inches=9)
    scene.battle.give(enemy.unit, PINNED)

    scene.dice(charge=[1, 1]).charge(unit, enemy)

    assert enemy.has(PINNED)


@pytest.mark.rule("hh2.terrain.charging-through-difficult-terrain", "hh2.assault.multiple-charge")
@pytest.mark.parametrize(("turns_locked", "step"), [(0, 1), (2, 4)])
def test_an_enemy_locked_since_an_earlier_turn_costs_no_initiative(scene, turns_locked, step):
    unit, friend, enemy = scene.muster([squad(), squad(A=0)], [squad(A=0)], terrain=[ACROSS_THE_WAY])
    for piece, x in ((unit, 20), (enemy, 26), (friend, 27)):
        scene.line_up(piece, x)
    lock(scene, friend, enemy)
    for _ in range(turns_locked):
        scene.next_turn()

    scene.dice(charge=[3, 4]).charge(unit, enemy)
    scene.dice(hit=[1, 1]).fight()

    assert blows(scene) == [(unit.id, step, 2)]


@pytest.mark.rule("hh2.wargear.frag-grenades")
def test_one_model_with_frag_grenades_keeps_the_unit_its_initiative_but_not_its_inches(scene):
    grenadiers = squad() + squad(rules=["Frag Grenades"])
    unit, enemy = scene.face_off(grenadiers, squad(2, A=0), inches=5, terrain=[ACROSS_THE_WAY])

    scene.dice(charge=[3, 4]).charge(unit, enemy)
    scene.dice(hit=[1] * 4).fight()

    assert (charge_distances(scene), blows(scene)) == ([5], [(unit.id, 4, 4)])
    assert "Frag Grenades" in why_not(scene, RULE)


@pytest.mark.rule("hh2.terrain.barricades-walls-and-defence-lines")
def test_models_fight_across_a_barricade_after_a_difficult_charge(scene):
    unit, enemy = scene.face_off(squad(), squad(), inches=5, terrain=[barricade(24.5, 15, 25.5, 25)])

    scene.dice(charge=[3, 3]).charge(unit, enemy)
    scene.dice(hit=[1, 1, 1]).fight()

    assert charge_distances(scene) == [4]
    assert gap(scene, unit, enemy) == pytest.approx(1, abs=0.01)
    assert blows(scene) == [(enemy.id, 4, 1), (unit.id, 1, 2)]
    assert unit.has(LOCKED)


@pytest.mark.rule("hh2.terrain.barricades-walls-and-defence-lines")
def test_a_defender_that_stands_back_from_the_barricade_cannot_be_fought_across_it(scene):
    unit, enemy = scene.face_off(squad(), squad(), inches=5.5, terrain=[barricade(24.5, 15, 25.5, 25)])

    scene.dice(charge=[3, 3]).charge(unit, enemy)

    assert not unit.has(LOCKED)


@pytest.mark.rule("hh2.terrain.charging-through-difficult-terrain")
def test_they_must_go_through_if_that_brings_more_of_them_into_contact(scene):
    unit, enemy = scene.face_off(squad(5), squad(5), inches=5, terrain=[crater(22, 21, 23, 40)])

    scene.dice(charge=[3, 4]).charge(unit, enemy)

    assert (charge_distances(scene), in_contact(scene, unit, enemy)) == ([5], 5)
    assert not was_asked(scene, RULE)
