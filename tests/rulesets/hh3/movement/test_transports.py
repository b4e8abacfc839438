from dataclasses import replace

import pytest

from tests.rulesets.hh3.movement.moves import area, carrier, move
from tests.rulesets.hh3.troops import ordinatus, squad, together
from wartable.engine.answers import Arranged
from wartable.rulesets.hh3.casualties import remove_casualties
from wartable.rulesets.hh3.movement.gaits import gaits
from wartable.rulesets.hh3.movement.move_sub_phase import HOW, RULE, move_unit
from wartable.rulesets.hh3.terms import PINNED, Act, Phase
from wartable.rulesets.hh3.transports import disembarking, emergency
from wartable.rulesets.hh3.transports.holds import embark, may_carry, why_not_carried
from wartable.table.marching import Step
from wartable.table.measure import Position
from wartable.table.terrain import Kind

BULKY = squad(4, rules=["Bulky (3)"])


def loaded(scene, riders, tank=None, terrain=()):
    """A carrier at (20, 20), facing east, with a unit inside and an enemy far to the north."""
    riders, tank, enemy = scene.muster([riders, tank or carrier()], [squad()], terrain=terrain)
    scene.place(tank, (20, 20))
    scene.place(enemy, (20, 46))
    embark(scene.battle, riders.unit, tank.models[0])
    return riders, tank


def wreck(scene, tank):
    scene.battle.models[tank.models[0]].wounds = 0
    scene.run(remove_casualties(scene.battle, tank.unit))


@pytest.mark.rule("hh3.core.transports", "hh3.unit-type.infantry", "hh3.unit-type.paragon")
@pytest.mark.parametrize(
    ("riders", "reason"),
    [
        (squad(12), ""),
        (squad(kind="Paragon"), ""),
        (squad(13), "it has room for 12, and would carry 13"),
        (squad(kind="Cavalry"), "it cannot carry Cavalry models"),
        (replace(squad(), faction="Mechanicum"), "it carries only models of its own Faction"),
    ],
)
def test_who_may_ride(scene, riders, reason):
    riders, tank, _ = scene.muster([riders, replace(carrier(), faction="Iron Hands")], [squad()])
    assert why_not_carried(scene.battle, tank.models[0], riders.unit) == reason


@pytest.mark.rule("hh3.special.bulky", "hh3.special.light-transport")
def test_bulky_models_take_more_room_and_none_in_a_light_transport(scene):
    first = [BULKY, together(BULKY, squad()), squad(12), carrier(), carrier("Light Transport")]
    *riders, tank, light, _ = scene.muster(first, [squad()])
    assert [may_carry(scene.battle, tank.models[0], each.unit) for each in riders] == [True, False, True]
    assert [may_carry(scene.battle, light.models[0], each.unit) for each in riders] == [False, False, True]


@pytest.mark.rule("hh3.core.transports")
@pytest.mark.parametrize(
    ("sheet", "several"),
    [(carrier(), False), (carrier(kind="Vehicle (Transport, Super-heavy)"), True), (ordinatus(capacity=12), True)],
)
def test_only_a_super_heavy_or_an_ordinatus_carries_several_units(scene, sheet, several):
    first, second, third, tank, _ = scene.muster([*map(squad, (6, 6, 7)), sheet], [squad()])
    embark(scene.battle, first.unit, tank.models[0])
    assert [may_carry(scene.battle, tank.models[0], each.unit) for each in (second, third)] == [several, False]


@pytest.mark.rule("hh3.core.transports")
@pytest.mark.parametrize(("x", "way_in"), [(10, ["Embark on Carrier"]), (6, ["Rush and embark on Carrier"]), (4, [])])
def test_every_model_must_get_within_two_inches_of_an_access_point(scene, x, way_in):
    riders, tank, _ = scene.muster([squad(3), carrier()], [squad()])
    scene.line_up(riders, x, 18.5)
    scene.place(tank, (20, 20))
    assert [option.label for option, _ in gaits(scene.battle, riders.unit)][2:] == way_in


@pytest.mark.rule("hh3.core.transports")
def test_a_unit_gets_in_and_is_driven_off_but_cannot_get_out_in_that_phase(scene):
    riders, tank, _ = scene.muster([squad(3), carrier()], [squad()])
    scene.line_up(riders, 12)
    scene.place(tank, (20, 20))
    scene.answer(HOW, "Embark").answer("Movement", scene.steps(tank, [[(32, 20)]])).play(Phase.MOVEMENT)
    assert riders.unit.inside == tank.models[0]
    assert scene.offered(RULE) == ["Move Carrier", "End the Move sub-phase"]
    assert disembarking.may_disembark(scene.battle, riders.unit)


