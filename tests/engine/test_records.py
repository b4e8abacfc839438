"""Records outlive rule fixes, and one that cannot be used says why."""

import pytest
from msgspec.structs import replace

from tests.engine.battles import play, small_game
from tests.engine.sample_record import SAMPLES
from wartable.engine.answers import Picked
from wartable.engine.battle import Battle
from wartable.engine.events import Restarted, Rolled, Wounded
from wartable.engine.marks import Note
from wartable.engine.record import VERSION, read_record, write_record
from wartable.engine.state import Lasts, Task
from wartable.errors import BadInputError
from wartable.rulesets.audit import audit_record
from wartable.rulesets.hh2.movement import phase
from wartable.rulesets.registry import resume_game

SAMPLE = SAMPLES / "version-1.record"


def this_activation(game):
    return tuple(game.events[game.record().checkpoint.events :])


def make_wounds_harmless(monkeypatch):
    wound = Battle.wound
    monkeypatch.setattr(Battle, "wound", lambda battle, model, _, **told: wound(battle, model, 0, **told))


def in_mid_volley():
    """A game in which a Shooting Attack has wounded, and is not over."""
    return play(
        small_game(seed=2),
        until=lambda game: game.battle.state.phase == "shooting" and Wounded in map(type, this_activation(game)),
    )


@pytest.mark.parametrize("version", range(1, VERSION + 1))
@pytest.mark.parametrize("edition", ["", "-wh40k8", "-hh3"])
def test_a_record_of_every_version_opens_passes_its_audit_and_can_be_played_out(version, edition):
    record = read_record(SAMPLES / f"version-{version}{edition}.record")

    game = resume_game(record)

    assert audit_record(record) == []
    assert game.decision is not None
    assert tuple(game.events[: record.checkpoint.events]) == record.events[: record.checkpoint.events]
    assert audit_record(play(game).record()) == []


def test_a_record_reads_back_as_it_was_written(tmp_path):
    record = in_mid_volley().record()

    write_record(record, tmp_path / "battle")

    assert read_record(tmp_path / "battle") == record


def test_a_battle_in_which_a_rule_has_noted_a_truth_value_can_be_saved():
    game, note = small_game(), Note("is true", Lasts.BATTLE)
    game.battle.note(game.battle.state, note, True)

    saved = play(game, until=lambda game: game.battle.state.round).record()

    assert note.of(saved.checkpoint.state) == 1


def test_an_activation_that_a_changed_rule_plays_differently_starts_again_and_keeps_its_old_events(
    monkeypatch, tmp_path
):
    saved = in_mid_volley()
    record, abandoned = saved.record(), this_activation(saved)
    make_wounds_harmless(monkeypatch)

    game = resume_game(record)

    assert game.events == [*record.events[: record.checkpoint.events], Restarted(abandoned, rule="Saved games")]
    assert game.battle.state.models == record.checkpoint.state.models
    write_record(play(game).record(), tmp_path / "battle")
    reread = read_record(tmp_path / "battle")
    assert Restarted(abandoned, rule="Saved games") in reread.events
    assert audit_record(reread) == []


def test_a_changed_question_restarts_the_activation(monkeypatch):
    game = play(small_game(), until=lambda game: game.decision.rule == "Running")
    game.answer(Picked((1,)))
    record = game.record()
    monkeypatch.setattr(phase, "run_distance", lambda *_: 1)

    game = resume_game(record)

    assert isinstance(game.events[-1], Restarted)
    assert game.decision.rule == phase.RULE


def test_a_change_of_wording_restarts_nothing(monkeypatch):
    record = play(small_game(), until=lambda game: game.decision.rule == "Movement").record()
    monkeypatch.setattr(phase, "RULE", "Moving")

    game = resume_game(record)

    assert (tuple(game.events), game.decision.rule) == (record.events, "Movement")


def test_a_changed_rule_leaves_earlier_activations_as_they_were(monkeypatch):
    saved = play(in_mid_volley(), until=lambda game: Rolled not in map(type, this_activation(game)))
    make_wounds_harmless(monkeypatch)

    assert resume_game(saved.record()).events == saved.events


@pytest.mark.parametrize(
    ("spoil", "message"),
    [
        (lambda text: text.replace('"version":1', '"version":99', 1), "version 99.*Upgrade"),
        (lambda text: text.replace('"version":1', '"version":0', 1), "not a battle record"),
        (lambda text: text[:100], "not a battle record, or it is cut off"),
        (lambda text: text[:-100], "cut off or damaged at line"),
        (lambda text: "\n".join(text.splitlines()[:1]), "cut off or damaged"),
        (lambda text: "\n".join(text.splitlines()[:9]), "cut off or damaged at line 9"),
        (lambda text: text.replace('"PhaseBegan"', '"Tea"', 1), "damaged at line 3"),
        (lambda text: "\n".join(line for line in text.splitlines() if '"Mustered"' not in line), "muster"),
        (lambda _: "[" * 100_000, "not a battle record"),
        (lambda _: "", "empty"),
    ],
)
def test_a_file_that_cannot_be_read_is_named_with_the_cause(spoil, message, tmp_path):
    path = tmp_path / "spoilt.record"
    path.write_text(spoil(SAMPLE.read_text()))

    with pytest.raises(BadInputError, match=f"spoilt.record.*{message}"):
        read_record(path)


@pytest.mark.parametrize(
    ("spoil", "message"),
    [
        (lambda point: replace(point, events=10**6), "events are missing"),
        (lambda point: replace(point, exchanges=point.exchanges[1:]), "an answer is missing"),
        (lambda point: replace(point, state=replace(point.state, models=[])), "not those of its armies"),
        (lambda point: replace(point, state=replace(point.state, agenda=[Task("tea")])), "no such step as 'tea'"),
        (lambda point: replace(point, state=replace(point.state, agenda=[])), "neither over nor under way"),
    ],
)
def test_a_damaged_checkpoint_is_not_resumed(spoil, message):
    record = read_record(SAMPLE)

    with pytest.raises(BadInputError, match=message):
        resume_game(replace(record, checkpoint=spoil(record.checkpoint)))
