import math
import random
from contextlib import suppress

import pytest
from msgspec.structs import replace

from tests.engine.battles import eager_answer, play, small_game
from tests.engine.umpiring import any_intervention
from wartable.engine import events
from wartable.engine import interventions as umpire
from wartable.engine.answers import IllegalAnswerError
from wartable.engine.decisions import MoveModels
from wartable.engine.interventions import Agreement
from wartable.engine.record import decode_record, encode_record
from wartable.engine.retelling import Retelling, muster_of
from wartable.rulesets.audit import audit_record
from wartable.rulesets.hh2.profiles import Stat
from wartable.rulesets.hh2.terms import LOCKED
from wartable.rulesets.registry import resume_game
from wartable.table.measure import Position

WARLORD, TROOPER, SQUAD = 0, 1, 1
CLEAR_GROUND = Position(20, 18)


@pytest.fixture
def game():
    return play(small_game(), lambda game: game.decision.rule == "The Movement Phase", lambda g: g.decision.suggest())


def do(game, *interventions):
    for intervention in interventions:
        game.intervene(Agreement(intervention, by=0))


def resumed(game):
    return resume_game(decode_record(encode_record(game.record()), "a record"))


def retold(game):
    told = Retelling(game.battle.setup, muster_of(game.events))
    for event in game.events:
        told.follow(event)
    return told.picture()


def test_wounds_are_taken_and_given_back(game):
    do(game, umpire.SetWounds(WARLORD, 1), umpire.SetWounds(WARLORD, 2))

    assert game.battle.models[WARLORD].wounds == 2
    assert [type(event) for event in game.events[-2:]] == [events.Intervened, events.Healed]


def test_a_removed_model_is_restored_to_its_unit(game):
    do(game, umpire.RemoveModel(TROOPER))
    assert TROOPER not in game.battle.units[SQUAD].models

    do(game, umpire.RestoreModel(TROOPER, CLEAR_GROUND))

    assert TROOPER in game.battle.units[SQUAD].models
    assert game.battle.field.position(TROOPER) == CLEAR_GROUND


def test_the_open_decision_is_asked_afresh(game):
    player = game.decision.player
    doomed = next(unit for unit in game.battle.units_of(player) if len(unit.models) == 3)
    assert doomed.id in [option.unit for option in game.decision.options]

    do(game, *map(umpire.RemoveModel, list(doomed.models)))

    assert doomed.id not in [option.unit for option in game.decision.options]


def test_a_modifier_takes_effect_and_lapses(game):
    do(game, umpire.AddModifier(SQUAD, "+2  T", "phase"))
    assert game.battle.stat(TROOPER, Stat.T) == 6

    play(game, until=lambda game: game.battle.state.phase != "movement")

    assert game.battle.stat(TROOPER, Stat.T) == 4


def test_a_rule_is_given_under_its_own_spelling_and_taken_away(game):
    do(game, umpire.AddModifier(SQUAD, "feel no pain (5+)", "battle"))
    assert "Feel No Pain (5+)" in game.battle.units[SQUAD].statuses

    do(game, umpire.RemoveModifier(SQUAD, "Feel No Pain (5+)"))

    assert not game.battle.units[SQUAD].statuses


def test_an_action_agreed_in_the_middle_of_a_move_waits_for_its_end_and_survives_a_save(game):
    play(game, until=lambda game: isinstance(game.decision, MoveModels))
    do(game, umpire.ChangeScore(1, 3))
    game = resumed(game)
    assert isinstance(game.decision, MoveModels)
    assert game.battle.state.players[1].vp == 0

    play(game, until=lambda game: game.decision.rule == "The Movement Phase")

    assert game.battle.state.players[1].vp == 3


def test_an_action_that_has_become_impossible_while_it_waited_says_so(game):
    play(game, until=lambda game: isinstance(game.decision, MoveModels))
    do(game, umpire.RemoveModel(TROOPER), umpire.RemoveModel(TROOPER))

    play(game, until=lambda game: game.decision.rule == "The Movement Phase")

    assert events.NotApplied("only a model on the table can be removed", rule="Umpire") in game.events


