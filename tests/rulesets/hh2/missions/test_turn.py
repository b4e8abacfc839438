import pytest

from tests.rulesets.hh2.missions.stage import array, end_battle, scores, set_up, warlord, wipe_out
from tests.rulesets.hh2.troops import squad
from wartable.engine import events
from wartable.rulesets.hh2.casualties import remove_casualties
from wartable.rulesets.hh2.terms import FALLING_BACK, PINNED, Phase
from wartable.rulesets.hh2.turn import game_turn, player_turn


def kill(scene, piece, count):
    for model in scene.battle.models_of(piece.unit)[:count]:
        scene.battle.wound(model, 1, rule="Test")
    scene.run(remove_casualties(scene.battle, piece.unit))


@pytest.mark.rule("hh2.core.turn-sequence", "hh2.mission-rule.core-mission-sequence")
def test_each_player_moves_shoots_and_assaults_in_each_of_four_game_turns(scene):
    set_up(scene, advantage=1, armies=[[squad()], [squad()]])

    scene.perform(game_turn())

    assert [(each.round, each.player, each.phase) for each in scene.events(events.PhaseBegan)[1:]] == [
        (turn, player, phase)
        for turn in (1, 2, 3, 4)
        for player in (1, 0)
        for phase in ("movement", "shooting", "assault")
    ]
    assert isinstance(scene.battle.events[-1], events.Ended)


@pytest.mark.rule("hh2.core.turn-sequence")
def test_the_end_of_a_turn_comes_after_its_assault_phase_and_before_the_next_turn(scene):
    set_up(scene, armies=[[squad()], [squad()]])

    scene.perform(game_turn())

    history = scene.battle.events
    judged = next(index for index, event in enumerate(history) if isinstance(event, events.MarkersHeld))
    assert history[judged - 2 : judged] == [events.PhaseBegan(1, 0, "assault"), events.PhaseEnded()]
    assert history[judged + 1] == events.PhaseBegan(1, 1, "movement")


@pytest.mark.rule("hh2.core.turn-sequence")
def test_rules_for_the_start_and_the_end_of_a_turn_act_once_on_either_side_of_its_phases(scene):
    delegatus = squad(W=3, rules=["Rally the Legion", "It Will Not Die (5+)"])
    hero, friends, enemy = scene.muster([delegatus, squad()], [squad()])
    for piece, x in ((hero, 10), (friends, 15), (enemy, 60)):
        scene.line_up(piece, x)
    scene.battle.wound(scene.battle.models[hero.models[0]], 1, rule="Test")
    scene.battle.give(friends.unit, PINNED)

    scene.dice(leadership=[1, 2], regeneration=[1]).perform(player_turn(0))

    _deployment, rally, *phases, regeneration = scene.events((events.Tested, events.PhaseBegan, events.Rolled))
    assert (rally.because, regeneration.purpose) == (("Rally the Legion",), "regeneration")
    assert [each.phase for each in phases] == ["movement", "shooting", "assault"]


@pytest.mark.rule("hh2.core.sequencing")
def test_the_active_player_orders_the_enemys_morale_checks_that_fall_due_together(scene):
    _, first, second = array(scene, [squad()], [squad(2, name="Alpha"), squad(2, name="Beta")])
    scene.enter(Phase.SHOOTING)
    kill(scene, first, 1)
    kill(scene, second, 1)
    scene.dice(leadership=[1, 2, 1, 2]).answer("Sequencing", "Beta")

    scene.end_phase()

    assert [decision.player for decision in scene.asked if decision.rule == "Sequencing"] == [0]
    assert [test.unit for test in scene.events(events.Tested)] == [second.id, first.id]


@pytest.mark.rule("hh2.core.completely-destroyed")
def test_a_unit_is_destroyed_only_when_its_last_model_leaves_the_table(scene):
    _, victims = array(scene, [squad()], [squad(2)])

    kill(scene, victims, 1)
    assert scene.events(events.Destroyed) == []
    kill(scene, victims, 1)

    assert [event.unit for event in scene.events(events.Destroyed)] == [victims.id]
    assert [scene.battle.field.positions[model] for model in victims.models] == [None, None]


@pytest.mark.rule("hh2.core.completely-destroyed")
def test_models_removed_from_play_count_as_casualties(scene):
    _, lord, _ = array(scene, [squad()], [warlord(), squad()])

    wipe_out(scene, lord)
    scene.next_turn()

    assert [event.model for event in scene.events(events.Slain)] == lord.models
    assert scores(scene, "Slay the Warlord") == [(0, 1)]


@pytest.mark.rule("hh2.core.completely-destroyed", "hh2.objective.slay-the-warlord")
def test_a_unit_still_falling_back_counts_as_destroyed_at_the_end_and_not_before(scene):
    _, lord = array(scene, [squad()], [warlord()])
    scene.battle.give(lord.unit, FALLING_BACK)

    scene.next_turn()
    assert scores(scene, "Slay the Warlord") == []
    end_battle(scene)

    assert scores(scene, "Slay the Warlord") == [(0, 1)]


@pytest.mark.rule("hh2.core.completely-destroyed")
def test_a_unit_that_never_reached_the_table_counts_as_destroyed_at_the_end(scene):
    ours, _, theirs = scene.muster([squad()], [warlord(), squad()])
    scene.line_up(ours, 2)
    scene.line_up(theirs, 70)

    assert end_battle(scene).vp == (1, 0)
