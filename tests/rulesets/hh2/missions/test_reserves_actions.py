import math

import pytest

from tests.rulesets.hh2.manoeuvres import FAIL
from tests.rulesets.hh2.missions.companies import enrol, play, transport
from tests.rulesets.hh2.missions.reserves import at, declare, reinforce
from tests.rulesets.hh2.troops import BOLTER, squad
from wartable.effects.vocabulary import Allow
from wartable.engine.answers import IllegalAnswerError, Pointed
from wartable.engine.decisions import MoveModels, PlacePoint
from wartable.engine.marks import Status
from wartable.engine.state import Lasts
from wartable.rulesets.hh2.missions.boarding import load_transports
from wartable.rulesets.hh2.missions.reserves.flanking import place_flanking_markers
from wartable.rulesets.hh2.missions.terms import Arrival
from wartable.rulesets.hh2.movement.terms import HAS_MOVED
from wartable.rulesets.hh2.special_rules import RULEBOOK
from wartable.rulesets.hh2.terms import PINNED, Act
from wartable.rulesets.hh2.vehicles.transports import board, may_carry

DEEP_STRIKE, FLANKING, SUBTERRANEAN = "Deep Strike Assault", "Flanking Assault", "Subterranean Assault"
HIT, ARROW, EAST = [6], [1], [360]
deep_strike = pytest.mark.rule("hh2.mission-rule.deep-strike-assault")
flanking = pytest.mark.rule("hh2.mission-rule.flanking-assault")


def committed(scene, action, *units):
    """Some units assigned to an action, and an enemy with a bolter at (50, 24)."""
    *pieces, deployed, enemy = enrol(scene, [*units, squad()], [squad(1, BOLTER)])
    declare(scene, {action: range(len(units))})
    scene.place(deployed, (2, 46))
    scene.place(enemy, (50, 24))
    return *pieces, enemy


def strikers(count=1, *rules):
    return squad(count, rules=["Deep Strike", *rules], name="Strikers")


def choosers(scene, kind):
    return [asked.player for asked in scene.asked if isinstance(asked, kind)]


@pytest.mark.parametrize(("rule", "action"), [("Deep Strike", DEEP_STRIKE), ("Outflank", FLANKING)])
@pytest.mark.rule("hh2.mission-rule.deep-strike-assault", "hh2.mission-rule.flanking-assault")
def test_every_model_needs_the_rule(scene, rule, action):
    enrol(scene, [squad(rules=[rule], name="All"), squad(rules=[rule]) + squad()])

    declare(scene)

    assert scene.offered(action) == ["All"]


@deep_strike
def test_the_first_model_scatters_and_its_unit_may_shoot_and_charge_and_not_move(scene):
    unit, _ = committed(scene, DEEP_STRIKE, strikers(5))

    reinforce(scene.answer(DEEP_STRIKE, Pointed((20, 24))).dice(scatter=ARROW, direction=EAST, distance=[3, 4]))

    assert (unit.positions[0].point, len(unit), HAS_MOVED.on(unit.unit)) == ((27, 24), 5, True)
    assert not any(scene.battle.forbids(unit.unit, act) for act in (Act.SHOOT, Act.CHARGE))


@deep_strike
@pytest.mark.parametrize("point", [(48.1, 24), (1.4, 24)])
def test_it_cannot_be_aimed_within_an_inch_of_an_enemy_or_an_edge(scene, point):
    committed(scene, DEEP_STRIKE, strikers())

    with pytest.raises(IllegalAnswerError, match='1" from enemies'):
        reinforce(scene.answer(DEEP_STRIKE, Pointed(point)))


@deep_strike
def test_after_a_mishap_the_enemy_places_it_within_eighteen_inches(scene):
    unit, _ = committed(scene, DEEP_STRIKE, strikers())

    reinforce(scene.answer(DEEP_STRIKE, Pointed((42, 24))).dice(scatter=ARROW, direction=EAST, distance=[3, 4]))

    assert choosers(scene, PlacePoint) == [0, 1]
    assert 15 < math.dist(unit.positions[0].point, (49, 24)) <= 18
    assert next(asked for asked in scene.asked if isinstance(asked, PlacePoint) and asked.player).check((30.9, 24))