@pytest.mark.rule("hh3.core.transports")
def test_a_unit_that_has_just_got_in_is_told_why_it_cannot_get_out(scene):
    riders, tank, _ = scene.muster([squad(3), carrier()], [squad()])
    scene.line_up(riders, 12)
    scene.place(tank, (20, 20))
    scene.answer(HOW, "Embark").run(move_unit(scene.battle, riders.unit))
    assert disembarking.why_not_disembarked(scene.battle, riders.unit) == "it has only just got in"


@pytest.mark.rule("hh3.core.transports")
def test_passengers_get_out_after_a_whole_move_and_make_their_own_from_the_door(scene):
    riders, tank = loaded(scene, squad(10))
    move(scene, tank, [(32, 20)])
    scene.answer(disembarking.RULE, "the left side").answer("Movement", lambda it: it.toward((32, 40)))
    scene.run(move_unit(scene.battle, riders.unit))
    assert scene.offered(disembarking.RULE)[0] == "Disembark by the left side"
    assert 6 < scene.battle.field.gaps(riders.models, tank.models).max() <= 7.01
    assert not scene.battle.is_stationary(riders.unit)
    assert not scene.battle.forbids(riders.unit, Act.SHOOT)


@pytest.mark.rule("hh3.special.assault-vehicle")
@pytest.mark.parametrize("rules", [[], ["Assault Vehicle"]])
def test_a_charge_out_of_any_but_an_assault_vehicle_is_disordered(scene, rules):
    riders, _ = loaded(scene, squad(), carrier(*rules))
    scene.run(move_unit(scene.battle, riders.unit))
    assert not scene.battle.forbids(riders.unit, Act.CHARGE)
    assert bool(scene.battle.forbids(riders.unit, Act.CHARGE_IN_ORDER)) is not bool(rules)


def boxed_in(gap):
    """Impassable Terrain all round a hull at (20, 20), but for a gap behind it."""
    sides = (10, 30, 21.5, 30), (10, 30, 10, 18.5), (22, 30, 18.5, 21.5), (10, 18 - gap, 18.5, 21.5)
    return [area(left, right, Kind.IMPASSABLE, bottom, top) for left, right, bottom, top in sides]


@pytest.mark.rule("hh3.core.transports")
def test_a_unit_that_would_lose_models_for_want_of_room_is_advised_to_stay(scene):
    riders, _ = loaded(scene, squad(5), terrain=boxed_in(1.3))
    scene.answer(disembarking.RULE, "lose").run(move_unit(scene.battle, riders.unit))
    assert scene.offered(disembarking.RULE) == [
        "Stay aboard",
        f"Disembark, and lose {5 - len(riders)} for want of room",
    ]
    assert 0 < len(riders) <= 3


@pytest.mark.rule("hh3.core.transports")
@pytest.mark.parametrize(("dice", "pinned"), [([3, 4], False), ([4, 4], True)])
def test_passengers_of_a_wreck_stand_against_the_hull_and_check_against_pinning(scene, dice, pinned):
    riders, tank = loaded(scene, squad(10))
    hull = scene.battle.profiles[tank.models[0]].footprint.outline(tank.positions[0])
    scene.dice(cool=dice)
    wreck(scene, tank)
    gaps = scene.battle.field.gaps_to(hull, riders.models)
    assert -0.01 < gaps.min() <= gaps.max() <= disembarking.TOUCHING
    assert riders.has(PINNED) is pinned


@pytest.mark.rule("hh3.core.transports")
@pytest.mark.parametrize(("gap", "dice", "left"), [(0, [], 0), (3, [1, 1], 5)])
def test_those_who_cannot_touch_the_hull_touch_each_other_or_die(scene, gap, dice, left):
    riders, tank = loaded(scene, squad(5), terrain=boxed_in(gap))
    scene.dice(cool=dice)
    wreck(scene, tank)
    assert len(riders) == left


def test_a_player_may_place_the_survivors_anywhere_against_the_hull(scene):
    riders, tank = loaded(scene, squad(2))

    def at(*points):
        return Arranged(tuple(Step(model, (Position(*it),)) for model, it in zip(riders.models, points, strict=False)))

    def judge(decision):
        assert "room for 2 models" in decision.faults(at((22.5, 20)))[0].reason
        assert "would not touch" in decision.faults(at((22.5, 20), (26, 20)))[0].reason
        assert "touch the hull, and they must" in decision.faults(at((22.5, 20), (23.5, 20)))[0].reason
        assert "run into" in decision.faults(at((22.5, 20), (20, 20)))[0].reason
        return at((22.5, 20), (17.5, 20))

    scene.answer(emergency.RULE, judge).dice(cool=[1, 1])
    wreck(scene, tank)
    assert [position.x for position in riders.positions] == [22.5, 17.5]
