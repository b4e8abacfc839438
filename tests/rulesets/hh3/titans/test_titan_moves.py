import pytest

from tests.rulesets.hh3.titans.engines import CANNON, CARRIAGE, DEFENSOR, LEGS, bears, cripple, ground, move, stage
from tests.rulesets.hh3.troops import mounted, ordinatus, squad, titan, vehicle
from wartable.engine import events
from wartable.engine.answers import IllegalAnswerError
from wartable.rulesets.hh3.movement.move_sub_phase import HOW
from wartable.rulesets.hh3.terms import MOVED, STUNNED, Act
from wartable.rulesets.hh3.titans.drawing import arcs_of
from wartable.rulesets.hh3.titans.manoeuvres import manoeuvres
from wartable.rulesets.hh3.titans.stride import Stride
from wartable.table.marching import Step
from wartable.table.measure import Position, rectangle
from wartable.table.terrain import Floor, Kind, Terrain


def objection(engine, *path, **terms):
    steps = (Step(0, (engine.positions[0], *(Position(*at) for at in path))),)
    return "".join(fault.reason for fault in Stride(engine.battle, engine.unit, **terms).faults(steps))


def offered(engine):
    return [option.label for option, _ in manoeuvres(engine.battle, engine.unit)]


@pytest.mark.rule("hh3.titan.movement")
def test_a_titan_moves_any_way_without_turning_and_each_pivot_costs_10_inches(scene):
    reaver, _ = stage(scene)

    assert not objection(reaver, (20, 39))
    assert 'may move 15"' in objection(reaver, (20, 39.1))
    assert not objection(reaver, (22, 24), (22, 27, 0, 90))
    assert 'may move 5" with a Pivot' in objection(reaver, (25.1, 24), (25.1, 24, 0, 90))
    assert 'may move 0" with 2 Pivots' in objection(reaver, (21, 24, 0, 45), (21, 24, 0, 90))


@pytest.mark.rule("hh3.titan.movement", "hh3.titan.classes")
def test_a_light_titan_rushes_5_inches_further_but_cannot_then_turn_or_shoot(scene):
    reaver, _ = stage(scene)

    move(scene, reaver, (40, 24), how="Rush")

    assert reaver.positions == [(40, 24, 0, 0)]
    assert scene.battle.forbids(reaver.unit, Act.SHOOT)
    with pytest.raises(IllegalAnswerError, match="Rushes may not"):
        move(scene, reaver, (40, 24, 0, 90), how="Rush")


@pytest.mark.rule("hh3.titan.classes")
def test_a_battle_titan_cannot_rush(scene):
    assert offered(stage(scene, titan(traits=["Battle"]))[0]) == ['Move up to 15"']


@pytest.mark.rule("hh3.titan.movement", "hh3.titan.sub-type")
def test_no_terrain_hinders_a_titan_but_it_cannot_stop_in_impassable_terrain(scene):
    terrain = [ground(Kind.IMPASSABLE, 25, 10, 29, 40), ground(Kind.RUBBLE, 30, 10, 40, 40, dangerous=True)]
    reaver, _ = stage(scene, terrain=terrain)

    assert "not stop in it" in objection(reaver, (31, 24))
    move(scene, reaver, (35, 24))

    assert (reaver.positions, reaver.wounds) == ([(35, 24, 0, 0)], [44])


@pytest.mark.rule("hh3.titan.movement")
def test_a_titan_steps_over_a_tank_but_not_onto_one_nor_over_a_knight_nor_off_the_table(scene):
    reaver, *_ = stage(scene, titan(), (vehicle(), (27, 24)), (squad(kind="Walker (Knight)", name="Knight"), (20, 30)))

    assert not objection(reaver, (35, 24))
    assert "stop on or against Tank" in objection(reaver, (30, 24))
    assert "cannot step over Knight" in objection(reaver, (20, 39))
    assert "leave the table" in objection(reaver, (2.9, 24), rushing=True)


@pytest.mark.rule("hh3.titan.legs-crippled")
def test_on_crippled_legs_a_titan_is_slower_cannot_rush_and_spends_its_whole_move_to_pivot(scene):
    legs = dict(titan().models[0].parts)
    warhound, _ = stage(scene, titan(parts=legs | {LEGS: legs[LEGS]._replace(movement=20)}))

    cripple(scene, warhound, LEGS)

    assert offered(warhound) == ['Move up to 15"']
    assert not objection(warhound, (20, 24, 0, 90))
    assert 'may move 0"' in objection(warhound, (21, 24, 0, 90))


@pytest.mark.rule("hh3.ordinatus.movement", "hh3.ordinatus.crippled")
def test_an_ordinatus_pivots_once_for_nothing_even_with_its_carriage_crippled(scene):
    engine, _ = stage(scene, ordinatus())
    assert not objection(engine, (30, 24), (30, 24, 0, 90))
    assert 'may move 0"' in objection(engine, (21, 24, 0, 45), (21, 24, 0, 90))

    cripple(scene, engine, CARRIAGE)
    move(scene, engine, (20, 24, 0, 90))

    assert engine.positions == [(20, 24, 0, 90)]
    assert not engine.has(MOVED)


def test_a_titan_is_offered_the_pivot_that_brings_its_guns_to_bear(scene):
    reaver, _ = stage(scene, titan(CANNON), (vehicle(), (5, 39)))

    move(scene, reaver, how="Pivot to face Tank")

    assert reaver.positions == [(20, 24, 0, 135)]
    assert next(each for each in scene.asked if each.rule == HOW).options[-1].forecast().gain > 0
    assert not [label for label in offered(reaver) if "Pivot" in label]


