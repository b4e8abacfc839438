from dataclasses import replace

import pytest

from tests.rulesets.wh40k8.missions.staging import destroy, end_battle, end_round, end_turn, hero, join, scored, set_up
from tests.rulesets.wh40k8.psychic.coven import psyker
from tests.rulesets.wh40k8.troops import squad
from wartable.engine.events import Declared, Rolled
from wartable.engine.state import Outcome
from wartable.rulesets.wh40k8.missions.sides import Side
from wartable.rulesets.wh40k8.terms import COMMAND_POINTS

HOME, AWAY = (10, 24), (62, 24)


def two_each(scene, mission, theirs=None, **options):
    sides = [(hero(), HOME), (squad(), (14, 24))], [(hero(), AWAY), (theirs or squad(), (58, 24))]
    return join(scene, mission, *sides, **options)


def go_to(scene, piece, marker):
    scene.place(piece, scene.battle.state.markers[marker].point)


@pytest.mark.rule("wh40k8.mission.retrieval-mission", "wh40k8.mission.secure-and-control")
@pytest.mark.parametrize("mission", ["retrieval-mission", "secure-and-control"])
def test_markers_pay_three_at_the_end_and_nothing_before(scene, mission):
    ours, *_ = two_each(scene, mission)
    go_to(scene, ours, 2)
    end_turn(scene)
    assert scored(scene, "Take and Hold") == [0, 0]

    assert end_battle(scene) == Outcome((0,), (3, 0), "victory")


def test_equal_points_are_a_draw(scene):
    two_each(scene, "retrieval-mission")

    assert end_battle(scene) == Outcome((), (0, 0), "draw")


@pytest.mark.rule("wh40k8.mission.scouring")
def test_the_superior_marker_pays_four_the_inferior_one_and_the_rest_two(scene):
    scene.dice(roll_off=[6, 1], map=[2], seize=[1], Superior_marker=[2], Inferior_marker=[2])
    first, second, theirs = set_up(scene, "scouring", [squad()] * 2)
    for piece, marker in (first, 1), (second, 5), (theirs, 2):
        go_to(scene, piece, marker)

    end_battle(scene)

    assert scored(scene, "Take and Hold") == [6, 1]


@pytest.mark.rule("wh40k8.mission.no-mercy", "wh40k8.objective.slay-the-warlord")
def test_each_unit_destroyed_pays_once_and_the_warlord_pays_again(scene):
    _, ours, warlord, _ = two_each(scene, "no-mercy")
    destroy(scene, warlord)
    end_turn(scene)
    destroy(scene, ours)

    end_battle(scene)

    assert scored(scene, "No Quarter Given") == [1, 1]
    assert scored(scene, "Slay the Warlord") == [1, 0]


@pytest.mark.rule("wh40k8.mission.big-guns-never-tire")
def test_only_heavy_support_pays_for_being_destroyed(scene):
    _, ours, _, guns = two_each(scene, "big-guns-never-tire", squad(role="Heavy Support"))
    destroy(scene, guns, ours)

    end_battle(scene)

    assert scored(scene, "Destroy the Big Guns") == [1, 0]


@pytest.mark.rule("wh40k8.objective.first-blood")
@pytest.mark.parametrize(("at_once", "points"), [(False, [1, 0]), (True, [1, 1])])
def test_first_blood_is_for_the_first_unit_or_for_both_if_they_fall_together(scene, at_once, points):
    _, ours, warlord, theirs = two_each(scene, "no-mercy")
    destroy(scene, theirs, phase="fight")
    if not at_once:
        scene.battle.tell(Declared("fight", warlord.id, (ours.id,), 1))
    destroy(scene, ours, phase="fight")
    end_turn(scene)

    end_battle(scene)

    assert scored(scene, "First Blood") == points


@pytest.mark.rule("wh40k8.objective.linebreaker")
@pytest.mark.parametrize(("x", "points"), [(47.6, [1, 0]), (47.4, [0, 0])])
def test_any_part_of_a_model_in_the_enemy_zone_is_a_linebreaker(scene, x, points):
    ours, *_ = two_each(scene, "no-mercy")
    scene.place(ours, (x, 24))

    end_battle(scene)

    assert scored(scene, "Linebreaker") == points


@pytest.mark.rule("wh40k8.mission.retrieval-mission")
@pytest.mark.parametrize(
    ("number", "roll", "roller", "ends"),
    [
        (4, [], [], False),
        (5, [2], [0], True),
        (5, [3], [0], False),
        (6, [3], [1], True),
        (6, [4], [1], False),
        (7, [], [], True),
    ],
)
def test_a_matched_battle_goes_on_after_five_rounds_on_a_three_and_then_a_four(scene, number, roll, roller, ends):
    two_each(scene, "retrieval-mission")
    scene.dice(battle_length=roll)

    assert bool(end_round(scene, number)) == ends
    assert [event.player for event in scene.events(Rolled)] == roller


@pytest.mark.rule("wh40k8.matched-play.limits-of-command")
def test_command_points_cannot_reroll_the_length_of_the_battle(scene):
    two_each(scene, "retrieval-mission", command_points=(5, 5))
    scene.dice(battle_length=[1])

    assert end_round(scene, 5)
    assert not scene.asked


