from dataclasses import replace

import pytest

from tests.rulesets.wh40k8.movement.stagecraft import HILL, RUIN, at, refusals, rhino, tank, to
from tests.rulesets.wh40k8.scene import MATCHED_PLAY, OPEN_PLAY
from tests.rulesets.wh40k8.troops import squad
from wartable.engine.events import Deployed, Destroyed, NotApplied
from wartable.rulesets.wh40k8.movement.deployment import CHOICE, deploy, undeployed
from wartable.rulesets.wh40k8.movement.phase import why_not_move
from wartable.rulesets.wh40k8.movement.placing import set_up
from wartable.rulesets.wh40k8.movement.reinforcements import Reinforcements, bring_on_reinforcements, lose_the_absent
from wartable.rulesets.wh40k8.routines import run_for_every_unit
from wartable.rulesets.wh40k8.terms import IN_RESERVE, Phase, Timing
from wartable.table.measure import rectangle

TELEPORT = 'Teleport = Deep strike (9")'
POD = rhino("10", 'Drop pod (9")', "Immobile")


def drop(scene, piece, *answers):
    zone = scene.battle.zone_of(piece.unit.player).outline
    return scene.answer(CHOICE, *answers).run(deploy(scene.battle, piece.unit, zone))


def held_back(scene, sheet, enemy=None, **options):
    ours, home, theirs = scene.muster([sheet, squad(5)], [enemy or squad()], **options)
    drop(scene, ours, "reserve")
    scene.line_up(home, 5)
    scene.place(theirs, (50, 24))
    scene.enter(Phase.MOVEMENT)
    return ours, theirs


def arrive(scene, piece, rule, *places):
    """The refusals of some places, before the unit arrives as near the enemy as it can."""
    found = []

    def judge(decision):
        found.extend(refusals(decision, at(piece, place)) for place in places)
        return decision.toward((50, 24))

    scene.answer(rule, judge).perform(bring_on_reinforcements())
    return found


@pytest.mark.rule("wh40k8.core.unit-coherency")
def test_a_unit_is_set_up_in_coherency_inside_its_zone_or_not_at_all(scene):
    ours, big = scene.muster([squad(2), tank()], [])
    zone, found = rectangle(0, 0, 10, 2), []
    tries = ((1, 1), (4, 1)), ((1, 1), (4.1, 1)), ((1, 1), (2, 1.6))
    scene.answer("test", lambda it: found.extend(refusals(it, at(ours, *each)) for each in tries) or it.suggest())

    assert scene.run(set_up(scene.battle, ours.unit, zone, rule="test", where="in the trench"))
    assert not scene.run(set_up(scene.battle, big.unit, zone, rule="test"))
    assert (found[0], "Unit Coherency" in found[1], "wholly in the trench" in found[2]) == ("", True, True)


@pytest.mark.rule("wh40k8.core.reinforcements")
def test_a_unit_arrives_more_than_nine_inches_away_and_counts_as_having_moved(scene):
    ours, theirs = held_back(scene, squad(rules=[TELEPORT]))

    exactly, beyond = arrive(scene, ours, "Teleport", (40, 24), (39.9, 24))

    assert ('not more than 9"' in exactly, beyond) == (True, "")
    assert 9 < scene.battle.distance(ours.unit, theirs.unit) < 10
    assert scene.battle.has_moved(ours.models[0])
    assert why_not_move(scene.battle, ours.unit)
    assert not IN_RESERVE.on(ours.unit)


def test_an_enemy_ability_keeps_reinforcements_further_off(scene):
    ours, theirs = held_back(scene, squad(rules=[TELEPORT]), squad(rules=['Scrambler = Denies reinforcements (12")']))

    assert "Scrambler" in arrive(scene, ours, "Teleport", (39, 24))[0]
    assert scene.battle.distance(ours.unit, theirs.unit) > 12


def test_an_outflanking_unit_arrives_by_an_edge(scene):
    ours, _ = held_back(scene, squad(rules=['Outflank (6", 9")']))

    inside, by_the_edge = arrive(scene, ours, "Outflank", (30, 5.6), (30, 5.5))

    assert ("of an edge" in inside, by_the_edge) == (True, "")
    assert ours.positions[0].x > 66


@pytest.mark.rule("wh40k8.core.reinforcements")
def test_a_drop_pod_lands_and_its_passengers_get_out_as_far_from_the_enemy(scene):
    pod, riders, _, _, theirs = scene.muster([POD, squad(10), squad(10), squad(10)], [squad()])
    drop(scene, pod, "reserve")
    scene.place(theirs, (50, 24))
    scene.enter(Phase.MOVEMENT)

    scene.answer("Drop pod", to(45, 24)).perform(bring_on_reinforcements())

    assert (len(riders), riders.unit.inside) == (10, None)
    assert scene.battle.distance(riders.unit, theirs.unit) > 9
    assert why_not_move(scene.battle, riders.unit)


@pytest.mark.rule("wh40k8.core.reinforcements")
def test_a_unit_that_never_arrives_is_destroyed_with_its_passengers(scene):
    pod, riders = scene.muster([POD, squad(5)], [])
    drop(scene, pod, "reserve")

    scene.run(lose_the_absent(scene.battle))

    assert [(it.unit, it.rule) for it in scene.events(Destroyed)] == [
        (each.id, "Reinforcements") for each in (riders, pod)
    ]


