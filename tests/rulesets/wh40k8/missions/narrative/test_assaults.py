"""Sustained Assault, and the two missions that use it."""

from dataclasses import replace

import pytest

from tests.rulesets.wh40k8.missions.narrative.staging import assault, end_phase, purses
from tests.rulesets.wh40k8.missions.narrative.test_shared_rules import begin_round
from tests.rulesets.wh40k8.missions.staging import destroy, end_battle, scored
from tests.rulesets.wh40k8.troops import BOLTGUN, squad
from wartable.engine.answers import Arranged, IllegalAnswerError, Picked
from wartable.engine.events import Rolled
from wartable.rulesets.wh40k8.casualties import slay
from wartable.rulesets.wh40k8.missions.crucible.blitz import DUG_IN
from wartable.rulesets.wh40k8.missions.narrative.edges import CHOICE
from wartable.rulesets.wh40k8.missions.narrative.sustained_assault import RULE, WITHDRAWING
from wartable.rulesets.wh40k8.missions.panels import panels
from wartable.rulesets.wh40k8.movement.phase import move_unit
from wartable.rulesets.wh40k8.movement.speed import roll_to_advance
from wartable.rulesets.wh40k8.shooting.phase import CHOOSE_TARGETS, CHOOSE_UNIT
from wartable.table.marching import Step
from wartable.table.measure import Position

sustained = pytest.mark.rule("wh40k8.mission-rule.sustained-assault")


def lost(scene, mission="meat-grinder", attacker=None, defender_at=(40, 30), **options):
    """The Attacker's one unit has been destroyed."""
    unit, _ = assault(scene, mission, [(attacker or squad(), (10, 5))], [(squad(), defender_at)], **options)
    destroy(scene, unit)
    return unit


def stood_at(x, y):
    return Arranged((Step(0, (Position(float(x), float(y)),)),))


@sustained
@pytest.mark.parametrize(("role", "need"), [("Troops", 2), ("Elites", 4)])
def test_a_destroyed_attacker_returns_whole_on_a_four_and_troops_add_two(scene, role, need):
    unit = lost(scene, attacker=squad(2, role=role, W=2))
    scene.dice(replacement=[need - 1, need])

    end_phase(scene, "movement")
    assert len(unit) == 0
    end_phase(scene, "movement")

    assert unit.wounds == [2, 2]
    assert all(position.y <= 6.5 for position in unit.positions)
    assert scene.battle.has_moved(unit.models[0])


@sustained
def test_nothing_returns_in_the_defenders_turn_and_no_defender_does(scene):
    ours, theirs, _ = assault(scene, "blitz", [(squad(), (10, 5))], [(squad(), (40, 30)), (squad(), (60, 30))])
    destroy(scene, ours, theirs)
    scene.next_turn()

    end_phase(scene, "movement")

    assert (len(ours), len(theirs)) == (0, 0)


@pytest.mark.rule("wh40k8.mission.meat-grinder", "wh40k8.mission.blitz")
@pytest.mark.parametrize(
    ("mission", "legal", "illegal"), [("meat-grinder", (20, 6.4), (20, 6.6)), ("blitz", (5.4, 20), (5.6, 20))]
)
def test_a_replacement_is_within_six_inches_of_its_edge_and_in_blitz_wholly(scene, mission, legal, illegal):
    unit = lost(scene, mission)
    scene.dice(replacement=[6]).answer(RULE, stood_at(*legal))

    end_phase(scene, "movement")

    assert unit.positions[0].point == legal
    assert next(each for each in scene.asked if each.rule == RULE).check(stood_at(*illegal).steps)