@deep_strike
def test_models_that_have_no_room_are_lost(scene):
    unit, _, ring = enrol(scene, [strikers(3), squad()], [squad(12)])
    declare(scene, {DEEP_STRIKE: [0]})
    scene.place(
        ring, *((30 + 2.1 * math.cos(n * math.pi / 6), 24 + 2.1 * math.sin(n * math.pi / 6)) for n in range(12))
    )
    scene.battle.give(ring.unit, PINNED)

    reinforce(scene.answer(DEEP_STRIKE, Pointed((30, 24))).dice(scatter=HIT))

    assert len(unit) == 1


@deep_strike
def test_a_transport_that_has_no_room_is_lost_with_its_passengers(scene):
    pair = transport("Deep Strike") + transport("Deep Strike")
    passengers, pods, _, ring = enrol(scene, [squad(3), pair, squad()], [squad(24)])
    board(scene.battle, passengers.unit, pods.models[1])
    declare(scene, {DEEP_STRIKE: [0]})
    ways = [n * math.pi / 6 for n in range(12)]
    cage = [(30 + inches * math.cos(way), 24 + inches * math.sin(way)) for inches in (4.5, 9) for way in ways]
    scene.place(ring, *cage)
    scene.battle.give(ring.unit, PINNED)

    reinforce(scene.answer(DEEP_STRIKE, Pointed((30, 24))).dice(scatter=HIT))

    assert (len(pods), len(passengers)) == (1, 0)


@deep_strike
@pytest.mark.parametrize(("roll", "placer", "spread"), [(2, 0, 12), (1, 1, 24)])
def test_one_roll_brings_the_rest_near_the_first_placed_by_the_enemy_if_disordered(scene, roll, placer, spread):
    _, second, _ = committed(scene, DEEP_STRIKE, strikers(), strikers())
    scene.answer(DEEP_STRIKE, "Strikers", Pointed((10, 10)), at(second, (10, 11 + spread)))

    reinforce(scene.dice(reserves=[3], scatter=HIT, disorder=[roll]), 2)

    (placing,) = (asked for asked in scene.asked if isinstance(asked, MoveModels))
    assert placing.player == placer
    assert placing.faults(at(second, (10, 11.1 + spread)))


@pytest.mark.rule("hh2.mission-rule.deep-strike-assault", "hh2.reaction.interceptor")
@pytest.mark.parametrize(("x", "pinned"), [(43, True), (42.9, False)])
def test_enemies_within_six_inches_test_for_pinning_before_they_can_intercept(scene, x, pinned):
    _, enemy = committed(scene, DEEP_STRIKE, strikers())

    reinforce(scene.answer(DEEP_STRIKE, Pointed((x, 24))).dice(scatter=HIT, leadership=FAIL * pinned))

    assert (enemy.has(PINNED), bool(scene.offered("Reactions"))) == (pinned, not pinned)


def test_inertial_guidance_halves_the_scatter_and_re_rolls_disorder(scene):
    first, *_ = committed(scene, DEEP_STRIKE, *[strikers(1, "Inertial Guidance System")] * 2)
    scene.answer(DEEP_STRIKE, "Strikers", Pointed((10, 10)), lambda asked: asked.toward((10, 15)))

    reinforce(scene.dice(scatter=ARROW, direction=EAST, distance=[4, 4], disorder=[1, 2]))

    assert (first.positions[0].point, choosers(scene, MoveModels)) == ((14, 10), [0])