@pytest.mark.rule("wh40k8.matched-play.sudden-death")
@pytest.mark.parametrize(("role", "is_crushed"), [("Flyer", True), ("Fortification", True), ("Troops", False)])
def test_a_player_with_no_ground_forces_is_crushed_but_not_in_the_first_round(scene, role, is_crushed):
    *_, warlord, _ = two_each(scene, "retrieval-mission", squad(role=role))
    destroy(scene, warlord)
    end_turn(scene)
    end_turn(scene)
    assert scene.battle.state.outcome is None

    end_turn(scene)

    assert scene.battle.state.outcome == (Outcome((0,), (2, 0), "crushing victory") if is_crushed else None)


@pytest.mark.rule("wh40k8.matched-play.sudden-death")
def test_a_garrison_keeps_its_player_in_the_battle(scene):
    *_, warlord, bunker = two_each(scene, "retrieval-mission", squad(role="Fortification"))
    scene.battle.withdraw(warlord.unit, rule="Embark", inside=bunker.models[0])
    scene.battle.state.round = 2

    end_turn(scene)

    assert scene.battle.state.outcome is None


def only_war(scene, face):
    scene.dice(roll_off=[6, 1, 6, 1], objective=[face])
    return set_up(scene, "only-war", [replace(squad(), power=9)], [hero(rules=["Has a Warlord Trait"]), squad()])


@pytest.mark.rule("wh40k8.mission.only-war", "wh40k8.matched-play.limits-of-command")
def test_slay_and_secure_pays_two_a_marker_and_a_d3_that_open_play_may_reroll(scene):
    ours, warlord, theirs = only_war(scene, 1)
    scene.battle.note(scene.battle.state.players[0], COMMAND_POINTS, 1)
    go_to(scene, ours, 0)
    scene.place(theirs, (1, 1))
    destroy(scene, warlord)
    scene.dice(points=[1, 6]).answer("Command Re-roll: other rolls", "Re-roll")

    assert end_round(scene, 5) == Outcome((0,), (5, 0), "major victory")


@pytest.mark.rule("wh40k8.mission.only-war")
def test_an_ancient_relic_pays_six(scene):
    scene.dice(marker=[1])
    ours, *_ = only_war(scene, 3)
    go_to(scene, ours, 0)

    assert end_round(scene, 5).vp == (6, 0)


@pytest.mark.rule("wh40k8.mission.only-war", "wh40k8.mission-rule.underdog")
def test_domination_pays_both_players_every_turn_and_a_tie_goes_to_the_underdog(scene):
    ours, warlord, theirs = only_war(scene, 5)
    scene.place(warlord, (1, 1))
    go_to(scene, ours, 0)
    go_to(scene, theirs, 1)
    end_turn(scene)
    end_turn(scene)

    assert end_round(scene, 5) == Outcome((1,), (2, 2), "minor victory")


@pytest.mark.rule("wh40k8.mission.annihilation")
def test_wiping_the_enemy_out_is_a_major_victory_at_once(scene):
    _, _, *theirs = two_each(scene, "annihilation")
    destroy(scene, *theirs)
    scene.end_phase()

    assert scene.battle.state.outcome == Outcome((0,), (0, 0), "major victory")


@pytest.mark.rule("wh40k8.mission.annihilation")
@pytest.mark.parametrize(("models", "winners", "verdict"), [(2, (1,), "minor victory"), (1, (), "draw")])
def test_otherwise_more_models_is_a_minor_one(scene, models, winners, verdict):
    two_each(scene, "annihilation", squad(models))

    assert end_round(scene, 5) == Outcome(winners, (0, 0), verdict)


@pytest.mark.rule("wh40k8.mission.hold-at-all-costs")
@pytest.mark.parametrize(("x", "winners"), [(14.1, (0,)), (14, ()), (13.9, (1,))])
def test_the_model_nearest_the_centre_holds_at_all_costs(scene, x, winners):
    _, ours, *_ = two_each(scene, "hold-at-all-costs")
    scene.place(ours, (x, 24))

    assert end_round(scene, 5).winners == winners


@pytest.mark.rule("wh40k8.mission.death-or-glory")
@pytest.mark.parametrize(("stays", "winner", "verdict"), [(True, 1, "heroic victory"), (False, 0, "major victory")])
def test_one_defender_on_the_table_is_a_heroic_victory(scene, stays, winner, verdict):
    *_, warlord, last = two_each(scene, "death-or-glory")
    Side.ATTACKER.appoint(scene.battle, 0)
    destroy(scene, warlord)
    if not stays:
        scene.battle.withdraw(last.unit, rule="Scene")

    assert end_round(scene, 5) == Outcome((winner,), (0, 0), verdict)


def test_a_psyker_who_dies_of_his_second_power_does_not_fall_together_with_the_victim_of_his_first(scene):
    seer = psyker('Ward = Power (5: another friendly unit within 12": moves 3")', manifest=2, W=1)
    join(scene, "no-mercy", [(seer, (20, 20)), (squad(), (9, 20))], [(hero(), AWAY), (squad(), (30, 20))])
    scene.dice(psychic=[3, 4, 1, 1], mortal_wounds=[1, 1]).answer("Choose Power", "Smite", "Ward")

    scene.play("psychic")
    end_turn(scene)

    assert scored(scene, "First Blood") == [1, 0]