@sustained
def test_a_unit_with_a_quarter_of_its_models_or_a_lone_model_of_its_wounds_may_be_withdrawn(scene):
    sheets = squad(4, name="Few"), squad(7, name="Enough"), squad(W=8, name="Wreck"), squad(W=7, name="Sound")
    few, enough, wreck, sound, _ = assault(
        scene, "blitz", [(sheet, (3 + 4 * at, 5)) for at, sheet in enumerate(sheets)], [(squad(), (40, 30))]
    )
    for model in (*few.models[1:], *enough.models[2:]):
        scene.run(slay(scene.battle, model, rule="Scene"))
    for piece in wreck, sound:
        scene.battle.models[piece.models[0]].wounds = 2
    scene.answer(WITHDRAWING, "Remove Few", "Fight on")

    end_phase(scene, "morale")
    scene.next_turn()

    assert scene.offered(WITHDRAWING) == ["Fight on", "Remove Wreck"]
    assert (len(few), scored(scene, "Destroy any Approach")) == (0, [0, 1])


@pytest.mark.rule("wh40k8.stratagem.meat-grinder-outflanking-reinforcements")
def test_outflanking_reinforcements_come_by_any_edge_but_the_defenders(scene):
    unit = lost(scene, command_points=(2, 0))
    scene.dice(replacement=[6]).answer("Outflanking Reinforcements", "Outflanking", stood_at(66, 40)).answer(
        CHOICE, "east"
    )

    end_phase(scene, "movement")

    assert sorted(scene.offered(CHOICE)) == ["The east edge", "The south edge", "The west edge"]
    assert (unit.positions[0].point, purses(scene)) == ((66, 40), [0, 0])


@pytest.mark.rule("wh40k8.stratagem.meat-grinder-traps")
def test_traps_slay_a_model_of_a_replacement_for_each_six(scene):
    unit = lost(scene, attacker=squad(3, W=3), command_points=(0, 1))
    scene.dice(replacement=[6], trap=[6, 5, 6]).answer("Traps", "Traps")

    end_phase(scene, "movement")

    assert (len(unit), purses(scene)) == (1, [0, 0])


@pytest.mark.rule("wh40k8.stratagem.blitz-forced-march")
@pytest.mark.parametrize(("point", "fault"), [((20, 10), None), ((22, 30), "not more than 9"), ((25, 5), "wholly in")])
def test_a_forced_march_ends_in_the_attackers_zone_over_nine_inches_from_the_enemy(scene, point, fault):
    unit = lost(scene, "blitz", defender_at=(31, 30), command_points=(2, 0))
    scene.dice(replacement=[6]).answer("Forced March", "Forced March", stood_at(*point))

    if fault:
        with pytest.raises(IllegalAnswerError, match=fault):
            end_phase(scene, "movement")
    else:
        end_phase(scene, "movement")
        assert (unit.positions[0].point, purses(scene)) == (point, [0, 0])


@pytest.mark.rule("wh40k8.stratagem.blitz-cover-ground")
def test_cover_ground_is_a_six_to_advance_and_is_not_the_defenders(scene):
    ours, theirs = assault(scene, "blitz", [(squad(), (10, 5))], [(squad(), (40, 30))], command_points=(1, 1))
    scene.answer("Cover Ground", "Cover Ground").dice(advance=[5])

    assert [scene.run(roll_to_advance(scene.battle, each.unit)) for each in (ours, theirs)] == [6, 5]
    assert purses(scene) == [0, 1]


def march(scene, piece, x):
    scene.enter("movement")
    scene.answer("Movement", scene.steps(piece, [[(x, at.y)] for at in piece.positions]))
    scene.run(move_unit(scene.battle, piece.unit))


@pytest.mark.rule("wh40k8.stratagem.blitz-proximity-mines")
@pytest.mark.parametrize("end", [36, 58], ids=["into", "through"])
def test_proximity_mines_meet_a_unit_only_the_first_time_that_it_enters_the_front_line(scene, end):
    unit, _ = assault(scene, "blitz", [(squad(2, M=30), (20, 5))], [(squad(), (40, 40))], command_points=(0, 2))
    march(scene, unit, 35)
    assert not scene.offered("Proximity Mines")
    scene.answer("Proximity Mines", "Proximity").dice(trap=[6, 5])

    march(scene, unit, end)
    march(scene, unit, 45)

    assert (len(unit), purses(scene)) == (1, [0, 1])
    assert sum(each.rule == "Proximity Mines" for each in scene.asked) == 1