def test_a_drop_pod_must_deep_strike_and_empties_for_good_as_it_lands(scene):
    rules = "Orbital Assault Vehicle", "Impact-reactive Doors", "Assault Vehicle"
    passengers, pod, *_ = enrol(scene, [squad(10), transport(*rules), squad()], parents={1: 0})
    play(scene, load_transports)
    declare(scene)

    reinforce(scene.dice(scatter=HIT))

    battle = scene.battle
    assert (battle.on_table(passengers.unit), len(passengers)) == (True, 10)
    assert battle.forbids(passengers.unit, Act.CHARGE)
    assert battle.forbids(pod.unit, Act.MOVE)
    assert not may_carry(battle, pod.models[0], passengers.unit)


@pytest.mark.rule("hh2.mission-rule.drop-pod-assault")
@pytest.mark.parametrize(("rules", "charges"), [((), False), (("Assault Vehicle",), True)])
def test_a_drop_pod_assault_lands_in_the_first_turn_unrolled_and_everyone_gets_out(scene, rules, charges):
    passengers, pod, deployed, _ = enrol(scene, [squad(5), transport(*rules), squad()], parents={1: 0})
    rite = RULEBOOK.adopt("Rite", [Allow(Arrival.DROP_IN)], "drop pods")
    scene.battle.give(pod.unit, Status(rite, Lasts.BATTLE))
    play(scene, load_transports)
    declare(scene)
    scene.place(deployed, (2, 2))

    reinforce(scene.dice(scatter=HIT), 1)

    assert (scene.battle.on_table(passengers.unit), HAS_MOVED.on(passengers.unit)) == (True, True)
    assert (not scene.battle.forbids(passengers.unit, Act.CHARGE)) is charges


@pytest.mark.rule("hh2.mission-rule.subterranean-assault")
def test_a_subterranean_assault_hits_those_near_it_without_shaking_them_and_may_then_move(scene):
    drill, _, enemy = enrol(scene, [transport("Subterranean Assault"), squad()], [squad(4)])
    declare(scene)
    scene.line_up(enemy, 50)
    scene.answer(SUBTERRANEAN, Pointed((44, 22)))

    reinforce(scene.dice(scatter=HIT, hits=[1], wound=[2, 2, 1, 1], save=[1, 1]))

    assert (len(enemy), HAS_MOVED.on(drill.unit)) == (2, False)
    scene.end_phase()


@flanking
@pytest.mark.parametrize(("y", "legal"), [(41.6, True), (41.4, False)])
def test_flankers_move_on_from_their_marker_pin_those_near_and_may_charge(scene, y, legal):
    unit, enemy = committed(scene, FLANKING, squad(rules=["Outflank"]))
    scene.place(enemy, (50, 36))
    play(scene.answer(FLANKING, Pointed((50, 48)), at(unit, (50, y))), place_flanking_markers)
    scene.dice(disorder=[2], leadership=FAIL * legal)

    if not legal:
        with pytest.raises(IllegalAnswerError, match='within 7" of the Flanking marker'):
            reinforce(scene)
        return
    reinforce(scene)

    assert (enemy.has(PINNED), scene.battle.forbids(unit.unit, Act.CHARGE)) == (True, "")


@flanking
def test_a_model_that_is_longer_than_its_move_comes_just_onto_the_table(scene):
    unit, _ = committed(scene, FLANKING, squad(kind="Infantry (Heavy)", rules=["Outflank"], M=2, base="127mm"))
    play(scene.answer(FLANKING, Pointed((20, 0))), place_flanking_markers)

    reinforce(scene.dice(disorder=[2]))

    assert unit.positions[0].point == pytest.approx((20, 2.5), abs=0.1)


@flanking
def test_the_enemy_slides_a_disordered_marker_up_to_twenty_four_inches_along_the_edge(scene):
    unit, _ = committed(scene, FLANKING, squad(rules=["Outflank"]))
    play(scene.answer(FLANKING, Pointed((60, 48)), Pointed((72, 36))), place_flanking_markers)

    reinforce(scene.dice(disorder=[1]))

    sliding = [asked for asked in scene.asked if isinstance(asked, PlacePoint)][1]
    assert (sliding.player, bool(sliding.check((72, 35.9))), bool(sliding.check((60, 40)))) == (1, True, True)
    assert math.dist(unit.positions[0].point, (72, 36)) <= 7