def test_the_way_that_is_found_for_a_titan_treads_on_no_friend(scene):
    reaver, friend, _ = stage(scene, friends=[(squad(), (30, 24))])

    scene.answer("Movement", lambda decision: decision.toward((35, 24)))
    move(scene, reaver)

    assert reaver.positions[0].x > 22
    assert (friend.wounds, scene.events(events.Tested)) == ([1], [])


@pytest.mark.rule("hh3.titan.trampling")
@pytest.mark.parametrize(
    ("cool", "dice", "left"), [([3, 4], {"wound": [2]}, 4), ([4, 4], {"hits": [3], "wound": [2] * 3}, 2)]
)
def test_a_unit_that_is_stepped_over_takes_one_hit_or_if_it_loses_its_cool_more(scene, cool, dice, left):
    reaver, troops = stage(scene, titan(), (squad(5, W=4), (27, 21)))

    move(scene.dice(cool=cool, **dice), reaver, (35, 24))

    assert (len(troops), troops.has(STUNNED)) == (left, left == 2)


@pytest.mark.rule("hh3.titan.trampling")
def test_a_tank_has_no_cool_to_keep(scene):
    reaver, tank = stage(scene, titan(), (vehicle(HP=9), (27, 24)))

    move(scene.dice(hits=[1], penetration=[6, 6]), reaver, (35, 24))

    assert (tank.wounds, tank.has(STUNNED)) == ([1], True)


@pytest.mark.rule("hh3.titan.trampling")
def test_each_model_that_is_stepped_on_checks_and_a_survivor_is_moved_just_clear(scene):
    reaver, troops = stage(scene, titan(), (squad(3), (32, 26)))

    move(scene.dice(cool=[6, 6, 1, 1], wound=[2]), reaver, (30, 24))

    assert troops.wounds == [0, 1, 1]
    assert 0 < scene.battle.gap(reaver.models, troops.unit.models[:1]) < 0.5
    assert troops.positions[1].point == (32, 29)
    assert not troops.has(STUNNED)


@pytest.mark.rule("hh3.titan.trampling")
def test_a_unit_that_repositions_from_under_a_titan_is_unharmed(scene):
    reaver, troops = stage(scene, titan(), (squad(), (32, 24)))

    move(scene.answer("Reactions", "Reposition"), reaver, (30, 24))

    assert troops.positions[0].x > 34
    assert (troops.wounds, scene.events(events.Tested)) == ([1], [])


@pytest.mark.rule("hh3.titan.firing-arcs")
@pytest.mark.parametrize(
    ("mount", "inside", "outside"),
    [
        ("Front", (20, 30), (19.4, 30)),
        ("Rear", (20, 30), (20.6, 30)),
        ("Boresight", (60, 27.4), (60, 27.6)),
        ("Carapace", (4.4, 24), (4.6, 22)),
        ("Arm (Left)", (29.6, 24), (29.4, 22)),
        ("Arm (Left)", (20, 5), (19, 40)),
    ],
)
def test_the_firing_arcs(scene, mount, inside, outside):
    _, *targets = stage(scene, titan(mounted(CANNON, mount)), (squad(), inside), (squad(), outside))
    (weapon,) = scene.battle.profiles[0].weapons

    assert [bears(scene.battle, 0, weapon, each.unit) for each in targets] == [True, False]


@pytest.mark.rule("hh3.titan.firing-arcs", "hh3.titan.classes")
def test_nothing_is_too_near_for_a_scout(scene):
    _, near = stage(scene, titan(CANNON, mounted(CANNON, "Carapace"), traits=["Scout"]), (squad(), (25, 24)))

    assert all(bears(scene.battle, 0, each, near.unit) for each in scene.battle.profiles[0].weapons)


@pytest.mark.rule("hh3.titan.firing-arcs")
def test_only_a_strategic_weapon_on_an_arm_has_a_blind_spot(scene):
    _, near = stage(scene, titan(*(mounted(each, "Arm (Left)") for each in (CANNON, DEFENSOR))), (squad(), (25, 24)))

    assert [bears(scene.battle, 0, each, near.unit) for each in scene.battle.profiles[0].weapons] == [False, True]


def test_an_arms_reach_is_drawn_ahead_and_clear_of_the_titans_feet(scene):
    reaver, _ = stage(scene, titan(CANNON))

    arc, reach = arcs_of(scene.battle, reaver.unit)

    assert (arc.label, reach.label, min(x for x, _ in reach.outline)) == ("Front Arc", "Cannon", 20)
    assert scene.battle.field.gaps_to(reach.outline, [0])[0] == pytest.approx(6, abs=0.05)


def test_a_model_that_is_shoved_off_a_floor_comes_down_where_nobody_stands(scene):
    outline = rectangle(31, 23, 33, 25)
    ruin = Terrain(Kind.RUINS, outline, floors=(Floor(outline, 3),))
    reaver, above, below = stage(scene, titan(), (squad(), None), (squad(), (33.7, 24)), terrain=[ruin])
    scene.place(above, (32.5, 24, 3))

    move(scene.dice(cool=[1, 1]), reaver, (30, 24))

    assert above.positions[0].z == 0
    assert scene.battle.field.gaps(above.models, below.models).min() >= 0