@pytest.mark.rule("wh40k8.stratagem.blitz-dug-in-defences")
def test_dug_in_defences_add_one_to_saves_against_shooting_until_the_unit_moves(scene):
    _, unit = assault(scene, "blitz", [(squad(1, BOLTGUN), (20, 30))], [(squad(), (40, 30))], command_points=(0, 2))
    scene.battle.state.round = 0
    scene.answer("Dug-in Defences", "Dig in")
    end_phase(scene, "deployment")
    scene.battle.state.round = 1
    scene.dice(hit=[6], wound=[6], save=[2]).answer(CHOOSE_UNIT, "Squad").answer(CHOOSE_TARGETS, "Squad")

    scene.play("shooting")
    assert [roll.passed for roll in scene.events(Rolled, purpose="save")] == [1]

    scene.battle.move(unit.unit, scene.steps(unit, [[(41, 30)]]).steps, rule="Pile In", allowance=3)
    assert (unit.has(DUG_IN), purses(scene)) == (False, [0, 0])


@pytest.mark.rule("wh40k8.mission.meat-grinder")
@pytest.mark.parametrize("survives", [True, False])
def test_the_defender_of_meat_grinder_wins_with_any_model_left(scene, survives):
    _, theirs = assault(scene, "meat-grinder", [(squad(), (10, 5))], [(squad(), (40, 30))])
    if not survives:
        destroy(scene, theirs)
        scene.end_phase()

    outcome = end_battle(scene) if survives else scene.battle.state.outcome

    assert (outcome.winners, outcome.verdict) == ((int(survives),), "major victory")


@pytest.mark.rule("wh40k8.mission.blitz")
def test_blitz_scores_whole_models_in_each_line_and_every_time_that_an_attacker_is_destroyed(scene):
    attackers = [(squad(), (x, 5)) for x in (10, 36.4, 40, 54.4, 60)]
    doomed, *_ = assault(scene, "blitz", attackers, [(squad(), (40, 30))])
    destroy(scene, doomed)
    scene.dice(replacement=[6])
    end_phase(scene, "movement")
    destroy(scene, doomed)

    outcome = end_battle(scene)

    assert (scored(scene, "Break Through"), scored(scene, "Destroy any Approach")) == ([3, 0], [0, 2])
    assert (outcome.winners, outcome.verdict) == ((0,), "major victory")


def test_a_much_larger_army_finds_sustained_bombardment_worth_its_price(scene):
    sides = [(replace(squad(), points=2000), (10, 5))], [(replace(squad(W=12), points=240), (40, 30))]
    assault(scene, "meat-grinder", *sides, command_points=(8, 0))
    gains = []
    scene.answer("Sustained Bombardment", lambda asked: gains.append(asked.options[1].forecast().gain) or Picked((0,)))

    begin_round(scene.dice(bombardment=[1]))

    assert gains[0] > 0


def test_each_battle_forged_side_has_a_panel_of_its_own_stratagems(scene):
    assault(scene, "blitz", [(squad(), (10, 5))], [(squad(), (40, 30))], command_points=(3, 0))

    listed = {panel.player: [name for name, _ in panel.rows] for panel in panels(scene.battle, None) if panel.cards}

    assert listed == {0: ["Heavy Bombardment (1 CP)", "Cover Ground (1 CP)", "Forced March (2 CP)"]}


@pytest.mark.rule("wh40k8.stratagem.meat-grinder-traps")
def test_the_defender_can_pay_to_reroll_a_die_of_the_traps(scene):
    unit = lost(scene, attacker=squad(3), command_points=(0, 2))
    scene.dice(replacement=[6], trap=[6, 5, 1, 6]).answer("Traps", "Traps")
    scene.answer("Command Re-roll: other rolls", "Re-roll the 1")

    end_phase(scene, "movement")

    assert (len(unit), purses(scene), scene.events(Rolled, purpose="trap")[0].player) == (1, [0, 0], 1)