@pytest.mark.rule("wh40k8.matched-play.tactical-reserves")
@pytest.mark.parametrize(
    ("others", "mission", "may_wait"),
    [
        ([squad(2)], MATCHED_PLAY, True),
        ([squad(1)], MATCHED_PLAY, False),
        ([squad(1)], OPEN_PLAY, True),
    ],
)
def test_half_an_armys_points_start_on_the_table(scene, others, mission, may_wait):
    ours, _ = scene.muster([squad(2, rules=[TELEPORT]), *others], [], mission=mission)

    drop(scene, ours)

    assert (bool(scene.offered(CHOICE)), bool(scene.events(NotApplied))) == (may_wait, not may_wait)


@pytest.mark.rule("wh40k8.matched-play.tactical-reserves")
@pytest.mark.parametrize(("rules", "may_wait"), [((), False), (("Exempt from Tactical Reserves",), True)])
def test_half_an_armys_units_start_on_the_table_counting_passengers(scene, rules, may_wait):
    army = [rhino("10", 'Drop pod (9")', *rules), squad(), replace(tank(), points=500)]
    pod, *_ = scene.muster(army, [], mission=MATCHED_PLAY)

    drop(scene, pod)

    assert IN_RESERVE.on(pod.unit) == may_wait


@pytest.mark.rule("wh40k8.matched-play.tactical-reserves")
@pytest.mark.parametrize(("battle_round", "arrives"), [(1, False), (2, True)])
def test_nothing_arrives_in_the_first_round_of_matched_play(scene, battle_round, arrives):
    ours, _ = held_back(scene, squad(rules=[TELEPORT]), mission=MATCHED_PLAY)
    scene.battle.state.round = battle_round

    scene.perform(bring_on_reinforcements())

    assert scene.battle.on_table(ours.unit) == arrives


@pytest.mark.rule("wh40k8.matched-play.tactical-reserves")
@pytest.mark.parametrize(
    ("mission", "battle_round", "left"), [(MATCHED_PLAY, 2, 1), (MATCHED_PLAY, 3, 0), (OPEN_PLAY, 3, 1)]
)
def test_reserves_are_lost_after_the_third_round_of_matched_play(scene, mission, battle_round, left):
    ours, _ = held_back(scene, squad(rules=[TELEPORT]), mission=mission)
    scene.battle.state.round = battle_round

    scene.run(Reinforcements().after_round(scene.battle))

    assert len(ours) == left


@pytest.mark.parametrize(("limit", "left"), [("", 1), (" (until round 3)", 0)])
def test_an_exempt_unit_outlasts_the_third_round_unless_its_ability_says_not(scene, limit, left):
    ours, _ = held_back(scene, squad(rules=[TELEPORT, f"Exempt from Tactical Reserves{limit}"]), mission=MATCHED_PLAY)
    scene.battle.state.round = 3

    scene.run(Reinforcements().after_round(scene.battle))

    assert len(ours) == left


def test_infiltrators_deploy_anywhere_far_enough_from_the_enemys_zone(scene):
    ours, _ = scene.muster([squad(rules=['Infiltrate (9")'])], [squad()])
    front = min(x for x, _ in scene.battle.zone_of(1).outline)

    drop(scene.answer("Infiltrate", to(70, 24)), ours, "ahead")

    assert 9 < front - ours.positions[0].x - 0.5 < 10
    assert scene.events(Deployed, rule="Infiltrate")
    assert not undeployed(scene.battle, 0)


@pytest.mark.parametrize(("inches", "x"), [(30, 27), (12, 22.9)])
def test_a_scout_move_stops_nine_inches_short_and_does_not_count_as_moving(scene, inches, x):
    ours, theirs = scene.face_off(squad(rules=['Scout move (7")']), squad(), inches=inches)
    scene.end_phase()

    scene.answer("Scout move", to(x + 0.1 * (inches == 12), 20)).run(
        run_for_every_unit(scene.battle, Timing.BEFORE_THE_FIRST_TURN)
    )

    assert ours.positions[0].x == pytest.approx(x, abs=0.3)
    assert scene.battle.distance(ours.unit, theirs.unit) > 9
    assert not scene.battle.has_moved(ours.models[0])


@pytest.mark.rule("wh40k8.terrain.ruins", "wh40k8.terrain.hills")
@pytest.mark.parametrize(
    ("terrain", "keyword", "level", "height"),
    [(RUIN, "INFANTRY", 3, 3), (RUIN, "BIKER", 3, 0), (HILL, "BIKER", 0, 1.5)],
)
def test_any_unit_is_set_up_on_a_hill_and_only_some_upstairs(scene, terrain, keyword, level, height):
    (ours,) = scene.muster([squad(3, keywords=[keyword])], [], terrain=[terrain])

    scene.answer("test", to(26, 20, level)).run(set_up(scene.battle, ours.unit, rectangle(0, 0, 40, 40), rule="test"))

    assert {each.z for each in ours.positions} == {height}