def test_the_umpire_waits_for_a_fight_to_end():
    game = play(small_game(seed=2), until=lambda game: game.decision.rule == "Pile-in")
    began = len(game.events)

    do(game, umpire.ChangeScore(0, 1))
    play(game, until=lambda game: not game.battle.state.agreed)

    kinds = [type(event) for event in game.events[began:]]
    assert events.WeaponUsed in kinds[: kinds.index(events.Intervened)]
    assert not any(task.name == "hh2: resolve a combat" for task in game.battle.state.agenda)


def test_a_unit_whose_enemy_is_removed_is_no_longer_locked():
    def is_locked_at_rest(game):
        return game.decision.rule == "The Movement Phase" and any(map(LOCKED.on, game.battle.units))

    game = next(game for seed in range(20) if (game := play(small_game(seed=seed), is_locked_at_rest)).decision)

    do(game, *(umpire.RemoveModel(model) for unit in game.battle.units_of(0) for model in unit.models))

    assert not any(map(LOCKED.on, game.battle.units))


@pytest.mark.parametrize(
    ("intervention", "reason"),
    [
        (umpire.SetWounds(WARLORD, 4), "from 1 to 3 Wounds"),
        (umpire.SetWounds(WARLORD, 0), "from 1 to 3 Wounds"),
        (umpire.RemoveModel(-1), "no model -1"),
        (umpire.RestoreModel(TROOPER, CLEAR_GROUND), "not a casualty"),
        (umpire.MoveByHand(()), "one or more models"),
        (umpire.MoveByHand(((TROOPER, Position(0.1, 10)),)), "wholly on the table"),
        (umpire.MoveByHand(((TROOPER, Position(math.nan, 10)),)), "wholly on the table"),
        (umpire.MoveByHand(((TROOPER, CLEAR_GROUND), (WARLORD, CLEAR_GROUND))), "on another model"),
        (umpire.AddModifier(SQUAD, "Feerless", "turn"), "Did you mean 'Fearless'"),
        (umpire.AddModifier(SQUAD, "Fear (1)", "turn"), "acts on other units"),
        (umpire.AddModifier(SQUAD, "+1 BS", "week"), "phase, turn"),
        (umpire.AddModifier(99, "+1 BS", "turn"), "no models"),
        (umpire.RemoveModifier(SQUAD, "Pinned"), "is not Pinned"),
        (umpire.ChangeScore(2, 1), "no player 2"),
        (umpire.ChangeScore(0, 0), "1 to 100"),
    ],
)
def test_an_impossible_action_is_refused_and_changes_nothing(game, intervention, reason):
    before = game.record()

    with pytest.raises(IllegalAnswerError, match=reason):
        do(game, intervention)

    assert game.record() == before


@pytest.mark.parametrize("seed", range(4))
def test_a_much_umpired_battle_resumes_is_retold_truly_and_passes_its_audit(seed):
    game, chance = small_game(seed=seed), random.Random(seed)
    while game.decision:
        if chance.random() < 0.3:
            with suppress(IllegalAnswerError):
                do(game, any_intervention(game.battle, chance))
            assert resumed(game).record() == game.record()
            assert retold(game).units == game.view(None).picture().units
        if game.decision:
            game.answer(eager_answer(game))

    assert sum(isinstance(event, events.Intervened) for event in game.events) > 5
    assert audit_record(game.record()) == []


def test_the_audit_does_not_excuse_what_was_not_agreed(game):
    do(game, umpire.ChangeScore(0, 5))
    record = play(game).record()
    unagreed = tuple(event for event in record.events if not isinstance(event, events.Intervened))

    assert audit_record(record) == []
    assert audit_record(replace(record, events=unagreed)) != []


def test_conceding_in_the_middle_of_an_attack_gives_the_enemy_a_crushing_victory():
    game = play(small_game(), until=lambda game: game.decision.rule == "Allocate Wounds")

    game.concede(0)

    assert (game.decision, game.outcome.winners, game.outcome.verdict) == (None, (1,), "crushing victory")
    assert resumed(game).outcome == game.outcome
    assert audit_record(game.record()) == []
    with pytest.raises(IllegalAnswerError, match="over"):
        game.concede(1)


def test_the_audit_finds_a_victory_for_the_player_who_conceded(game):
    game.concede(0)
    *before, ended = game.events
    forged = replace(ended, outcome=replace(ended.outcome, winners=(0,)))

    (finding,) = audit_record(replace(game.record(), events=(*before, forged)))

    assert "winners" in finding.reason
